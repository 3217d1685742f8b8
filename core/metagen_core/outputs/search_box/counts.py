"""Counts how much each stem is used in each part of a batch of documents, independently of all other batches."""

from typing import NamedTuple

import msgspec
import numpy as np

from ...model import HEADINGS, IN_BODY, Kind
from ...system.arrays import Array, Groups, among
from .neighbours import neighbours_in
from .stems import Compounds, Stems, Terms, stems_for
from .terms import FORM_CLASSES, TermRole
from .texts import DESCRIPTION, ENTRY, KEYWORDS, NAMES, Fields, Lines, lines_of_fields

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
    NAMES: 4,
}
"""What one use of a term counts for, by the kind of its line."""
_POSSIBLE_KINDS = 256
"""A kind is stored in one byte."""
_WEIGHT_BY_KIND = np.array([_WEIGHTS.get(kind, 0) for kind in range(_POSSIBLE_KINDS)], np.float32)
_DILUTED_KINDS = IN_BODY - {Kind.MAIN_HEADING} | {ENTRY}
"""The kinds of line whose words count for less in a long document."""
_PHRASE_KINDS = IN_BODY | {ENTRY, Kind.TITLE, DESCRIPTION}
"""The kinds of line that a hit can show. Only those are searched for phrases."""
_DEFINITION_BONUS = 12
"""Added for the word that opens an entry, however long its document is."""
_PIECE_SHARE = 0.3
"""Multiplies the weight of a piece of a word."""
_LEAST_FORM_SHARE = 0.25
"""A form of a stem is a main one if it has this share of the weight of the commonest form."""
# These multiply the weight of a function word, unless it is in capitals or in code.
_FUNCTION_WORD_SHARE = 0.001
_FUNCTION_WORD_SHARE_IN_A_HEADING = 0.15
_USE = np.dtype(
    [
        ("stem", "<i4"),  # An index into `Counts.stems`.
        ("place", "<i4"),  # The document and its part, as in `Lines.places`.
        ("diluted", "<f8"),  # The weight of the uses that count for less in a long document.
        ("plain", "<f8"),  # The weight of the other uses.
        ("is_in_title", "?"),
        ("forms", "u1"),  # A bit for each form class that is much used.
    ]
)
"""The totals for one stem in one part of a document."""


class Job(NamedTuple):
    """Some documents of one language: the lines of their bodies, or their fields."""

    lang: str
    compounds: Compounds
    text: Lines | list[Fields]


class Counts(msgspec.Struct, array_like=True, gc=False):
    """The result of a job, in the form that a worker sends and the cache stores."""

    spellings: list[str]
    """Each distinct written form, joined to its stems by `SEPARATOR`."""
    stems: list[str]
    packed_uses: bytes
    packed_neighbours: bytes
    lengths: list[int]
    """For a job of fields: the number of words in each document's fields."""
    title_terms: list[int]
    """For a job of fields: the number of distinct terms in each document's title."""

    @property
    def uses(self) -> Array:
        """An array with a `_USE` row for each stem in each part, sorted by stem."""
        return np.frombuffer(self.packed_uses, _USE)

    @property
    def neighbours(self) -> Array:
        """An array with an entry for each distinct pair of adjacent words in each part. See `neighbours_in`."""
        return np.frombuffer(self.packed_neighbours, "<u8")


decoded = msgspec.msgpack.Decoder(Counts).decode


def encoded_counts(job: Job) -> bytes:
    """Counts a job's terms, and returns the counts as bytes that `decoded` reads."""
    if isinstance(job.text, Lines):
        text = job.text
    else:
        text = lines_of_fields(job.text)
    return msgspec.msgpack.encode(_counts(text, stems_for(job.lang, job.compounds)))


def _counts(text: Lines, stems: Stems) -> Counts:
    # These arrays have an entry for each use of a term, in the order of the text.
    word_positions, terms, spellings = stems.of_words(text.forms, text.words)
    line_numbers = np.cumsum(text.is_line_end)[word_positions]
    kinds = np.frombuffer(text.kinds, np.uint8)[line_numbers]
    is_defined = _is_in_first_word(word_positions, line_numbers) & (kinds == ENTRY)
    can_be_in_phrase = (terms.role == TermRole.WORD) & among(kinds, _PHRASE_KINDS)

    uses = _uses(terms, kinds, text.places[line_numbers], is_defined)
    used_stems = _renumber_stems(uses, stems)
    neighbours = neighbours_in(terms.hash[can_be_in_phrase], line_numbers[can_be_in_phrase], text.places)
    return Counts(
        spellings=spellings,
        stems=used_stems,
        packed_uses=uses.tobytes(),
        packed_neighbours=neighbours.astype("<u8").tobytes(),
        lengths=list(text.lengths),
        title_terms=list(text.title_terms),
    )


