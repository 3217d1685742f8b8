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
    """Finds each `id` and `<a name>`, and files it under the paragraph, heading or the like that it stands in.

    `<p id=a>One <a name=b></a>two</p>` gives `{p: ("a", "b")}`. `containers` are the elements that hold other blocks,
    such as a `<section>` around paragraphs.
    """
    anchors: dict[Node, Anchors] = {}
    if root.tag not in ("body", "main"):  # An anchor on those would only lead to the top of the page.
        anchors[root] = (root.attr("id") or "", "")
    seen = {"", _SKIP_LINK_ANCHOR}
    for element in root.select("[id], a[name]"):
        name = element.attr("name") if element.tag == "a" else ""
        if not name:
            name = element.attr("id") or ""
        if name in seen:  # A browser goes to the first element of a name.
            continue
        seen.add(name)

        holder, is_at_start = _holder_of(element, containers)
        at_start, later = anchors.get(holder, NO_ANCHORS)
        if is_at_start or holder.tag in HEADING_TAGS:
            anchors[holder] = (at_start or name, later)
        else:
            anchors[holder] = (at_start, name)
    return anchors


def _holder_of(element: Element, containers: Container[Node | None]) -> tuple[Element, bool]:
    """Climbs to the largest element around this one that holds no blocks, and says whether this one is at its start."""
    holder = element
    is_at_start = True
    while holder not in containers:
        parent = holder.parent
        if parent in containers or type(parent) is not Element:
            break
        is_at_start = is_at_start and _opens_its_parent(holder)
        holder = parent
    return holder, is_at_start


def _opens_its_parent(node: Node) -> bool:
    """Whether no text comes before a node in its parent."""
    siblings = list(islice(node.previous_siblings, _MOST_EMPTY_SIBLINGS))
    return len(siblings) < _MOST_EMPTY_SIBLINGS and not any(sibling.text.strip() for sibling in siblings)
