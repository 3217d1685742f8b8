"""Weighs every term in every document: BM25 over fields, done ahead of time so that the browser only adds."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...derive.metadata import Derived
from ...derive.title import name_and_folders
from ...language.codes import primary
from ...language.function_words import function_words
from ...language.lexicon import stemmer
from ...language.words import LINE
from ...model import HEADINGS, Kind
from ...site.site import Site
from ..records import indexed_tags
from .terms import HAS_PAIRED, LONGEST, fold, terms_of

Array = NDArray[Any]

MOST_DOCUMENTS = 1_000_000
"""A posting has 20 bits for its document."""
PART_SIZE = 12_000
"""Characters. A document's text is cut into parts, so that an excerpt does not cost a whole manual."""
_KEYWORDS, _DESCRIPTION = len(Kind), len(Kind) + 1
_WEIGHTS = np.zeros(len(Kind) + 2, np.float32)
_WEIGHTS[[Kind.PROSE, Kind.SUMMARY, Kind.ITEM, Kind.CELL, Kind.ASIDE, Kind.CODE, Kind.MENU]] = (
    1,
    1,
    0.8,
    0.6,
    0.7,
    0.4,
    0.4,
)
_WEIGHTS[[Kind.HEADING, Kind.MAIN_HEADING, Kind.TITLE, Kind.FILE_NAME, Kind.FOLDER, Kind.LINK_TEXT]] = (
    3,
    3,
    5,
    4,
    2,
    0.7,
)
_WEIGHTS[[_KEYWORDS, _DESCRIPTION]] = 1.5, 2.5
_SATURATION, _LENGTH_EFFECT = 3.5, 0.6
_BATCH = 200


@dataclass(slots=True)
class Postings:
    stems: dict[str, int] = field(default_factory=dict)
    forms: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """The stems of each written form. A form has several where languages differ over it."""
    function_stems: set[int] = field(default_factory=set)
    rows: list[Array] = field(default_factory=list)
    """A number for each stem in each document: the stem, the document and the code that docs/formats.md describes."""

    def number(self, form: str, stem: str) -> int:
        self.forms[form].add(stem)
        return self.stems.setdefault(stem, len(self.stems))


class _Text(NamedTuple):
    """All that is searched of one document."""

    words: Array
    kinds: bytes
    paired: str
    """The same lines as text, if any of them is in a script that is searched by pairs."""
    title_terms: int
    first_body_line: int
    part_starts: Sequence[int]


def part_starts(text: str) -> list[int]:
    """The number of the block with which each part after the first begins."""
    starts: list[int] = []
    position = line = 0
    while len(starts) < 1022 and (cut := text.find("\n", position + PART_SIZE)) >= 0:
        line += text.count("\n", position, cut + 1)
        position = cut + 1
        starts.append(line)
    return starts


def weigh(site: Site, derived: Derived, records: Mapping[str, Mapping[str, Any]]) -> Postings:
    """Documents are numbered in the order of `records`."""
    postings, site = (
        Postings(),
        replace(site, table=derived.table.copy()),
    )  # Keywords and paths bring words of their own.
    is_paired = np.array([not form.isascii() and bool(HAS_PAIRED.search(form)) for form in site.table.forms])
    texts = [_text(site, derived, path, record, is_paired) for path, record in records.items()]
    usual_length = float(np.median([len(text.words) for text in texts])) * 1.5 if texts else 1
    by_language = defaultdict(list)
    for number, path in enumerate(records):
        by_language[primary(site.documents[path].lang)].append(number)
    for lang, numbers in by_language.items():
        terms = _Terms(lang, site.table.forms, postings)
        for start in range(0, len(numbers), _BATCH):
            batch = numbers[start : start + _BATCH]
            postings.rows.append(_rows([texts[number] for number in batch], np.array(batch), terms, usual_length))
    return postings


def _text(site: Site, derived: Derived, path: str, record: Mapping[str, Any], is_paired: Array) -> _Text:
    document, evidence = site.documents[path], derived.evidence[path]
    name, folders = name_and_folders(path)
    links = compress(evidence.text.split("\n"), map(int(Kind.LINK_TEXT).__eq__, evidence.kinds))
    fields = {
        Kind.TITLE: record["title"],
        Kind.FILE_NAME: name,
        Kind.FOLDER: " ".join(folders),
        Kind.LINK_TEXT: ", ".join(links),
        _KEYWORDS: ", ".join(
            [
                *record["keywords"][:30],
                *record.get("tags", ()),
                *indexed_tags(site, document, derived.metadata[path]).values(),
            ]
        ),
        _DESCRIPTION: record["description"],
    }
    whole = site.config.index_text
    if not whole:
        fields[Kind.HEADING] = ", ".join(text for _, text in document.body.select(HEADINGS))
    lines = "".join(text.replace("\x00", " ").replace("\n", " ") + "\n" for text in fields.values())
    words, body = site.table.encode_lines(lines), document.body.text if whole else ""
    paired = (not lines.isascii() and HAS_PAIRED.search(lines)) or (whole and is_paired[document.words].any())
    return _Text(
        np.concatenate([words, document.words]) if whole else words,
        bytes(fields.keys()) + (document.body.kinds if whole else b""),
        lines + body + "\n" * bool(body) if paired else "",
        len(set(terms_of(record["title"]))),
        len(fields),
        part_starts(body),
    )


