"""Changes a parsed page so that its text is what a reader of the rendered page sees."""

import re
from collections.abc import Iterator

from .dom import HEADING_TAGS, Comment, Element, Node, Tree, narrowed
from .formulas import LOWERED, RAISED, replace_formulas
from .layout import mark_line_breaks
from .roles import UNSEEN_CLASSES, UNSEEN_ELEMENTS

_STREAMED = re.compile(r"""\$R([CS])\(\s*["']([\w:-]+)["']\s*,\s*["']([\w:-]+)["']""")
"""React's calls `$RC(placeholder, content)` and `$RS(content, placeholder)`, whose arguments are ids."""
_LONGEST_EXPONENT_CHARACTERS = 20


def run_built_in_scripts(tree: Tree, source: str) -> None:
    """Shows what a browser shows by itself, or with the few lines of script that come with a streamed page."""
    if "shadowroot" in source:
        _unwrap_shadow_roots(tree)
    calls = _STREAMED.findall(source)
    if not calls:
        return
    by_id = {element.attr("id"): element for element in tree.select("[id*=':']")}
    for call, *ids in calls:
        if call == "C":
            placeholder_id, content_id = ids
        else:
            content_id, placeholder_id = ids
        if placeholder_id in by_id and content_id in by_id:
            _stream_in(by_id.pop(placeholder_id), by_id.pop(content_id), has_fallback=call == "C")


def _unwrap_shadow_roots(tree: Tree) -> None:
    """Puts the content of each declarative shadow root in the place of its `template`."""
    while (template := tree.select_one("template[shadowrootmode]")) is not None:  # One may hold another.
        for fragment in template.children:
            template.insert_before(*fragment.children)
        template.extract()


def tidy(root: Element, source: str, classes: set[str]) -> None:
    """Drops what is not seen or not to be searched, and keeps formulas and exponents from reading as something else.

    `classes` are the class names that are used in `root`.
    """
    for node in excluded_sections(root, source):
        node.extract()
    root.remove(", ".join([UNSEEN_ELEMENTS, *narrowed(UNSEEN_CLASSES, classes)]))
    replace_formulas(root, source, classes)
    for element in list(root.iter_elements(("sup", "sub"))):
        _set_apart(element)
    mark_line_breaks(root)


def excluded_sections(root: Element | Tree, source: str) -> list[Node]:
    """Returns the nodes under each heading that is marked `data-search-exclude`."""
    if "data-search-exclude" not in source:
        return []
    nodes: list[Node] = []
    for heading in root.select(f":is({', '.join(HEADING_TAGS)})[data-search-exclude]"):
        nodes += section_of(heading)
    return nodes


def section_of(heading: Element) -> Iterator[Node]:
    """Yields the nodes that follow a heading, up to the next heading of its rank or a higher one."""
    for node in heading.next_siblings:
        if type(node) is Element and node.tag in HEADING_TAGS and node.tag <= heading.tag:
            return
        yield node


def _stream_in(placeholder: Element, content: Element, has_fallback: bool) -> None:
    """Moves streamed content to its placeholder, and removes any fallback that React shows while it waits."""
    if has_fallback:
        for node in list(placeholder.next_siblings):
            if type(node) is Comment and node.data == "/$":
                break
            node.extract()
    if content not in placeholder.ancestors:
        placeholder.replace_with(content)
        content.unwrap()


def _set_apart(element: Element) -> None:
    """Keeps 10<sup>7</sup> from reading as 107. An ordinal's ending and a link to a footnote stay as they are."""
    text = element.text.strip()
    if not text or len(text) > _LONGEST_EXPONENT_CHARACTERS:
        return
    if element.find("a") is not None or element.closest("a") is not None:
        return
    before = element.previous_sibling
    follows_a_digit = before is not None and before.text[-1:].isdigit()
    if element.tag == "sub":
        if follows_a_digit:
            element.text = text.translate(LOWERED)
    elif re.fullmatch(r"[-+−]?\d+|n", text):
        element.text = text.translate(RAISED)
    elif follows_a_digit and text[0].isalnum() and not _is_ordinal_ending(text):
        element.text = f"^{text}" if text.isalnum() else f"^({text})"


def _is_ordinal_ending(text: str) -> bool:
    """Whether raised text may end an ordinal, as in 1st, 2e or 3o."""
    if len(text) == 1:
        return text in "eoa"
    return text.isalpha()
