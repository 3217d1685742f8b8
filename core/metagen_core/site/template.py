"""Finds the template of pages that do not mark out their content, from what repeats in the same place."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ..language.words import LINE
from ..model import HEADINGS, IN_NO_BLOCK, Body, Document, Kind, Link

_LONG_BLOCK_CHARACTERS = 80
"""A longer block that does not repeat is surely the page's own."""
_LONGEST_LABEL_CHARACTERS = 40
_FEWEST_PAGES_FOR_NOTICES = 4
_NEVER_TEMPLATE = (Kind.CODE, Kind.SUMMARY)

_PlacedText = tuple[str, str]
"""A block: the path of the elements around it, and its text."""


def peer_groups(documents: Iterable[Document]) -> list[list[Document]]:
    """Pages that are likely to share a template: those of a language, and those of a language in one folder."""
    groups: dict[tuple[str, str | None], list[Document]] = defaultdict(list)
    for document in documents:
        groups[document.lang, None].append(document)
        groups[document.lang, posixpath.dirname(document.path)].append(document)
    distinct = {tuple(document.path for document in group): group for group in groups.values() if len(group) > 1}
    return list(distinct.values())


def template_blocks(documents: Mapping[str, Document]) -> dict[str, set[int]]:
    """The numbers of the blocks that belong to the template, by path."""
    unmarked_pages = [document for document in documents.values() if document.body.dom_paths]
    template: dict[str, set[int]] = defaultdict(set)
    for group in peer_groups(unmarked_pages):
        for path, blocks in _template_in_group(group):
            template[path] |= blocks
    return {path: blocks for path, blocks in template.items() if blocks}


def without_blocks(document: Document, dropped: set[int]) -> Document:
    """The document without some blocks. The links in those stay, as links outside the content."""
    body = document.body
    is_kept = np.ones(len(body.kinds), bool)
    is_kept[list(dropped)] = False
    kept = np.flatnonzero(is_kept).tolist()
    new_numbers = {old: new for new, old in enumerate(kept)}
    kept_body = Body(
        text="\n".join(map(body.lines.__getitem__, kept)),
        kinds=bytes(map(body.kinds.__getitem__, kept)),
        anchors={new_numbers[number]: anchor for number, anchor in body.anchors.items() if number in new_numbers},
        levels=bytes(map(body.levels.__getitem__, kept)),
    )

    is_line_mark = document.words == LINE
    block_of_word = np.cumsum(is_line_mark) - is_line_mark  # A line mark belongs to the block that it ends.
    kept_words = document.words[is_kept[block_of_word]]

    links = []
    for link in document.links:
        if link.block >= 0:
            link = Link(link.href, link.text, new_numbers.get(link.block, IN_NO_BLOCK))
        links.append(link)
    return replace(document, body=kept_body, words=kept_words, links=tuple(links))


def _template_in_group(group: list[Document]) -> Iterator[tuple[str, set[int]]]:
    """Each page's path, with the numbers of its blocks that are the template of this group of pages."""
    bodies = {document.body.text: document.body for document in group}  # Copies of a page prove nothing.
    if len(bodies) < 2:
        return
    blocks_by_text = {text: list(zip(body.dom_paths, body.lines, strict=True)) for text, body in bodies.items()}
    fewest_pages = max(2, (len(bodies) + 1) // 2)
    repeated = _repeated_blocks(blocks_by_text.values(), fewest_pages)
    margins_by_text = {text: _margins(bodies[text], blocks, repeated) for text, blocks in blocks_by_text.items()}
    regions = _template_regions(blocks_by_text, margins_by_text, repeated, fewest_pages)

    for document in group:
        blocks = blocks_by_text[document.body.text]
        kinds = document.body.kinds
        template = set()
        for number in margins_by_text[document.body.text]:
            dom_path, _ = blocks[number]
            if blocks[number] in repeated or dom_path.startswith(regions):
                template.add(number)
        if len(bodies) >= _FEWEST_PAGES_FOR_NOTICES:
            template |= _notices(blocks, kinds, repeated)
        yield document.path, {number for number in template if kinds[number] not in _NEVER_TEMPLATE}


def _repeated_blocks(pages: Iterable[list[_PlacedText]], fewest_pages: int) -> set[_PlacedText]:
    """The blocks that stand, with the same text and in the same elements, in enough of the pages."""
    counts: Counter[_PlacedText] = Counter()
    for blocks in pages:
        counts.update(set(blocks))
    return {block for block, count in counts.items() if count >= fewest_pages}


def _notices(blocks: list[_PlacedText], kinds: bytes, repeated: set[_PlacedText]) -> set[int]:
    """The numbers of the long blocks that repeat. Amid content, labels and headings repeat without being template."""
    notices = set()
    for number, block in enumerate(blocks):
        if block in repeated:
            _, text = block
            if len(text) > _LONGEST_LABEL_CHARACTERS and kinds[number] not in HEADINGS:
                notices.add(number)
    return notices


def _margins(body: Body, blocks: list[_PlacedText], repeated: set[_PlacedText]) -> list[int]:
    """The numbers of the blocks before the first, and after the last, that is surely the page's own."""

    def is_own(number: int) -> bool:
        kind = body.kinds[number]
        _, text = blocks[number]
        is_long_text = kind != Kind.MENU and len(text) > _LONG_BLOCK_CHARACTERS
        is_substantial = is_long_text or kind in HEADINGS or kind in _NEVER_TEMPLATE
        return is_substantial and blocks[number] not in repeated

    numbers = range(len(blocks))
    first_own = next(filter(is_own, numbers), None)
    if first_own is None:
        return list(numbers)
    last_own = next(filter(is_own, reversed(numbers)))
    return [*numbers[:first_own], *numbers[last_own + 1 :]]


def _template_regions(
    blocks_by_text: Mapping[str, list[_PlacedText]],
    margins_by_text: Mapping[str, list[int]],
    repeated: set[_PlacedText],
    fewest_pages: int,
) -> tuple[str, ...]:
    """Elements that lie wholly in the margins and hold repeated text, such as a header that also names the page."""
    votes: Counter[str] = Counter()
    for text, blocks in blocks_by_text.items():
        margin = set(margins_by_text[text])
        content_paths = {dom_path for number, (dom_path, _) in enumerate(blocks) if number not in margin}
        if not content_paths:
            continue
        repeated_paths = {blocks[number][0] for number in margin if blocks[number] in repeated}
        around_repeated = set().union(*map(_enclosing, repeated_paths))
        votes.update(around_repeated.difference(*map(_enclosing, content_paths)))

    regions = []
    for region, count in votes.items():
        # A bare `/p/` or `/ul/` is where a page's last lines stand too; a region has a class or is a table.
        if count >= fewest_pages and ("." in region or "table" in region):
            regions.append(region)
    return tuple(regions)


@lru_cache(maxsize=4096)
def _enclosing(dom_path: str) -> list[str]:
    """The path of each element around a block: `/div/p/` gives `/div/` and `/div/p/`."""
    return [dom_path[: end + 1] for end, character in enumerate(dom_path) if character == "/" and end]