class _Terms:
    """The stems in each of the site's words, worked out once a word."""

    def __init__(self, lang: str, forms: list[str], postings: Postings) -> None:
        self._forms, self._postings, self._stem = forms, postings, stemmer(lang)
        self._function_words = {fold(word) for word in function_words(lang)}
        self._start, self._size = np.full(len(forms), -1), np.zeros(len(forms), np.int64)
        self._codes = array("q")
        self._known: dict[str, int] = {}

    def expand(self, words: Array) -> tuple[Array, Array]:
        """For each term: the place of its word, and its stem's number doubled, plus 1 for a function word."""
        new = np.flatnonzero(np.bincount(words[self._start[words] < 0]))
        ends = [len(self._codes)]
        for word in new.tolist():
            form = self._forms[word]
            plain = form.isascii() and form.isalnum() and len(form) <= LONGEST
            terms = [form.lower()] if plain else terms_of(form, pairs=False)
            # A stemmer needs the accents that the term has lost.
            codes = [self._code(term, form.lower() if len(terms) == 1 and form.isalpha() else term) for term in terms]
            self._codes.extend(codes)
            ends.append(len(self._codes))
        self._start[new], self._size[new] = ends[:-1], np.diff(ends)
        sizes = self._size[words]
        places = np.repeat(np.arange(len(words)), sizes)
        offsets = (self._start[words] - np.cumsum(sizes) + sizes)[places] + np.arange(len(places))
        return places, np.frombuffer(self._codes, np.int64)[offsets]

    def pairs(self, text: str) -> Iterator[tuple[int, int]]:
        """The line and the doubled number of each pair of characters."""
        for line, part in enumerate(text.split("\n")):
            for term in terms_of(part) if not part.isascii() else ():
                if HAS_PAIRED.match(term):
                    yield (
                        line,
                        self._known.get(term) or self._known.setdefault(term, 2 * self._postings.number(term, term)),
                    )

    def _code(self, term: str, spelt: str) -> int:
        if not spelt.isascii() and HAS_PAIRED.search(spelt):
            spelt = term
        if spelt not in self._known:
            idle = term in self._function_words
            number = self._postings.number(term, term if idle else fold(self._stem(spelt)) or term)
            self._known[spelt] = 2 * number + idle
            if idle:
                self._postings.function_stems.add(number)
        return self._known[spelt]


def _rows(texts: Sequence[_Text], numbers: Array, terms: _Terms, usual_length: float) -> Array:
    words = np.concatenate([text.words for text in texts])
    kinds = np.frombuffer(b"".join(text.kinds for text in texts), np.uint8)
    line_counts = np.array([len(text.kinds) for text in texts])
    first_lines = np.cumsum(line_counts) - line_counts
    owners = np.repeat(np.arange(len(texts)), line_counts)
    lengths = np.array([len(text.words) for text in texts])
    dilution = 1 - _LENGTH_EFFECT + _LENGTH_EFFECT * lengths / usual_length
    weights = _WEIGHTS[kinds] / np.where(kinds <= Kind.HEADING, dilution[owners], 1)
    parts = np.where(kinds <= Kind.MAIN_HEADING, 0, 1023)
    for text, first in zip(texts, first_lines.tolist(), strict=True):
        for start in text.part_starts:
            parts[first + text.first_body_line + start : first + len(text.kinds)] += 1

    places, codes = terms.expand(words)
    lines = np.cumsum(words == LINE)[places]
    pairs = [
        (first + line, code)
        for text, first in zip(texts, first_lines.tolist(), strict=True)
        if text.paired
        for line, code in terms.pairs(text.paired)
    ]
    if pairs:
        lines, codes = np.concatenate([[lines, codes], np.array(pairs).T], axis=1)
    wanted = (codes & 1 == 0) | (kinds[lines] == Kind.TITLE)  # Function words tell titles apart, but not texts.
    packed = np.sort(codes[wanted] >> 1 << 32 | lines[wanted])
    if not len(packed):
        return packed
    stems, lines = packed >> 32, packed & 0xFFFFFFFF
    heads = np.flatnonzero(np.diff(stems << 20 | owners[lines], prepend=-1))
    owner, amount = owners[lines[heads]], np.add.reduceat(weights[lines], heads)
    impact = np.maximum(np.rint(63 * amount / (amount + _SATURATION)).astype(np.int64), 1)
    title_terms = np.array([min(text.title_terms, 15) for text in texts])
    in_title = (kinds[lines[heads]] == Kind.TITLE) * title_terms[owner]
    part = np.minimum.reduceat(parts[lines], heads) % 1023
    rows: Array = stems[heads] << 40 | numbers[owner] << 20 | part << 10 | in_title << 6 | impact
    return rows
