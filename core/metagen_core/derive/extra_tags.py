"""The tags beyond title, description and keywords: Open Graph, NetInsert's, and the `extra_tags` option."""

from urllib.parse import urljoin

from ..model import Document, Metadata, Source, Value
from ..site.survey import Site
from ..system.patterns import most_specific
from ..tags import netinsert
from .authored import Authored
from .placeholders import is_placeholder


def derive_tags(site: Site, document: Document, authored: Authored, metadata: Metadata) -> dict[str, Value]:
    config, facts = site.config, site.facts(document.path)
    wanted = _open_graph(site, document, metadata) if config.open_graph else {}
    for name, text in config.extra_tags.items():
        if not (name.lower() in ("description", "keywords") and metadata.fields[name.lower()].text):
            wanted.pop(name.lower(), None)
            wanted[name] = Value(
                netinsert.normalised(name.lower(), text) if config.netinsert else text, Source.SETTINGS
            )
    if config.netinsert and (pattern := most_specific(config.netinsert, document.path)):
        wanted["netinsert"] = Value(config.netinsert[pattern], Source.SETTINGS)
    tags = {
        name: value
        for name, value in wanted.items()
        if value.text and is_placeholder(document.head.value(name.lower()))
    }
    tags |= {name: metadata.description._replace(source=Source.SETTINGS) for name in sorted(authored.fallbacks)}
    for name, text in facts.extra.items() if config.netinsert else ():
        tags = {other: value for other, value in tags.items() if other.lower() != name}
        tags[name] = Value(netinsert.normalised(name, text), Source.AUTHOR)
    return tags


def _open_graph(site: Site, document: Document, metadata: Metadata) -> dict[str, Value]:
    url = site.config.site_url + site.url(document.path) if site.config.site_url else ""
    if document.canonical.startswith(("http://", "https://")) or (url and document.canonical.startswith("/")):
        url = urljoin(url, document.canonical) if document.canonical[0] == "/" else document.canonical
    dated = site.facts(document.path).date or document.head.value("article:published_time")
    values = {
        "og:title": metadata.title.text,
        "og:description": metadata.description.text,
        "og:url": url,
        "og:type": "article" if dated else "website",
        "twitter:card": "summary_large_image" if document.head.value("og:image") else "summary",
    }
    return {name: Value(text, Source.SETTINGS) for name, text in values.items()}
