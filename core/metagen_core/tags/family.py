"""What a family of tags can do. A family overrides only what it needs."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from ..model import Dates, Document, Finding, Metadata, PageFacts, Picture, Value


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
    longest: ClassVar[Mapping[str, int]] = {}
    """The most characters that its readers take, for `title`, `description` or any other tag."""
    front_matter: ClassVar[tuple[str, ...]] = ()
    """The keys of a page's front matter that it wants in `PageFacts.extra`."""
    indexed: ClassVar[tuple[str, ...]] = ()
    """The tags that go into the index."""
    rules: ClassVar[tuple[str, ...]] = ()
    """The rules of its findings."""
    wants_pictures: ClassVar[bool] = False
    """Whether pages are read for `Page.picture`."""
    read_limit: ClassVar[int | None] = None
    """How many bytes of a page its readers look at."""

    def __init__(self, setting: Any) -> None:
        self.setting = setting

    def tags(self, page: Page) -> dict[str, Value]:
        """The tags to give a page. One that the page has already is left, unless the value is the author's."""
        return {}

    def adjusted(self, name: str, value: Value) -> Value:
        """Any tag's value in the form that this family's readers need."""
        return value

    def fault_in(self, name: str, text: str) -> str:
        """What is wrong with a tag's value for this family's readers, as a predicate: "is too long"."""
        return ""

    def has_expired(self, document: Document, given: Mapping[str, str]) -> bool:
        """Whether a document should leave the index. `given` has the tags that settings and front matter add."""
        return False

    def findings(self, document: Document, planned: Mapping[str, Value]) -> Iterator[Finding]:
        """What the audit should report. This is asked even where the option is off."""
        return iter(())
