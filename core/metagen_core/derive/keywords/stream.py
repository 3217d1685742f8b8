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
"""A document with fewer words of running text counts as having no text."""
_UNREAD_KINDS = (Kind.CODE, Kind.UNQUOTED)
_MINOR_KINDS = (Kind.MENU, Kind.ASIDE)


class Stream(NamedTuple):
    """The words of some documents, end to end, with a line mark after each line. A mark counts as a word here."""

    paths: Sequence[str]
    """For each document, its path. A document's number is its index in this list."""
    words: Array
    """For each word, its number in the site's `WordTable`."""
    kinds: Array
    """For each word, the `Kind` of its line."""
    owners: Array
    """For each word, the number of its document."""
    places: Array
    """For each word, how many words of running text come before it in its document."""
    lengths: Array
    """For each document, how many words of running text it has."""


def stream_of(documents: Sequence[Document], evidence: Sequence[Evidence]) -> Stream:
    """Returns a stream of each document's evidence, followed by its body.

    Code is left out. So are menus and asides, unless a document has hardly any other text.

    For one document with the title "Kilns" and the lines "Hot kilns" and, as code, "fire()", the words are Kilns,
    LINE, Hot, kilns, LINE, and their places are 0, 1, 0, 1, 2.
    """
    word_arrays = []
    kinds_by_document = []
    for document, outside in zip(documents, evidence, strict=True):
        word_arrays += [outside.words, document.words]
        kinds_by_document.append(outside.kinds + document.body.kinds)
    words = np.concatenate(word_arrays)

    # For each line: its kind, the number of its document, and how many words it has with its mark.
    line_kinds = np.frombuffer(b"".join(kinds_by_document), np.uint8)
    line_owners = np.repeat(np.arange(len(documents)), list(map(len, kinds_by_document)))
    line_sizes = np.diff(np.flatnonzero(words == LINE), prepend=-1)
    is_wanted = _wanted_lines(line_kinds, line_owners, line_sizes, len(documents))

    # `lengths` has an entry for each document, and the others for each line.
    is_text = among(line_kinds, IN_BODY - HEADINGS)
    text_sizes = np.where(is_wanted & is_text, line_sizes, 0)
    lengths = np.bincount(line_owners, text_sizes, len(documents)).astype(np.int64)
    line_places = starts_of(text_sizes) - starts_of(lengths)[line_owners]
    is_wanted &= (line_places < MOST_WORDS) | ~is_text

    # `sizes` has an entry for each wanted line, and the others for each word of those lines.
    sizes = line_sizes[is_wanted]
    words = words[np.repeat(is_wanted, line_sizes)]
    kinds = np.repeat(line_kinds[is_wanted], sizes)
    owners = np.repeat(line_owners[is_wanted], sizes)
    places_in_line = places_in_runs(sizes)
    places = np.minimum(np.repeat(line_places[is_wanted], sizes) + places_in_line, MOST_WORDS)
    is_kept = (places_in_line < MOST_WORDS) | (words == LINE)  # One line can be a whole book.
    return Stream(
        paths=[document.path for document in documents],
        words=words[is_kept],
        kinds=kinds[is_kept],
        owners=owners[is_kept].astype(np.int16),
        places=places[is_kept].astype(np.int16),
        lengths=lengths,
    )


def _wanted_lines(kinds: Array, owners: Array, sizes: Array, document_count: int) -> Array:
    """Returns whether each line is of a kind that is read. The arrays have an entry for each line."""
    main_sizes = np.where(among(kinds, MAIN_TEXT), sizes - 1, 0)
    main_words = np.bincount(owners, main_sizes, document_count)  # An entry for each document.
    lacks_main_text = main_words[owners] < FEW_WORDS // 2
    is_wanted: Array = ~among(kinds, _UNREAD_KINDS) & (~among(kinds, _MINOR_KINDS) | lacks_main_text)
    return is_wanted
