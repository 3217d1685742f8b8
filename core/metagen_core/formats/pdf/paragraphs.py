"""Joins the lines of a PDF's pages into paragraphs, without running heads and broken words."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from ...language.languages import ANY, pattern
from ...language.sentences import is_finished
from ...language.text import clean
from ...language.words import IS_UNSPACED

LARGE_TYPE = 1.18
"""Type over this multiple of a document's usual size may be a heading's."""
_SMALL_TYPE = 0.95
_EDGE_LINES = 2
"""How many lines at the top and at the bottom of a page can be a running head."""
_LONG_DOCUMENT_PAGES = 6
"""From this length on, a running head must be on three pages, and not only on two."""
_SIZE_CHANGE = 0.17
"""A change of size by more than this share starts a paragraph."""
_WIDE_STEP_IN_LEADINGS = 1.35
"""A step down the page of more than this multiple of the usual step starts a paragraph."""
_LONGEST_WORD_CHARACTERS = 40

# Distances, as multiples of the type's size.
_NEIGHBOUR_DISTANCE = 1.7
_LEAST_PARAGRAPH_STEP = 1.5
_SURE_PARAGRAPH_STEP = 2.6
_MOST_STEP_IN_A_SENTENCE = 3
_SHORT_LINE_AFTER_A_SENTENCE = 4
_SHORT_LINE_IN_A_SENTENCE = 12

_PRESENTATION_FORMS = re.compile("[\ufb00-\ufdff\ufe70-\ufefc]+")
BULLET = re.compile(r"^(?:[•◦▪▫●○■□‣⁃➢➤►✓✔❖·\uf000-\uf0ff]\s*|[*o–-]\s+)")
_LOOSE_ACCENT = re.compile(
    r"([¨ˆ˜ˇ˘˚˝]) ?([a-zA-Zı])"  # An accent, and its letter.
    r"|(´|(?<=[^\W\d])`)([aeiouyAEIOUıcnz])"  # An acute or a grave, which might also be a quotation mark.
    r"|([cC])¸|¸([cC])"  # A cedilla, on either side.
)
_ACCENT = re.compile("[¨ˆ˜ˇ˘˚˝´`¸]")
_COMBINING = dict(zip("¨ˆ˜ˇ˘˚˝´`", "\u0308\u0302\u0303\u030c\u0306\u030a\u030b\u0301\u0300", strict=True))
_COMBINING_CEDILLA = "\u0327"
LEADER = re.compile(r"\. ?(?:\. ?){4,}")
"""The row of dots that leads to a page's number in a table of contents."""
_HYPHENS = "-\xad\x02\u2010\ufffe"


class Line(NamedTuple):
    """A line of a page, with the size of its type."""

    text: str
    size: float
    bottom: float
    """Where the line ends, measured down the page."""
    right: float


@cache
def _page_number() -> re.Pattern[str]:
    """Returns the pattern of a line that holds only a page's number."""
    word = pattern(ANY, "page_word").pattern
    of_so_many = r"\s*(?:/|\w{2,3})\s*(?!(?:19|20)\d\d)\d+"  # As in "2 of 14", but not "2 May 2014".
    return re.compile(rf"(?i)\W*(?:(?:{word}|\w+://\S+ )\s*)?(?:\d+|[ivxl]+)(?:{of_so_many})?\W*")


def without_running_heads(pages: Mapping[int, list[Line]], usual_size: int) -> dict[int, list[Line]]:
    """Returns the pages without their numbers, and without the lines that repeat at their edges."""
    edge_lines = {number: _edge_lines(lines, usual_size) for number, lines in pages.items()}
    pages_by_shape: Counter[str] = Counter()
    for lines in edge_lines.values():
        pages_by_shape.update(set(map(_shape_of, lines)))
    fewest_pages = 2 if len(pages) < _LONG_DOCUMENT_PAGES else 3

    def is_running_head(line: Line, lines: list[Line]) -> bool:
        if _page_number().fullmatch(line.text):
            return True
        repeats = pages_by_shape[_shape_of(line)] >= fewest_pages
        return repeats and len(lines) > 1 and _is_set_apart(line, lines, usual_size)

    kept = {}
    for number, lines in pages.items():
        heads = [line for line in edge_lines[number] if is_running_head(line, lines)]
        kept[number] = [line for line in lines if line not in heads]
    return kept


def _edge_lines(lines: list[Line], usual_size: int) -> list[Line]:
    """Returns the lines at the top and at the bottom of a page, except those in large type."""
    ordered = sorted(lines, key=lambda line: line.bottom)
    outermost = ordered[:_EDGE_LINES] + ordered[-_EDGE_LINES:]
    return [line for line in outermost if line.size <= LARGE_TYPE * usual_size]


