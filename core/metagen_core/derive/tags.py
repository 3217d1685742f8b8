"""The tags beyond title, description and keywords, from the families that the settings turn on."""

from ..model import Document, Metadata, Source, Value
from ..site.site import Site
from ..tags.family import Page
from .authored import SOCIAL, Authored
from .placeholders import is_placeholder


def with_tags(site: Site, document: Document, authored: Authored, metadata: Metadata) -> Metadata:
    """The metadata as the families need it, and with their tags where the document is a page."""
    stale = set(authored.fallbacks)
    if metadata.description.source is Source.CORRECTION and authored.description:
        stale.update(name for name in SOCIAL if document.head.value(name) == authored.description)
    if not site.config.families and not stale:
        return metadata
    title, description, keywords = (_adjusted(site, name, value) for name, value in metadata.fields.items())
    metadata = Metadata(title, description, keywords)
    if not document.is_page:
        return metadata
    address = site.config.site_url and site.config.site_url + site.url(document.path)
    page = Page(document, site.facts(document.path), metadata, address)
    wanted: dict[str, tuple[str, Value]] = {}
    for family in site.config.families:
        for name, value in family.tags(page).items():
            wanted.pop(name.lower(), None)
            wanted[name.lower()] = name, _adjusted(site, name.lower(), value)
    tags = {name: value for name, value in wanted.values() if value.text and (value.authored or _lacks(document, name))}
    for name in sorted(stale):
        tags[name] = Value(description.text, Source.SETTINGS)
    return Metadata(title, description, keywords, tags)


def _adjusted(site: Site, name: str, value: Value) -> Value:
    for family in site.config.families:
        value = family.adjusted(name, value)
    return value


def _lacks(document: Document, name: str) -> bool:
    """A word such as `none` is a placeholder where a text belongs, but may be a real value of any other tag."""
    present = document.head.value(name.lower())
    holds_text = name.lower().endswith(("title", "description", "keywords", "author"))
    return not present or (is_placeholder(present) and (holds_text or not present.strip().isalpha()))
