"""Cuts the stems and the written forms into the small files that a browser fetches. docs/formats.md describes them."""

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

_POSTINGS_A_SHARD, _WORDS_A_LIST = 900, 160
_MOST_SHARDS = 4096


class TermFiles(NamedTuple):
    """The files of stems and of word lists, by name, and how many there are of each."""

    files: dict[str, bytes]
    stem_shards: int
    word_lists: int


def term_files(vocabulary: Vocabulary, postings: Postings, synonyms: Mapping[str, list[str]]) -> TermFiles:
    """Deals the stems and the written forms out to their files."""
    bounds = np.searchsorted(postings.stem, np.arange(len(vocabulary.stems) + 1)).tolist()
    spans = dict(zip(vocabulary.stems, pairwise(bounds), strict=True))
    forms = _stems_by_form(vocabulary.spellings)
    stem_count = len(set().union(*forms.values()))
    gaps = gaps_of(postings)
    shard_count = min(len(gaps) // _POSTINGS_A_SHARD, stem_count // 8, _MOST_SHARDS) + 1
    files = {}
    for number, stems in enumerate(_dealt(spans, shard_count)):
        pieces = ((stem, slice(*spans[stem])) for stem in stems)
        files[f"s{number}.json"] = as_json(
            {stem: [gaps[at].tolist(), postings.code[at].tolist()] for stem, at in pieces}
        )
    lists = _word_lists(forms, {stem: end - start for stem, (start, end) in spans.items()})
    _add_synonyms(lists, synonyms)
    return TermFiles(files | {f"w{n}.json": as_json(words) for n, words in enumerate(lists)}, shard_count, len(lists))


def gaps_of(postings: Postings) -> Array:
    """Each document's number less the one before it with that stem: stems [0, 0, 1] in [2, 7, 3] give [2, 5, 3]."""
    gaps = postings.document.copy()
    continues = postings.stem[1:] == postings.stem[:-1]
    np.subtract(gaps[1:], postings.document[:-1], out=gaps[1:], where=continues)
    return gaps


def _dealt(keys: Iterable[str], count: int) -> list[list[str]]:
    """The keys of each of so many files, in order."""
    ordered = sorted(keys)
    files: list[list[str]] = [[] for _ in range(count)]
    for key, number in zip(ordered, (hashes_of(ordered) % count).tolist(), strict=True):
        files[number].append(key)
    return files


def _stems_by_form(spellings: Iterable[str]) -> dict[str, list[str]]:
    """In order. A form has several stems if it is a function word, or where languages differ over it."""
    forms: dict[str, list[str]] = {}
    for spelling in sorted(spellings):
        form, *stems = spelling.split(SEPARATOR)
        forms[form] = stems if len(stems) == 1 and form not in forms else sorted({*forms.get(form, ()), *stems})
    return forms


def _word_lists(forms: Mapping[str, list[str]], sizes: Mapping[str, int]) -> list[dict[str, Any]]:
    """Each written form with its count and, unless it is its own stem, its stems: by its start and by its end."""
    by_key: dict[str, dict[str, Any]] = defaultdict(dict)
    for form, stems in forms.items():
        if len(stems) == 1:
            count = sizes[stems[0]]
        else:
            count = max(sizes.get(stem, 0) for stem in stems if stem != LITERAL + form)
        start, end = list_keys(form)
        entry = by_key[start][form] = [count] if stems == [form] else [count, *stems]
        if (len(form) > 3 and form.isalpha()) or is_paired(form):
            by_key[end][form] = entry
    list_count = min(2 * len(forms) // _WORDS_A_LIST, _MOST_SHARDS) + 1
    return [{key: by_key[key] for key in keys} for keys in _dealt(by_key, list_count)]


def _add_synonyms(lists: list[dict[str, Any]], synonyms: Mapping[str, list[str]]) -> None:
    """A phrase's synonyms go into the file that lists its first word, which the browser fetches anyway."""
    keys = [list_keys(phrase.partition(" ")[0])[0] for phrase in synonyms]
    numbers = (hashes_of(keys) % len(lists)).tolist()
    for (phrase, others), number in zip(synonyms.items(), numbers, strict=True):
        lists[number].setdefault("synonyms", {})[phrase] = others
