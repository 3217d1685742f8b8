"""Cuts the stems and the written forms into small files for the browser, as docs/internals.md describes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ...system.arrays import Array
from ...system.jsontext import as_json
from .postings import Postings, Vocabulary
from .stems import LITERAL, SEPARATOR
from .terms import hashes_of, is_paired, list_keys

_POSTINGS_PER_SHARD = 900
_LEAST_STEMS_PER_SHARD = 8
_WORDS_PER_LIST = 160
_MOST_SHARDS = 4096
_SHORTEST_LISTED_BY_END = 4
"""A shorter word is listed only by its start."""


class TermFiles(NamedTuple):
    """The files of stems and of word lists, by name, and how many there are of each."""

    files: dict[str, bytes]
    stem_shards: int
    word_lists: int


def term_files(vocabulary: Vocabulary, postings: Postings, synonyms: Mapping[str, list[str]]) -> TermFiles:
    """Distributes the stems with their postings over shards, and the written forms over word lists."""
    # Each stem's span is the start and end of its entries in `postings`.
    bounds = np.searchsorted(postings.stem, np.arange(len(vocabulary.stems) + 1)).tolist()
    spans = dict(zip(vocabulary.stems, pairwise(bounds), strict=True))
    forms = _stems_by_form(vocabulary.spellings)
    stem_count = len(set().union(*forms.values()))
    gaps = gaps_of(postings)
    shard_count = min(len(gaps) // _POSTINGS_PER_SHARD, stem_count // _LEAST_STEMS_PER_SHARD, _MOST_SHARDS) + 1

    files = {}
    for number, stems in enumerate(_split_by_hash(spans, shard_count)):
        shard = {}
        for stem in stems:
            start, end = spans[stem]
            shard[stem] = [gaps[start:end].tolist(), postings.code[start:end].tolist()]
        files[f"s{number}.json"] = as_json(shard)

    posting_counts = {stem: end - start for stem, (start, end) in spans.items()}
    lists = _word_lists(forms, posting_counts)
    _add_synonyms(lists, synonyms)
    for number, words in enumerate(lists):
        files[f"w{number}.json"] = as_json(words)
    return TermFiles(files, shard_count, len(lists))


def gaps_of(postings: Postings) -> Array:
    """Returns, for each posting, its document's number minus that of the same stem's previous posting.

    The stems [0, 0, 1] in the documents [2, 7, 3] give [2, 5, 3].
    """
    gaps = postings.document.copy()
    is_same_stem = postings.stem[1:] == postings.stem[:-1]
    np.subtract(gaps[1:], postings.document[:-1], out=gaps[1:], where=is_same_stem)
    return gaps


def _split_by_hash(keys: Iterable[str], count: int) -> list[list[str]]:
    """Distributes keys over `count` files by their hashes, and returns each file's keys, sorted."""
    ordered = sorted(keys)
    files: list[list[str]] = [[] for _ in range(count)]
    for key, number in zip(ordered, (hashes_of(ordered) % count).tolist(), strict=True):
        files[number].append(key)
    return files


def _stems_by_form(spellings: Iterable[str]) -> dict[str, list[str]]:
    """Maps each written form to its stems, both sorted.

    A form has several stems if it is a function word, or if two languages stem it differently.
    """
    forms: dict[str, list[str]] = {}
    for spelling in sorted(spellings):
        form, *stems = spelling.split(SEPARATOR)
        if len(stems) == 1 and form not in forms:
            forms[form] = stems
        else:
            forms[form] = sorted({*forms.get(form, ()), *stems})
    return forms


def _word_lists(forms: Mapping[str, list[str]], posting_counts: Mapping[str, int]) -> list[dict[str, Any]]:
    """Returns the content of each word list, in which the written forms are grouped by their start and by their end.

    A form's entry has its number of postings and, unless it is its own stem, its stems.
    """
    by_key: dict[str, dict[str, Any]] = defaultdict(dict)
    for form, stems in forms.items():
        if len(stems) == 1:
            count = posting_counts[stems[0]]
        else:
            count = max(posting_counts.get(stem, 0) for stem in stems if stem != LITERAL + form)
        entry = [count] if stems == [form] else [count, *stems]
        start_key, end_key = list_keys(form)
        by_key[start_key][form] = entry
        is_long_word = len(form) >= _SHORTEST_LISTED_BY_END and form.isalpha()
        if is_long_word or is_paired(form):
            by_key[end_key][form] = entry
    list_count = min(2 * len(forms) // _WORDS_PER_LIST, _MOST_SHARDS) + 1  # Most forms are listed twice.
    lists = []
    for keys in _split_by_hash(by_key, list_count):
        lists.append({key: by_key[key] for key in keys})
    return lists


def _add_synonyms(lists: list[dict[str, Any]], synonyms: Mapping[str, list[str]]) -> None:
    """Adds each phrase's synonyms to the list that has its first word, which the browser fetches anyway."""
    first_words = [phrase.partition(" ")[0] for phrase in synonyms]
    start_keys = [list_keys(word)[0] for word in first_words]
    numbers = (hashes_of(start_keys) % len(lists)).tolist()
    for (phrase, others), number in zip(synonyms.items(), numbers, strict=True):
        lists[number].setdefault("synonyms", {})[phrase] = others
