"""The plain data that passes between stages. No class has slots, which would make it slow to pickle."""

from __future__ import annotations

import os
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

TITLE = "<title>"
"""The name that the title element has among a page's meta tags."""
CANONICAL = "<canonical>"
"""The name that the canonical link has among a page's meta tags."""
FIELDS = {"title": TITLE, "description": "description", "keywords": "keywords"}
"""Maps each field's name in a report to its name among a document's tags."""


def json_ld_name(kind: str) -> str:
    """Returns the name that a JSON-LD script of this kind has among a page's meta tags."""
    return f"<json-ld {kind}>"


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


LARGE_CARD = 300, 157
"""The least width and height of a picture that a share card shows large."""


class Picture(NamedTuple):
    """An image. A side that is not known is 0."""

    address: str
    alt: str = ""
    width: int = 0
    height: int = 0

    def is_at_least(self, width: int, height: int) -> bool:
        """Returns whether it is known to be at least this wide and this high."""
        return self.width >= width and self.height >= height

    @property
    def is_small(self) -> bool:
        """Whether it is known to be too small for a large share card."""
        least_width, least_height = LARGE_CARD
        return 0 < self.width < least_width or 0 < self.height < least_height


class Dates(NamedTuple):
    """A document's dates in ISO 8601, as exactly as they are known: a month, a day, or a day with its time and zone."""

    published: str = ""
    modified: str = ""


class Tag(NamedTuple):
    """A meta tag or the title element, with its span in the page's source."""

    name: str
    value: str
    start: int = -1
    end: int = -1
    broken: bool = False
    fixed: bool = False
    """Whether it cannot be changed, because it comes from an included file, or a script or the server fills it."""


@dataclass(frozen=True)
class Head:
    """A document's tags as they were before metagen wrote any. A PDF's properties go by the same names."""

    tags: tuple[Tag, ...] = ()
    generated: Mapping[str, str] = field(default_factory=dict)
    """What an earlier run wrote, by tag name."""
    insert_at: int = 0
    charset_end: int = 0
    """Where a charset declaration ends that is early enough for every browser to see it, or 0."""
    line_end: str = ""
    xhtml: bool = False
    encoding: str = "UTF-8"

    def named(self, name: str) -> list[Tag]:
        """Returns the tags with a name, in the page's order."""
        return [tag for tag in self.tags if tag.name == name]

    def value(self, name: str) -> str:
        """Returns the last value of a name that is not blank. For the title it is the first, as in a browser."""
        values = [tag.value for tag in self.tags if tag.name == name and tag.value.strip()]
        if not values:
            return ""
        if name == TITLE:
            return values[0]
        return values[-1]

    def current(self, name: str) -> str:
        """Returns the value that the file has now, whoever wrote it."""
        return self.generated.get(name) or self.value(name)


class Change(NamedTuple):
    """A tag or property to write."""

    name: str
    text: str
    """The new content, or "" to take the tag out."""
    marked: bool = True
    """Whether it is marked as metagen's. An author's value is not."""
    replaces: tuple[int, int] | None = None
    """The span of the tag whose place it takes."""
    keeps_original: bool = True
    """Whether the marker holds that tag, so that it can be put back."""


class Reason(StrEnum):
    """Why a document is left out, or tagged but not indexed. The summary prints these."""

    DRAFT = "draft"
    HIDDEN = "hidden"
    ENCRYPTED = "encrypted"
    EXCLUDED = "excluded"
    OPTED_OUT = "opted out"
    REDIRECT = "redirect"
    ERROR_PAGE = "error page"
    RESTRICTED = "restricted"
    PERHAPS_RESTRICTED = "perhaps restricted"
    FEWER_READERS = "readable by fewer than the home page"
    SERVER_CODE = "server code"
    NOINDEX = "noindex"
    ROBOTS = "barred by robots.txt"
    FRAGMENT = "not a whole page"
    UNKNOWN = "unchanged since a build without metagen"
    NO_SOURCE = "without a known source"
    BY_THE_PLUGIN = "left alone by the plugin"
    SKIPPED = "unreadable"
    UNLINKED = "unlinked"
    LISTING = "listing"
    MENU_FRAME = "menu frame"
    NOT_IN_THE_INDEX = "not in the plugin's index"
    SEARCH_EXCLUDED = "excluded from search"
    EXPIRED = "expired"


