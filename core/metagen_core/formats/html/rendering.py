"""Changes a parsed page so that its text is what a reader of the rendered page sees."""

import re
from collections.abc import Iterator

from .dom import Comment, Element, Node, Text, Tree, narrowed
from .layout import mark_line_breaks
from .roles import UNSEEN_CLASSES, UNSEEN_ELEMENTS

FORMULA = "[…]"
"""Stands for a formula. Left out without a trace, it would change what its sentence says."""
_STREAMED = re.compile(r"""\$R([CS])\(\s*["']([\w:-]+)["']\s*,\s*["']([\w:-]+)["']""")
_TEX = re.compile(r"\\[a-zA-Z(\[]|[$^]|_\{")
_DELIMITED = re.compile(
    r"\$\$[^$]{1,1000}\$\$|\\\(.{1,500}?\\\)|\\\[.{1,1000}?\\\]|\$(?=\S)[^$]{1,300}(?<=\S)\$(?!\d)", re.S
)
_COMMAND = re.compile(r"\\[a-zA-Z]{2,}|[\^_]\{")
_RAISED = str.maketrans("0123456789+-−n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻ⁿ")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_LITERAL = ("pre", "code", "kbd", "samp", "tt")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")


def run_built_in_scripts(tree: Tree, source: str) -> None:
    """Shows what a browser shows by itself, or with the few lines of script that come with a streamed page."""
    if "shadowroot" in source:
        while (template := tree.select_one("template[shadowrootmode]")) is not None:  # One may hold another.
            for fragment in template.children:
                template.insert_before(*fragment.children)
            template.extract()
    if calls := _STREAMED.findall(source):
        by_id = {element.attr("id"): element for element in tree.select("[id*=':']")}
        for call, first, second in calls:  # React's $RC(place, content) and $RS(content, place).
            place, content = (first, second) if call == "C" else (second, first)
            if place in by_id and content in by_id:
                _stream_in(by_id.pop(place), by_id.pop(content), has_fallback=call == "C")


def tidy(root: Element, source: str, classes: set[str]) -> None:
    """Drops what is not seen or not to be searched, and keeps formulas and exponents from reading as something else.

    `classes` are those that are used in `root`.
    """
    for node in excluded_sections(root, source):
        node.extract()
    root.remove(", ".join([UNSEEN_ELEMENTS, *narrowed(UNSEEN_CLASSES, classes)]))
    _mark_formula_elements(root, classes)
    _mark_delimited_formulas(root, source)
    for element in list(root.iter_elements(("sup", "sub"))):
        _set_apart(element)
    mark_line_breaks(root)


def excluded_sections(root: Element | Tree, source: str) -> list[Node]:
    """All that stands under the headings which are marked `data-search-exclude`."""
    if "data-search-exclude" not in source:
        return []
    headings = root.select(f":is({', '.join(_HEADINGS)})[data-search-exclude]")
    return [node for heading in headings for node in section_of(heading)]


def section_of(heading: Element) -> Iterator[Node]:
    """What follows a heading, up to the next of its rank or a higher one."""
    for node in heading.next_siblings:
        if type(node) is Element and node.tag in _HEADINGS and node.tag <= heading.tag:
            return
        yield node


def _stream_in(place: Element, content: Element, has_fallback: bool) -> None:
    if has_fallback:
        for node in list(place.next_siblings):
            if type(node) is Comment and node.data == "/$":
                break
            node.extract()
    if content not in place.ancestors:
        place.replace_with(content)
        content.unwrap()


def _mark_formula_elements(root: Element, classes: set[str]) -> None:
    for element in root.select(", ".join(["math, mjx-container", *narrowed(".katex, .arithmatex, .math", classes)])):
        if element.tag in ("math", "mjx-container") or element.has_class("katex") or _TEX.search(element.text):
            element.text = FORMULA


def _mark_delimited_formulas(root: Element, source: str) -> None:
    """Replaces TeX in the text. On a page that loads no typesetter, only TeX that has a command counts."""
    if not _has_delimiter(root.text):
        return
    is_typeset = any(name in source for name in ("MathJax", "mathjax", "katex"))
    if not is_typeset and not ("$" in source and "\\" in source and _COMMAND.search(root.text)):
        return
    for node in root.descendants:
        if type(node) is Text and _has_delimiter(node.data):
            marked = _DELIMITED.sub(lambda tex: FORMULA if is_typeset or _COMMAND.search(tex[0]) else tex[0], node.data)
            if marked != node.data and not _is_literal(node):
                node.data = marked


def _has_delimiter(text: str) -> bool:
    return "$" in text or "\\" in text


def _is_literal(text: Text) -> bool:
    return any(type(ancestor) is Element and ancestor.tag in _LITERAL for ancestor in text.ancestors)


def _set_apart(element: Element) -> None:
    """Keeps 10<sup>7</sup> from reading as 107. An ordinal's ending and a link to a footnote stay as they are."""
    before, text = element.previous_sibling, element.text.strip()
    last = before.text[-1:] if before is not None else ""
    if not text or len(text) > 20 or element.find("a") is not None or element.closest("a") is not None:
        return
    if element.tag == "sub":
        if last.isdigit():
            element.text = text.translate(_LOWERED)
    elif re.fullmatch(r"[-+−]?\d+|n", text):
        element.text = text.translate(_RAISED)
    elif last.isdigit() and (len(text) == 1 or not text.isalpha()) and text[0].isalnum() and text not in "eoa":
        element.text = f"^{text}" if text.isalnum() else f"^({text})"
