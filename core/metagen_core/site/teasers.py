"""Finds what a page only quotes from other pages, and the pages that have nothing else: listings."""

import re
from collections.abc import Container, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from ..language.sentences import is_finished, width
from ..model import HEADINGS, IN_THE_THEME, PARAGRAPHS, Document, Kind
from .links import Targets
from .site import Site

_ENTRIES = HEADINGS | {Kind.MENU}
_OPENING = 40
"""A teaser is known by so many characters at its start, since it may be cut short."""
_LISTING_NAME = re.compile(
    r"(?:^|/)(?:(?:tags?|categor(?:y|ies)|authors?|archives?)(?:/[^/]+)?(?:/index)?|page/?\d+(?:/index)?)\.html$"
)
_SPHINX_LISTING = re.compile(r"(?:^|/)(?:genindex(?:-\w+)?(?:/index)?|py-modindex|_modules/.*)\.html$")


class Quoted(NamedTuple):
    """What a page has from other pages."""

    blocks: set[int]
    """Teasers' text, and entries that name a private page."""
    teasers: int
    in_teasers: set[int]
    """All that stands under a teaser's heading, such as its date."""


def linked_headings(document: Document, targets: Targets) -> Iterator[tuple[range, str]]:
    """For each heading that links to another file: the blocks under it, and that file. The page's own title is none."""
    kinds = document.body.kinds
    for link, target in zip(document.links, targets[document.path], strict=True):
        if target and target.path != document.path and 0 <= link.block < len(kinds) and kinds[link.block] in HEADINGS:
            is_title = kinds[link.block] == Kind.MAIN_HEADING and kinds.count(Kind.MAIN_HEADING) == 1
            if not is_title:
                end = next((at for at in range(link.block + 1, len(kinds)) if kinds[at] in HEADINGS), len(kinds))
                yield range(link.block + 1, end), target.path


class Teasers:
    """Compares what stands under a linked heading with the opening of the page that it links to."""

    def __init__(self, sources: Mapping[str, Document], targets: Targets, private: Container[str]) -> None:
        """`sources` has every page that may be quoted, private ones too."""
        self._sources, self._targets, self._private = sources, targets, private
        self._opening = cache(self._own_opening)

    def quoted_by(self, page: Document) -> Quoted:
        """The blocks of a page that belong to other pages."""
        kinds, blocks, teasers, in_teasers = page.body.kinds, set(), 0, set[int]()
        for link, target in zip(page.links, self._targets[page.path], strict=True):
            is_entry = 0 <= link.block < len(kinds) and kinds[link.block] in _ENTRIES
            if is_entry and target and target.path in self._private:
                blocks.add(link.block)
        sections = list(linked_headings(page, self._targets))
        lines = page.body.lines if sections else []
        for under, source in sections:
            if copied := {at for at in under if self._is_copy(lines[at], source)}:
                blocks |= copied
                in_teasers.update(under)
                teasers += 1
        return Quoted(blocks, teasers, in_teasers)

    def is_listing(self, site: Site, page: Document, quoted: Quoted, template: Container[int]) -> bool:
        """Whether a page lists other pages and has no prose of its own."""
        facts = site.facts(page.path)
        if not facts.rendered and _is_sphinx_listing(page):
            return True
        if facts.lists_pages or (not facts.rendered and _is_a_generators_list(site, page.path)):
            borrowed = {at for under, _ in linked_headings(page, self._targets) for at in under}
            linked = zip(page.links, self._targets[page.path], strict=True)
            listed = {target.path for link, target in linked if target and link.block != IN_THE_THEME} - {page.path}
        elif quoted.teasers > 1 and not facts.rendered:
            borrowed, listed = quoted.in_teasers, set()
        else:
            return False
        prose = (text for at, text in page.body.select(PARAGRAPHS) if at not in borrowed and at not in template)
        return not any(_is_prose(text) and not any(self._is_copy(text, source) for source in listed) for text in prose)

    def _is_copy(self, text: str, source: str) -> bool:
        return len(text) > 20 and source in self._sources and text[:_OPENING] in self._opening(source)

    def _own_opening(self, path: str) -> str:
        """A page's description and first text, without its own teasers, in which the quoting page may stand."""
        source = self._sources[path]
        borrowed = {at for under, _ in linked_headings(source, self._targets) for at in under}
        lines = source.body.text[:20_000].split("\n")
        own = " ".join(line for at, line in enumerate(lines) if at not in borrowed)
        description = " ".join(source.head.value("description").split())
        return f"{description}\n{own[:5000]}"


def _is_a_generators_list(site: Site, path: str) -> bool:
    """By its name, or under Hugo by the feed that stands beside each list, whatever its taxonomy is called."""
    generator = site.generator_of(path)
    has_a_feed = path.endswith("/index.html") and path.removesuffix("html") + "xml" in site.listing.sizes
    return bool(generator and _LISTING_NAME.search(path)) or (generator.startswith("hugo") and has_a_feed)


def _is_sphinx_listing(page: Document) -> bool:
    is_search = page.path.rpartition("/")[2] == "search.html" and page.head.value("generator")
    return bool(_SPHINX_LISTING.search(page.path) or (is_search and len(page.body.text) < 300))


def _is_prose(text: str) -> bool:
    return width(text[:100]) >= (15 if is_finished(text) else 80)
