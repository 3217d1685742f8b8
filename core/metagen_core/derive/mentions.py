"""What other pages say around their links to a file, which may be all that is known of it."""

from collections.abc import Mapping
from typing import NamedTuple

from ..model import HEADINGS, MAIN_TEXT, Kind, Value
from ..site.site import Site

_MOST_PAGES = 3
_LONGEST_LINE = 300


class Mention(NamedTuple):
    """The place of a link."""

    title: str
    """That of the linking page."""
    heading: str
    line: str


def mentions_of(site: Site, path: str, titles: Mapping[str, Value]) -> list[Mention]:
    """The first link to a file on each of a few pages. A page speaks for itself, and has none."""
    if site.documents[path].is_page:
        return []
    sources = dict.fromkeys(link.source for link in site.inbound.get(path, ()) if link.in_content)
    return [_mention(site, source, path, titles[source].text) for source in list(sources)[:_MOST_PAGES]]


def _mention(site: Site, source: str, path: str, title: str) -> Mention:
    page = site.documents[source]
    for link, target in zip(page.links, site.targets[source], strict=True):
        if target and target.path == path and link.text and 0 <= link.block < len(page.body.kinds):
            lines = page.body.lines
            kinds = page.body.kinds
            headings = (lines[number] for number in reversed(range(link.block)) if kinds[number] in HEADINGS)
            is_quotable = kinds[link.block] in (*MAIN_TEXT, Kind.MENU) and len(lines[link.block]) <= _LONGEST_LINE
            return Mention(title, next(headings, "")[:_LONGEST_LINE], lines[link.block] if is_quotable else "")
    return Mention(title, "", "")
