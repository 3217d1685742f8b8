"""Reads the lines of one page with PDFium, and mends what only the characters' places and sizes show."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

import pypdfium2
from pypdfium2 import raw

from .paragraphs import Line

_LINE = re.compile("[^\\s\x02\ufffe][^\r\n\x02\ufffe]*[\x02\ufffe]?")
"""PDFium puts one of those two characters in place of a hyphen that ends a line."""
_RIGHT_TO_LEFT = re.compile("[\u05d0-\u05ea\u0621-\u065f\u0670-\u06d3\ufb1d-\ufdff\ufe70-\ufefc]{2,}")
_DIGIT = re.compile(r"\d")
_NOTE_NUMBER = re.compile(r"(?= ?\d)(?:(?<=[^\W\d]{4})|(?<=[^\W\d][.,)”])) ?\d{1,2}(?:,\d{1,2})*(?=[\s.,;]|$)")
_LONE_CHARACTERS = re.compile(r" \S +\S +\S ")
"""A quick test before `_SPACED_OUT`: text that is s p a c e d  o u t always has three lone characters in a row."""
_SPACED_OUT = re.compile(r"(?<!\S)(?:[^\s\u0e00-\uffff] +){4,}\S(?!\S)")
_OUTSIDE_THE_BASIC_PLANE = re.compile("[\U00010000-\U0010ffff]")

_NOTE_NUMBER_SIZE = 0.8
"""A number in type under this share of its line's size refers to a footnote."""
_LEAST_LETTER_SHARE = 0.6
_WORD_GAP = 0.15
"""How much wider the gap between words is than that between letters, as a share of the type's size."""


def lines_of(page: pypdfium2.PdfTextPage) -> Iterator[Line]:
    """A page's lines in reading order."""
    characters = _Characters(page)
    text = characters.text
    if not text.isascii():
        text = _RIGHT_TO_LEFT.sub(characters.in_reading_order, text)
    for match in _LINE.finditer(text):
        line = match[0].rstrip()
        start = match.start()
        last = start + len(line) - 1
        size = characters.size_between(start, last)
        last_box = characters.box_at(last)
        yield Line(characters.mended(line, start, size), size, -last_box.bottom, last_box.right)


class _Characters:
    """The place and size of each character of a page's text."""

    def __init__(self, page: pypdfium2.PdfTextPage) -> None:
        self.text = page.get_text_range()
        self._page = page.raw
        self._matrix = raw.FS_MATRIX()
        self._wide_positions = [match.start() for match in _OUTSIDE_THE_BASIC_PLANE.finditer(self.text)]
        # PDFium's index runs ahead after a character that the text leaves out. If the last agrees, all do.
        last = len(self.text) - 1
        self._positions_are_indexes = (
            not self._wide_positions and raw.FPDFText_GetCharIndexFromTextIndex(self._page, last) == last
        )

    def size_between(self, start: int, last: int) -> float:
        """The median of the sizes at the start, middle and end of a line."""
        at_start = self.size_at(start)
        at_end = self.size_at(last)
        if at_start == at_end:
            return at_start
        return sorted((at_start, self.size_at((start + last) // 2), at_end))[1]

    def size_at(self, position: int) -> float:
        """Returns the size of a character's type. PDFium may have added a space, so the one before it counts."""
        if self.text[position] == " ":
            position -= 1
        index = self._index_of(position)
        matrix = self._matrix
        if not raw.FPDFText_GetMatrix(self._page, index, matrix):
            return 0.0
        size: float = raw.FPDFText_GetFontSize(self._page, index)
        return size * abs(complex(matrix.c, matrix.d))

    def box_at(self, position: int) -> raw.FS_RECTF:
        """The character's box, as wide as its advance."""
        box = raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(self._page, self._index_of(position), box)
        return box

    def in_reading_order(self, word: re.Match[str]) -> str:
        """Returns an Arabic or Hebrew word the right way round. PDFium turns only some of them."""
        starts_at_the_left = self.box_at(word.start()).left < self.box_at(word.end() - 1).left
        if starts_at_the_left:
            return word[0][::-1]
        return word[0]

    def mended(self, line: str, start: int, size: float) -> str:
        """The line without the small numbers of footnotes, and without a space after each letter."""
        if _LONE_CHARACTERS.search(line) and _SPACED_OUT.search(line):
            return _SPACED_OUT.sub(lambda run: self._closed_up(run[0], start + run.start(), size), line)
        if not _DIGIT.search(line):
            return line

        def unless_small(number: re.Match[str]) -> str:
            if self.size_at(start + number.end() - 1) < _NOTE_NUMBER_SIZE * size:
                return ""
            return number[0]

        return _NOTE_NUMBER.sub(unless_small, line)

    def _closed_up(self, run: str, start: int, size: float) -> str:
        """Joins spaced-out letters into words. Only a gap that is clearly wider than the usual one keeps its space.

        A run with many figures may be a table's row, and stays as it is.
        """
        places = [place for place, character in enumerate(run) if character != " "]
        letters = sum(map(str.isalpha, run))
        if letters < _LEAST_LETTER_SHARE * len(places):
            return run
        gaps = [self.box_at(start + right).left - self.box_at(start + left).right for left, right in pairwise(places)]
        widest_in_a_word = median(gaps) + _WORD_GAP * size
        pieces = [run[0]]
        for place, gap in zip(places[1:], gaps, strict=True):
            if gap > widest_in_a_word:
                pieces.append(" ")
            pieces.append(run[place])
        return "".join(pieces)

    def _index_of(self, position: int) -> int:
        """Returns PDFium's index for a position in the text. It counts characters outside the basic plane twice."""
        if self._positions_are_indexes:
            return max(position, 0)
        doubled = bisect_left(self._wide_positions, position)
        return max(int(raw.FPDFText_GetCharIndexFromTextIndex(self._page, position + doubled)), 0)
