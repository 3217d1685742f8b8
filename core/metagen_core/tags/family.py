"""What a family of tags can do. A family overrides only what it needs."""

from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from ..model import Dates, Document, Metadata, PageFacts, Picture, Value


class Page(NamedTuple):
    """All that a family may know about a page."""

    document: Document
    facts: PageFacts
    metadata: Metadata
    address: str
    """The page's preferred address, in full, where that is known."""
    site_name: str
    is_home: bool
    is_article: bool
    dates: Dates
    trail: Sequence[tuple[str, str]]
    """The name and address of each page above it."""
    picture: Picture | None
    site_picture: Picture | None


class Family:
    """Tags that belong together, and that one option turns on."""

    option: ClassVar[str]
    front_matter: ClassVar[tuple[str, ...]] = ()
    """The keys of a page's front matter that it wants in `PageFacts.extra`."""
    wants_pictures: ClassVar[bool] = False
    """Whether pages are read for `Page.picture`."""

    def __init__(self, setting: Any) -> None:
        self.setting = setting

    def tags(self, page: Page) -> dict[str, Value]:
        """Returns the tags to give a page. One that it has already stays, unless the new value is the author's."""
        return {}
