"""Counts how much each stem is used in each part of some documents. It needs to know nothing of the other documents."""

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
_WEIGHT_BY_KIND = np.array([_WEIGHTS.get(kind, 0) for kind in range(256)], np.float32)
_DILUTED = IN_BODY - {Kind.MAIN_HEADING} | {ENTRY}
"""These count for less in a long document."""
_PHRASED = IN_BODY | {ENTRY, Kind.TITLE, DESCRIPTION}
"""The lines that a hit can show, and that can so hold a phrase."""
_DEFINED = 12
"""What the word that opens an entry gains, however long its document is."""
_PIECE_SHARE = 0.3
_LEAST_FORM_SHARE = 0.25
"""Of the weight of a stem's commonest form."""
_GRAMMAR_SHARE, _GRAMMAR_IN_A_HEADING = 0.001, 0.15
"""What a function word counts for, unless it is in capitals or in code."""
_USE = np.dtype(
    [("stem", "<i4"), ("place", "<i4"), ("diluted", "<f8"), ("plain", "<f8"), ("is_in_title", "?"), ("forms", "u1")]
)
"""A stem in a part. Its amount is in two shares, of which the first counts for less in a long document."""


class Job(NamedTuple):
    """Some documents of one language: the lines of their bodies, or their fields."""

    lang: str
    compounds: Compounds
    text: Lines | list[Fields]


class Counts(msgspec.Struct, array_like=True, gc=False):
    """What a job comes to, in the form in which it comes from a helper and rests in the cache."""

    spellings: list[str]
    stems: list[str]
    packed_uses: bytes
    packed_neighbours: bytes
    lengths: list[int]
    title_terms: list[int]

    @property
    def uses(self) -> Array:
        """A row for each stem in each part."""
        return np.frombuffer(self.packed_uses, _USE)

    @property
    def neighbours(self) -> Array:
        """Each two words that follow one another, with their part."""
        return np.frombuffer(self.packed_neighbours, "<u8")


decoded = msgspec.msgpack.Decoder(Counts).decode


def encoded_counts(job: Job) -> bytes:
    """The counts as bytes, which `decoded` reads."""
    text = job.text if isinstance(job.text, Lines) else lines_of_fields(job.text)
    return msgspec.msgpack.encode(_counts(text, stems_for(job.lang, job.compounds)))


def _counts(text: Lines, stems: Stems) -> Counts:
    at, terms, spellings = stems.of_words(text.forms, text.words)
    lines = np.cumsum(text.is_line_end)[at]
    kinds = np.frombuffer(text.kinds, np.uint8)[lines]
    opens_its_line = at == np.maximum.accumulate(np.where(np.diff(lines, prepend=-1) > 0, at, 0))
    uses = _uses(terms, kinds, text.places[lines], opens_its_line & (kinds == ENTRY))

    is_new = np.diff(uses["stem"], prepend=-1) != 0
    names = list(map(stems.names.__getitem__, uses["stem"][is_new].tolist()))
    uses["stem"] = np.cumsum(is_new) - 1
    is_phrased = (terms.role == TermRole.WORD) & among(kinds, _PHRASED)
    neighbours = neighbours_in(terms.hash[is_phrased], lines[is_phrased], text.places)
    return Counts(
        spellings, names, uses.tobytes(), neighbours.astype("<u8").tobytes(), list(text.lengths), list(text.title_terms)
    )


def _uses(terms: Terms, kinds: Array, places: Array, is_defined: Array) -> Array:
    """In the order of their stems. The arguments have an entry for each use of a term."""
    is_piece = terms.role == TermRole.PIECE
    is_title = (kinds == Kind.TITLE) & ~is_piece
    shares = np.where(is_piece, _PIECE_SHARE, 1) * _share_as_grammar(terms, kinds)

    # Function words tell titles apart, so there they count once more, in full and under their plain stem.
    again = np.flatnonzero(is_title & (terms.stem != terms.title_stem))
    stem = np.concatenate([terms.stem, terms.title_stem[again]]).astype(np.int64)
    shares = np.concatenate([shares, np.ones(len(again))])
    kinds, places, is_defined, is_title, forms = (
        np.concatenate([column, column[again]]) for column in (kinds, places, is_defined, is_title, terms.form_class)
    )

    weights = _WEIGHT_BY_KIND[kinds] * shares
    diluted = np.where(among(kinds, _DILUTED), weights, 0)
    groups = Groups(stem << 32 | places)
    uses = np.empty(len(groups.member), _USE)
    uses["stem"] = stem[groups.member]
    uses["place"] = places[groups.member]
    uses["diluted"] = np.bincount(groups.of, diluted)
    uses["plain"] = np.bincount(groups.of, weights - diluted + _DEFINED * is_defined * shares)
    uses["is_in_title"] = groups.count(is_title) > 0
    uses["forms"] = _main_forms(groups, forms, weights)
    return uses


def _main_forms(groups: Groups, forms: Array, weights: Array) -> Array:
    """For each group, a bit for each class of form that it uses much: not "train" on a page about training."""
    count = len(groups.member)
    by_form = np.bincount(forms.astype(np.int64) * count + groups.of, weights, FORM_CLASSES * count)
    by_form = by_form.reshape(FORM_CLASSES, count)
    is_main = by_form >= _LEAST_FORM_SHARE * by_form.max(axis=0)
    return np.packbits(is_main, axis=0, bitorder="little").ravel()


def _share_as_grammar(terms: Terms, kinds: Array) -> Array:
    is_grammar = (terms.stem != terms.title_stem) & (terms.is_in_capitals == 0) & (kinds != Kind.CODE)
    share_by_kind = np.full(256, _GRAMMAR_SHARE, np.float32)
    share_by_kind[[*HEADINGS, ENTRY, Kind.TITLE]] = _GRAMMAR_IN_A_HEADING
    return np.where(is_grammar, share_by_kind[kinds], 1)
