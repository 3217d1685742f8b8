"""A document's title: the author's without the site's name, else its heading, a link's text or its file name."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from ..language.sentences import shortened
from ..model import HEADINGS, Document, Kind, Source, Value
from ..site.site import Site
from ..site.template import peer_groups
from .authored import Authored
from .files.naming import Named, name_files
from .paths import name_and_folders
from .placeholders import is_placeholder

_SEPARATOR = re.compile(r"\s+(?:[-|–—·•»/]|::|--)\s+|\s*[｜|]\s*")
_CAMEL_HUMP = re.compile(r"(?:(?<=[a-z]{2})|(?<=\d{4}))(?=[A-Z][a-z]{2})")
_FEWEST_FOR_A_WEAK_MARK = 8
"""Pages. Among fewer, a shared bracket or a word before a colon is more likely part of the titles."""


class _Parting(NamedTuple):
    rest: str
    affix: str


class Titles(NamedTuple):
    """By path."""

    values: dict[str, Value]
    files: dict[str, Named]
    """What is known of each document that is no page."""


def derive_titles(site: Site, authored: Mapping[str, Authored]) -> Titles:
    """Each document's title. A file's may draw on those of the pages that link to it."""
    own = _without_site_name(site, {path: entry.title for path, entry in authored.items() if entry.title})
    titles = {path: Value(text, Source.AUTHOR) for path, text in own.items()}
    pages = {path: titles.get(path) or _derived(page, site) for path, page in site.documents.items() if page.is_page}
    files = name_files(site, pages, own)
    return Titles({path: pages.get(path) or titles.get(path) or files[path].title for path in site.documents}, files)


def _derived(page: Document, site: Site) -> Value:
    meta_title = page.head.value("title").strip()
    if not is_placeholder(meta_title):
        return Value(" ".join(meta_title.split()), Source.TITLE_TAG)
    title = _from_its_surroundings(page, site)
    return title._replace(text=shortened(title.text, site.config.limits.title))


def _from_its_surroundings(page: Document, site: Site) -> Value:
    headings = (text for number, text in page.body.select(HEADINGS) if Kind.PROSE not in page.body.kinds[2:number])
    if heading := page.body.first(Kind.MAIN_HEADING) or next(headings, ""):
        return Value(heading, Source.HEADING)
    if link_texts := Counter(link.text for link in site.inbound.get(page.path, ()) if link.text):
        return Value(link_texts.most_common(1)[0][0], Source.LINK)
    name = name_and_folders(page.path)[0] or (site.host and site.host.name) or "Home"
    if len(_CAMEL_HUMP.findall(name)) > 1:  # `2019FinancialReport`, but not `JavaScript`.
        name = _CAMEL_HUMP.sub(" ", name)
    return Value(name[0].upper() + name[1:], Source.FILE_NAME)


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
    # A heading that pages of different titles share is not the whole of any: "Accounts 2009 - Balance Sheet".
    with_heading = Counter(heading for heading, _ in {(_heading_of(site, path), titles[path]) for path in ways})
    for path, found in ways.items():
        heading = _heading_of(site, path)[0]
        if titles[path] != heading:
            rests = [way.rest for way in found if way.affix in shared[path] or _SEPARATOR.sub("", way.affix) == name]
            if with_heading[_heading_of(site, path)] == 1:
                rests += [way.rest for way in found if way.rest == heading and _SEPARATOR.search(way.affix)]
            own[path] = next(filter(None, rests), titles[path])
    return own


def _heading_of(site: Site, path: str) -> tuple[str, str]:
    """A page's main heading, and its folder."""
    return site.documents[path].body.first(Kind.MAIN_HEADING), path.rpartition("/")[0]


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
