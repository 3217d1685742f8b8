"""Weighs every stem in every part of every document: BM25 over fields, done ahead of time for the browser."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from ...derive.metadata import Derived
from ...site.site import Site
from ...system.arrays import Array
from ..records import Record
from .batches import Batch, Counting
from .counts import Counts
from .pointers import pointers_among
from .terms import FORM_CLASSES
from .texts import PARTS, fields_of

_HALF_IMPACT_AMOUNT = 3.5
_LENGTH_EFFECT = 0.75
_LINKED_SHARES = (0.25, 0.5)
_WEIGHTS_AT_LINKED_SHARES = (1, 0.1)
"""The more of a page's text is links, as in a book's index, the less its text counts."""
# How many values each field of a code can take.
_IMPACTS = 64
_TITLE_LENGTHS = 16
_FORM_SETS = 1 << FORM_CLASSES
_CODES = _IMPACTS * _FORM_SETS * _TITLE_LENGTHS * PARTS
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


def code_of(impact: Array, forms: Array, title_terms: Array, part: Array) -> Array:
    """Four numbers as the one that a shard holds: impact 5, forms 1, no title terms and part 1 give 65605."""
    code: Array = impact + _IMPACTS * (forms + _FORM_SETS * (title_terms + _TITLE_LENGTHS * part))
    return code


def weigh(
    site: Site, derived: Derived, records: Mapping[str, Record], counting: Counting
) -> tuple[Vocabulary, Postings, Array]:
    """The stems, their postings, and the words that are neighbours. Documents are numbered as in `records`."""
    number_of = {path: number for number, path in enumerate(records)}
    pointers = pointers_among(site, records)
    fields = {path: fields_of(site, derived, path, record, pointers.names[path]) for path, record in records.items()}
    of_fields = list(counting.fields(fields))
    del fields
    dilution, title_terms = _measures(site, records, number_of, of_fields)
    linked_shares = [pointers.linked_share[path] for path in records]
    text_weight = np.interp(linked_shares, _LINKED_SHARES, _WEIGHTS_AT_LINKED_SHARES)

    stem_numbers: dict[str, int] = defaultdict(count().__next__)
    spellings: set[str] = set()
    packed = bytearray()  # These two grow in place, so nothing is ever held twice.
    neighbours = bytearray()
    for batch, counts in chain(of_fields, counting.bodies):
        numbers = np.array([number_of[path] for path in batch.paths])
        uses = counts.uses
        stem = np.fromiter(map(stem_numbers.__getitem__, counts.stems), np.int64)[uses["stem"]]
        document = numbers[uses["place"] // PARTS]
        part = uses["place"] % PARTS
        weight = np.where(uses["is_in_title"], 1, text_weight[document])
        # What is not diluted, such as an entry of an index, needs the weight twice to fall as low as the rest.
        amount = weight * (uses["diluted"] / dilution[document] + weight * uses["plain"])
        impact = np.rint((_IMPACTS - 1) * amount / (amount + _HALF_IMPACT_AMOUNT)).astype(np.int64)
        code = code_of(impact, uses["forms"], np.where(uses["is_in_title"], title_terms[document], 0), part)
        in_one = (stem * len(records) + document) * _CODES + code  # One column sorts far faster than three.
        packed += in_one.data
        neighbours += _renumbered(counts.neighbours, numbers).data
        spellings.update(counts.spellings)
    del of_fields
    vocabulary = Vocabulary(list(stem_numbers), spellings)
    return vocabulary, _unpacked(packed, len(records)), np.frombuffer(neighbours, np.uint64)


def _measures(
    site: Site, records: Mapping[str, Record], number_of: Mapping[str, int], of_fields: Iterable[tuple[Batch, Counts]]
) -> tuple[Array, Array]:
    """For each document: what its length divides its words' amounts by, and how many terms its title has."""
    lengths = np.zeros(len(records), np.int64)
    title_terms = np.zeros(len(records), np.int64)
    if site.config.index_text:
        lengths[:] = [len(site.documents[path].words) for path in records]
    for batch, counts in of_fields:
        numbers = [number_of[path] for path in batch.paths]
        lengths[numbers] += counts.lengths
        title_terms[numbers] = np.minimum(counts.title_terms, _TITLE_LENGTHS - 1)
    usual_length = float(np.median(lengths)) * 1.5 if records else 1
    dilution = 1 - _LENGTH_EFFECT + _LENGTH_EFFECT * lengths / usual_length
    return dilution, title_terms


def _unpacked(packed: bytearray, documents: int) -> Postings:
    """Sorts the numbers that each hold a stem, a document and a code, and takes them apart."""
    entries = np.frombuffer(packed, np.int64)
    entries.sort()
    code = _taken_off(entries, _CODES)
    document = _taken_off(entries, documents or 1)
    return Postings(entries.astype(np.int32), document, code)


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
