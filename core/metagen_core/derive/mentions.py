"""What other pages say around their links to a file, which may be all that is known of it."""

from bisect import bisect_left
from collections.abc import Mapping
from itertools import dropwhile, takewhile
from typing import NamedTuple

from ..model import HEADINGS, MAIN_TEXT, Kind, Value
from ..site.site import Site

_MOST_PAGES = 3
_MOST_CELLS = 4
_LONGEST_LINE = 300


class Mention(NamedTuple):
    """The place of a link."""

    title: str
    """That of the linking page."""
    heading: str
    line: str
    text: str = ""
    """The link's own, even if it is only a date in figures."""
    cells: tuple[str, ...] = ()
    """For a link in a table, the cells without links that come before it, the nearest first."""

    @property
    def surroundings(self) -> tuple[str, str, str]:
        """All but the link's own text."""
        return self.title, self.heading, self.line


def mentions_of(site: Site, path: str, titles: Mapping[str, Value]) -> list[Mention]:
    """The first link to a file on each of a few pages. A page speaks for itself, and has none."""
    if site.documents[path].is_page:
        return []
    mentions = ((titles[source].text, source) for source in pages_that_mention(site, path))
    return [mentions_on(site, source, title).get(path, Mention(title, "", "")) for title, source in mentions]


def pages_that_mention(site: Site, path: str) -> list[str]:
    """The first few whose content links to a file."""
    return list(dict.fromkeys(link.source for link in site.inbound.get(path, ()) if link.in_content))[:_MOST_PAGES]


def mentions_on(site: Site, source: str, title: str) -> dict[str, Mention]:
    """A page's first link to each file."""
    page = site.documents[source]
    lines, kinds = page.body.lines, page.body.kinds
    headings = [number for number, kind in enumerate(kinds) if kind in HEADINGS]
    linking = {link.block for link in page.links}

    def cells_before(block: int) -> tuple[str, ...]:
        """A row may offer one file in several formats, so links are passed over until the first plain cell."""
        before = dropwhile(linking.__contains__, range(block - 1, max(block - _MOST_CELLS, 0) - 1, -1))
        plain = takewhile(lambda number: kinds[number] == Kind.CELL and number not in linking, before)
        return tuple(lines[number][:_LONGEST_LINE] for number in plain)

    mentions: dict[str, Mention] = {}
    for link, target in zip(page.links, site.targets[source], strict=True):
        if target and target.path not in mentions and link.text and 0 <= link.block < len(kinds):
            above = bisect_left(headings, link.block)
            heading = lines[headings[above - 1]][:_LONGEST_LINE] if above else ""
            is_quotable = kinds[link.block] in (*MAIN_TEXT, Kind.MENU) and len(lines[link.block]) <= _LONGEST_LINE
            text = link.text.partition("\n")[0]
            mentions[target.path] = Mention(
                title, heading, lines[link.block] if is_quotable else "", text, cells_before(link.block)
            )
    return mentions
