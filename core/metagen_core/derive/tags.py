"""The tags beyond title, description and keywords, from the families that the settings turn on."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from ..model import Dates, Document, Metadata, Reason, Source, Value
from ..site.addresses import absolute, without_index
from ..site.navigation import documents_by_home, homes_of, pages_above
from ..site.site import Site
from ..tags import netinsert
from ..tags.family import Page
from .authored import SOCIAL, Authored
from .placeholders import is_placeholder
from .site_name import site_name


class Surroundings:
    """What tag families know of the site around a page. Nothing is worked out until one asks."""

    def __init__(self, site: Site, titles: Mapping[str, Value], dates: Mapping[str, Dates]) -> None:
        self.site = site
        self._titles = titles
        self._dates = dates

    def page(self, document: Document, metadata: Metadata) -> Page:
        """Returns all that a family may know about a page."""
        site = self.site
        path = document.path
        is_home = path in (self._homes[path], site.home)
        if site.unindexed.get(path) is Reason.LISTING:
            dates = Dates()  # The dates on a listing are those of what it lists.
        else:
            dates = self._dates[path]
        return Page(
            document=document,
            facts=site.facts(path),
            metadata=metadata,
            address=self._address(document),
            site_name=self._site_name(path),
            is_home=is_home,
            is_article=bool(dates.published) and not is_home,
            dates=dates,
            trail=[] if is_home else self._trail(path),
            picture=site.pictures.get(path),
            site_picture=site.picture,
        )

    def _address(self, document: Document) -> str:
        """Returns the canonical address that a page states, or else the address at which it is served."""
        site = self.site
        served_at = site.address(document.path)
        canonical = document.canonical or site.facts(document.path).canonical
        if not canonical:
            return served_at
        base = absolute(document.base, site.site_url + site.url(document.path)) or served_at
        return without_index(absolute(canonical, base)) or served_at

    def _site_name(self, path: str) -> str:
        """Returns the site's name for a page. One from the settings comes before the host's for the page's language."""
        from_host = self.site.facts(path).site_name
        if from_host and "og:site_name" not in self.site.config.tags_by_name:
            return from_host
        return self._names[self._homes[path]]

    def _trail(self, path: str) -> list[tuple[str, str]]:
        """Returns a page's breadcrumbs: the name and address of each page above it. They need the site's URL."""
        site = self.site
        if not site.site_url:
            return []
        return [(self._crumb(above, path), site.address(above)) for above in pages_above(site, path, self._homes[path])]

    def _crumb(self, above: str, path: str) -> str:
        """Returns the name of `above` in the breadcrumbs of `path`: the section's, the site's, or its title."""
        facts = self.site.facts(path)
        name = facts.section if above == facts.section_page else self._names.get(above)
        return name or self._titles[above].text

    @cached_property
    def _homes(self) -> dict[str, str]:
        """The path of each document's home page."""
        return homes_of(self.site)

    @cached_property
    def _names(self) -> dict[str, str]:
        """The site's name, by each language's home page."""
        by_home = documents_by_home(self._homes)
        return {home: site_name(self.site, self._titles, home, paths) for home, paths in by_home.items()}


def with_tags(around: Surroundings, document: Document, authored: Authored, metadata: Metadata) -> Metadata:
    """Returns the metadata in the form that the families need, and with their tags if the document is a page."""
    site = around.site
    stale = _stale_social_tags(site, document, authored, metadata)
    if metadata.omitted:
        metadata = replace(metadata, omitted=("description", *stale))
        stale = []
    if not site.config.families and not stale:
        return metadata
    metadata = adjusted(site, metadata)
    if not document.is_page:
        return metadata
    tags = _family_tags(site, around.page(document, metadata.published))
    for name in stale:
        tags[name] = Value(metadata.description.text, Source.SETTINGS)
    return adjusted(site, replace(metadata, tags=tags))


def _stale_social_tags(site: Site, document: Document, authored: Authored, metadata: Metadata) -> list[str]:
    """Returns the sorted names of the social tags that should be given the document's description.

    They hold a theme's fallback, what an earlier run wrote in its place, or a description that has been corrected.
    """
    head = document.head
    stale = set(authored.fallbacks)
    if site.facts(document.path).rendered and not site.config.open_graph:  # A page that a `--dirty` build has kept.
        stale.update(name for name in SOCIAL if name in head.generated and not head.named(name))
    if metadata.description.source is Source.CORRECTION and authored.description:
        stale.update(name for name in SOCIAL if head.value(name) == authored.description)
    return sorted(stale)


def _family_tags(site: Site, page: Page) -> dict[str, Value]:
    """Returns the tags that the families give a page, except for derived ones that it has already."""
    # A later family's tag replaces one of the same name in any letter case, and moves to the end.
    by_lower_name: dict[str, tuple[str, Value]] = {}
    for family in site.config.families:
        for name, value in family.tags(page).items():
            by_lower_name.pop(name.lower(), None)
            by_lower_name[name.lower()] = name, value
    tags = {}
    for name, value in by_lower_name.values():
        if value.text and (value.authored or _lacks(page.document, name)):
            tags[name] = value
    return tags


def adjusted(site: Site, metadata: Metadata) -> Metadata:
    """Returns the metadata in NetInsert's form if the settings turn that on, and otherwise unchanged."""
    return netinsert.adjusted(metadata) if site.config.netinsert else metadata


def _lacks(document: Document, name: str) -> bool:
    """Whether a document has no tag of this name, or only a placeholder.

    A word such as `none` is a placeholder where a text belongs, but may be a real value of any other tag.
    """
    present = document.head.value(name.lower())
    if not present:
        return True
    if not is_placeholder(present):
        return False
    holds_text = name.lower().endswith(("title", "description", "keywords", "author"))
    return holds_text or not present.strip().isalpha()
