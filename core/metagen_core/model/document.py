"""A document as it was read, and the reasons to leave one alone."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from .body import Body, Link
from .head import Head

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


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

    @property
    def indexed(self) -> str:
        """The one date that the index and the audit give: when it was published, or else modified."""
        return self.published or self.modified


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
