"""Cuts the search into the small files that a browser fetches. docs/formats.md describes each."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ...model import HEADINGS, Body
from ...system.arrays import Array
from ...system.jsontext import as_json
from .postings import Postings
from .stems import Vocabulary
from .terms import HAS_PAIRED, list_keys, shard_of
from .texts import part_starts

Entry = tuple[int, dict[str, Any], Body]
"""A document's number, what a hit shows of it, and its text."""

GROUP = 4
_POSTINGS_A_SHARD, _WORDS_A_LIST = 600, 120
_MOST_SHARDS = 4096


class TermFiles(NamedTuple):
    """The files of stems and of word lists, by name, and how many there are of each."""

    files: dict[str, bytes]
    stem_shards: int
    word_lists: int


def term_files(vocabulary: Vocabulary, postings: Postings, documents: int) -> TermFiles:
    """Deals the stems and the written forms out to their files."""
    bounds = np.searchsorted(postings.stem, np.arange(len(vocabulary.stems) + 1)).tolist()
    gaps = gaps_of(postings)
    shard_count = min(len(gaps) // _POSTINGS_A_SHARD, len(vocabulary.stems) // 8, _MOST_SHARDS) + 1
    members: list[list[tuple[str, int, int]]] = [[] for _ in range(shard_count)]
    spread = {}
    for (stem, number), (start, end) in zip(vocabulary.stems.items(), pairwise(bounds), strict=True):
        # A function word is listed only where it is in a title, but it is common all the same.
        spread[stem] = max(end - start, documents // 2 if number in vocabulary.function_stems else 0)
        if end > start:
            members[shard_of(stem, shard_count)].append((stem, start, end))
    files = {}
    for number, shard in enumerate(members):
        files[f"s{number}.json"] = as_json(
            {stem: [spread[stem], gaps[a:b].tolist(), postings.code[a:b].tolist()] for stem, a, b in sorted(shard)}
        )
    lists = _word_lists(vocabulary, spread)
    return TermFiles(files | {f"w{n}.json": as_json(words) for n, words in enumerate(lists)}, shard_count, len(lists))


def gaps_of(postings: Postings) -> Array:
    """Each document's number less the one before it with that stem: stems [0, 0, 1] in [2, 7, 3] give [2, 5, 3]."""
    opens_a_stem = np.diff(postings.stem, prepend=-1) != 0
    return np.where(opens_a_stem, postings.document, np.diff(postings.document, prepend=0))


def document_files(entries: Sequence[Entry]) -> Iterator[tuple[str, bytes]]:
    """The files of a run of documents, whose first number is a multiple of GROUP. First parts share a file."""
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
            text_start = first + 1 if first in headings else first
            sections.append([anchor, heading, " ".join(lines[text_start:last])])
        yield {**about, "sections": sections}


def _word_lists(vocabulary: Vocabulary, spread: Mapping[str, int]) -> list[dict[str, Any]]:
    """Each written form with its count and, unless it is its own stem, its stems: by its start and by its end."""
    by_key: dict[str, dict[str, Any]] = defaultdict(dict)
    for form, stems in sorted(vocabulary.forms.items()):
        start, end = list_keys(form)
        count = max(spread[stem] for stem in stems)
        by_key[start][form] = [count] if stems == {form} else [count, *sorted(stems)]
        if (len(form) > 3 and form.isalpha()) or HAS_PAIRED.match(form):
            by_key[end][form] = by_key[start][form]
    list_count = min(2 * len(vocabulary.forms) // _WORDS_A_LIST, _MOST_SHARDS) + 1
    lists: list[dict[str, Any]] = [{} for _ in range(list_count)]
    for key, words in sorted(by_key.items()):
        lists[shard_of(key, len(lists))][key] = words
    return lists


def _places(kinds: bytes, kind: int) -> Iterator[int]:
    place = kinds.find(kind)
    while place >= 0:
        yield place
        place = kinds.find(kind, place + 1)
