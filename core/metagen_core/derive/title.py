"""A document's title: the author's without the site's name, else its heading, a link's text or its file name."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain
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
_FEWEST_TITLES_FOR_A_WEAK_SEPARATOR = 8
"""Among fewer titles, a shared bracket or a word before a colon is more likely part of the titles."""
_LONG_TITLE_CHARACTERS = 500
_BLOCKS_BEFORE_A_HEADING = 2
"""So many blocks of prose may stand above a heading that serves as the title."""


class _Split(NamedTuple):
    """A title, cut in two."""

    rest: str
    affix: str
    """The first or last part, with its separator. It may be the site's name."""


class Titles(NamedTuple):
    """The titles of a site's documents, by path."""

    values: dict[str, Value]
    files: dict[str, Named]
    """What is known of each document that is no page."""


def derive_titles(site: Site, authored: Mapping[str, Authored]) -> Titles:
    """Returns each document's title. Pages come first, since a file's title may draw on the pages that link to it."""
    written = _without_site_name(site, {path: entry.title for path, entry in authored.items() if entry.title})
    page_titles = {}
    for path, document in site.documents.items():
        if not document.is_page:
            continue
        if path in written:
            page_titles[path] = Value(written[path], Source.AUTHOR)
        else:
            page_titles[path] = _title_of_untitled_page(document, site)
    files = name_files(site, page_titles, written)
    titles = {}
    for path in site.documents:
        if path in page_titles:
            titles[path] = page_titles[path]
        elif path in written:
            titles[path] = Value(written[path], Source.AUTHOR)
        else:
            titles[path] = files[path].title
    return Titles(titles, files)


def _title_of_untitled_page(page: Document, site: Site) -> Value:
    """Returns the page's `title` meta tag, or else a derived title that is cut to length."""
    meta_title = page.head.value("title").strip()
    if not is_placeholder(meta_title):
        return Value(" ".join(meta_title.split()), Source.TITLE_TAG)
    title = _derived_title(page, site)
    return title._replace(text=shortened(title.text, site.config.limits.title))


def _derived_title(page: Document, site: Site) -> Value:
    """Returns a page's heading, or else the commonest text of the links to it, or else its file name."""
    if heading := page.body.first(Kind.MAIN_HEADING) or _opening_heading(page):
        return Value(heading, Source.HEADING)
    link_texts = Counter(link.text for link in site.inbound.get(page.path, ()) if link.text)
    if link_texts:
        [(commonest, _)] = link_texts.most_common(1)
        return Value(commonest, Source.LINK)
    name, _ = name_and_folders(page.path)
    if not name and site.host:
        name = site.host.name
    name = name or "Home"
    if len(_CAMEL_HUMP.findall(name)) > 1:  # `2019FinancialReport`, but not `JavaScript`.
        name = _CAMEL_HUMP.sub(" ", name)
    return Value(name[0].upper() + name[1:], Source.FILE_NAME)


def _opening_heading(page: Document) -> str:
    """Returns a page's first heading, or "" if the page's prose begins before it."""
    for number, text in page.body.select(HEADINGS):
        if Kind.PROSE not in page.body.kinds[_BLOCKS_BEFORE_A_HEADING:number]:
            return text
    return ""


def _without_site_name(site: Site, titles: dict[str, str]) -> dict[str, str]:
    """Returns the titles, by path, without the site's name.

    A title's first or last part is the site's name if its neighbours have it too, or if the rest is the heading.
    """
    pages = [site.documents[path] for path in titles if site.documents[path].is_page]
    splits = {page.path: _ways_to_split(titles[page.path]) for page in pages if not site.facts(page.path).title}
    shared_affixes = _shared_affixes(pages, titles, splits)
    host_name = site.host.name if site.host else None
    # A heading that pages of different titles share is not the whole of any: "Accounts 2009 - Balance Sheet".
    titles_by_heading = defaultdict(set)
    for path in splits:
        titles_by_heading[_heading_and_folder(site, path)].add(titles[path])

    bare_titles = dict(titles)
    for path, ways in splits.items():
        heading, folder = _heading_and_folder(site, path)
        if titles[path] == heading:
            continue
        rests = []
        for rest, affix in ways:
            if rest and (affix in shared_affixes[path] or _SEPARATOR.sub("", affix) == host_name):
                rests.append(rest)
        if heading and len(titles_by_heading[heading, folder]) == 1:
            rests += [rest for rest, affix in ways if rest == heading and _SEPARATOR.search(affix)]
        if rests:
            bare_titles[path] = rests[0]
    return bare_titles


def _shared_affixes(
    pages: Sequence[Document], titles: Mapping[str, str], splits: Mapping[str, list[_Split]]
) -> dict[str, set[str]]:
    """Returns, for each page, the affixes that at least half the distinct titles have in some group of its peers."""
    shared: dict[str, set[str]] = defaultdict(set)
    for group in peer_groups(pages):
        splits_by_title = {titles[page.path]: splits.get(page.path, []) for page in group}
        counts = Counter(split.affix for split in chain.from_iterable(splits_by_title.values()))
        fewest_titles = max(2, len(splits_by_title) / 2)
        common = {affix for affix, count in counts.items() if count >= fewest_titles}
        if len(splits_by_title) < _FEWEST_TITLES_FOR_A_WEAK_SEPARATOR:
            common = set(filter(_SEPARATOR.search, common))
        for page in group:
            shared[page.path] |= common
    return shared


def _heading_and_folder(site: Site, path: str) -> tuple[str, str]:
    return site.documents[path].body.first(Kind.MAIN_HEADING), path.rpartition("/")[0]


def _ways_to_split(title: str) -> list[_Split]:
    """Returns each way to cut an affix off a title: the longest suffix first, and then the longest prefix.

    Brackets, which Texinfo and Javadoc use, and Doxygen's colon come last.
    """
    splits = []
    if len(title) < _LONG_TITLE_CHARACTERS:
        separators = list(_SEPARATOR.finditer(title))
        for separator in separators:
            splits.append(_Split(rest=title[: separator.start()], affix=title[separator.start() :]))
        for separator in reversed(separators):
            splits.append(_Split(rest=title[separator.end() :], affix=title[: separator.end()]))
    bracket = title.rfind(" (")
    if bracket > 0 and title.endswith(")"):
        splits.append(_Split(rest=title[:bracket], affix=title[bracket:]))
    prefix, colon, rest = title.partition(": ")
    if prefix and colon:
        splits.append(_Split(rest=rest, affix=prefix + colon))
    return splits
