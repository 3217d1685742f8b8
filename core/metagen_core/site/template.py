"""Finds the template of pages that do not mark out their content, from what repeats in the same place."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ..language.words import LINE
from ..model import HEADINGS, IN_NO_BLOCK, Body, Document, Kind, Link

_LONG = 80
_NO_TEMPLATE = (Kind.CODE, Kind.SUMMARY)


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
    found: dict[str, set[int]] = defaultdict(set)
    for group in peer_groups(document for document in documents.values() if document.body.dom_paths):
        for path, blocks in _in_group(group):
            found[path] |= blocks
    return {path: blocks for path, blocks in found.items() if blocks}


def without_blocks(document: Document, dropped: set[int]) -> Document:
    """The document without some blocks. The links in those stay, as links outside the content."""
    body, words = document.body, document.words
    keep = np.ones(len(body.kinds), bool)
    keep[list(dropped)] = False
    kept = np.flatnonzero(keep).tolist()
    numbers = {old: new for new, old in enumerate(kept)}
    lines = body.lines
    ends = words == LINE
    block_of_word = np.cumsum(ends) - ends  # A line mark belongs to the block that it ends.
    return replace(
        document,
        body=Body(
            "\n".join(map(lines.__getitem__, kept)),
            bytes(map(body.kinds.__getitem__, kept)),
            {numbers[number]: anchor for number, anchor in body.anchors.items() if number in numbers},
            levels=bytes(map(body.levels.__getitem__, kept)),
        ),
        words=words[keep[block_of_word]],
        links=tuple(
            [
                link if link.block < 0 else Link(link.href, link.text, numbers.get(link.block, IN_NO_BLOCK))
                for link in document.links
            ]
        ),
    )


def _in_group(group: list[Document]) -> Iterator[tuple[str, set[int]]]:
    distinct = {document.body.text: document for document in group}  # Copies of a page prove nothing.
    if len(distinct) < 2:
        return
    blocks = {text: list(zip(page.body.dom_paths, page.body.lines, strict=True)) for text, page in distinct.items()}
    counts = Counter(block for page in blocks.values() for block in set(page))
    least = max(2, (len(distinct) + 1) // 2)
    repeated = {block for block, count in counts.items() if count >= least}
    margins = {text: _margins(distinct[text].body, page, repeated) for text, page in blocks.items()}
    regions = _template_regions(blocks, margins, repeated, least)
    for document in group:
        page, margin, kinds = blocks[document.body.text], margins[document.body.text], document.body.kinds
        found = {number for number in margin if page[number] in repeated or page[number][0].startswith(regions)}
        if len(distinct) > 3:  # Amid the content, labels and headings repeat without being template. Notices do not.
            found |= {
                number
                for number, block in enumerate(page)
                if block in repeated and len(block[1]) > 40 and kinds[number] not in HEADINGS
            }
        yield document.path, {number for number in found if kinds[number] not in _NO_TEMPLATE}


def _margins(body: Body, page: list[tuple[str, str]], repeated: set[tuple[str, str]]) -> list[int]:
    """The blocks before the first, and after the last, that is surely the page's own."""

    def is_own(number: int) -> bool:
        kind = body.kinds[number]
        substantial = kind in HEADINGS or kind in _NO_TEMPLATE or (kind != Kind.MENU and len(page[number][1]) > _LONG)
        return substantial and page[number] not in repeated

    first = next(filter(is_own, range(len(page))), len(page))
    last = next(filter(is_own, reversed(range(len(page)))), len(page))
    return [*range(first), *range(last + 1, len(page))]


def _template_regions(
    blocks: Mapping[str, list[tuple[str, str]]],
    margins: Mapping[str, list[int]],
    repeated: set[tuple[str, str]],
    least: int,
) -> tuple[str, ...]:
    """Elements that lie wholly in the margins and hold repeated text, such as a header that also names the page."""
    votes: Counter[str] = Counter()
    for text, page in blocks.items():
        margin = set(margins[text])
        inner = {dom_path for number, (dom_path, _) in enumerate(page) if number not in margin}
        outer = {page[number][0] for number in margin if page[number] in repeated}
        if inner:
            votes.update(set().union(*map(_enclosing, outer)).difference(*map(_enclosing, inner)))
    # A bare `/p/` or `/ul/` is where a page's last lines stand too; a region has a class or is a table.
    return tuple(region for region, count in votes.items() if count >= least and ("." in region or "table" in region))


@lru_cache(maxsize=4096)
def _enclosing(dom_path: str) -> list[str]:
    return [dom_path[: end + 1] for end, character in enumerate(dom_path) if character == "/" and end]
