"""Finds every word and phrase that could be a keyword, for many documents at once, and counts where each stands."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...language.lexicon import Lexicon, Trait
from ...language.words import LINE
from ...model import Document, Kind
from ..evidence import Evidence

Array = NDArray[Any]

LONGEST_PHRASE = 4
MOST_WORDS = 2500
"""A document shows its subject well before this."""
_OPENING = 250
"""Past this many words, a phrase has to come twice or stand in a heading."""
FEW_WORDS = 12

# The spelling is taken from running text where possible: headings change the case, and file names lose it.
_SPELLING_RANK = np.zeros(len(Kind), np.int64)
_SPELLING_RANK[[Kind.TITLE, Kind.MAIN_HEADING, Kind.HEADING, Kind.MENU]] = 2, 2, 3, 3
_SPELLING_RANK[[Kind.LINK_TEXT, Kind.LINKING_TITLE, Kind.FILE_NAME, Kind.FOLDER, Kind.LINKING_FOLDER]] = 4, 5, 6, 6, 7


@cache
def bits(*kinds: Kind) -> int:
    return sum(1 << kind for kind in kinds)


RUNNING_TEXT = bits(Kind.PROSE, Kind.SUMMARY, Kind.ITEM, Kind.CELL, Kind.ASIDE, Kind.MENU)
_PROMINENT = bits(Kind.HEADING, Kind.MAIN_HEADING, Kind.TITLE, Kind.FILE_NAME, Kind.FOLDER, Kind.LINK_TEXT)


@dataclass(frozen=True, slots=True)
class Candidates:
    """The words of some documents in one stream, and a row for each distinct candidate of each document."""

    paths: Sequence[str]
    words: Array
    lengths: Array
    """The number of body words in each document."""
    document: Array
    key: Array
    start: Array
    """Where in `words` the candidate's best-spelt occurrence begins."""
    size: Array
    kinds: Array
    """A bit for each kind of line that it stands in."""
    whole_lines: Array
    """A bit for each kind of line that it fills."""
    count: Array
    headings: Array
    links: Array
    bounded: Array
    """How often it has punctuation or a function word on both sides."""
    first: Array
    mid_sentence: Array
    word_rows: Array
    """For each place in `words`, the row of that word alone, or -1."""


class Stream(NamedTuple):
    """The words of some documents, each with its kind of line, its document and its place in the body."""

    paths: Sequence[str]
    words: Array
    kinds: Array
    owner: Array
    position: Array
    lengths: Array


def find_candidates(stream: Stream, lexicon: Lexicon) -> Candidates:
    paths, words, kinds, owner, position, lengths = stream
    traits = lexicon.traits[words]
    content = (traits & (Trait.WALL | Trait.FUNCTION).value) == 0
    start, size, key = _occurrences(words, traits, content, lexicon)

    order = np.argsort(key + owner[start].astype(np.uint64) * np.uint64(0xC2B2AE3D27D4EB4F))
    start, size, key = start[order], size[order], key[order]
    opens = np.ones(len(start), bool)
    opens[1:] = (key[1:] != key[:-1]) | (owner[start[1:]] != owner[start[:-1]])
    row, heads = np.cumsum(opens) - 1, np.flatnonzero(opens)
    kind, end = kinds[start], start + size
    bit = np.uint16(1) << kind.astype(np.uint16)
    in_text = (bit & RUNNING_TEXT) != 0
    edge = ~content | ((traits & Trait.FINITE.value) != 0)
    fills_line = (words[start - 1] == LINE) & (words[end] == LINE)
    at_opening = (traits[start - 1] & Trait.WALL.value) != 0
    bounded = edge[start - 1] & (edge[end] | ((traits[end - 1] & Trait.CLOSES.value) != 0))

    def total(mask: Array) -> Array:
        return np.bincount(row[mask], minlength=len(heads))

    def reduced(function: np.ufunc, values: Array) -> Array:
        result: Array = function.reduceat(values, heads) if len(heads) else values
        return result

    # Of the forms of a word, the title's is best. Else "installation" beats "installs", and "image" "images".
    ending = traits[end - 1]
    form = 2 * ((ending & (Trait.VERB | Trait.INFLECTED).value) != 0) + ((ending & Trait.PLURAL.value) != 0)
    spelt = lexicon.caseless[words[end - 1]]
    form = np.where(spelt == reduced(np.maximum, spelt * (kind == Kind.TITLE))[row], 0, form + 1)
    rank = _SPELLING_RANK[kind] + (in_text & at_opening)
    best = reduced(np.minimum, (rank > 3) << 47 | form << 44 | rank << 40 | start << 3 | size)
    columns = {
        "document": owner[start[heads]].astype(np.int64),
        "key": key[heads],
        "start": (best & (1 << 40) - 1) >> 3,
        "size": best & 7,
        "kinds": reduced(np.bitwise_or, bit),
        "whole_lines": reduced(np.bitwise_or, bit * fills_line),
        "count": total(in_text),
        "headings": total(kind == Kind.HEADING),
        "links": total(kind == Kind.LINK_TEXT),
        "bounded": total(bounded),
        "first": reduced(np.minimum, np.where(in_text, position[start], MOST_WORDS)),
        "mid_sentence": best >> 40 & 7 == 0,
    }
    keep = (columns["first"] < _OPENING) | (columns["count"] > 1) | ((columns["kinds"] & _PROMINENT) != 0)
    keep |= lengths[columns["document"]] < FEW_WORDS
    keep &= ~np.isin(columns["key"], lexicon.ignored_keys)
    word_rows = np.full(len(words), -1)
    single = size == 1
    word_rows[start[single]] = np.where(keep, np.cumsum(keep) - 1, -1)[row[single]]
    kept = np.flatnonzero(keep)
    rows = {name: column[kept] for name, column in columns.items()}
    return Candidates(paths, words, lengths, word_rows=word_rows, **rows)