def _is_in_first_word(word_positions: Array, line_numbers: Array) -> Array:
    """Returns, for each use of a term, whether it comes from the first word of its line."""
    starts_a_line = np.diff(line_numbers, prepend=-1) > 0
    first_word_positions = np.maximum.accumulate(np.where(starts_a_line, word_positions, 0))
    is_in_first_word: Array = word_positions == first_word_positions
    return is_in_first_word


def _renumber_stems(uses: Array, stems: Stems) -> list[str]:
    """Numbers the stems in `uses` from 0, in place, and returns them in that order."""
    is_new_stem = np.diff(uses["stem"], prepend=-1) != 0
    names = list(map(stems.names.__getitem__, uses["stem"][is_new_stem].tolist()))
    uses["stem"] = np.cumsum(is_new_stem) - 1
    return names


def _uses(terms: Terms, kinds: Array, places: Array, is_defined: Array) -> Array:
    """Adds up the uses of terms into a `_USE` row for each stem in each part, sorted by stem.

    Each argument has an entry for each use of a term. `is_defined` marks those in the word that opens an entry.
    """
    is_piece = terms.role == TermRole.PIECE
    is_title = (kinds == Kind.TITLE) & ~is_piece
    shares = np.where(is_piece, _PIECE_SHARE, 1) * _function_word_shares(terms, kinds)

    # Function words tell titles apart, so there they count once more, in full and under their plain stem.
    repeated = np.flatnonzero(is_title & (terms.stem != terms.title_stem))
    stem = np.concatenate([terms.stem, terms.title_stem[repeated]]).astype(np.int64)
    shares = np.concatenate([shares, np.ones(len(repeated))])
    kinds = _with_repeats(kinds, repeated)
    places = _with_repeats(places, repeated)
    is_defined = _with_repeats(is_defined, repeated)
    is_title = _with_repeats(is_title, repeated)
    form_classes = _with_repeats(terms.form_class, repeated)

    weights = _WEIGHT_BY_KIND[kinds] * shares
    diluted = np.where(among(kinds, _DILUTED_KINDS), weights, 0)
    # A group is all the uses of one stem in one part. `member` has one use from each group, and `of` each use's group.
    groups = Groups(stem << 32 | places)
    uses = np.empty(len(groups.member), _USE)
    uses["stem"] = stem[groups.member]
    uses["place"] = places[groups.member]
    uses["diluted"] = np.bincount(groups.of, diluted)
    uses["plain"] = np.bincount(groups.of, weights - diluted + _DEFINITION_BONUS * is_defined * shares)
    uses["is_in_title"] = groups.count(is_title) > 0
    uses["forms"] = _main_forms(groups, form_classes, weights)
    return uses


def _with_repeats(column: Array, indexes: Array) -> Array:
    """Returns the array with a second copy of some of its entries at the end."""
    return np.concatenate([column, column[indexes]])


def _main_forms(groups: Groups, form_classes: Array, weights: Array) -> Array:
    """Returns a byte for each group, with a bit set for each form class that the group uses much.

    On a page about training, one stray "train" sets no bit. The two arrays have an entry for each use of a term.
    """
    group_count = len(groups.member)
    # The total weights, in a table with a row for each form class and a column for each group.
    cells = form_classes.astype(np.int64) * group_count + groups.of
    totals = np.bincount(cells, weights, FORM_CLASSES * group_count).reshape(FORM_CLASSES, group_count)
    is_main = totals >= _LEAST_FORM_SHARE * totals.max(axis=0)
    return np.packbits(is_main, axis=0, bitorder="little").ravel()


def _function_word_shares(terms: Terms, kinds: Array) -> Array:
    """Returns a factor for the weight of each use of a term: a small one for a function word, and otherwise 1."""
    is_function_word = (terms.stem != terms.title_stem) & (terms.is_in_capitals == 0) & (kinds != Kind.CODE)
    share_by_kind = np.full(_POSSIBLE_KINDS, _FUNCTION_WORD_SHARE, np.float32)
    share_by_kind[[*HEADINGS, ENTRY, Kind.TITLE]] = _FUNCTION_WORD_SHARE_IN_A_HEADING
    return np.where(is_function_word, share_by_kind[kinds], 1)
