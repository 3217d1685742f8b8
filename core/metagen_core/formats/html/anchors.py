"""Finds the places in a page that a link can lead to."""

from collections.abc import Container
from itertools import islice

from .dom import HEADING_TAGS, Element, Node

_MOST_EMPTY = 8
_OF_A_SKIP_LINK = "__skip"
"""Zensical's. It leads only to the top of the page."""


def anchors_in(root: Element, containers: Container[Node | None]) -> dict[Node, tuple[str, str]]:
    """The anchor at the start of each element, and a later one, which leads to what follows. Either may be empty.

    `containers` are the elements that hold blocks. Any other has the anchors of all that is in it.
    """
    found: dict[Node, tuple[str, str]] = {}
    if root.tag not in ("body", "main"):
        found[root] = root.attr("id") or "", ""
    seen = {"", _OF_A_SKIP_LINK}
    for element in root.select("[id], a[name]"):
        name = (element.attr("name") if element.tag == "a" else "") or element.attr("id") or ""
        if name in seen:  # A browser goes to the first of a name.
            continue
        seen.add(name)
        holder, is_first = element, True
        while holder not in containers and holder.parent not in containers and type(holder.parent) is Element:
            is_first = is_first and _opens_its_parent(holder)
            holder = holder.parent
        start, later = found.get(holder, ("", ""))
        found[holder] = (start or name, later) if is_first or holder.tag in HEADING_TAGS else (start, name)
    return found


def _opens_its_parent(node: Node) -> bool:
    before = list(islice(node.previous_siblings, _MOST_EMPTY))
    return len(before) < _MOST_EMPTY and not any(other.text.strip() for other in before)
