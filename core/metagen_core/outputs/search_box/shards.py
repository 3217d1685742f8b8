"""Cuts the search into the small files that a browser fetches. docs/formats.md describes each."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ...model import HEADINGS, Body
from ...system.jsontext import as_json
from .postings import Postings, part_starts
from .terms import HAS_PAIRED, list_keys, shard_of

Entry = tuple[int, dict[str, Any], Body]
"""A document's number, what a hit shows of it, and its text."""

GROUP = 4
_POSTINGS_A_SHARD, _WORDS_A_LIST = 600, 120
_MOST_SHARDS = 4096


class TermFiles(NamedTuple):
    files: dict[str, bytes]
    stem_shards: int
    word_lists: int


def term_files(postings: Postings, documents: int) -> TermFiles:
    rows = np.sort(np.concatenate([np.zeros(0, np.int64), *postings.rows]))
    bounds = np.searchsorted(rows, np.arange(len(postings.stems) + 1) << 40)
    numbers = rows >> 20 & 0xFFFFF
    gaps = np.diff(numbers, prepend=0)
    firsts = bounds[:-1][np.diff(bounds) > 0]
    gaps[firsts] = numbers[firsts]
    codes = rows & 0xFFFFF

    shard_count = min(len(rows) // _POSTINGS_A_SHARD, len(postings.stems) // 8, _MOST_SHARDS) + 1
    members: list[list[tuple[str, int, int, int]]] = [[] for _ in range(shard_count)]
    spread = {}
    for (stem, number), (start, end) in zip(postings.stems.items(), pairwise(bounds.tolist()), strict=True):
        # A function word is listed only where it is in a title, but it is common all the same.
        spread[stem] = max(end - start, documents // 2 if number in postings.function_stems else 0)
        if end > start:
            members[shard_of(stem, shard_count)].append((stem, spread[stem], start, end))
    files = {
        f"s{number}.json": as_json(
            {stem: [count, gaps[a:b].tolist(), codes[a:b].tolist()] for stem, count, a, b in sorted(shard)}
        )
        for number, shard in enumerate(members)
    }
    lists = _word_lists(postings, spread)
    return TermFiles(files | {f"w{n}.json": as_json(words) for n, words in enumerate(lists)}, shard_count, len(lists))


def document_files(entries: Sequence[Entry]) -> Iterator[tuple[str, bytes]]:
    """For a run of documents whose first number is a multiple of GROUP. Their first parts share files."""
    for start in range(0, len(entries), GROUP):
        openings = []
        for number, about, body in entries[start : start + GROUP]:
            opening, *rest = _parts(about, body)
            openings.append(opening)
            yield from ((f"d{number}-{part}.json", as_json(content)) for part, content in enumerate(rest, 1))
        yield f"d{entries[start][0] // GROUP}.json", as_json(openings)


def _parts(about: Mapping[str, Any], body: Body) -> Iterator[dict[str, Any]]:
    """Each part holds all that a hit shows, and its text as sections: anchor, heading, text."""
    lines, kinds = body.lines, body.kinds
    headings = {line for kind in HEADINGS for line in _places(kinds, kind)}
    marks = sorted(headings | body.anchors.keys())
    anchor = heading = ""
    for start, end in pairwise([0, *part_starts(body.text), len(lines)]):
        sections = []
        for first, last in pairwise(sorted({start, end, *(mark for mark in marks if start < mark < end)})):
            if first in headings:
                heading = lines[first]
            anchor = body.anchors.get(first, anchor) if first else ""
            sections.append([anchor, heading, " ".join(lines[first + (first in headings) : last])])
        yield {**about, "sections": sections}


def _word_lists(postings: Postings, spread: Mapping[str, int]) -> list[dict[str, Any]]:
    by_key: dict[str, dict[str, Any]] = defaultdict(dict)
    for form, stems in sorted(postings.forms.items()):
        start, end = list_keys(form)
        by_key[start][form] = [max(map(spread.__getitem__, stems)), *(sorted(stems) if stems != {form} else ())]
        if (len(form) > 3 and form.isalpha()) or HAS_PAIRED.match(form):
            by_key[end][form] = by_key[start][form]
    lists: list[dict[str, Any]] = [{} for _ in range(min(2 * len(postings.forms) // _WORDS_A_LIST, _MOST_SHARDS) + 1)]
    for key, words in sorted(by_key.items()):
        lists[shard_of(key, len(lists))][key] = words
    return lists


def _places(kinds: bytes, kind: int) -> Iterator[int]:
    place = kinds.find(kind)
    while place >= 0:
        yield place
        place = kinds.find(kind, place + 1)
