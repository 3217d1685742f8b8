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
"""The weighted amount of use at which a stem gets half of the highest impact: BM25's k1."""
_LENGTH_EFFECT = 0.75
"""How strongly a document's length dilutes its words: BM25's b."""
_USUAL_LENGTH_IN_MEDIANS = 1.5
"""A document of this many times the median length is neither diluted nor favoured."""
_LINKED_SHARES = (0.25, 0.5)
_WEIGHTS_AT_LINKED_SHARES = (1, 0.1)
"""The more of a page's text is links, as in a book's index, the less its text counts."""
# How many values each field of a code can take.
_IMPACTS = 64
_TITLE_LENGTHS = 16
_FORM_SETS = 1 << FORM_CLASSES
_CODES = _IMPACTS * _FORM_SETS * _TITLE_LENGTHS * PARTS
_PLACE_MASK = np.uint64(0xFFFFFFFF)
"""The bits of an entry of `neighbours_in` that hold its place."""


class Vocabulary(NamedTuple):
    """The words of all the site's languages."""

    stems: list[str]
    """Each stem, at the index that is its number."""
    spellings: set[str]
    """Each written form, joined by `SEPARATOR` to its stems in one language."""


class Postings(NamedTuple):
    """Three arrays with an entry for each stem in each part of each document, sorted in that order."""

    stem: Array
    """The stem's number in the `Vocabulary`."""
    document: Array
    """The document's number."""
    code: Array
    """The stem's impact there and the part's number, among other things. See `code_of`."""


def code_of(impact: Array, forms: Array, title_terms: Array, part: Array) -> Array:
    """Packs four arrays, entry by entry, into the numbers that a shard holds.

    Impact 5, forms 1, no title terms and part 1 give 65605.
    """
    code: Array = impact + _IMPACTS * (forms + _FORM_SETS * (title_terms + _TITLE_LENGTHS * part))
    return code


def weigh(
    site: Site, derived: Derived, records: Mapping[str, Record], counting: Counting
) -> tuple[Vocabulary, Postings, Array]:
    """Returns the site's stems, their postings, and its pairs of adjacent words as `neighbours_in` encodes them.

    Documents are numbered in the order of `records`.
    """
    number_of = {path: number for number, path in enumerate(records)}
    pointers = pointers_among(site, records)
    fields = {path: fields_of(site, derived, path, record, pointers.names[path]) for path, record in records.items()}
    field_counts = list(counting.fields(fields))
    del fields

    # These three arrays have an entry for each document.
    dilution, title_terms = _dilutions_and_title_terms(site, records, number_of, field_counts)
    linked_shares = [pointers.linked_share[path] for path in records]
    text_weight = np.interp(linked_shares, _LINKED_SHARES, _WEIGHTS_AT_LINKED_SHARES)

    stem_numbers: dict[str, int] = defaultdict(count().__next__)  # A new stem gets the next number.
    spellings: set[str] = set()
    packed = bytearray()  # These two grow in place, so nothing is ever held twice.
    neighbours = bytearray()
    for batch, counts in chain(field_counts, counting.bodies):
        document_numbers = np.array([number_of[path] for path in batch.paths])
        # These arrays have an entry for each stem in each part of the batch's documents.
        uses = counts.uses
        stem = np.fromiter(map(stem_numbers.__getitem__, counts.stems), np.int64)[uses["stem"]]
        document = document_numbers[uses["place"] // PARTS]
        part = uses["place"] % PARTS
        impact = _impacts(uses, text_weight[document], dilution[document])
        title_length = np.where(uses["is_in_title"], title_terms[document], 0)
        code = code_of(impact, uses["forms"], title_length, part)
        sort_keys = (stem * len(records) + document) * _CODES + code  # One column sorts far faster than three.
        packed += sort_keys.data
        neighbours += _renumbered(counts.neighbours, document_numbers).data
        spellings.update(counts.spellings)
    del field_counts
    vocabulary = Vocabulary(list(stem_numbers), spellings)
    return vocabulary, _unpacked(packed, len(records)), np.frombuffer(neighbours, np.uint64)


def _impacts(uses: Array, text_weight: Array, dilution: Array) -> Array:
    """Returns a score from 0 to 63 for each row of `uses`. The other arrays have the values for each row's document."""
    weight = np.where(uses["is_in_title"], 1, text_weight)
    # What is not diluted, such as an entry of an index, needs the weight twice to fall as low as the rest.
    amount = weight * (uses["diluted"] / dilution + weight * uses["plain"])
    impacts: Array = np.rint((_IMPACTS - 1) * amount / (amount + _HALF_IMPACT_AMOUNT)).astype(np.int64)
    return impacts


def _dilutions_and_title_terms(
    site: Site,
    records: Mapping[str, Record],
    number_of: Mapping[str, int],
    field_counts: Iterable[tuple[Batch, Counts]],
) -> tuple[Array, Array]:
    """Returns two arrays with an entry for each document.

    The first has the divisor of its words' weights, which grows with its length. The second has the number of terms in
    its title.
    """
    lengths = np.zeros(len(records), np.int64)
    title_terms = np.zeros(len(records), np.int64)
    if site.config.index_text:
        lengths[:] = [len(site.documents[path].words) for path in records]
    for batch, counts in field_counts:
        numbers = [number_of[path] for path in batch.paths]
        lengths[numbers] += counts.lengths
        title_terms[numbers] = np.minimum(counts.title_terms, _TITLE_LENGTHS - 1)
    usual_length = 1.0
    if records:
        usual_length = float(np.median(lengths)) * _USUAL_LENGTH_IN_MEDIANS
    dilution = 1 - _LENGTH_EFFECT + _LENGTH_EFFECT * lengths / usual_length
    return dilution, title_terms


def _unpacked(packed: bytearray, documents: int) -> Postings:
    """Sorts the numbers that each hold a stem, a document and a code, and takes them apart."""
    entries = np.frombuffer(packed, np.int64)
    entries.sort()
    code = _divide_in_place(entries, _CODES)
    document = _divide_in_place(entries, documents or 1)
    return Postings(entries.astype(np.int32), document, code)


def _renumbered(neighbours: Array, numbers: Array) -> Array:
    """Returns a batch's pairs of adjacent words, with their documents numbered as in the whole site.

    `numbers` has the number in the site of each document of the batch.
    """
    shift_by_document = (numbers - np.arange(len(numbers))) * PARTS
    document_by_pair = (neighbours & _PLACE_MASK).astype(np.int64) // PARTS
    renumbered: Array = neighbours + shift_by_document.view(np.uint64)[document_by_pair]
    return renumbered


def _divide_in_place(numbers: Array, base: int) -> Array:
    """Divides each number by `base` in place, and returns the remainders."""
    remainders = np.empty(len(numbers), np.int32)
    np.divmod(numbers, base, out=(numbers, remainders), casting="unsafe")
    return remainders