class ReadOnlyReason(StrEnum):
    """Why a document that is indexed must not be changed."""

    SIGNED = "signed"
    ENCRYPTED = "encrypted"
    DAMAGED = "damaged"
    IRREGULAR = "irregular"
    INCLUDED_HEAD = "head in an include"
    NO_HEAD = "no head"
    PINNED = "pinned by ngsw.json"
    OFFICE = "Office"


def _no_words() -> NDArray[np.int32]:
    import numpy as np  # Not at the top, where `--version` would load it.

    return np.zeros(0, np.int32)


@dataclass(frozen=True)
class Document:
    """A page, a PDF or an Office file, as it was read."""

    path: str
    """Relative to the site's root, with forward slashes."""
    type: str
    """The name of its format."""
    digest: str = ""
    """The digest of the bytes that were read."""
    content_id: str = ""
    """The digest of a PDF without our update."""
    lang: str = ""
    head: Head = field(default_factory=Head)
    body: Body = field(default_factory=Body)
    words: NDArray[np.int32] = field(default_factory=_no_words)
    """The body as numbers in the site's `WordTable`, with a line mark after each block."""
    links: tuple[Link, ...] = ()
    guessed: frozenset[str] = frozenset()
    """The addresses among its links that were read from scripts, which may yet change them."""
    frames: frozenset[str] = frozenset()
    """The addresses among its links that it shows in frames."""
    base: str = ""
    canonical: str = ""
    translations: tuple[str, ...] = ()
    """The addresses of its `hreflang` links."""
    hyphenated: tuple[str, ...] = ()
    """The words of its text that have soft hyphens, with the hyphens still in them."""
    abbreviations: tuple[str, ...] = ()
    """What its `abbr` elements define, each written as "paid time off (PTO)"."""
    dates: Dates = field(default_factory=Dates)
    pictures: tuple[Picture, ...] = ()
    """The first few pictures of its content, if the settings need them."""
    schema_types: frozenset[str] = frozenset()
    """The types that its structured data declares."""
    includes: tuple[str, ...] = ()
    redirect: str = ""
    """Where the page sends its visitors."""
    private: Reason | None = None
    """Set where the file itself shows that it is no public document."""
    selected: bool = False
    """Whether `content_selector` matched."""
    read_only: ReadOnlyReason | None = None
    unread_pages: tuple[int, ...] = ()
    """The pages of a PDF that are pictures or drawings which no OCR has read."""
    recognised: bool = False
    """Whether some of the text comes from OCR."""
    unremovable: frozenset[str] = frozenset()
    """Values of ours that another program has saved into a PDF, where we cannot take them out."""
    warning: str = ""

    @property
    def is_page(self) -> bool:
        """Whether it is a page, with a head and links, and not a file that pages link to."""
        return self.type == "html"


@dataclass(frozen=True)
class PageFacts:
    """What a site generator knows about a page that its output does not show."""

    url: str | None = None
    source: str = ""
    """The path of the file that it is made from, from the folder of the site's settings."""
    title: str = ""
    lang: str = ""
    lang_is_default: bool = False
    """Whether its author named no language, so that it has the site's, whatever it is written in."""
    description: str = ""
    teaser: str = ""
    """A summary that its author wrote for lists of articles. It may run to several paragraphs."""
    keywords: str = ""
    tags: tuple[str, ...] = ()
    fallbacks: tuple[str, ...] = ()
    """Texts that a theme may print, whole or cut short, where the author gave no description."""
    lent: tuple[str, ...] = ()
    """The corrections and suggestions that the plugin has put into its metadata. A theme may have printed them."""
    extra: Mapping[str, str] = field(default_factory=dict)
    """The front matter that families of tags ask for."""
    date: str = ""
    modified: str = ""
    authors: tuple[str, ...] = ()
    image: str = ""
    image_alt: str = ""
    canonical: str = ""
    site_name: str = ""
    """The site's name in the page's language."""
    section: str = ""
    section_page: str = ""
    """The output path of the page that lists its section."""
    private: Reason | None = None
    unindexed: Reason | None = None
    boost: float = 1.0
    """Multiplies its score in the search box."""
    is_tagged_in_place: bool = False
    """Whether the command tags it after the build, so that a second run or `remove` may meet the same file."""
    lists_pages: bool = False
    """Whether it holds a generated list of pages. It is then a listing, unless it has prose of its own."""

    @property
    def rendered(self) -> bool:
        """Whether the host made the page with its theme, as opposed to copying a file."""
        return self.url is not None


