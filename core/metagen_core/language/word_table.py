"""Numbers the words of a site."""

from __future__ import annotations

import sys
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ..system.arrays import distinct
from .words import BREAK, BREAK_FORM, LINE, LINE_FORM, LONGEST_WORD, split_chunk


class _PackedForms(dict[str, str]):
    """Maps each spelling to its number, packed in a string, since strings are the fastest to join.

    Looking up a new spelling numbers it, and adds it to `forms`.
    """

    def __init__(self, forms: list[str]) -> None:
        self._forms = forms

    def __missing__(self, form: str) -> str:
        packed = len(self._forms).to_bytes(4, sys.byteorder).decode("latin-1")
        self[form] = packed
        self._forms.append(form)
        return packed


class _PackedChunks(dict[str, str]):
    """Maps each run of characters between spaces to its words' packed numbers. It is split when first looked up."""

    def __init__(self, packed_forms: _PackedForms) -> None:
        self._packed_form = packed_forms.__getitem__

    def __missing__(self, chunk: str) -> str:
        packed = "".join(map(self._packed_form, split_chunk(chunk)))
        if len(chunk) <= LONGEST_WORD:
            self[chunk] = packed
        return packed


def _unpacked(packed: Iterable[str]) -> NDArray[np.int32]:
    """Turns packed numbers into an array, which is read-only."""
    return np.frombuffer("".join(packed).encode("latin-1"), np.int32)


class WordTable:
    """Numbers each distinct spelling, so that work on a word is done once and work on a text is done on arrays."""

    def __init__(self) -> None:
        self.forms: list[str] = []
        self._packed_forms = _PackedForms(self.forms)
        self._packed_chunks = _PackedChunks(self._packed_forms)
        self.absorb([LINE_FORM, BREAK_FORM])

    def copy(self) -> WordTable:
        """Returns a table with the same numbers, to which a later stage can add words without changing this one."""
        other = WordTable()
        other.forms[:] = self.forms
        other._packed_forms.update(self._packed_forms)
        other._packed_chunks.update(self._packed_chunks)
        return other

    def restricted_to(self, texts: Iterable[NDArray[np.int32]]) -> WordTable:
        """Returns a table with the same numbers, which has forgotten all the words that these texts do not use.

        With the forms LINE, BREAK, "pay", "kiln" and the one text [3, 0], an empty form takes the place of "pay".
        """
        used = np.zeros(len(self.forms), bool)
        used[[LINE, BREAK]] = True
        for words in texts:
            used[words] = True
        other = self.copy()
        other._packed_chunks.clear()
        for number in np.flatnonzero(~used).tolist():
            other._packed_forms.pop(other.forms[number])
            other.forms[number] = BREAK_FORM
        return other

    def number(self, form: str) -> int:
        """Returns a spelling's number, which is new if the spelling is."""
        return int.from_bytes(self._packed_forms[form].encode("latin-1"), sys.byteorder)

    def encode(self, text: str) -> NDArray[np.int32]:
        """Turns a body's text into numbers, with a line mark after each line."""
        if text:
            text += "\n"
        return self.encode_lines(text)

    def encode_lines(self, lines: str) -> NDArray[np.int32]:
        """Turns text into numbers, with a line mark for each line end. The last line must have its own line end."""
        chunks = lines.replace("\n", f" {LINE_FORM} ").split()
        return _unpacked(map(self._packed_chunks.__getitem__, chunks))

    def absorb(self, forms: list[str]) -> NDArray[np.int32]:
        """Returns the number of each form, such as those that `extract` gave. New forms are added to the table."""
        return _unpacked(map(self._packed_forms.__getitem__, forms)).copy()

    def extract(self, words: NDArray[np.int32]) -> tuple[list[str], NDArray[np.int32]]:
        """Makes words independent of this table: returns their distinct forms, and the words as numbers into those.

        With the forms LINE, BREAK, "clay", "kiln", the words [3, 2, 3] give ["clay", "kiln"] and [1, 0, 1].
        """
        used = distinct(words)
        numbers = np.empty(len(self.forms), np.int32)
        numbers[used] = np.arange(len(used))
        return list(map(self.forms.__getitem__, used.tolist())), numbers[words]
