"""Notes what the walk needs to know about a page's elements before it reaches them."""

from collections.abc import Iterable
from operator import attrgetter

from ...model import IN_NO_BLOCK
from .anchors import Anchors, anchors_in
from .dom import Element, Node, narrowed
from .links import is_mark
from .roles import BLOCKS, MEMBERS, NOT_FOR_QUOTING, SIGNS_OF_NO_QUOTING, SUMMARIES
from .roots import outermost

_JAVADOC_HEADER_CHARACTERS = 500
"""Javadoc names itself this early in a page's source."""


class Structure:
    """Facts about a page's elements. They are found in bulk, so that the walk only has to look each element up."""

    def __init__(self, block_of: dict[Element, int]) -> None:
        """Each link of the content is entered in `block_of`, as being in no block yet."""
        self._block_of = block_of
        self.containers: set[Node | None] = set()
        """The elements that hold a block, at any depth."""
        self.links_in: dict[Node, list[Element]] = {}
        """The links, under the largest element around each that holds no blocks."""
        self.anchors: dict[Node, Anchors] = {}
        self.unquoted: set[Node | None] = set()
        """The blocks that the author has marked as not for quoting."""
        self.members: set[Element] = set()
        """The entries of an API page, apart from its subject."""
        self.subject: Element | None = None
        """The entry that an API page is about."""
        self.javadoc_description: Element | None = None
        self.special: set[Node | None] = set()
        """The unquoted blocks, members, subject and Javadoc description together, so that one look-up tests for all."""

    def note(self, root: Element, source: str, classes: set[str]) -> None:
        """Notes the facts about all that is in `root`. `classes` are the class names that are used there."""
        self._note_containers(root)
        for link in list(root.iter_elements("a")):
            self._note_link(link)
        self.anchors = anchors_in(root, self.containers)
        if any(sign in source for sign in SIGNS_OF_NO_QUOTING):
            self.unquoted.update(map(_block_around, root.select(NOT_FOR_QUOTING)))
        self._note_members(root, classes)
        if "javadoc" in source[:_JAVADOC_HEADER_CHARACTERS]:
            self.javadoc_description = root.select_one(SUMMARIES)
        self.special = self.unquoted | self.members | {self.subject, self.javadoc_description}

    def _note_containers(self, root: Element) -> None:
        """Notes every element that holds a block: the blocks' parents, then their parents, and so on."""
        generation: Iterable[Node | None] = root.iter_elements(BLOCKS)
        while generation:
            parents = set(map(attrgetter("parent"), generation))
            generation = parents - self.containers - {None}
            self.containers |= generation

    def _note_link(self, link: Element) -> None:
        """Files a link in `links_in`. A permalink or a footnote's number is emptied instead."""
        href = link.attr("href")
        if href is None:
            return
        if href[:1] == "#" and is_mark(link):
            link.clear()
            return
        self._block_of[link] = IN_NO_BLOCK
        holder: Node = link
        parent = link.parent
        while parent is not None and parent not in self.containers and holder not in self.containers:
            holder = parent
            parent = parent.parent
        self.links_in.setdefault(holder, []).append(link)

    def _note_members(self, root: Element, classes: set[str]) -> None:
        """Notes the entries of an API page.

        An entry that holds all the others, or is alone, is the page's subject. A table of entries never is.
        """
        selector = ", ".join(narrowed(MEMBERS, classes))
        entries = root.select(selector) if selector else []
        outer_entries = outermost(entries)
        if len(outer_entries) == 1:
            entry = outer_entries[0]
            if entry.tag == "dl" or entry.has_class("doc-object"):
                self.subject = entry
        self.members = set(entries) - {self.subject}


def _block_around(element: Element) -> Node | None:
    """Returns the element if it is a block, or else the nearest block that holds it."""
    if element.tag in BLOCKS:
        return element
    return element.closest(", ".join(sorted(BLOCKS)))
