"""What other pages say around their links to a file, which may be all that is known of it."""

from bisect import bisect_left
from collections.abc import Container, Mapping, Sequence
from itertools import dropwhile
from typing import NamedTuple

from ..model import HEADINGS, MAIN_TEXT, Kind, Value
from ..site.site import Site

_MOST_PAGES = 3
_MOST_CELLS = 4
_LONGEST_LINE_CHARACTERS = 300
_QUOTABLE_KINDS = MAIN_TEXT | {Kind.MENU}


class Mention(NamedTuple):
    """A link to a file, with the text around it."""

    title: str
    """The title of the linking page."""
    heading: str
    """The nearest heading above the link."""
    line: str
    """The block that holds the link, if that is short enough to quote."""
    text: str = ""
    """The link's own text, even if it is only a date in figures."""
    cells: tuple[str, ...] = ()
    """For a link in a table, the cells without links that come before it, the nearest first."""

    @property
    def surroundings(self) -> tuple[str, str, str]:
        """The title, the heading and the line."""
        return self.title, self.heading, self.line


def mentions_of(site: Site, path: str, titles: Mapping[str, Value]) -> list[Mention]:
    """Returns the first link to a file on each of a few pages. A page speaks for itself, and gets no mentions."""
    if site.documents[path].is_page:
        return []
    mentions = []
    for source in pages_that_mention(site, path):
        title = titles[source].text
        title_alone = Mention(title, heading="", line="")
        mentions.append(mentions_on(site, source, title).get(path, title_alone))
    return mentions


def pages_that_mention(site: Site, path: str) -> list[str]:
    """Returns the paths of the first few pages whose content links to a file."""
    sources = dict.fromkeys(link.source for link in site.inbound.get(path, ()) if link.in_content)
    return list(sources)[:_MOST_PAGES]


def mentions_on(site: Site, source: str, title: str) -> dict[str, Mention]:
    """Returns a page's first link to each file, by the file's path."""
    page = site.documents[source]
    lines = page.body.lines
    kinds = page.body.kinds
    heading_blocks = [number for number, kind in enumerate(kinds) if kind in HEADINGS]
    link_blocks = {link.block for link in page.links}
    mentions: dict[str, Mention] = {}
    for link, target in zip(page.links, site.targets[source], strict=True):
        if not target or target.path in mentions:
            continue
        if not link.text or not 0 <= link.block < len(kinds):
            continue
        heading = ""
        if headings_above := bisect_left(heading_blocks, link.block):
            heading = lines[heading_blocks[headings_above - 1]]
        line = lines[link.block]
        if kinds[link.block] not in _QUOTABLE_KINDS or len(line) > _LONGEST_LINE_CHARACTERS:
            line = ""
        mentions[target.path] = Mention(
            title=title,
            heading=heading[:_LONGEST_LINE_CHARACTERS],
            line=line,
            text=link.text.partition("\n")[0],
            cells=_cells_before(link.block, lines, kinds, link_blocks),
        )
    return mentions


def _cells_before(block: int, lines: Sequence[str], kinds: bytes, link_blocks: Container[int]) -> tuple[str, ...]:
    """Returns the cells without links that come before a block, the nearest first.

    A row may offer one file in several formats, so links are passed over until the first plain cell.
    """
    nearest_first = reversed(range(max(block - _MOST_CELLS, 0), block))
    cells = []
    for number in dropwhile(link_blocks.__contains__, nearest_first):
        if kinds[number] != Kind.CELL or number in link_blocks:
            break
        cells.append(lines[number][:_LONGEST_LINE_CHARACTERS])
    return tuple(cells)
