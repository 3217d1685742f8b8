"""Cuts the stems and the written forms into the small files that a browser fetches. docs/formats.md describes them."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ...system.arrays import Array
from ...system.jsontext import as_json
from .postings import Postings
from .stems import LITERAL, Vocabulary
from .terms import HAS_PAIRED, hash_of, list_keys

_POSTINGS_A_SHARD, _WORDS_A_LIST = 900, 160
_MOST_SHARDS = 4096


class TermFiles(NamedTuple):
    """The files of stems and of word lists, by name, and how many there are of each."""

    files: dict[str, bytes]
    stem_shards: int
    word_lists: int


def term_files(vocabulary: Vocabulary, postings: Postings) -> TermFiles:
    """Deals the stems and the written forms out to their files."""
    bounds = np.searchsorted(postings.stem, np.arange(len(vocabulary.stems) + 1)).tolist()
    gaps = gaps_of(postings)
    shard_count = min(len(gaps) // _POSTINGS_A_SHARD, len(vocabulary.stems) // 8, _MOST_SHARDS) + 1
    members: list[list[tuple[str, int, int]]] = [[] for _ in range(shard_count)]
    sizes = {}
    for stem, (start, end) in zip(vocabulary.stems, pairwise(bounds), strict=True):
        sizes[stem] = end - start
        if end > start:
            members[hash_of(stem) % shard_count].append((stem, start, end))
    files = {}
    for number, shard in enumerate(members):
        files[f"s{number}.json"] = as_json(
            {stem: [gaps[a:b].tolist(), postings.code[a:b].tolist()] for stem, a, b in sorted(shard)}
        )
    lists = _word_lists(vocabulary, sizes)
    return TermFiles(files | {f"w{n}.json": as_json(words) for n, words in enumerate(lists)}, shard_count, len(lists))


def gaps_of(postings: Postings) -> Array:
    """Each document's number less the one before it with that stem: stems [0, 0, 1] in [2, 7, 3] give [2, 5, 3]."""
    opens_a_stem = np.diff(postings.stem, prepend=-1) != 0
    return np.where(opens_a_stem, postings.document, np.diff(postings.document, prepend=0))


def _word_lists(vocabulary: Vocabulary, sizes: Mapping[str, int]) -> list[dict[str, Any]]:
    """Each written form with its count and, unless it is its own stem, its stems: by its start and by its end."""
    by_key: dict[str, dict[str, Any]] = defaultdict(dict)
    for form, stems in sorted(vocabulary.forms.items()):
        start, end = list_keys(form)
        count = max(sizes[stem] for stem in stems if stem != LITERAL + form)
        by_key[start][form] = [count] if stems == {form} else [count, *sorted(stems)]
        if (len(form) > 3 and form.isalpha()) or HAS_PAIRED.match(form):
            by_key[end][form] = by_key[start][form]
    list_count = min(2 * len(vocabulary.forms) // _WORDS_A_LIST, _MOST_SHARDS) + 1
    lists: list[dict[str, Any]] = [{} for _ in range(list_count)]
    for key, words in sorted(by_key.items()):
        lists[hash_of(key) % len(lists)][key] = words
    return lists
