"""A document's readable text, and the links in it."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import compress
from typing import NamedTuple


class Kind(IntEnum):
    """What a line of text is to its document. The numbers are only labels: the sets below say what belongs together."""

    PROSE = 0
    SUMMARY = 1
    ITEM = 2
    CELL = 3
    ASIDE = 4
    CODE = 5
    MENU = 6
    HEADING = 7
    MAIN_HEADING = 8
    TITLE = 9
    FILE_NAME = 10
    FOLDER = 11
    LINK_TEXT = 12
    LINKING_TITLE = 13
    LINKING_FOLDER = 14
    MEMBER = 15
    """The text of one among several entries of an API page."""
    UNQUOTED = 16
    """Text that the author has marked `data-nosnippet`."""
    LINK_OUT = 17
    SUBJECT = 18
    """A name that most of the site's pages use."""


PARAGRAPHS = frozenset((Kind.PROSE, Kind.SUMMARY))
MAIN_TEXT = PARAGRAPHS | {Kind.ITEM, Kind.CELL, Kind.MEMBER}
RUNNING_TEXT = MAIN_TEXT | {Kind.ASIDE}
HEADINGS = frozenset((Kind.HEADING, Kind.MAIN_HEADING))
IN_BODY = RUNNING_TEXT | HEADINGS | {Kind.CODE, Kind.MENU, Kind.UNQUOTED}
"""The kinds of line that a body can have. The other kinds are evidence from outside the body."""


class Block(NamedTuple):
    """A paragraph, heading, cell or the like, as one line of text."""

    kind: Kind
    text: str
    anchor: str = ""
    """The fragment that leads here: an element's id, or `page=3` in a PDF."""
    dom_path: str = ""
    """The elements around the block, where the page does not mark out its own content."""
    level: int = 0
    """A heading's level, where the document gives one."""


@dataclass(frozen=True)
class Body:
    """A document's readable text, a block to a line. Held in columns, since a large site has millions of blocks."""

    text: str = ""
    kinds: bytes = b""
    """Each block's `Kind`."""
    anchors: Mapping[int, str] = field(default_factory=dict)
    """The anchor of each block that has one, by the block's number."""
    dom_paths: tuple[str, ...] = ()
    """Each block's `dom_path`, or an empty tuple if none has one."""
    levels: bytes = b""
    """Each block's `level`."""

    @classmethod
    def of(cls, blocks: Iterable[Block]) -> Body:
        """Makes a body from blocks."""
        growing = GrowingBody()
        for block in blocks:
            growing.add(*block)
        return growing.finished()

    @property
    def lines(self) -> list[str]:
        """The text of each block."""
        return self.text.split("\n") if self.kinds else []

    @property
    def has_text(self) -> bool:
        """Whether it has more than a main heading."""
        return any(kind != Kind.MAIN_HEADING for kind in self.kinds)

    def blocks(self) -> Iterator[tuple[int, str]]:
        """Yields each block's kind and text without splitting the whole text, for a reader that may stop early."""
        start = 0
        for kind in self.kinds:
            end = self.text.find("\n", start)
            if end < 0:
                yield kind, self.text[start:]
            else:
                yield kind, self.text[start:end]
            start = end + 1

    def select(self, kinds: Container[int]) -> Iterator[tuple[int, str]]:
        """Returns an iterator over the number and text of each block of these kinds."""
        return compress(enumerate(self.lines), map(kinds.__contains__, self.kinds))

    def first(self, kind: Kind) -> str:
        """Returns the text of the first block of a kind, or "" if there is none."""
        number = self.kinds.find(kind)
        if number < 0:
            return ""
        return self.text.split("\n", number + 1)[number]


class GrowingBody:
    """Builds a `Body` block by block. A table may have a million cells, so this too holds them in columns."""

    def __init__(self) -> None:
        self.kinds = bytearray()
        self._levels = bytearray()
        self._texts: list[str] = []
        self._dom_paths: list[str] = []
        self._anchors: dict[int, str] = {}

    def add(self, kind: Kind, text: str, anchor: str, dom_path: str, level: int) -> None:
        """Adds a block, which is given as the fields of a `Block`."""
        if anchor:
            self._anchors[len(self.kinds)] = anchor
        self.kinds.append(kind)
        self._texts.append(text)
        self._dom_paths.append(dom_path)
        self._levels.append(level)

    def finished(self) -> Body:
        """Returns the body with the blocks so far."""
        dom_paths = tuple(self._dom_paths) if any(self._dom_paths) else ()
        return Body("\n".join(self._texts), bytes(self.kinds), self._anchors, dom_paths, bytes(self._levels))


IN_NO_BLOCK = -1
"""For a link that may be part of the content, but stands in text that was dropped, such as a table of contents."""
IN_THE_THEME = -2
"""For a link that is surely not part of the content, since the page marks its content and the link is outside."""


class Link(NamedTuple):
    """A link as its page writes it."""

    href: str
    text: str
    block: int = IN_NO_BLOCK
    """The number of the block that holds the link, or else IN_NO_BLOCK or IN_THE_THEME."""
