"""A document's title: the author's without the site's name, else its heading, a link's text or its file name."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Container, Mapping
from functools import lru_cache
from typing import NamedTuple

from ..language.sentences import shortened
from ..model import HEADINGS, Document, Kind, Source, Value
from ..site.addresses import is_folder_index
from ..site.site import Site
from ..site.template import peer_groups
from .authored import Authored
from .placeholders import is_placeholder

_SEPARATOR = re.compile(r"\s+(?:[-|–—·•»/]|::|--)\s+|\s*[｜|]\s*")
_LONGEST_SUBTITLE = 60
_CAMEL_HUMP = re.compile(r"(?:(?<=[a-z]{2})|(?<=\d{4}))(?=[A-Z][a-z]{2})")
_FEWEST_FOR_A_WEAK_MARK = 8
"""Pages. Among fewer, a shared bracket or a word before a colon is more likely part of the titles."""


class _Parting(NamedTuple):
    rest: str
    affix: str


def derive_titles(site: Site, authored: Mapping[str, Authored]) -> dict[str, Value]:
    """Each document's title."""
    own = _without_site_name(site, {path: entry.title for path, entry in authored.items() if entry.title})
    letterheads = _letterheads(site)
    return {
        path: Value(own[path], Source.AUTHOR) if path in own else _fitted(_derived(document, site, letterheads), site)
        for path, document in site.documents.items()
    }


@lru_cache(maxsize=1 << 16)
def _words_in(name: str) -> str:
    """Without a number that only sets the order, as in `03-firing`."""
    return re.sub(r"(?:[-_\s\x00-\x1f]|%20)+", " ", re.sub(r"^\d{1,3}[-_](?=\D)", "", name)).strip()


def name_and_folders(path: str) -> tuple[str, list[str]]:
    """The words of a document's file name, and of each folder. A folder's index goes by the folder's name."""
    parts = path.encode("utf-8", "surrogateescape").decode("utf-8", "replace").split("/")
    name = parts.pop()
    if not is_folder_index(path):
        parts.append(posixpath.splitext(name)[0])
    words = list(map(_words_in, parts))
    return (words[-1] if words else ""), words[:-1]


def _letterheads(site: Site) -> set[str]:
    """The main headings that several different files have. They name who wrote the file, not what it is."""
    files = (document for path, document in site.documents.items() if not document.is_page and site.is_evidence(path))
    headings = Counter({document.body.text: document.body.first(Kind.MAIN_HEADING) for document in files}.values())
    home = site.documents.get(site.home)
    names = {site.host.name if site.host else "", home.body.first(Kind.MAIN_HEADING) if home else ""}
    return {text.lower() for text in (*names, *(heading for heading, count in headings.items() if count > 1))}


def _derived(document: Document, site: Site, letterheads: Container[str]) -> Value:
    meta_title = document.head.value("title").strip()
    if document.is_page and not is_placeholder(meta_title):
        return Value(" ".join(meta_title.split()), Source.TITLE_TAG)
    heading = document.body.first(Kind.MAIN_HEADING)
    link_texts = Counter(link.text for link in site.inbound.get(document.path, ()) if link.text)
    headings = (
        text for number, text in document.body.select(HEADINGS) if Kind.PROSE not in document.body.kinds[2:number]
    )
    if document.is_page:
        heading = heading or next(headings, "")
    elif heading and heading.lower() in letterheads:
        others = (text for text in headings if text.lower() not in letterheads and len(text) < _LONGEST_SUBTITLE)
        heading = "" if link_texts else next(others, "")
    if heading:
        return Value(heading, Source.HEADING)
    if link_texts:
        return Value(link_texts.most_common(1)[0][0], Source.LINK)
    name = name_and_folders(document.path)[0] or (site.host and site.host.name) or "Home"
    if len(_CAMEL_HUMP.findall(name)) > 1:  # `2019FinancialReport`, but not `JavaScript`.
        name = _CAMEL_HUMP.sub(" ", name)
    return Value(name[0].upper() + name[1:], Source.FILE_NAME)


def _fitted(title: Value, site: Site) -> Value:
    if title.source is Source.TITLE_TAG:
        return title
    text = re.sub(r"(?i)(?<=.)(?:\.pdf)+$", "", title.text)
    return Value(shortened(text, site.config.limits.title), title.source)


def _without_site_name(site: Site, titles: dict[str, str]) -> dict[str, str]:
    """A title's first or last part is the site's name if its neighbours have it too, or if the rest is the heading."""
    pages = [site.documents[path] for path in titles if site.documents[path].is_page]
    ways = {page.path: _ways_to_part(titles[page.path]) for page in pages if not site.facts(page.path).title}
    shared: dict[str, set[str]] = defaultdict(set)
    for group in peer_groups(pages):
        distinct = {titles[page.path]: ways.get(page.path, []) for page in group}
        counts = Counter(way.affix for found in distinct.values() for way in found)
        common = {affix for affix, count in counts.items() if count >= max(2, len(distinct) / 2)}
        if len(distinct) < _FEWEST_FOR_A_WEAK_MARK:
            common = {affix for affix in common if _SEPARATOR.search(affix)}
        for page in group:
            shared[page.path] |= common
    own, name = dict(titles), site.host.name if site.host else None
    for path, found in ways.items():
        heading = site.documents[path].body.first(Kind.MAIN_HEADING)
        if titles[path] != heading:
            rests = [way.rest for way in found if way.affix in shared[path] or _SEPARATOR.sub("", way.affix) == name]
            rests += [way.rest for way in found if way.rest == heading and _SEPARATOR.search(way.affix)]
            own[path] = next(filter(None, rests), titles[path])
    return own


def _ways_to_part(title: str) -> list[_Parting]:
    """The longest suffix first, then the longest prefix. Texinfo and Javadoc use brackets, and Doxygen a colon."""
    cuts = list(_SEPARATOR.finditer(title)) if len(title) < 500 else []
    ways = [_Parting(title[: cut.start()], title[cut.start() :]) for cut in cuts]
    ways += [_Parting(title[cut.end() :], title[: cut.end()]) for cut in reversed(cuts)]
    if title.endswith(")") and (bracket := title.rfind(" (")) > 0:
        ways.append(_Parting(title[:bracket], title[bracket:]))
    if (colon := title.find(": ")) > 0:
        ways.append(_Parting(title[colon + 2 :], title[: colon + 2]))
    return ways
