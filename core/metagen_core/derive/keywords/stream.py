"""Lays the words of many documents end to end, so that they are worked on together."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...language.words import LINE
from ...model import HEADINGS, IN_BODY, MAIN_TEXT, Document, Kind
from ...system.arrays import Array, among, places_in_runs, starts_of
from ..evidence import Evidence

MOST_WORDS = 2500
"""A document shows its subject well before this. Only its headings are read further."""
FEW_WORDS = 12
_NEVER = (Kind.CODE, Kind.UNQUOTED)
_MINOR = (Kind.MENU, Kind.ASIDE)


class Stream(NamedTuple):
    """Some documents' words, with a line mark after each line. The arrays but the last have an entry a word."""

    paths: Sequence[str]
    words: Array
    kinds: Array
    owners: Array
    """The number of the word's document."""
    places: Array
    """How many words of running text come before it in its document."""
    lengths: Array
    """The words of running text in each document."""


def stream_of(documents: Sequence[Document], evidence: Sequence[Evidence]) -> Stream:
    """Each document's evidence and then its body, without code, and without menus and asides unless they are all.

    For one document with the title "Kilns" and the lines "Hot kilns" and, as code, "fire()", the words are Kilns,
    LINE, Hot, kilns, LINE, and their places are 0, 1, 0, 1, 2.
    """
    pairs = list(zip(documents, evidence, strict=True))
    words = np.concatenate([part for document, more in pairs for part in (more.words, document.words)])
    kinds_by_document = [more.kinds + document.body.kinds for document, more in pairs]
    # These have an entry a line.
    kinds = np.frombuffer(b"".join(kinds_by_document), np.uint8)
    owners = np.repeat(np.arange(len(pairs)), list(map(len, kinds_by_document)))
    sizes = np.diff(np.flatnonzero(words == LINE), prepend=-1)

    main_words = np.bincount(owners, np.where(among(kinds, MAIN_TEXT), sizes - 1, 0), len(pairs))
    wanted = ~among(kinds, _NEVER) & (~among(kinds, _MINOR) | (main_words[owners] < FEW_WORDS // 2))
    is_text = among(kinds, IN_BODY - HEADINGS)
    text_sizes = np.where(wanted & is_text, sizes, 0)
    lengths = np.bincount(owners, text_sizes, len(pairs)).astype(np.int64)
    places = starts_of(text_sizes) - starts_of(lengths)[owners]
    wanted &= (places < MOST_WORDS) | ~is_text

    words, sizes = words[np.repeat(wanted, sizes)], sizes[wanted]
    within_line = places_in_runs(sizes)
    near = (within_line < MOST_WORDS) | (words == LINE)  # One line can be a whole book.
    return Stream(
        paths=[document.path for document in documents],
        words=words[near],
        kinds=np.repeat(kinds[wanted], sizes)[near],
        owners=np.repeat(owners[wanted], sizes)[near].astype(np.int16),
        places=np.minimum(np.repeat(places[wanted], sizes) + within_line, MOST_WORDS)[near].astype(np.int16),
        lengths=lengths,
    )
