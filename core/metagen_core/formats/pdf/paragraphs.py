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

_EDGE = 2
"""How many lines at the top and at the bottom of a page can be a running head."""
_PRESENTATION_FORMS = re.compile("[\ufb00-\ufdff\ufe70-\ufefc]+")
BULLET = re.compile(r"^(?:[•◦▪▫●○■□‣⁃➢➤►✓✔❖·\uf000-\uf0ff]\s*|[*o–-]\s+)")
_LOOSE_ACCENT = re.compile(r"([¨ˆ˜ˇ˘˚˝]) ?([a-zA-Zı])|(´|(?<=[^\W\d])`)([aeiouyAEIOUıcnz])|([cC])¸|¸([cC])")
_ACCENT = re.compile("[¨ˆ˜ˇ˘˚˝´`¸]")
_COMBINING = dict(zip("¨ˆ˜ˇ˘˚˝´`", "\u0308\u0302\u0303\u030c\u0306\u030a\u030b\u0301\u0300", strict=True))
LEADER = re.compile(r"\. ?(?:\. ?){4,}")
_HYPHENS = "-\xad\x02\u2010\ufffe"


class Line(NamedTuple):
    """A line of a page, with the size of its type."""

    text: str
    size: float
    bottom: float
    """Measured down the page."""
    right: float


@cache
def _page_number() -> re.Pattern[str]:
    word = pattern(ANY, "page_word").pattern
    of_so_many = r"\s*(?:/|\w{2,3})\s*(?!(?:19|20)\d\d)\d+"  # As in "2 of 14", but not "2 May 2014".
    return re.compile(rf"(?i)\W*(?:(?:{word}|\w+://\S+ )\s*)?(?:\d+|[ivxl]+)(?:{of_so_many})?\W*")


def without_running_heads(pages: Mapping[int, list[Line]], usual: int) -> dict[int, list[Line]]:
    """The pages without their numbers, and without the lines that repeat at their edges."""

    def shape(line: Line) -> str:
        return re.sub(r"\d+", "0", line.text.strip())

    def edges(lines: list[Line]) -> list[Line]:
        ordered = sorted(lines, key=lambda line: line.bottom)
        return [line for line in ordered[:_EDGE] + ordered[-_EDGE:] if line.size <= 1.18 * usual]

    def set_apart(line: Line, lines: list[Line]) -> bool:
        """A paragraph's last line may repeat by chance, but it has neighbours."""
        if line.size < 0.95 * usual:
            return True
        return not any(0 < abs(other.bottom - line.bottom) < 1.7 * usual for other in lines)

    at_edges = {number: edges(lines) for number, lines in pages.items()}
    counts = Counter(text for lines in at_edges.values() for text in set(map(shape, lines)))
    least = 2 if len(pages) < 6 else 3
    kept = {}
    for number, lines in pages.items():
        heads = [
            line
            for line in at_edges[number]
            if _page_number().fullmatch(line.text)
            or (counts[shape(line)] >= least and len(lines) > 1 and set_apart(line, lines))
        ]
        kept[number] = [line for line in lines if line not in heads]
    return kept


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
    before, step = paragraph[-1], line.bottom - paragraph[-1].bottom
    if before.text[-1] in _HYPHENS or (
        line.text[0].islower() and not is_finished(before.text) and step < 3 * line.size
    ):
        return False
    if abs(line.size - before.size) > 0.17 * max(line.size, before.size) or BULLET.match(line.text):
        return True
    if (
        step > min(max(1.35 * leading, 1.5 * line.size), 2.6 * line.size)
        or step < -line.size
        or LEADER.search(before.text)
    ):
        return True
    margin = max(line.right, paragraph[0].right)
    return before.right < margin - (4 if is_finished(before.text) else 12) * line.size


def text_of(paragraph: list[Line], compounds: set[str]) -> str:
    """A paragraph on one line. `compounds` are the words that the document spells with a hyphen."""
    pieces = []
    for line, after in pairwise(paragraph):
        text = line.text
        if text[-1] in _HYPHENS and text[-2:-1].isalpha():
            # The hyphen belongs to the word if the document spells it so elsewhere, or a capital follows.
            halves = re.findall(r"\w+$", text[-40:-1]) + re.findall(r"^\w+", after.text)
            pieces.append(
                text[:-1] + ("-" if "-".join(halves).lower() in compounds or not after.text[0].islower() else "")
            )
        elif IS_UNSPACED.match(text[-1]) and IS_UNSPACED.match(after.text):
            pieces.append(text)
        else:
            pieces.append(text + " ")
    pieces.append(paragraph[-1].text + " ")
    text = "".join(pieces)
    if not text.isascii():
        text = _PRESENTATION_FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), text)
    is_item = BULLET.match(text)  # Cleaning takes out a bullet that is in a symbol font.
    text = without_bullet(text)
    if _ACCENT.search(text):
        text = _LOOSE_ACCENT.sub(_accented, text)
    text = clean(text)
    return f"• {text}" if is_item else text


def without_bullet(text: str) -> str:
    """The text of a list's item. Any other text stays as it is."""
    if bullet := BULLET.match(text):
        return text[bullet.end() :]
    return text


def _accented(found: re.Match[str]) -> str:
    """TeX draws an accent as a character of its own, before its letter: `Fr¨uhling`."""
    accent, letter = found[1] or found[3], found[2] or found[4]
    if not accent:
        return (found[5] or found[6]) + "\u0327"
    return letter.replace("ı", "i") + _COMBINING[accent]