def _shape_of(line: Line) -> str:
    """Returns a line's text with each number as 0, so that a running head is the same on every page."""
    return re.sub(r"\d+", "0", line.text.strip())


def _is_set_apart(line: Line, lines: list[Line], usual_size: int) -> bool:
    """Whether a line is small or stands alone. A paragraph's last line may repeat by chance, but it has neighbours."""
    if line.size < _SMALL_TYPE * usual_size:
        return True
    return not any(0 < abs(other.bottom - line.bottom) < _NEIGHBOUR_DISTANCE * usual_size for other in lines)


def paragraphs_of(lines: list[Line]) -> Iterator[list[Line]]:
    """A page's lines, grouped by their spacing, size and length."""
    steps = [after.bottom - line.bottom for line, after in pairwise(lines) if after.bottom > line.bottom]
    leading = median(steps) if steps else 0
    paragraph: list[Line] = []
    for line in lines:
        if paragraph and _starts_paragraph(line, paragraph, leading):
            yield paragraph
            paragraph = []
        paragraph.append(line)
    if paragraph:
        yield paragraph


def _starts_paragraph(line: Line, paragraph: list[Line], leading: float) -> bool:
    """Whether a line starts a new paragraph after this one. `leading` is the page's usual step from line to line."""
    before = paragraph[-1]
    step = line.bottom - before.bottom
    if before.text[-1] in _HYPHENS:
        return False
    continues_a_sentence = line.text[0].islower() and not is_finished(before.text)
    if continues_a_sentence and step < _MOST_STEP_IN_A_SENTENCE * line.size:
        return False

    changes_size = abs(line.size - before.size) > _SIZE_CHANGE * max(line.size, before.size)
    if changes_size or BULLET.match(line.text):
        return True
    wide_step = max(_WIDE_STEP_IN_LEADINGS * leading, _LEAST_PARAGRAPH_STEP * line.size)
    is_far_below = step > min(wide_step, _SURE_PARAGRAPH_STEP * line.size)
    is_in_next_column = step < -line.size
    if is_far_below or is_in_next_column or LEADER.search(before.text):
        return True

    # A line that ends well short of the margin is the last of its paragraph.
    margin = max(line.right, paragraph[0].right)
    if is_finished(before.text):
        return before.right < margin - _SHORT_LINE_AFTER_A_SENTENCE * line.size
    return before.right < margin - _SHORT_LINE_IN_A_SENTENCE * line.size


def text_of(paragraph: list[Line], compounds: set[str]) -> str:
    """Returns a paragraph's text on one line. `compounds` are the words that the document spells with a hyphen."""
    text = _joined(paragraph, compounds)
    if not text.isascii():
        text = _PRESENTATION_FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), text)
    is_item = BULLET.match(text)  # Cleaning takes out a bullet that is in a symbol font.
    text = without_bullet(text)
    if _ACCENT.search(text):
        text = _LOOSE_ACCENT.sub(_accented, text)
    text = clean(text)
    if is_item:
        return f"• {text}"
    return text


def _joined(paragraph: list[Line], compounds: set[str]) -> str:
    """Joins the lines, and mends the words that are broken at their ends."""
    pieces = []
    for line, after in pairwise(paragraph):
        text = line.text
        if text[-1] in _HYPHENS and text[-2:-1].isalpha():
            pieces.append(text[:-1])
            # The hyphen belongs to the word if the document spells it so elsewhere, or a capital follows.
            halves = re.findall(r"\w+$", text[-_LONGEST_WORD_CHARACTERS:-1]) + re.findall(r"^\w+", after.text)
            if "-".join(halves).lower() in compounds or not after.text[0].islower():
                pieces.append("-")
        elif IS_UNSPACED.match(text[-1]) and IS_UNSPACED.match(after.text):
            pieces.append(text)
        else:
            pieces.append(text + " ")
    pieces.append(paragraph[-1].text + " ")
    return "".join(pieces)


def without_bullet(text: str) -> str:
    """Returns a list item's text without its bullet. Any other text stays as it is."""
    if bullet := BULLET.match(text):
        return text[bullet.end() :]
    return text


def _accented(match: re.Match[str]) -> str:
    """Puts a loose accent on its letter. TeX draws an accent as a character of its own: `Fr¨uhling`."""
    letter_with_cedilla = match[5] or match[6]
    if letter_with_cedilla:
        return letter_with_cedilla + _COMBINING_CEDILLA
    accent = match[1] or match[3]
    letter = match[2] or match[4]
    return letter.replace("ı", "i") + _COMBINING[accent]
