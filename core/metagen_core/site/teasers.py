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
_TEASER_START_CHARACTERS = 40
"""A teaser is known by so many characters at its start, since it may be cut short."""
_TOO_SHORT_CHARACTERS = 20
"""Text of this length or less may stand in two pages by chance."""
_SCANNED_CHARACTERS = 20_000
"""How much of a page is looked through for its opening."""
_OPENING_CHARACTERS = 5000
"""How far into a page's own text a teaser may come from."""
_EMPTY_SEARCH_PAGE_CHARACTERS = 300
_MEASURED_CHARACTERS = 100
_LEAST_SENTENCE_WIDTH = 15
_LEAST_UNFINISHED_PROSE_WIDTH = 80
_LISTING_NAME = re.compile(
    r"(?:^|/)(?:(?:tags?|categor(?:y|ies)|authors?|archives?)(?:/[^/]+)?(?:/index)?|page/?\d+(?:/index)?)\.html$"
)
_SPHINX_LISTING = re.compile(r"(?:^|/)(?:genindex(?:-\w+)?(?:/index)?|py-modindex|_modules/.*)\.html$")


class Quoted(NamedTuple):
    """What a page has from other pages."""

    blocks: set[int]
    """The numbers of the blocks that are a teaser's text, or an entry that names a private page."""
    teasers: int
    """How many teasers the page has."""
    in_teasers: set[int]
    """The numbers of all the blocks under a teaser's heading, such as its date."""


def linked_headings(document: Document, targets: Targets) -> Iterator[tuple[range, str]]:
    """For each heading that links to another file, bar the page's own title: the blocks under it, and that file."""
    kinds = document.body.kinds
    for link, target in zip(document.links, targets[document.path], strict=True):
        if not target or target.path == document.path:
            continue
        if not 0 <= link.block < len(kinds) or kinds[link.block] not in HEADINGS:
            continue
        is_title = kinds[link.block] == Kind.MAIN_HEADING and kinds.count(Kind.MAIN_HEADING) == 1
        if is_title:
            continue
        end = link.block + 1
        while end < len(kinds) and kinds[end] not in HEADINGS:
            end += 1
        yield range(link.block + 1, end), target.path


class Teasers:
    """Compares what stands under a linked heading with the opening of the page that it links to."""

    def __init__(self, sources: Mapping[str, Document], targets: Targets, private: Container[str]) -> None:
        """`sources` has every page that may be quoted, private ones too."""
        self._sources = sources
        self._targets = targets
        self._private = private
        self._opening = cache(self._own_opening)

    def quoted_by(self, page: Document) -> Quoted:
        """The blocks of a page that belong to other pages."""
        blocks = self._private_entries(page)
        teaser_count = 0
        in_teasers: set[int] = set()
        sections = list(linked_headings(page, self._targets))
        lines = page.body.lines if sections else []
        for under_heading, source in sections:
            copied = {number for number in under_heading if self._is_copy(lines[number], source)}
            if copied:
                blocks |= copied
                in_teasers.update(under_heading)
                teaser_count += 1
        return Quoted(blocks, teaser_count, in_teasers)

    def is_listing(self, site: Site, page: Document, quoted: Quoted, template: Container[int]) -> bool:
        """Whether a page lists other pages and has no prose of its own."""
        facts = site.facts(page.path)
        if not facts.rendered and _is_sphinx_listing(page):
            return True
        if facts.lists_pages or (not facts.rendered and _is_a_generators_list(site, page.path)):
            borrowed = self._under_linked_headings(page)
            listed = self._linked_from_content(page)
        elif quoted.teasers > 1 and not facts.rendered:
            borrowed = quoted.in_teasers
            listed = set()
        else:
            return False
        for number, text in page.body.select(PARAGRAPHS):
            if number in borrowed or number in template or not _is_prose(text):
                continue
            if not any(self._is_copy(text, source) for source in listed):
                return False
        return True

    def _private_entries(self, page: Document) -> set[int]:
        """The numbers of the headings and menu entries that link to a private page."""
        kinds = page.body.kinds
        entries = set()
        for link, target in zip(page.links, self._targets[page.path], strict=True):
            is_entry = 0 <= link.block < len(kinds) and kinds[link.block] in _ENTRIES
            if is_entry and target and target.path in self._private:
                entries.add(link.block)
        return entries

    def _under_linked_headings(self, page: Document) -> set[int]:
        """The numbers of the blocks that stand under a heading which links to another file."""
        blocks: set[int] = set()
        for under_heading, _ in linked_headings(page, self._targets):
            blocks.update(under_heading)
        return blocks

    def _linked_from_content(self, page: Document) -> set[str]:
        """The other files that a page links to, leaving aside the links of its theme."""
        paths = set()
        for link, target in zip(page.links, self._targets[page.path], strict=True):
            if target and link.block != IN_THE_THEME:
                paths.add(target.path)
        return paths - {page.path}

    def _is_copy(self, text: str, source: str) -> bool:
        """Whether the text starts with words from the opening of the page at `source`."""
        if len(text) <= _TOO_SHORT_CHARACTERS or source not in self._sources:
            return False
        return text[:_TEASER_START_CHARACTERS] in self._opening(source)

    def _own_opening(self, path: str) -> str:
        """A page's description and first text, without its own teasers, in which the quoting page may stand."""
        source = self._sources[path]
        borrowed = self._under_linked_headings(source)
        lines = source.body.text[:_SCANNED_CHARACTERS].split("\n")
        own_text = " ".join(line for number, line in enumerate(lines) if number not in borrowed)
        description = " ".join(source.head.value("description").split())
        return f"{description}\n{own_text[:_OPENING_CHARACTERS]}"


def _is_a_generators_list(site: Site, path: str) -> bool:
    """Whether a site generator made the page as a list, such as that of a tag or an archive.

    Its name tells, or under Hugo the feed that stands beside each list, whatever its taxonomy is called.
    """
    generator = site.generator_of(path)
    if generator and _LISTING_NAME.search(path):
        return True
    has_a_feed = path.endswith("/index.html") and path.removesuffix("html") + "xml" in site.listing.sizes
    return generator.startswith("hugo") and has_a_feed


def _is_sphinx_listing(page: Document) -> bool:
    """Whether a page is one of Sphinx's indexes, its view of a module's code, or an empty search page."""
    if _SPHINX_LISTING.search(page.path):
        return True
    is_search_page = page.path.rpartition("/")[2] == "search.html" and bool(page.head.value("generator"))
    return is_search_page and len(page.body.text) < _EMPTY_SEARCH_PAGE_CHARACTERS


def _is_prose(text: str) -> bool:
    """Whether a paragraph is long enough to be more than a label. A finished sentence may be shorter."""
    least_width = _LEAST_SENTENCE_WIDTH if is_finished(text) else _LEAST_UNFINISHED_PROSE_WIDTH
    return width(text[:_MEASURED_CHARACTERS]) >= least_width
