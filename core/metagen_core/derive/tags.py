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
    """What families know of the site around a page. Nothing is worked out until one asks."""

    def __init__(self, site: Site, titles: Mapping[str, Value], dates: Mapping[str, Dates]) -> None:
        self.site, self._titles, self._dates = site, titles, dates

    def page(self, document: Document, metadata: Metadata) -> Page:
        """All that a family may know about a page."""
        site, path = self.site, document.path
        facts, own = site.facts(path), site.address(path)
        home = self._homes[path]
        is_home = path in (home, site.home)
        is_listing = site.unindexed.get(path) is Reason.LISTING
        dates = Dates() if is_listing else self._dates[path]  # A listing's are those of what it lists.
        base = absolute(document.base, site.site_url + site.url(path)) or own
        canonical = document.canonical or facts.canonical
        is_named = "og:site_name" in site.config.tags_by_name
        above = [] if is_home else pages_above(site, path, home)
        return Page(
            document=document,
            facts=facts,
            metadata=metadata,
            address=(canonical and without_index(absolute(canonical, base))) or own,
            site_name=facts.site_name if facts.site_name and not is_named else self._names[home],
            is_home=is_home,
            is_article=bool(dates.published) and not is_home,
            dates=dates,
            trail=[(self._crumb(one, path), site.address(one)) for one in above] if site.site_url else [],
            picture=site.pictures.get(path),
            site_picture=site.picture,
        )

    def _crumb(self, above: str, path: str) -> str:
        facts = self.site.facts(path)
        name = facts.section if above == facts.section_page else self._names.get(above)
        return name or self._titles[above].text

    @cached_property
    def _homes(self) -> dict[str, str]:
        return homes_of(self.site)

    @cached_property
    def _names(self) -> dict[str, str]:
        """The site's name, by each language's home page."""
        by_home = documents_by_home(self._homes)
        return {home: site_name(self.site, self._titles, home, paths) for home, paths in by_home.items()}


def with_tags(around: Surroundings, document: Document, authored: Authored, metadata: Metadata) -> Metadata:
    """The metadata as the families need it, and with their tags where the document is a page."""
    site = around.site
    stale = set(authored.fallbacks)
    if site.facts(document.path).rendered and not site.config.open_graph:  # A page that a `--dirty` build has kept.
        stale.update(name for name in SOCIAL if name in document.head.generated and not document.head.named(name))
    if metadata.description.source is Source.CORRECTION and authored.description:
        stale.update(name for name in SOCIAL if document.head.value(name) == authored.description)
    if metadata.omitted:
        metadata = replace(metadata, omitted=("description", *sorted(stale)))
        stale = set()
    if not site.config.families and not stale:
        return metadata
    metadata = adjusted(site, metadata)
    if not document.is_page:
        return metadata
    page = around.page(document, metadata.published)
    wanted: dict[str, tuple[str, Value]] = {}
    for family in site.config.families:
        for name, value in family.tags(page).items():
            wanted.pop(name.lower(), None)
            wanted[name.lower()] = name, value
    tags = {name: value for name, value in wanted.values() if value.text and (value.authored or _lacks(document, name))}
    for name in sorted(stale):
        tags[name] = Value(metadata.description.text, Source.SETTINGS)
    return adjusted(site, replace(metadata, tags=tags))


def adjusted(site: Site, metadata: Metadata) -> Metadata:
    """The values in the form that the settings need."""
    return netinsert.adjusted(metadata) if site.config.netinsert else metadata


def _lacks(document: Document, name: str) -> bool:
    """A word such as `none` is a placeholder where a text belongs, but may be a real value of any other tag."""
    present = document.head.value(name.lower())
    holds_text = name.lower().endswith(("title", "description", "keywords", "author"))
    return not present or (is_placeholder(present) and (holds_text or not present.strip().isalpha()))
