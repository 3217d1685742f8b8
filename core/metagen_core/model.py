"""The plain data that passes between stages. No class has slots, which would make it slow to pickle."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

TITLE = "<title>"
"""The name under which the title element stands among a page's meta tags."""


class Kind(IntEnum):
    """What a line of text is to its document. The last six are evidence from outside the body."""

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


HEADINGS = frozenset((Kind.HEADING, Kind.MAIN_HEADING))


class Block(NamedTuple):
    kind: Kind
    text: str
    anchor: str = ""
    """The fragment that leads here: a heading's id, or `page=3` in a PDF."""
    place: str = ""
    """The path of elements around the block, where the page does not mark out its own content."""


@dataclass(frozen=True)
class Body:
    """A document's readable text, a block to a line. Held in columns, since a large site has millions of blocks."""

    text: str = ""
    kinds: bytes = b""
    anchors: Mapping[int, str] = field(default_factory=dict)
    places: tuple[str, ...] = ()

    @classmethod
    def of(cls, blocks: Iterable[tuple[Kind, str, str, str]]) -> Body:
        columns = tuple(zip(*blocks, strict=True))
        if not columns:
            return cls()
        kinds, texts, anchors, places = columns
        anchored = dict(compress(enumerate(anchors), anchors))
        return cls("\n".join(texts), bytes(kinds), anchored, places if any(places) else ())

    @property
    def lines(self) -> list[str]:
        return self.text.split("\n") if self.kinds else []

    def blocks(self) -> Iterator[tuple[int, str]]:
        """Each block's kind and text, for a reader that may stop early."""
        start = 0
        for kind in self.kinds:
            end = self.text.find("\n", start)
            yield kind, self.text[start:end] if end >= 0 else self.text[start:]
            start = end + 1

    def select(self, kinds: Container[int]) -> Iterator[tuple[int, str]]:
        """The number and text of each block of these kinds."""
        return compress(enumerate(self.lines), map(kinds.__contains__, self.kinds))

    def first(self, kind: Kind) -> str:
        number = self.kinds.find(kind)
        return self.text.split("\n", number + 1)[number] if number >= 0 else ""


class Link(NamedTuple):
    href: str
    text: str
    block: int = -1
    """The block that holds the link, or -1 for a link outside the page's content."""


class Tag(NamedTuple):
    """A meta tag or the title element, with its span in the page's source. An included file's tag has no span."""

    name: str
    value: str
    start: int = -1
    end: int = -1
    broken: bool = False


@dataclass(frozen=True)
class Head:
    """A document's tags as they were before metagen wrote any. A PDF's properties go by the same names."""

    tags: tuple[Tag, ...] = ()
    generated: Mapping[str, str] = field(default_factory=dict)
    """What an earlier run wrote, by tag name."""
    insert_at: int = 0
    line_end: str = ""
    xhtml: bool = False
    encoding: str = "UTF-8"

    def named(self, name: str) -> list[Tag]:
        return [tag for tag in self.tags if tag.name == name]

    def value(self, name: str) -> str:
        """The last meta tag of a name that says anything, but the first title, as in a browser."""
        values = [tag.value for tag in self.tags if tag.name == name and tag.value.strip()]
        return values[0 if name == TITLE else -1] if values else ""


class Reason(StrEnum):
    """Why a document is left alone, or tagged but not indexed. The summary prints these."""

    DRAFT = "draft"
    HIDDEN = "hidden"
    ENCRYPTED = "encrypted"
    EXCLUDED = "excluded"
    OPTED_OUT = "opted out"
    REDIRECT = "redirect"
    ERROR_PAGE = "error page"
    RESTRICTED = "restricted"
    NOINDEX = "noindex"
    ROBOTS = "barred by robots.txt"
    FRAGMENT = "not a whole page"
    UNKNOWN = "unchanged since a build without metagen"
    SKIPPED = "unreadable"
    UNLINKED = "unlinked"
    LISTING = "listing"
    SEARCH_EXCLUDED = "excluded from search"
    EXPIRED = "expired"


class Frozen(StrEnum):
    """Why a document that is indexed must not be changed."""

    SIGNED = "signed"
    ENCRYPTED = "encrypted"
    DAMAGED = "damaged"
    INCLUDED_HEAD = "head in an include"


@dataclass(frozen=True)
class Document:
    path: str
    """Relative to the site's root, with forward slashes."""
    type: str
    digest: str = ""
    """Of the bytes that were read."""
    content_id: str = ""
    """The digest of a PDF without our update."""
    lang: str = ""
    lang_assumed: bool = False
    head: Head = field(default_factory=Head)
    body: Body = field(default_factory=Body)
    words: NDArray[np.int32] = field(default_factory=lambda: np.zeros(0, np.int32))
    """The body as numbers in the site's `WordTable`, with a line mark after each block."""
    links: tuple[Link, ...] = ()
    base: str = ""
    canonical: str = ""
    includes: tuple[str, ...] = ()
    redirect: bool = False
    encrypted: bool = False
    """A page that holds only a password form and cipher text."""
    selected: bool = False
    """Whether `content_selector` matched."""
    frozen: Frozen | None = None
    unread_pages: tuple[int, ...] = ()
    """The pages of a PDF that are pictures which no OCR has read."""
    recognised: bool = False
    """Whether some of the text comes from OCR."""
    warning: str = ""


class Source(StrEnum):
    """Where a value comes from."""

    NONE = "nothing to go on"
    AUTHOR = "the author"
    EXTENDED = "the author, extended"
    SOCIAL = "the author's social media tag"
    TITLE_TAG = "the author's title meta tag"
    SUMMARY = "the page's summary line"
    SENTENCES = "the page's sentences"
    OUTLINE = "the page's headings and items"
    HEADING = "the first heading"
    LINK = "a link to it"
    FILE_NAME = "the file name"
    TITLE = "the title"
    RANKED = "words ranked against the site"
    ALL_WORDS = "every distinct word"
    EARLIER = "an earlier run's reading of the scan"
    SETTINGS = "the settings"


class Value(NamedTuple):
    text: str = ""
    source: Source = Source.NONE

    @property
    def authored(self) -> bool:
        return self.source is Source.AUTHOR


@dataclass(frozen=True)
class Metadata:
    title: Value
    description: Value
    keywords: Value
    tags: Mapping[str, Value] = field(default_factory=dict)
    """Further tags to write: Open Graph, NetInsert and `extra_tags`."""

    @property
    def fields(self) -> dict[str, Value]:
        return {TITLE: self.title, "description": self.description, "keywords": self.keywords}

    @property
    def by_tag(self) -> dict[str, Value]:
        """The three fields, then the further tags."""
        return {**self.fields, **self.tags}


class Change(NamedTuple):
    """A tag or property to write."""

    name: str
    text: str
    """Empty to take the tag out."""
    marked: bool = True
    replaces: tuple[int, int] | None = None
