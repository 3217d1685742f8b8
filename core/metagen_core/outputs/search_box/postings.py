"""Weighs every stem in every part of every document: BM25 over fields, done ahead of time for the browser."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from ...derive.metadata import Derived
from ...site.site import Site
from ...system.arrays import Array
from ..records import Record
from .batches import Counting
from .texts import PARTS, fields_of

_SATURATION, _LENGTH_EFFECT = 3.5, 0.6
_IMPACTS, _TITLE_LENGTHS = 64, 16
"""How many values each of the first two fields of a code can take."""
_CODES = _IMPACTS * _TITLE_LENGTHS * PARTS
_PLACE = np.uint64(0xFFFFFFFF)
"""The bits of a pair of neighbours that say where it stands."""


class Vocabulary(NamedTuple):
    """The words of all the site's languages."""

    stems: list[str]
    """By number."""
    spellings: set[str]
    """Each written form with its stems in one language."""


class Postings(NamedTuple):
    """An entry for each stem in each part of each document, in that order."""

    stem: Array
    document: Array
    code: Array


def code_of(impact: Array, title_terms: Array, part: Array) -> Array:
    """Three numbers as the one that docs/formats.md describes: impact 5, 2 title terms and part 1 give 1157."""
    code: Array = impact + _IMPACTS * (title_terms + _TITLE_LENGTHS * part)
    return code


def weigh(
    site: Site, derived: Derived, records: Mapping[str, Record], counting: Counting
) -> tuple[Vocabulary, Postings, Array]:
    """The stems, their postings, and the words that are neighbours. Documents are numbered as in `records`."""
    number_of = {path: number for number, path in enumerate(records)}
    of_fields = list(counting.fields({path: fields_of(site, derived, path, one) for path, one in records.items()}))
    lengths = np.array([len(site.documents[path].words) if "text" in one else 0 for path, one in records.items()])
    title_terms = np.zeros(len(records), np.int64)
    for batch, counts in of_fields:
        chosen = [number_of[path] for path in batch.paths]
        lengths[chosen] += counts.lengths
        title_terms[chosen] = np.minimum(counts.title_terms, _TITLE_LENGTHS - 1)
    usual_length = float(np.median(lengths)) * 1.5 if records else 1
    dilution = 1 - _LENGTH_EFFECT + _LENGTH_EFFECT * lengths / usual_length

    stem_numbers: dict[str, int] = defaultdict(count().__next__)
    spellings: set[str] = set()
    packed, neighbours = bytearray(), bytearray()  # They grow in place, so nothing is ever held twice.
    for batch, counts in chain(of_fields, counting.bodies):
        numbers, uses = np.array([number_of[path] for path in batch.paths]), counts.uses
        stem = np.fromiter(map(stem_numbers.__getitem__, counts.stems), np.int64)[uses["stem"]]
        document, part = numbers[uses["place"] // PARTS], uses["place"] % PARTS
        amount = uses["diluted"] / dilution[document] + uses["plain"]
        impact = np.rint((_IMPACTS - 1) * amount / (amount + _SATURATION)).astype(np.int64)
        code = code_of(impact, np.where(uses["is_in_title"], title_terms[document], 0), part)
        in_one = (stem * len(records) + document) * _CODES + code  # One column sorts far faster than three.
        packed += in_one.data
        neighbours += _renumbered(counts.neighbours, numbers).data
        spellings.update(counts.spellings)
    del of_fields
    entries = np.frombuffer(packed, np.int64)
    entries.sort()
    code, document = _taken_off(entries, _CODES), _taken_off(entries, len(records) or 1)
    postings = Postings(entries.astype(np.int32), document, code)
    return Vocabulary(list(stem_numbers), spellings), postings, np.frombuffer(neighbours, np.uint64)


def _renumbered(neighbours: Array, numbers: Array) -> Array:
    """With each document's number in the site, in place of its number in the batch."""
    shifts = (numbers - np.arange(len(numbers))) * PARTS
    in_batch = (neighbours & _PLACE).astype(np.int64) // PARTS
    renumbered: Array = neighbours + shifts.view(np.uint64)[in_batch]
    return renumbered


def _taken_off(numbers: Array, base: int) -> Array:
    """Divides the numbers in place, and gives the remainders."""
    remainders = np.empty(len(numbers), np.int32)
    np.divmod(numbers, base, out=(numbers, remainders), casting="unsafe")
    return remainders
