"""Structured data in the vocabulary of https://schema.org/, a script for each type."""

import json
from collections.abc import Iterator
from typing import Any

from ..model import Source, Value, json_ld_name
from .family import Family, Page

_ARTICLES = ("Article", "Posting", "Report")
"""How the names of its subtypes end, as in TechArticle and BlogPosting."""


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
    present, title = page.document.schema_types, page.metadata.title.text
    about: dict[str, Any] = {
        "description": page.metadata.description.text,
        "url": page.address,
        "inLanguage": page.document.lang,
    }
    if page.is_home and page.site_name and "WebSite" not in present:
        yield "WebSite", {"name": page.site_name} | about
    if page.trail and page.address and "BreadcrumbList" not in present:
        steps = enumerate([*page.trail, (title, page.address)], 1)
        items = [{"@type": "ListItem", "position": at, "name": name, "item": url} for at, (name, url) in steps]
        yield "BreadcrumbList", {"itemListElement": items}
    if any(name.endswith(_ARTICLES) for name in present):
        return
    about |= {
        "datePublished": page.dates.published,
        "dateModified": page.dates.modified,
        "image": page.picture and page.picture.address,
    }
    if page.is_article:
        yield "Article", {"headline": title} | about | {"author": _authors(page), "articleSection": page.facts.section}
    elif not any(name.endswith("Page") for name in present):
        yield "WebPage", {"name": (page.is_home and page.site_name) or title} | about


def _authors(page: Page) -> list[dict[str, str]]:
    names = page.facts.authors or filter(None, [page.document.head.value("author").strip()])
    return [{"@type": "Organization" if name == page.site_name else "Person", "name": name} for name in names]
