"""Turns the lines of a PDF's pages into headings and paragraphs."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from ...language.notices import is_notice
from ...language.sentences import is_finished
from ...language.text import clean
from ...language.words import IS_UNSPACED
from ...model import Block, Body, Kind

_EDGE = 2
"""How many lines at the top and at the bottom of a page can be a running head."""
_PAGE_NUMBER = re.compile(
    r"(?i)\W*(?:(?:page|seite|página|p\.|\w+://\S+ )\s*)?(?:\d+|[ivxl]+)(?:\s*(?:of|/|von|de|sur)\s*\d+)?\W*"
)
_PRESENTATION_FORMS = re.compile("[\ufb00-\ufdff\ufe70-\ufefc]+")
_CONTENTS = re.compile(
    r"(?i)(?:table of )?contents|inhalt(?:sverzeichnis)?|sommaire|table des matières|índice|目录|目次"
)
_BULLET = re.compile(r"^[•◦▪●■‣*–-]\s+")
_LEADER = re.compile(r"(?:\. ?){5,}")
_HYPHENS = "-\xad\x02\u2010\ufffe"


class Line(NamedTuple):
    text: str
    size: float
    bottom: float
    """Measured down the page."""
    right: float


def body_of(pages: Mapping[int, list[Line]]) -> Body:
    return Body.of(_blocks(pages))


def with_pages(body: Body, pages: Mapping[int, list[Line]]) -> Body:
    """A body with the text of some more pages, each in its place."""
    page, numbered = 0, []
    for part in (body, body_of(pages)):
        for number, (kind, text) in enumerate(zip(part.kinds, part.lines, strict=True)):
            anchor = part.anchors.get(number, "")
            page = int(anchor.removeprefix("page=") or page)
            numbered.append((page, Block(Kind(kind), text, anchor)))
    return Body.of(block for _, block in sorted(numbered, key=lambda pair: pair[0]))


def _blocks(pages: Mapping[int, list[Line]]) -> Iterator[Block]:
    sizes: Counter[int] = Counter()
    for line in (line for lines in pages.values() for line in lines):
        sizes[round(line.size)] += len(line.text)
    if not sizes:
        return
    usual = sizes.most_common(1)[0][0] or 1
    pages = _without_running_heads(pages, usual)
    compounds = {
        word.lower()
        for lines in pages.values()
        for line in lines
        if "-" in line.text
        for word in re.findall(r"\b\w++-\w+", line.text)
    }
    largest = max((line.size for line in next(iter(pages.values()))), default=0)
    titled = False
    for number, lines in pages.items():
        anchor = f"page={number}"
        for position, paragraph in enumerate(_paragraphs(lines)):
            text, size = _joined(paragraph, compounds), paragraph[0].size
            kind = _kind_of(text, paragraph)
            if size > 1.18 * usual and len(text) < 200 and re.search(r"\w\w", text) and kind is not Kind.MENU:
                main = not titled and size >= 0.97 * largest and number == next(iter(pages)) and position < 8
                kind, titled = Kind.MAIN_HEADING if main else Kind.HEADING, titled or main
            if text := " ".join(_LEADER.sub(" ", _BULLET.sub("", text)).split()):
                yield Block(kind, text, anchor)


def _kind_of(text: str, paragraph: list[Line]) -> Kind:
    numbered = sum(line.text[-1].isdigit() for line in paragraph)
    if _LEADER.search(text) or _CONTENTS.fullmatch(text) or (len(paragraph) > 2 and numbered * 3 > len(paragraph) * 2):
        return Kind.MENU
    if _BULLET.match(text):
        return Kind.ITEM
    if len(text) < 300 and is_notice(text):
        return Kind.ASIDE
    # A date on a title page, an address or a form's label.
    return Kind.CELL if len(text) < 60 and not is_finished(text) else Kind.PROSE


def _without_running_heads(pages: Mapping[int, list[Line]], usual: int) -> dict[int, list[Line]]:
    def shape(line: Line) -> str:
        return re.sub(r"\d+", "0", line.text.strip())

    def edges(lines: list[Line]) -> list[Line]:
        ordered = sorted(lines, key=lambda line: line.bottom)
        return [line for line in ordered[:_EDGE] + ordered[-_EDGE:] if line.size <= 1.18 * usual]

    def set_apart(line: Line, lines: list[Line]) -> bool:
        """A paragraph's last line may repeat by chance, but it has neighbours."""
        return (
            sum(0 < abs(other.bottom - line.bottom) < 1.7 * usual for other in lines) == 0 or line.size < 0.95 * usual
        )

    counts = Counter(text for lines in pages.values() for text in {shape(line) for line in edges(lines)})
    least = 2 if len(pages) < 6 else 3
    kept = {}
    for number, lines in pages.items():
        heads = [
            line
            for line in edges(lines)
            if _PAGE_NUMBER.fullmatch(line.text)
            or (counts[shape(line)] >= least and len(lines) > 1 and set_apart(line, lines))
        ]
        kept[number] = [line for line in lines if line not in heads]
    return kept


def _paragraphs(lines: list[Line]) -> Iterator[list[Line]]:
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
    if abs(line.size - before.size) > 0.17 * max(line.size, before.size) or _BULLET.match(line.text):
        return True
    if (
        step > min(max(1.35 * leading, 1.5 * line.size), 2.6 * line.size)
        or step < -line.size
        or _LEADER.search(before.text)
    ):
        return True
    margin = max(line.right, paragraph[0].right)
    return before.right < margin - (4 if is_finished(before.text) else 12) * line.size


def _joined(paragraph: list[Line], compounds: set[str]) -> str:
    pieces = []
    for line, after in zip(paragraph, [*paragraph[1:], None], strict=True):
        text = line.text
        if after and text[-1] in _HYPHENS and text[-2:-1].isalpha():
            # The hyphen belongs to the word if the document spells it so elsewhere, or a capital follows.
            halves = re.findall(r"\w+$", text[-40:-1]) + re.findall(r"^\w+", after.text)
            pieces.append(
                text[:-1] + ("-" if "-".join(halves).lower() in compounds or not after.text[0].islower() else "")
            )
        else:
            pieces.append(
                text + ("" if after and IS_UNSPACED.match(text[-1]) and IS_UNSPACED.match(after.text) else " ")
            )
    return clean(_PRESENTATION_FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), "".join(pieces)))
