"""Weighs every stem in every document: BM25 over fields, done ahead of time so that the browser only adds."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...derive.metadata import Derived
from ...language.codes import primary
from ...language.words import LINE
from ...model import IN_BODY, Kind
from ...site.site import Site
from ...system.arrays import Array, Groups, among, starts_of
from ..records import Record
from .stems import Stems, Vocabulary
from .texts import DESCRIPTION, KEYWORDS, MOST_PARTS, Text, texts_of

_WEIGHTS: dict[int, float] = {
    **dict.fromkeys((Kind.PROSE, Kind.SUMMARY, Kind.MEMBER, Kind.UNQUOTED), 1.0),
    Kind.ITEM: 0.8,
    Kind.ASIDE: 0.7,
    Kind.CELL: 0.6,
    Kind.CODE: 0.4,
    Kind.MENU: 0.4,
    Kind.HEADING: 3,
    Kind.MAIN_HEADING: 3,
    Kind.TITLE: 5,
    Kind.FILE_NAME: 4,
    Kind.FOLDER: 2,
    Kind.LINK_TEXT: 0.7,
    KEYWORDS: 1.5,
    DESCRIPTION: 2.5,
}
_WEIGHT_BY_KIND = np.array([_WEIGHTS.get(kind, 0) for kind in range(DESCRIPTION + 1)], np.float32)
_DILUTED = IN_BODY - {Kind.MAIN_HEADING}
"""These count for less in a long document."""
_SATURATION, _LENGTH_EFFECT = 3.5, 0.6
_IMPACTS, _TITLE_LENGTHS = 64, 16
"""How many values each of the first two fields of a code can take."""
_BATCH = 200


class Postings(NamedTuple):
    """An entry for each stem in each document."""

    stem: Array
    document: Array
    code: Array


def code_of(impact: Array, title_terms: Array, part: Array) -> Array:
    """Three numbers as the one that docs/formats.md describes: impact 5, 2 title terms and part 1 give 1157."""
    code: Array = impact + _IMPACTS * (title_terms + _TITLE_LENGTHS * part)
    return code


def weigh(site: Site, derived: Derived, records: Mapping[str, Record]) -> tuple[Vocabulary, Postings]:
    """The stems, and their postings in the order of stem and document. Documents are numbered as in `records`."""
    vocabulary, table = Vocabulary(), derived.table.copy()
    texts = texts_of(site, derived, records, table)
    usual_length = float(np.median([len(text.words) for text in texts])) * 1.5 if texts else 1
    by_language = defaultdict(list)
    for number, path in enumerate(records):
        by_language[primary(site.documents[path].lang)].append(number)
    batches = [Postings(*np.zeros((3, 0), np.int32))]
    for lang, numbers in by_language.items():
        stems = Stems(lang, table.forms, vocabulary)
        for start in range(0, len(numbers), _BATCH):
            batch = numbers[start : start + _BATCH]
            batches.append(_postings([texts[number] for number in batch], np.array(batch), stems, usual_length))
    stem, document, code = map(np.concatenate, zip(*batches, strict=True))
    del batches, texts
    order = np.lexsort((document, stem))
    return vocabulary, Postings(stem[order], document[order], code[order])


def _postings(texts: Sequence[Text], numbers: Array, stems: Stems, usual_length: float) -> Postings:
    # These have an entry for each line of the batch.
    line_counts = np.array([len(text.kinds) for text in texts])
    kinds = np.frombuffer(b"".join(text.kinds for text in texts), np.uint8)
    owners = np.repeat(np.arange(len(texts)), line_counts)
    dilution = 1 - _LENGTH_EFFECT + _LENGTH_EFFECT * np.array([len(text.words) for text in texts]) / usual_length
    weights = _WEIGHT_BY_KIND[kinds] / np.where(among(kinds, _DILUTED), dilution[owners], 1)
    parts = np.concatenate([_parts_by_line(text) for text in texts])

    # And these for each use of a stem.
    lines, stem = _uses(texts, starts_of(line_counts), kinds, stems)
    groups = Groups(stem.astype(np.int64) * len(texts) + owners[lines])

    owner, amount = owners[lines[groups.member]], np.bincount(groups.of, weights[lines])
    impact = np.maximum(np.rint((_IMPACTS - 1) * amount / (amount + _SATURATION)), 1)
    title_terms = np.array([min(text.title_terms, _TITLE_LENGTHS - 1) for text in texts])
    is_in_title = groups.count(kinds[lines] == Kind.TITLE) > 0
    part = groups.least(parts[lines])
    code = code_of(impact, np.where(is_in_title, title_terms[owner], 0), np.where(part == MOST_PARTS, 0, part))
    return Postings(*(column.astype(np.int32) for column in (stem[groups.member], numbers[owner], code)))


def _uses(texts: Sequence[Text], first_lines: Array, kinds: Array, stems: Stems) -> tuple[Array, Array]:
    """The line and the stem of each term. Function words tell titles apart, but not texts."""
    words = np.concatenate([text.words for text in texts])
    places, stem, is_function = stems.of_words(words)
    lines = np.cumsum(words == LINE)[places]
    wanted = ~is_function | (kinds[lines] == Kind.TITLE)
    pairs = [
        (first + line, number)
        for text, first in zip(texts, first_lines.tolist(), strict=True)
        for line, number in stems.of_pairs(text.paired)
    ]
    lines_of_pairs, stems_of_pairs = np.array(pairs, np.int32).reshape(-1, 2).T
    return np.concatenate([lines[wanted], lines_of_pairs]), np.concatenate([stem[wanted], stems_of_pairs])


def _parts_by_line(text: Text) -> Array:
    """Each line's part. A field is in none, and has a number above all parts."""
    parts = np.searchsorted(text.part_starts, np.arange(len(text.kinds)) - text.first_body_line, "right")
    parts[: text.first_body_line] = MOST_PARTS
    return parts
