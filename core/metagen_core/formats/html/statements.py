"""What a page states about itself for programs: its schema.org types, and its dates."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from ...language.dates import iso_date
from ...model import Dates, Head
from .dom import Element, Tree

_PUBLISHED = re.compile(
    r"article:published_time|(?:dc|dcterms)\.(?:date\.)?(?:date|issued|created)|citation_(?:publication_)?date"
    r"|date|created|pub(?:lish(?:ed)?)?[-_]?date|date[-_]?published"
)
_MODIFIED = re.compile(
    r"article:modified_time|og:updated_time|(?:dc|dcterms)\.(?:date\.)?modified"
    r"|(?:http-equiv:)?last[-_]modified|modified|revised|changed|date[-_]?modified"
)
_DATED = "time[datetime], [itemprop~=datePublished], [itemprop~=dateModified], abbr.published, abbr.modified"
_BYLINE = re.compile(r"date|publish|posted|byline|meta|header|footer|updated|modified", re.IGNORECASE)
_LATER = re.compile(r"updated|modified", re.IGNORECASE)
_OF_OTHERS = "nav, aside, [class*=comment], [id*=comment], [class*=related], [class*=sidebar]"
_MOST_DAYS = 2
"""A page with more of them in its bylines is a list of other pages."""


def structured_data(tree: Tree, source: str) -> list[dict[str, Any]]:
    """The things that the page's JSON-LD, microdata and RDFa describe. Of the last two, only their types."""
    things: list[dict[str, Any]] = []
    for script in tree.select('script[type*="ld+json" i]') if "ld+json" in source else ():
        try:
            things += _things_in(json.loads(script.text, strict=False))
        except (ValueError, RecursionError):
            things += [{"@type": name} for name in re.findall(r'"@type"\s*:\s*"([^"]*)', script.text)]
    for element in tree.select("[itemtype], [typeof]") if "schema.org" in source else ():
        things.append({"@type": (element.attr("itemtype") or element.attr("typeof") or "").split()})
    return things


def types_of(things: Iterable[dict[str, Any]]) -> frozenset[str]:
    """Their types, without a prefix or an address."""
    names = (name for thing in things for name in _listed(thing.get("@type")))
    return frozenset(re.split("[/:#]", name)[-1] for name in names if isinstance(name, str))


def dates_of(tree: Tree, source: str, head: Head, things: Iterable[dict[str, Any]]) -> Dates:
    """From its meta tags, else its JSON-LD, else its byline."""
    published = [tag.value for tag in head.tags if _PUBLISHED.fullmatch(tag.name)]
    modified = [tag.value for tag in head.tags if _MODIFIED.fullmatch(tag.name)]
    for thing in things:
        published.append(str(thing.get("datePublished") or ""))
        modified.append(str(thing.get("dateModified") or ""))
    is_marked = "itemprop" in source or next(tree.iter_elements(("time", "abbr")), None) is not None
    bylines = list(_bylines(tree)) if is_marked else []
    if len({day for day, _ in bylines}) <= _MOST_DAYS:
        published += [day for day, is_later in bylines if not is_later]
        modified += [day for day, is_later in bylines if is_later]
    return Dates(*(next(filter(None, map(iso_date, texts)), "") for texts in (published, modified)))


def _bylines(tree: Tree) -> Iterator[tuple[str, bool]]:
    """Each marked day that is not a mere mention, and whether it is that of a change."""
    for element in tree.select(_DATED)[:20]:
        around = [element, *(one for one in list(element.ancestors)[:3] if type(one) is Element)]
        names = [f"{one.tag} {one.attr('class') or ''} {one.attr('itemprop') or ''}" for one in around]
        day = iso_date(element.attr("datetime") or element.attr("content") or element.attr("title") or element.text)
        is_byline = element.attr("pubdate") is not None or any(map(_BYLINE.search, names))
        others = element.closest(_OF_OTHERS)
        if day and is_byline and (others is None or others.find("h1") is not None):
            yield day, bool(_LATER.search(names[0])) and "publish" not in names[0].lower()


def _things_in(data: object) -> Iterator[dict[str, Any]]:
    for thing in _listed(data):
        if isinstance(thing, dict):
            yield thing
            for key in ("@graph", "mainEntity", "breadcrumb"):
                yield from _things_in(thing.get(key))


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]
