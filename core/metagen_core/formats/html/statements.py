"""What a page states about itself for programs: its schema.org types, and its dates."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ...language.codes import normalised
from ...language.dates import day_of
from ...language.moments import moment_in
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
_CHANGE_NAME = re.compile(r"updated|modified", re.IGNORECASE)
_CHANGE_LABEL = re.compile(
    r"(?:update|modifi|revised|aktualisiert|geändert|à jour|actualiza|aggiorna|oppdatert|обновл|更新|수정)"
    r"(?!.*(?:publi|posted))",
    re.IGNORECASE,
)
_LINE_SELECTOR = "p, li, div, header, footer"
_LABEL_TAGS = ("span", "b", "strong", "i", "em", "small", "svg")
_LABEL_WORDS = 4
_ABOUT_OTHER_PAGES = "nav, aside, [class*=comment], [id*=comment], [class*=related], [class*=sidebar]"
_MOST_DAYS = 2
"""A page with more distinct days than this in its bylines is a list of other pages."""
_MOST_DATED_ELEMENTS = 20
_BYLINE_ANCESTORS = 3
"""So many of the elements around a date are asked whether they are a byline."""


class _BylineDate(NamedTuple):
    """A date in a byline."""

    moment: str
    element: Element
    line: Element | None
    """The block that holds it."""


def structured_data(tree: Tree, source: str) -> list[dict[str, Any]]:
    """Returns the things that a page's JSON-LD, microdata and RDFa describe. The last two give only their types."""
    things: list[dict[str, Any]] = []
    if "ld+json" in source:
        for script in tree.select('script[type*="ld+json" i]'):
            try:
                things += _things_in(json.loads(script.text, strict=False))
            except (ValueError, RecursionError):
                things += [{"@type": name} for name in re.findall(r'"@type"\s*:\s*"([^"]*)', script.text)]
    if "schema.org" in source:
        for element in tree.select("[itemtype], [typeof]"):
            types = element.attr("itemtype") or element.attr("typeof") or ""
            things.append({"@type": types.split()})
    return things


def types_of(things: Iterable[dict[str, Any]]) -> frozenset[str]:
    """Returns the types of the things in structured data, without a prefix or an address."""
    types = set()
    for thing in things:
        for name in _listed(thing.get("@type")):
            if isinstance(name, str):
                types.add(re.split("[/:#]", name)[-1])
    return frozenset(types)


def dates_of(tree: Tree, source: str, head: Head, things: Iterable[dict[str, Any]]) -> Dates:
    """Returns when a page was published and changed: by its meta tags, else its JSON-LD, else its byline."""
    published = [tag.value for tag in head.tags if _PUBLISHED.fullmatch(tag.name)]
    modified = [tag.value for tag in head.tags if _MODIFIED.fullmatch(tag.name)]
    for thing in things:
        published.append(str(thing.get("datePublished") or ""))
        modified.append(str(thing.get("dateModified") or ""))
    may_have_bylines = "itemprop" in source or next(tree.iter_elements(("time", "abbr")), None) is not None
    if not may_have_bylines and not any(published) and not any(modified):
        return Dates()

    root = tree.select_one("html")
    lang = normalised(root.attr("lang") or "") if root is not None else ""
    byline_dates = _byline_dates(tree, lang) if may_have_bylines else []
    days = {day_of(date.moment) for date in byline_dates}
    if len(days) <= _MOST_DAYS:
        for date in byline_dates:
            if _is_a_change(date, byline_dates):
                modified.append(date.moment)
            else:
                published.append(date.moment)
    return Dates(_first_moment(published, lang), _first_moment(modified, lang))


def _first_moment(texts: Iterable[str], lang: str) -> str:
    """Returns the first date among some texts, as exactly as any of them gives it."""
    moments = []
    for text in texts:
        if moment := moment_in(text, lang):
            moments.append(moment)
    if not moments:
        return ""
    agreeing = [moment for moment in moments if moment.startswith(moments[0])]
    return max(agreeing, key=len)


def _byline_dates(tree: Tree, lang: str) -> list[_BylineDate]:
    """Returns the marked-up dates that date the page itself, as opposed to those that it only mentions."""
    dates = []
    for element in tree.select(_DATED)[:_MOST_DATED_ELEMENTS]:
        if not _is_in_a_byline(element) or _is_about_another_page(element):
            continue
        text = element.attr("datetime") or element.attr("content") or element.attr("title") or element.text
        if moment := moment_in(text, lang):
            dates.append(_BylineDate(moment, element, element.closest(_LINE_SELECTOR)))
    return dates


def _is_in_a_byline(element: Element) -> bool:
    """Whether a date's element, or one close around it, is named as a byline."""
    if element.attr("pubdate") is not None:
        return True
    nearby = [element, *list(element.ancestors)[:_BYLINE_ANCESTORS]]
    return any(type(node) is Element and _BYLINE.search(_names_of(node)) for node in nearby)


def _is_about_another_page(element: Element) -> bool:
    """Whether a date stands in a menu, a comment or a sidebar. One that holds the main heading is none of those."""
    section = element.closest(_ABOUT_OTHER_PAGES)
    return section is not None and section.find("h1") is None


def _is_a_change(date: _BylineDate, byline_dates: Iterable[_BylineDate]) -> bool:
    """Whether a date says when the page was changed, and not when it was published.

    Its own markup decides, else whether it is the later of two days in one byline, else the words before it.
    """
    names = _names_of(date.element)
    if "publish" in names.lower() or date.element.attr("pubdate") is not None:
        return False
    if _CHANGE_NAME.search(names):
        return True
    days_in_line = {day_of(other.moment) for other in byline_dates if other.line == date.line}
    if len(days_in_line) > 1:
        return day_of(date.moment) == max(days_in_line)
    return bool(_CHANGE_LABEL.search(_label_of(date.element)))


def _label_of(element: Element) -> str:
    """Returns the last words before a date in its line, followed by the date's own text."""
    before = ""
    for node in element.previous_siblings:
        if type(node) is Element and (node.tag not in _LABEL_TAGS or node.select_one(_DATED) is not None):
            break
        before = node.text + before
    return " ".join([*before.split()[-_LABEL_WORDS:], element.text])


def _names_of(element: Element) -> str:
    """Returns an element's tag, classes and microdata properties as one text to search."""
    return f"{element.tag} {element.attr('class') or ''} {element.attr('itemprop') or ''}"


def _things_in(data: object) -> Iterator[dict[str, Any]]:
    """Yields the objects in JSON-LD, with those that they hold as their graph, main entity or breadcrumb."""
    for thing in _listed(data):
        if isinstance(thing, dict):
            yield thing
            for key in ("@graph", "mainEntity", "breadcrumb"):
                yield from _things_in(thing.get(key))


def _listed(value: object) -> list[Any]:
    """Returns a JSON-LD value as a list, since a single item may stand without one."""
    return value if isinstance(value, list) else [value]
