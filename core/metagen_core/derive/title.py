"""A document's title: the author's without the site's name, else its heading, a link's text or its file name."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache

from ..language.sentences import shortened
from ..model import HEADINGS, Document, Kind, Source, Value
from ..site.addresses import is_folder_index
from ..site.site import Site
from ..site.template import peer_groups
from .authored import Authored
from .placeholders import is_placeholder

_SEPARATOR = re.compile(r"\s+(?:[-|–—·•»/]|::|--)\s+|\s*[｜|]\s*")
_LONGEST = 120


def derive_titles(site: Site, authored: Mapping[str, Authored]) -> dict[str, Value]:
    own = _without_site_name(site, {path: entry.title for path, entry in authored.items() if entry.title})
    return {
        path: Value(own[path], Source.AUTHOR) if path in own else _fitted(_derived(document, site), site)
        for path, document in site.documents.items()
    }


@lru_cache(maxsize=1 << 16)
def _words_in(name: str) -> str:
    """Without a number that only sets the order, as in `03-firing`."""
    return re.sub(r"(?:[-_\s\x00-\x1f]|%20)+", " ", re.sub(r"^\d{1,3}[-_](?=\D)", "", name)).strip()


def name_and_folders(path: str) -> tuple[str, list[str]]:
    """The words of a document's file name, and of each folder. A folder's index goes by the folder's name."""
    parts = path.encode("utf-8", "surrogateescape").decode("utf-8", "replace").split("/")
    parts[-1:] = [] if is_folder_index(path) else [posixpath.splitext(parts[-1])[0]]
    words = list(map(_words_in, parts))
    return (words[-1] if words else ""), words[:-1]


def _derived(document: Document, site: Site) -> Value:
    meta_title = document.head.value("title").strip()
    if document.is_page and not is_placeholder(meta_title):
        return Value(" ".join(meta_title.split()), Source.TITLE_TAG)
    opening = (
        text for number, text in document.body.select(HEADINGS) if Kind.PROSE not in document.body.kinds[2:number]
    )
    if heading := document.body.first(Kind.MAIN_HEADING) or (document.is_page and next(opening, "")):
        return Value(heading, Source.HEADING)
    if names := Counter(link.text for link in site.inbound.get(document.path, ()) if link.text):
        return Value(names.most_common(1)[0][0], Source.LINK)
    name = name_and_folders(document.path)[0] or (site.host and site.host.name) or "Home"
    return Value(name[0].upper() + name[1:], Source.FILE_NAME)


def _fitted(title: Value, site: Site) -> Value:
    if title.source is Source.TITLE_TAG:
        return title
    return Value(shortened(title.text, site.config.longest("title", _LONGEST)), title.source)


def _without_site_name(site: Site, titles: dict[str, str]) -> dict[str, str]:
    """A title's first or last part is the site's name if its neighbours have it too, or if the rest is the heading."""
    parted = {
        path: cuts
        for path, title in titles.items()
        if site.documents[path].is_page
        and not site.facts(path).title
        and len(title) < 500
        and (cuts := list(_SEPARATOR.finditer(title)))
    }
    affixes: dict[str, set[str]] = defaultdict(set)
    pages = (site.documents[path] for path in titles if site.documents[path].is_page)
    for group in peer_groups(pages) if parted else ():
        distinct = {titles[page.path]: parted.get(page.path, ()) for page in group}
        counts = Counter(
            affix
            for title, cuts in distinct.items()
            for cut in cuts
            for affix in (title[cut.start() :], title[: cut.end()])
        )
        common = {affix for affix, count in counts.items() if count >= max(2, len(distinct) / 2)}
        for page in group:
            affixes[page.path] |= common
    own = dict(titles)
    for path, cuts in parted.items():
        title, heading = titles[path], site.documents[path].body.first(Kind.MAIN_HEADING)
        if title == heading:
            continue
        halves = [(title[: cut.start()], title[cut.start() :]) for cut in cuts]
        halves += [(title[cut.end() :], title[: cut.end()]) for cut in reversed(cuts)]
        shared = (
            rest
            for rest, affix in halves
            if affix in affixes[path] or (site.host and _SEPARATOR.sub("", affix) == site.host.name)
        )
        headed = (rest for rest, _ in halves if rest == heading)
        own[path] = next(shared, "") or next(headed, "") or title
    return own
