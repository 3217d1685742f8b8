"""Structured data in the vocabulary of https://schema.org/, a script for each type."""

import json
from collections.abc import Iterator
from typing import Any

from ..model import Source, Value, json_ld_name
from .family import Family, Page

_ARTICLE_ENDINGS = ("Article", "Posting", "Report")
"""How the names of Article and its subtypes end, as in TechArticle and BlogPosting."""


class JsonLd(Family):
    """`WebSite`, `BreadcrumbList`, and `Article` or `WebPage`. A property that is not known is left out."""

    option = "json_ld"
    wants_pictures = True

    def tags(self, page: Page) -> dict[str, Value]:
        tags = {}
        for kind, properties in _things(page):
            known = {name: value for name, value in properties.items() if value}
            text = json.dumps({"@context": "https://schema.org", "@type": kind} | known)
            tags[json_ld_name(kind)] = Value(text, Source.SETTINGS)
        return tags


def _things(page: Page) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yields the type and properties of each thing to describe, apart from those that the page describes itself."""
    present_types = page.document.schema_types
    title = page.metadata.title.text
    is_named_home = page.is_home and page.site_name
    common: dict[str, Any] = {
        "description": page.metadata.description.text,
        "url": page.address,
        "inLanguage": page.document.lang,
    }
    if is_named_home and "WebSite" not in present_types:
        yield "WebSite", {"name": page.site_name, **common}
    if page.trail and page.address and "BreadcrumbList" not in present_types:
        yield "BreadcrumbList", {"itemListElement": _breadcrumbs(page)}
    if any(name.endswith(_ARTICLE_ENDINGS) for name in present_types):
        return

    common["datePublished"] = page.dates.published
    common["dateModified"] = page.dates.modified
    if page.picture:
        common["image"] = page.picture.address
    if page.is_article:
        yield "Article", {"headline": title, **common, "author": _authors(page), "articleSection": page.facts.section}
    elif not any(name.endswith("Page") for name in present_types):
        page_name = page.site_name if is_named_home else title
        yield "WebPage", {"name": page_name, **common}


def _breadcrumbs(page: Page) -> list[dict[str, Any]]:
    """Returns a list item for each page above this one, and for the page itself."""
    steps = [*page.trail, (page.metadata.title.text, page.address)]
    items = []
    for position, (name, address) in enumerate(steps, start=1):
        items.append({"@type": "ListItem", "position": position, "name": name, "item": address})
    return items


def _authors(page: Page) -> list[dict[str, str]]:
    """Returns a page's authors, by its front matter or else its `author` tag. The site itself is an organization."""
    names = page.facts.authors
    tagged_name = page.document.head.value("author").strip()
    if not names and tagged_name:
        names = (tagged_name,)
    authors = []
    for name in names:
        kind = "Organization" if name == page.site_name else "Person"
        authors.append({"@type": kind, "name": name})
    return authors
