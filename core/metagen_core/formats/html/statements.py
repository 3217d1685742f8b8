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
_LATER = re.compile(r"updated|modified", re.IGNORECASE)
_CHANGED = re.compile(
    r"(?:update|modifi|revised|aktualisiert|geändert|à jour|actualiza|aggiorna|oppdatert|обновл|更新|수정)"
    r"(?!.*(?:publi|posted))",
    re.IGNORECASE,
)
_LINES = "p, li, div, header, footer"
_LABELS = ("span", "b", "strong", "i", "em", "small", "svg")
_LABEL_WORDS = 4
_OF_OTHERS = "nav, aside, [class*=comment], [id*=comment], [class*=related], [class*=sidebar]"
_MOST_DAYS = 2
"""A page with more of them in its bylines is a list of other pages."""


class _Marked(NamedTuple):
    """A date in a byline."""

    moment: str
    element: Element
    line: Element | None
    """The block that holds it."""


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
    if not is_marked and not any(published) and not any(modified):
        return Dates()
    root = tree.select_one("html")
    lang = normalised(root.attr("lang") or "") if root is not None else ""
    bylines = list(_bylines(tree, lang)) if is_marked else []
    if len({day_of(one.moment) for one in bylines}) <= _MOST_DAYS:
        for one in bylines:
            (modified if _is_a_change(one, bylines) else published).append(one.moment)
    return Dates(_first_moment(published, lang), _first_moment(modified, lang))


def _first_moment(texts: Iterable[str], lang: str) -> str:
    """The first that is a date, as exactly as any of them gives it."""
    moments = [moment for text in texts if (moment := moment_in(text, lang))]
    return max((moment for moment in moments if moment.startswith(moments[0])), key=len, default="")


def _bylines(tree: Tree, lang: str) -> Iterator[_Marked]:
    """Each marked date that is not a mere mention."""
    for element in tree.select(_DATED)[:20]:
        around = [element, *(one for one in list(element.ancestors)[:3] if type(one) is Element)]
        is_byline = element.attr("pubdate") is not None or any(_BYLINE.search(_names_of(one)) for one in around)
        others = element.closest(_OF_OTHERS)
        if is_byline and (others is None or others.find("h1") is not None):
            text = element.attr("datetime") or element.attr("content") or element.attr("title") or element.text
            if moment := moment_in(text, lang):
                yield _Marked(moment, element, element.closest(_LINES))


def _is_a_change(marked: _Marked, bylines: Iterable[_Marked]) -> bool:
    """By its own markup, else by being the later of two days in one byline, else by the words before it."""
    names = _names_of(marked.element)
    if "publish" in names.lower() or marked.element.attr("pubdate") is not None:
        return False
    if _LATER.search(names):
        return True
    days = {day_of(one.moment) for one in bylines if one.line == marked.line}
    if len(days) > 1:
        return day_of(marked.moment) == max(days)
    return bool(_CHANGED.search(_label_of(marked.element)))


def _label_of(element: Element) -> str:
    """The last words before a date in its line, and its own text."""
    before = ""
    for node in element.previous_siblings:
        if type(node) is Element and (node.tag not in _LABELS or node.select_one(_DATED) is not None):
            break
        before = node.text + before
    return " ".join([*before.split()[-_LABEL_WORDS:], element.text])


def _names_of(element: Element) -> str:
    return f"{element.tag} {element.attr('class') or ''} {element.attr('itemprop') or ''}"


def _things_in(data: object) -> Iterator[dict[str, Any]]:
    for thing in _listed(data):
        if isinstance(thing, dict):
            yield thing
            for key in ("@graph", "mainEntity", "breadcrumb"):
                yield from _things_in(thing.get(key))


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]
