"""Weighs every stem in every part of every document: BM25 over fields, done ahead of time for the browser."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...derive.metadata import Derived
from ...language.codes import primary
from ...language.words import LINE
from ...model import HEADINGS, IN_BODY, Kind
from ...site.site import Site
from ...system.arrays import Array, Groups, among
from ..records import Record
from .neighbours import neighbours_in
from .stems import Stems, Terms, Vocabulary
from .terms import Role
from .texts import DESCRIPTION, ENTRY, KEYWORDS, PARTS, Text, compounds_in, texts_of

_WEIGHTS: dict[int, float] = {
    **dict.fromkeys((Kind.PROSE, Kind.SUMMARY, Kind.MEMBER, Kind.UNQUOTED), 1.0),
    Kind.ITEM: 0.8,
    Kind.ASIDE: 0.7,
    Kind.CELL: 0.6,
    Kind.CODE: 0.4,
    Kind.MENU: 0.4,
    ENTRY: 0.8,
    Kind.HEADING: 3,
    Kind.MAIN_HEADING: 3,
    Kind.TITLE: 5,
    Kind.FILE_NAME: 4,
    Kind.FOLDER: 2,
    Kind.LINK_TEXT: 0.7,
    KEYWORDS: 1.5,
    DESCRIPTION: 2.5,
}
_WEIGHT_BY_KIND = np.array([_WEIGHTS.get(kind, 0) for kind in range(256)], np.float32)
_DILUTED = IN_BODY - {Kind.MAIN_HEADING} | {ENTRY}
"""These count for less in a long document."""
_PHRASED = IN_BODY | {ENTRY, Kind.TITLE, DESCRIPTION}
"""The lines that a hit can show, and that can so hold a phrase."""
_DEFINED = 6
"""What the word that opens an entry gains, however long its document is."""
_PIECE_SHARE = 0.3
_GRAMMAR_SHARE, _GRAMMAR_IN_A_HEADING = 0.001, 0.15
"""What a function word counts for, unless it is in capitals or in code."""
_SATURATION, _LENGTH_EFFECT = 3.5, 0.6
_IMPACTS, _TITLE_LENGTHS = 64, 16
"""How many values each of the first two fields of a code can take."""
_CODES = _IMPACTS * _TITLE_LENGTHS * PARTS
_BATCH = 200


class Postings(NamedTuple):
    """An entry for each stem in each part of each document, in that order."""

    stem: Array
    document: Array
    code: Array


def code_of(impact: Array, title_terms: Array, part: Array) -> Array:
    """Three numbers as the one that docs/formats.md describes: impact 5, 2 title terms and part 1 give 1157."""
    code: Array = impact + _IMPACTS * (title_terms + _TITLE_LENGTHS * part)
    return code


def weigh(site: Site, derived: Derived, records: Mapping[str, Record]) -> tuple[Vocabulary, Postings, Array]:
    """The stems, their postings, and the words that are neighbours. Documents are numbered as in `records`."""
    vocabulary, table = Vocabulary(), derived.table.copy()
    texts, compounds = texts_of(site, derived, records, table), compounds_in(site, records)
    usual_length = float(np.median([text.length for text in texts])) * 1.5 if texts else 1
    by_language = defaultdict(list)
    for number, path in enumerate(records):
        by_language[primary(site.documents[path].lang)].append(number)
    packed, neighbours = [np.zeros(0, np.int64)], [np.zeros(0, np.uint64)]
    for lang, numbers in by_language.items():
        stems = Stems(lang, table.forms, compounds, vocabulary)
        for start in range(0, len(numbers), _BATCH):
            chosen = numbers[start : start + _BATCH]
            batch = _Batch([texts[number] for number in chosen], np.array(chosen), stems, usual_length)
            stem, document, code = batch.postings()
            packed.append((stem * len(texts) + document) * _CODES + code)  # One column sorts far faster than three.
            neighbours.append(batch.neighbours())
    del texts
    entries = _joined(packed)
    entries.sort()
    code, document = _taken_off(entries, _CODES), _taken_off(entries, len(records) or 1)
    return vocabulary, Postings(entries.astype(np.int32), document, code), _joined(neighbours)


def _taken_off(numbers: Array, base: int) -> Array:
    """Divides the numbers in place, and gives the remainders."""
    remainders = np.empty(len(numbers), np.int32)
    np.divmod(numbers, base, out=(numbers, remainders), casting="unsafe")
    return remainders


def _joined(pieces: list[Array]) -> Array:
    """The pieces end to end, in any order. It empties the list, so that they are never all held twice."""
    whole = np.empty(sum(map(len, pieces)), pieces[0].dtype)
    end = 0
    while pieces:
        piece = pieces.pop()
        whole[end : end + len(piece)] = piece
        end += len(piece)
    return whole


class _Batch:
    """Some documents of one language."""

    def __init__(self, texts: Sequence[Text], numbers: Array, stems: Stems, usual_length: float) -> None:
        # These have an entry for each line.
        self._kinds = np.frombuffer(b"".join(text.kinds for text in texts), np.uint8)
        owners = np.repeat(np.arange(len(texts)), [len(text.kinds) for text in texts])
        dilution = 1 - _LENGTH_EFFECT + _LENGTH_EFFECT * np.array([text.length for text in texts]) / usual_length
        self._weights = _WEIGHT_BY_KIND[self._kinds] / np.where(among(self._kinds, _DILUTED), dilution[owners], 1)
        self._places = numbers[owners] * PARTS + np.concatenate([text.parts for text in texts])
        self._title_terms = np.array([min(text.title_terms, _TITLE_LENGTHS - 1) for text in texts])[owners]

        # And these for each use of a term.
        words = np.concatenate([piece for text in texts for piece in text.words])
        at, self._terms = stems.of_words(words)
        self._lines = np.cumsum(words == LINE)[at]
        opens_its_line = at == np.maximum.accumulate(np.where(np.diff(self._lines, prepend=-1) > 0, at, 0))
        self._is_defined = opens_its_line & (self._kinds == ENTRY)[self._lines]

    def postings(self) -> Postings:
        """The entries, in no order."""
        terms, lines = self._terms, self._lines
        kinds = self._kinds[lines]
        amounts = self._weights[lines] + _DEFINED * self._is_defined
        amounts[terms.role == Role.PIECE] *= _PIECE_SHARE
        is_title = (kinds == Kind.TITLE) & (terms.role != Role.PIECE)
        again = np.flatnonzero(is_title & (terms.stem != terms.title_stem))  # Function words tell titles apart.

        stem = np.concatenate([terms.stem, terms.title_stem[again]]).astype(np.int64)
        amounts = np.concatenate([amounts * _share_as_grammar(terms, kinds), amounts[again]])
        lines, is_title = np.concatenate([lines, lines[again]]), np.concatenate([is_title, is_title[again]])
        groups = Groups(stem * (self._places.max() + 1) + self._places[lines])

        line, amount = lines[groups.member], np.bincount(groups.of, amounts)
        impact = np.rint((_IMPACTS - 1) * amount / (amount + _SATURATION)).astype(np.int64)
        document, part = np.divmod(self._places[line], PARTS)
        title_terms = np.where(groups.count(is_title) > 0, self._title_terms[line], 0)
        return Postings(stem[groups.member], document, code_of(impact, title_terms, part))

    def neighbours(self) -> Array:
        """Each two words that follow one another, with their part."""
        wanted = (self._terms.role == Role.WORD) & among(self._kinds, _PHRASED)[self._lines]
        return neighbours_in(self._terms.hash[wanted], self._lines[wanted], self._places)


def _share_as_grammar(terms: Terms, kinds: Array) -> Array:
    is_grammar = (terms.stem != terms.title_stem) & (terms.is_in_capitals == 0) & (kinds != Kind.CODE)
    share_by_kind = np.full(256, _GRAMMAR_SHARE, np.float32)
    share_by_kind[[*HEADINGS, ENTRY, Kind.TITLE]] = _GRAMMAR_IN_A_HEADING
    return np.where(is_grammar, share_by_kind[kinds], 1)
