"""Changes a parsed page so that its text is what a reader of the rendered page sees."""

import re
from collections.abc import Iterator

from .dom import HEADING_TAGS, Comment, Element, Node, Tree, narrowed
from .formulas import LOWERED, RAISED, replace_formulas
from .layout import mark_line_breaks
from .roles import UNSEEN_CLASSES, UNSEEN_ELEMENTS

_STREAMED = re.compile(r"""\$R([CS])\(\s*["']([\w:-]+)["']\s*,\s*["']([\w:-]+)["']""")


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
    replace_formulas(root, source, classes)
    for element in list(root.iter_elements(("sup", "sub"))):
        _set_apart(element)
    mark_line_breaks(root)


def excluded_sections(root: Element | Tree, source: str) -> list[Node]:
    """All that stands under the headings which are marked `data-search-exclude`."""
    if "data-search-exclude" not in source:
        return []
    headings = root.select(f":is({', '.join(HEADING_TAGS)})[data-search-exclude]")
    return [node for heading in headings for node in section_of(heading)]


def section_of(heading: Element) -> Iterator[Node]:
    """What follows a heading, up to the next of its rank or a higher one."""
    for node in heading.next_siblings:
        if type(node) is Element and node.tag in HEADING_TAGS and node.tag <= heading.tag:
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


def _set_apart(element: Element) -> None:
    """Keeps 10<sup>7</sup> from reading as 107. An ordinal's ending and a link to a footnote stay as they are."""
    before, text = element.previous_sibling, element.text.strip()
    last = before.text[-1:] if before is not None else ""
    if not text or len(text) > 20 or element.find("a") is not None or element.closest("a") is not None:
        return
    if element.tag == "sub":
        if last.isdigit():
            element.text = text.translate(LOWERED)
    elif re.fullmatch(r"[-+−]?\d+|n", text):
        element.text = text.translate(RAISED)
    elif last.isdigit() and (len(text) == 1 or not text.isalpha()) and text[0].isalnum() and text not in "eoa":
        element.text = f"^{text}" if text.isalnum() else f"^({text})"
