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
"""Every run that is spaced out has these, and they are quicker to look for."""
_SPACED_OUT = re.compile(r"(?<!\S)(?:[^\s\u0e00-\uffff] +){4,}\S(?!\S)")
_OUTSIDE_THE_BASIC_PLANE = re.compile("[\U00010000-\U0010ffff]")


def lines_of(page: pypdfium2.PdfTextPage) -> Iterator[Line]:
    """A page's lines in reading order."""
    characters = _Characters(page)
    text = characters.text
    if not text.isascii():
        text = _RIGHT_TO_LEFT.sub(characters.in_reading_order, text)
    for found in _LINE.finditer(text):
        line = found[0].rstrip()
        start = found.start()
        last = start + len(line) - 1
        size = characters.size_between(start, last)
        end = characters.box_at(last)
        yield Line(characters.mended(line, start, size), size, -end.bottom, end.right)


class _Characters:
    """The place and size of each character of a page's text."""

    def __init__(self, page: pypdfium2.PdfTextPage) -> None:
        self.text = page.get_text_range()
        self._page = page.raw
        self._matrix = raw.FS_MATRIX()
        self._wide = [found.start() for found in _OUTSIDE_THE_BASIC_PLANE.finditer(self.text)]
        # PDFium's index runs ahead after a character that the text leaves out. If the last agrees, all do.
        last = len(self.text) - 1
        self._positions_are_indexes = (
            not self._wide and raw.FPDFText_GetCharIndexFromTextIndex(self._page, last) == last
        )

    def size_between(self, start: int, last: int) -> float:
        """The median of the sizes at the start, middle and end of a line."""
        at_start = self.size_at(start)
        at_end = self.size_at(last)
        if at_start == at_end:
            return at_start
        return sorted((at_start, self.size_at((start + last) // 2), at_end))[1]

    def size_at(self, position: int) -> float:
        """The size of the type. A space may be PDFium's own, so it goes by the character before it."""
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
        """PDFium turns only some Arabic and Hebrew words the right way round."""
        return word[0][::-1] if self.box_at(word.start()).left < self.box_at(word.end() - 1).left else word[0]

    def mended(self, line: str, start: int, size: float) -> str:
        """The line without the small numbers of footnotes, and without a space after each letter."""
        if _LONE_CHARACTERS.search(line) and _SPACED_OUT.search(line):
            return _SPACED_OUT.sub(lambda run: self._closed_up(run[0], start + run.start(), size), line)
        if not _DIGIT.search(line):
            return line
        return _NOTE_NUMBER.sub(lambda mark: "" if self.size_at(start + mark.end() - 1) < 0.8 * size else mark[0], line)

    def _closed_up(self, run: str, start: int, size: float) -> str:
        """Only the gaps that are clearly wider than the usual one part words. Figures may be a table's row."""
        places = [at for at, character in enumerate(run) if character != " "]
        if sum(run[at].isalpha() for at in places) < 0.6 * len(places):
            return run
        gaps = [self.box_at(start + right).left - self.box_at(start + left).right for left, right in pairwise(places)]
        widest = median(gaps) + 0.15 * size
        return run[0] + "".join(
            f" {run[at]}" if gap > widest else run[at] for at, gap in zip(places[1:], gaps, strict=True)
        )

    def _index_of(self, position: int) -> int:
        """PDFium counts a character outside the basic plane twice."""
        if self._positions_are_indexes:
            return max(position, 0)
        doubled = bisect_left(self._wide, position)
        return max(int(raw.FPDFText_GetCharIndexFromTextIndex(self._page, position + doubled)), 0)