def stream_of(documents: Sequence[Document], evidence: Sequence[Evidence]) -> Stream:
    pairs = list(zip(documents, evidence, strict=True))
    words = np.concatenate([part for document, more in pairs for part in (more.words, document.words)])
    line_kinds = np.frombuffer(b"".join(more.kinds + document.body.kinds for document, more in pairs), np.uint8)
    line_owners = np.repeat(np.arange(len(pairs)), [len(more.kinds + document.body.kinds) for document, more in pairs])
    line_sizes = np.diff(np.flatnonzero(words == LINE), prepend=-1)

    # Menus and asides count only where a document has next to nothing else.
    prose = np.bincount(line_owners, (line_sizes - 1) * (line_kinds <= Kind.CELL), len(pairs))
    minor = (line_kinds == Kind.MENU) | (line_kinds == Kind.ASIDE)
    wanted = (line_kinds != Kind.CODE) & (~minor | (prose[line_owners] < FEW_WORDS // 2))
    body_sizes = line_sizes * (wanted & (line_kinds <= Kind.MENU))
    lengths = np.bincount(line_owners, body_sizes, len(pairs)).astype(np.int64)
    line_places = np.cumsum(body_sizes) - body_sizes - (np.cumsum(lengths) - lengths)[line_owners]
    wanted &= (line_places < MOST_WORDS) | (line_kinds > Kind.MENU)

    words, sizes = words[np.repeat(wanted, line_sizes)], line_sizes[wanted]
    position = np.arange(len(words)) + np.repeat(line_places[wanted] - (np.cumsum(sizes) - sizes), sizes)
    kinds, owner = np.repeat(line_kinds[wanted], sizes), np.repeat(line_owners[wanted], sizes)
    near = (position < 2 * MOST_WORDS) | (words == LINE) | (kinds > Kind.MENU)  # One block can be a whole book.
    if not near.all():
        words, kinds, owner, position = words[near], kinds[near], owner[near], position[near]
    position = np.minimum(position, 2 * MOST_WORDS).astype(np.int16)
    return Stream([document.path for document in documents], words, kinds, owner.astype(np.int16), position, lengths)


def _occurrences(words: Array, traits: Array, content: Array, lexicon: Lexicon) -> tuple[Array, Array, Array]:
    """The start, size and key of each run of words that opens and closes with a content word."""
    may_follow = (content | ((traits & Trait.JOINER.value) != 0)) & ((traits & Trait.OPENS.value) == 0)
    may_follow &= (traits & Trait.FINITE.value) == 0
    may_follow[1:] &= (traits[:-1] & (Trait.CLOSES | Trait.FINITE).value) == 0
    may_follow[1:] &= words[1:] != words[:-1]
    start = np.flatnonzero(content)
    key = lexicon.keys[words[start]]
    found = [(start, np.ones(len(start), np.int64), key)]
    for size in range(2, LONGEST_PHRASE + 1):
        grows = may_follow[start + size - 1]
        start = start[grows]
        last = words[start + size - 1]
        key = key[grows] * lexicon.spans[last] + lexicon.keys[last]
        closed = content[start + size - 1]
        found.append((start[closed], np.full(np.count_nonzero(closed), size), key[closed]))
    starts, sizes, keys = map(np.concatenate, zip(*found, strict=True))
    return starts, sizes, keys
