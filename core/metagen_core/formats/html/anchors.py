"""Finds the places in a page that a link can lead to."""

from collections.abc import Container
from itertools import islice

from .dom import HEADING_TAGS, Element, Node

Anchors = tuple[str, str]
"""The anchor at an element's start, and a later one, which leads to what follows the element. Either may be empty."""
AT_START = 0
LATER = 1
NO_ANCHORS: Anchors = ("", "")

_MOST_EMPTY_SIBLINGS = 8
_SKIP_LINK_ANCHOR = "__skip"
"""The target of Zensical's skip link. It leads only to the top of the page."""


def anchors_in(root: Element, containers: Container[Node | None]) -> dict[Node, Anchors]:
    """Returns the anchors of each element that has any.

    `containers` are the elements that hold blocks. Any other element gets the anchors of all that is in it.
    """
    anchors: dict[Node, Anchors] = {}
    if root.tag not in ("body", "main"):
        anchors[root] = (root.attr("id") or "", "")
    seen = {"", _SKIP_LINK_ANCHOR}
    for element in root.select("[id], a[name]"):
        name = element.attr("name") if element.tag == "a" else ""
        if not name:
            name = element.attr("id") or ""
        if name in seen:  # A browser goes to the first element of a name.
            continue
        seen.add(name)

        holder = element
        is_at_start = True
        while holder not in containers and holder.parent not in containers and type(holder.parent) is Element:
            is_at_start = is_at_start and _opens_its_parent(holder)
            holder = holder.parent
        at_start, later = anchors.get(holder, NO_ANCHORS)
        if is_at_start or holder.tag in HEADING_TAGS:
            anchors[holder] = (at_start or name, later)
        else:
            anchors[holder] = (at_start, name)
    return anchors


def _opens_its_parent(node: Node) -> bool:
    """Whether no text comes before a node in its parent."""
    siblings = list(islice(node.previous_siblings, _MOST_EMPTY_SIBLINGS))
    return len(siblings) < _MOST_EMPTY_SIBLINGS and not any(sibling.text.strip() for sibling in siblings)
