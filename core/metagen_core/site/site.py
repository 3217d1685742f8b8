"""A site after the survey: its public documents, and the standing of all the others."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..config.options import Config
from ..language.word_table import WordTable
from ..model import NO_FACTS, Dates, Document, Host, PageFacts, Picture, Reason
from .addresses import Addresses, url_of, without_index
from .folder import Listing
from .inputs import NO_INPUTS, Inputs
from .links import Inbound, Targets
from .names import Names


@dataclass(frozen=True, slots=True)
class Site:
    """A surveyed site. It holds no word or link of a private document, and later stages change nothing in it."""

    root: Path
    config: Config
    host: Host | None
    listing: Listing
    addresses: Addresses
    names: Names
    permissions_source: str
    """The file whose readers the outputs get: the home page, or else a typical document."""
    is_behind_login: bool
    """Whether the server shows a stranger nothing of it."""
    table: WordTable
    """The words of the public documents. A stage that adds words takes a copy."""
    documents: Mapping[str, Document]
    """The public documents, by path."""
    left_out: Mapping[str, Reason]
    """Why each of the other documents is left out."""
    barring_rules: Mapping[str, str]
    """For a document that a server's rule keeps out: where that rule stands."""
    skipped: Mapping[str, str]
    """For a document that could not be read: the cause."""
    unlinked: frozenset[str]
    """The public documents that no link leads a visitor to."""
    targets: Targets
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    urls: Mapping[str, str] = field(default_factory=dict)
    """The addresses that a host gives its pages."""
    omits_html: bool = False
    """Whether its sitemap or its links name pages without `.html`."""
    unindexed: Mapping[str, Reason] = field(default_factory=dict)
    """The public documents that are tagged but not indexed."""
    to_clear: Mapping[str, str] = field(default_factory=dict)
    """The digest of each document that should hold nothing of ours, but may."""
    inputs: Inputs = NO_INPUTS
    built_by: str = ""
    """For a folder that is read without its host: the plugin that has tagged it."""
    inbound: Mapping[str, list[Inbound]] = field(default_factory=dict)
    pictures: Mapping[str, Picture] = field(default_factory=dict)
    """Each page's own picture, for its share card."""
    picture: Picture | None = None
    """The picture for the whole site."""

    @property
    def home(self) -> str:
        """The home page's path, if there is one."""
        return self.addresses.home

    @property
    def site_url(self) -> str:
        """The site's address: as it is set, or else as the sitemap or the home page gives it."""
        return self.addresses.site_url

    @property
    def plugin(self) -> str:
        """The name of the host that is building it, or nothing."""
        return self.host.plugin if self.host else ""

    @property
    def base(self) -> str:
        """For a host's build within another: its folder in the main one."""
        return self.host.base if self.host else ""

    def facts(self, path: str) -> PageFacts:
        """What the host knows about a file."""
        return self.host.files.get(path, NO_FACTS) if self.host else NO_FACTS

    def url(self, path: str) -> str:
        """A document's address, relative to the site's."""
        url = self.urls.get(path)
        return url_of(path) if url is None else url

    def address(self, path: str) -> str:
        """A document's full address, without `index.html`. Nothing while the site's is not known."""
        if not self.site_url:
            return ""
        address = self.site_url + self.url(path)
        is_hidden = f"{path}l" in self.listing.sizes  # As `index.htm` is by `index.html`.
        if is_hidden:
            return address
        address = without_index(address)
        is_ambiguous = self.addresses.locate(path.removesuffix(".html")).path != path
        if self.omits_html and not is_ambiguous:
            return address.removesuffix(".html")
        return address

    def dates(self, path: str) -> Dates:
        """A document's dates: its host's, or else its own."""
        facts = self.facts(path)
        stated = self.documents[path].dates
        return Dates(facts.date or stated.published, facts.modified or stated.modified)

    def generator_of(self, path: str) -> str:
        """The program that made a page, in lower case, if the page says. Hugo says so on the home page alone."""
        document = self.documents.get(path)
        if not document:
            return ""
        if name := document.head.value("generator"):
            return name.lower()
        home = self.documents.get(self.home)
        if not home or not document.is_page:
            return ""
        name = home.head.value("generator").lower()
        return name if name.startswith("hugo") else ""

    def is_evidence(self, path: str) -> bool:
        """Whether a document's title, text and links may speak for other documents: only an indexed one's may."""
        return path in self.documents and path not in self.unindexed

    def is_a_listing(self, path: str) -> bool:
        """Whether a page only lists others, or may. Its text may quote any page, a private one too."""
        return self.unindexed.get(path) in (Reason.LISTING, Reason.NOT_IN_THE_INDEX)

    def may_be_named(self, path: str) -> bool:
        """Whether others may show a document's title. A listing's may, although its text may quote private pages."""
        return self.is_evidence(path) or self.unindexed.get(path) is Reason.LISTING