NO_FACTS = PageFacts()


@dataclass(frozen=True)
class Host:
    """What a site generator knows about one build."""

    files: Mapping[str, PageFacts]
    """The output files, by path."""
    name: str = ""
    """The site's name."""
    serving: bool = False
    theme_index: str = ""
    """The path of the theme's own search index, if it has one."""
    subsites: tuple[str, ...] = ()
    """Folders of the output that are builds of their own, each with a closing slash."""
    base: str = ""
    """If this build is a subsite: its folder in the main build."""
    navigation: tuple[str, ...] = ()
    """The paths of the pages in its navigation, in order."""
    plugin: str = ""
    """The name of the host."""
    folder: Path | None = None
    """The folder of the site's settings."""

    def has_source(self, path: str) -> bool:
        """Returns whether a path from the settings' folder names a file."""
        return self.folder is not None and os.path.isfile(self.folder / path)


class Limits(NamedTuple):
    """Bounds on what is generated."""

    description: int
    title: int = 120
    caps_every_word: bool = False
    """Whether even the keywords of `keyword_method: all` are cut to the usual length."""
    head_bytes: int = 0
    """How far into a page a tag may stand, or 0 for anywhere."""


class Source(StrEnum):
    """Where a value comes from."""

    NONE = "nothing to go on"
    CORRECTION = "a correction"
    AUTHOR = "the author"
    EXTENDED = "the author, extended"
    SOCIAL = "the author's social media tag"
    TITLE_TAG = "the author's title meta tag"
    SUGGESTION = "a model's suggestion"
    TEASER = "the opening of the author's summary"
    SUMMARY = "the page's summary line"
    SENTENCES = "the page's sentences"
    OUTLINE = "the page's headings and items"
    HEADING = "the first heading"
    KIND_AND_DATE = "what its opening and the links to it say that it is"
    LINK = "a link to it"
    FILE_NAME = "the file name"
    TITLE = "the title"
    RANKED = "words ranked against the site"
    ALL_WORDS = "every distinct word"
    EARLIER = "an earlier run's reading of the scan"
    SETTINGS = "the settings"
    PLUGIN = "the plugin. To see why, give the host's settings in place of the folder"


class Value(NamedTuple):
    """A title, description, list of keywords or other tag's content, with its source."""

    text: str = ""
    source: Source = Source.NONE

    @property
    def authored(self) -> bool:
        """Whether it is the author's, word for word."""
        return self.source is Source.AUTHOR


@dataclass(frozen=True)
class Metadata:
    """All that a document should say about itself."""

    title: Value
    description: Value
    keywords: Value
    tags: Mapping[str, Value] = field(default_factory=dict)
    """Further tags to write, from the families in `tags/`."""
    omitted: tuple[str, ...] = ()
    """Under `omit_weak`: the description, and the social tags in which a theme has put a fallback for it."""

    @property
    def published(self) -> Metadata:
        """The metadata that goes into the document itself. An omitted description still goes into the index."""
        if self.omitted:
            return replace(self, description=Value())
        return self

    @property
    def fields(self) -> dict[str, Value]:
        """The three fields, by tag name."""
        return {TITLE: self.title, "description": self.description, "keywords": self.keywords}

    @property
    def by_tag(self) -> dict[str, Value]:
        """The three fields, then the further tags."""
        return {**self.fields, **self.tags}


class Finding(NamedTuple):
    """Something that the audit reports about a document."""

    rule: str
    message: str
    suggestion: str = ""
    """The value that `apply` would write."""
    target: str = ""
    """For a broken link: the path that has no file."""
    in_menu: bool = False
    """Whether only a link outside the page's content leads there."""
