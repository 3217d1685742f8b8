"""Makes each document's `Opening`, from its first blocks and from what it shares with the rest of the site."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import compress, count, islice

from ...language.codes import primary
from ...model import HEADINGS, RUNNING_TEXT, Body, Document, Kind, Value
from ...site.site import Site
from .opening import LONGEST_PARAGRAPH, MOST_BLOCKS, Opening, SectionKind, section_under

_FIRST_BLOCKS = 12
"""Paragraphs that pages share are looked for among so many blocks."""
_FEWEST_PAGES_WITH_A_COMMON_HEADING = 3
_PAGES_PER_COMMON_HEADING = 40
"""On a large site, a heading is common only if one page in so many has it."""
_LONGEST_LABEL_CHARACTERS = 25
_MOST_CHARACTERS = 8000
_ENOUGH_PROSE_CHARACTERS = 1000
"""After this much prose, code and the entries of an API page are cut to a stub."""
_STUB_CHARACTERS = 20
_CUT_TO_A_STUB = frozenset((Kind.CODE, Kind.MEMBER))
_IS_HEADING = bytes(kind in HEADINGS for kind in range(256))
"""A table for `bytes.translate`, which makes the kind of a heading 1 and any other kind 0."""
_INNER_STOP = re.compile(r"[.!?] ")


class Openings:
    """Knows which paragraphs and headings the site's pages share, since those tell a reader nothing.

    This runs for every page in the main process. Work that needs only one page belongs in `offers_for`.
    """

    def __init__(self, site: Site, titles: Mapping[str, Value]) -> None:
        self._site = site
        self._titles = titles
        self._headings = {path: _headings_of(document.body) for path, document in site.documents.items()}
        # Copies of a page count once.
        originals = {document.body.text: path for path, document in site.documents.items() if site.is_evidence(path)}
        paragraphs: list[str] = []
        headings: list[str] = []
        for path in originals.values():
            body = site.documents[path].body
            paragraphs += _first_paragraphs(body)
            headings += _subheadings(body, self._headings[path])
        self._shared = _repeated(paragraphs, least=2)
        fewest_pages = max(_FEWEST_PAGES_WITH_A_COMMON_HEADING, len(originals) // _PAGES_PER_COMMON_HEADING)
        self._common_headings = _repeated(headings, least=fewest_pages)

    def of(self, path: str) -> Opening:
        """Returns one document's opening."""
        document = self._site.documents[path]
        config = self._site.config
        blocks = _first_blocks(document.body)
        links = _links_with_stops(document, len(blocks))
        blocks += _later_summary(document.body, self._headings[path], len(blocks))
        headings = _with_levels(document.body, self._headings[path])
        return Opening(
            title=self._titles[path].text,
            lang=primary(document.lang),
            blocks=blocks,
            links=links,
            shared={text: self._shared[text] for _, text in blocks if text in self._shared},
            headings=headings,
            common_headings=[text for _, text in headings if text in self._common_headings],
            is_page=document.is_page,
            columns=config.limits.description,
            teaser=self._site.facts(path).teaser[:LONGEST_PARAGRAPH],
        )


def _repeated(texts: list[str], least: int) -> dict[str, int]:
    """Returns the texts that occur at least `least` times, with their counts."""
    return {text: times for text, times in Counter(texts).items() if times >= least}


def _headings_of(body: Body) -> dict[int, str]:
    """Returns the text of each heading, by the number of its block."""
    is_heading = body.kinds.translate(_IS_HEADING)
    last_heading = is_heading.rfind(1)
    lines = body.text.split("\n", last_heading + 1)
    return {number: lines[number] for number in compress(count(), is_heading)}


def _subheadings(body: Body, headings: Mapping[int, str]) -> set[str]:
    """Returns the texts of the headings other than the main one."""
    subheading = Kind.HEADING  # A local name is quicker to look up.
    return {text for number, text in headings.items() if body.kinds[number] == subheading}


def _with_levels(body: Body, headings: Mapping[int, str]) -> list[tuple[int, str]]:
    """Returns each heading's level and text. Large type on a PDF's cover gives names and dates, and is left out."""
    return [(body.levels[number], text) for number, text in headings.items() if body.anchors.get(number) != "page=1"]


def _start_of(body: Body, block_count: int) -> Iterator[tuple[int, str]]:
    """Returns the kind and text of the first `block_count` blocks."""
    return zip(body.kinds[:block_count], body.text.split("\n", block_count), strict=False)


def _first_paragraphs(body: Body) -> set[str]:
    """Returns the running text among the first few blocks."""
    return {text[:LONGEST_PARAGRAPH] for kind, text in _start_of(body, _FIRST_BLOCKS) if kind in RUNNING_TEXT}


def _first_blocks(body: Body) -> list[tuple[int, str]]:
    """Returns the kind and text of the blocks in which a description is looked for."""
    prose = Kind.PROSE  # A local name is quicker to look up.
    blocks = []
    length = 0
    for kind, text in _start_of(body, MOST_BLOCKS):
        if length > _ENOUGH_PROSE_CHARACTERS and kind in _CUT_TO_A_STUB:
            blocks.append((kind, text[:_STUB_CHARACTERS]))
        else:
            blocks.append((kind, text[:LONGEST_PARAGRAPH]))
        if kind == prose:
            length += len(text)
        else:
            length += 1
        if length > _MOST_CHARACTERS:
            break
    return blocks


def _later_summary(body: Body, headings: Mapping[int, str], blocks_read: int) -> list[tuple[int, str]]:
    """Returns the heading and first paragraph of a page's only summary, if that lies beyond the blocks already read."""
    if blocks_read >= len(body.kinds):
        return []
    numbers = [number for number, text in headings.items() if _is_summary_label(text)]
    if len(numbers) != 1 or numbers[0] < blocks_read:
        return []
    blocks = islice(body.blocks(), numbers[0], numbers[0] + 2)
    return [(kind, text[:LONGEST_PARAGRAPH]) for kind, text in blocks]


def _is_summary_label(heading: str) -> bool:
    return len(heading) < _LONGEST_LABEL_CHARACTERS and section_under(heading) is SectionKind.SUMMARY


def _links_with_stops(document: Document, block_count: int) -> dict[int, list[str]]:
    """Returns the link texts in which a sentence seems to end, by block number, for the first `block_count` blocks."""
    links: dict[int, list[str]] = {}
    for _, text, block in document.links:
        if 0 <= block < block_count and " " in text and _INNER_STOP.search(text):
            links.setdefault(block, []).append(text)
    return links
