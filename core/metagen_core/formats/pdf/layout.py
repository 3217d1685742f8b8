"""Tells which of a PDF's paragraphs are headings, prose, items, or the furniture of a letter or form."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ...language.languages import ANY, pattern
from ...language.notices import is_notice
from ...language.sentences import is_finished
from ...language.words import IS_UNSPACED
from ...model import Block, Body, Kind
from .paragraphs import (
    BULLET,
    LARGE_TYPE,
    LEADER,
    Line,
    paragraphs_of,
    text_of,
    without_bullet,
    without_running_heads,
)

_NOTE_SIGN = re.compile("[*∗†‡]")
_NOTE_MARK = re.compile(r"^[*∗†‡]+(?=\w)|(?<=[\w.,)])[*∗†‡]+(?=[\s.,;]|$)")
_GARBLE = re.compile(r"[a-z][À-ÖØ-Þ]|[À-ÖØ-Þ]{2}[a-z]|[a-z][¼½¾][A-Za-zÀ-Þ]")
_CONTACT = re.compile(r"(?i)\b(?:tel(?:ephone|efon)?|phone|fax|e-?mail)\.?\s*:|\S@\S+\.\w")
_COMPOUND = re.compile(r"\b\w++-\w+")
_LABEL = re.compile(r"([^:：—–.]{2,25}?)\s*(?:[:：—–.]\s*|$)")
_WORD_BEFORE_A_CAPITAL = re.compile(r"(\w+) (?=[A-Z])")

_TITLE_PARAGRAPHS = 12
"""The title is among so many paragraphs at the top of the first page."""
_NEARLY_LARGEST_TYPE = 0.97
_LONG_HEADING_CHARACTERS = 200
_LONG_ASIDE_CHARACTERS = 300
_SHORT_ABSTRACT_CHARACTERS = 100
_LABEL_CHARACTERS = 40
"""How near the start of a paragraph the colon after its label stands."""
_SHORT_PROSE_CHARACTERS = 60
"""Anything shorter is prose only if it ends as a sentence does."""
_SAMPLE_CHARACTERS = 200
_SAMPLE_WORDS = 60
_LEAST_LOWER_CASE_SHARE = 0.4
_FORM_SIGNS_ALLOWED = 3
_CHARACTERS_A_FORM_SIGN = 200
"""Prose may have one more colon or blank to fill in for each so many characters."""


class _Paragraph(NamedTuple):
    lines: list[Line]
    text: str


def body_of(pages: Mapping[int, list[Line]]) -> Body:
    """The blocks that the lines of some pages make, by page number."""
    return Body.of(_blocks(pages))


def with_pages(body: Body, pages: Mapping[int, list[Line]]) -> Body:
    """Returns the body with the text of some more pages added, in the order of the pages."""
    page = 0
    numbered = []
    for part in (body, body_of(pages)):
        for number, (kind, text) in enumerate(zip(part.kinds, part.lines, strict=True)):
            anchor = part.anchors.get(number, "")
            page = int(anchor.removeprefix("page=") or page)  # A block without an anchor is on the same page.
            numbered.append((page, Block(Kind(kind), text, anchor)))
    numbered.sort(key=lambda pair: pair[0])
    return Body.of(block for _, block in numbered)


def _blocks(pages: Mapping[int, list[Line]]) -> Iterator[Block]:
    """Yields a block for each paragraph. A label such as "Abstract:" becomes a heading of its own."""
    if not any(pages.values()):
        return
    usual_size = _usual_size(pages)
    pages = without_running_heads(pages, usual_size)
    compounds = _compounds_in(pages)
    first_page = next(iter(pages))
    in_list_of_people = False
    for number, lines in pages.items():
        anchor = f"page={number}"
        paragraphs = _legible_paragraphs(lines, compounds)
        title = None
        if number == first_page:
            title = _title_among(paragraphs, usual_size)
        for paragraph in paragraphs:
            text = paragraph.text
            kind = _kind_of(text, paragraph.lines)
            if paragraph is title:
                kind = Kind.MAIN_HEADING
            elif kind is not Kind.MENU and _could_be_heading(paragraph, usual_size):
                kind = Kind.HEADING

            label, rest = _split_label(text)
            if pattern(ANY, "abstract").fullmatch(label):
                yield Block(Kind.HEADING, label, anchor)
                text = rest
                if rest:
                    kind = _kind_of(rest, paragraph.lines)
            elif kind is Kind.MAIN_HEADING and rest and pattern(ANY, "title_label").fullmatch(label):
                text = rest
            elif pattern(ANY, "people").fullmatch(label) and (not rest or ":" in text[:_LABEL_CHARACTERS]):
                in_list_of_people = True
                kind = Kind.ASIDE
            elif in_list_of_people and kind in (Kind.CELL, Kind.ITEM):
                kind = Kind.ASIDE
            else:
                in_list_of_people = False

            text = _without_marks(text)
            if text:
                yield Block(kind, text, anchor)


def _usual_size(pages: Mapping[int, list[Line]]) -> int:
    """Returns the size of type in which the most characters are set, or 1 if that is 0. There must be a line."""
    characters_by_size: Counter[int] = Counter()
    for lines in pages.values():
        for line in lines:
            characters_by_size[round(line.size)] += len(line.text)
    size, _ = characters_by_size.most_common(1)[0]
    return size or 1


def _compounds_in(pages: Mapping[int, list[Line]]) -> set[str]:
    """Returns the words that the document spells with a hyphen, in lower case."""
    compounds: set[str] = set()
    for lines in pages.values():
        for line in lines:
            if "-" in line.text:
                compounds.update(map(str.lower, _COMPOUND.findall(line.text)))
    return compounds


def _legible_paragraphs(lines: list[Line], compounds: set[str]) -> list[_Paragraph]:
    """Returns a page's paragraphs, except those that are garbled."""
    paragraphs = []
    for paragraph_lines in paragraphs_of(lines):
        text = text_of(paragraph_lines, compounds)
        if not _is_garbled(text):
            paragraphs.append(_Paragraph(paragraph_lines, text))
    return paragraphs


def _without_marks(text: str) -> str:
    """The text without its bullet, its rows of dots and the signs of its footnotes."""
    bare = LEADER.sub(" ", without_bullet(text))
    if _NOTE_SIGN.search(bare):
        bare = _NOTE_MARK.sub("", bare)
    return " ".join(bare.split())


def _is_garbled(text: str) -> bool:
    """Whether the font does not say which letters its shapes are, so that the text reads "7iÀi½Ã Ìi ,i>"."""
    if text.isascii():
        return False
    spaces = max(text.count(" "), 3)
    return 3 * len(_GARBLE.findall(text)) > spaces  # More than one sign of it in three words.


def _split_label(text: str) -> tuple[str, str]:
    """Splits a text into its opening label and the rest. The label is "" if there is none.

    A label stands before a colon, dash or full stop near the start. "Abstract" needs only a capital after it.
    """
    if len(text) > _SHORT_ABSTRACT_CHARACTERS:
        first_word = _WORD_BEFORE_A_CAPITAL.match(text)
        if first_word and pattern(ANY, "abstract").fullmatch(first_word[1]):
            return first_word[1], text[first_word.end() :]
    label = _LABEL.match(text)
    if label:
        return label[1], text[label.end() :]
    return "", text


def _could_be_heading(paragraph: _Paragraph, usual_size: int) -> bool:
    """Whether a paragraph is a few words in large type, other than a journal's label."""
    lines, text = paragraph
    is_large = lines[0].size > LARGE_TYPE * usual_size
    if not is_large or len(text) >= _LONG_HEADING_CHARACTERS:
        return False
    letters = sum(map(str.isalpha, text))
    has_words = letters > max(1, len(text) / 3)
    return has_words and not pattern(ANY, "journal_label").fullmatch(text)


def _title_among(paragraphs: list[_Paragraph], usual_size: int) -> _Paragraph | None:
    """Returns the heading in the largest type near the top of the first page, if there is one."""
    headings = []
    for paragraph in paragraphs[:_TITLE_PARAGRAPHS]:
        if _could_be_heading(paragraph, usual_size) and not _is_contents(paragraph.text):
            headings.append(paragraph)
    largest_size = max((heading.lines[0].size for heading in headings), default=0)
    for heading in headings:
        if heading.lines[0].size >= _NEARLY_LARGEST_TYPE * largest_size:
            return heading
    return None


def _is_contents(text: str) -> bool:
    """Whether a text is the heading of a table of contents, or has the row of dots of one of its entries."""
    return bool(LEADER.search(text) or pattern(ANY, "contents").fullmatch(text))


def _kind_of(text: str, lines: list[Line]) -> Kind:
    """Tells what kind of block a paragraph is, if it is not a heading."""
    if _is_contents(text) or _ends_lines_in_numbers(lines):
        return Kind.MENU
    if BULLET.match(text):
        return Kind.ITEM
    is_short = len(text) < _LONG_ASIDE_CHARACTERS
    if is_short and (is_notice(text) or _is_contact(text) or _NOTE_SIGN.match(text)):
        return Kind.ASIDE
    if _reads_as_prose(text):
        return Kind.PROSE
    return Kind.CELL


def _ends_lines_in_numbers(lines: list[Line]) -> bool:
    """Whether over two thirds of three or more lines end in a figure, as those of a table of contents do."""
    if len(lines) < 3:
        return False
    numbered = [line for line in lines if line.text[-1].isdigit()]
    return 3 * len(numbered) > 2 * len(lines)


def _is_contact(text: str) -> bool:
    """Whether a text gives a telephone number or an email address."""
    return (":" in text or "@" in text) and bool(_CONTACT.search(text))


def _reads_as_prose(text: str) -> bool:
    """Whether a text is running prose.

    An address, a form's labels, a row of figures and a list of names are not. They have few words in lower case.
    """
    if len(text) < _SHORT_PROSE_CHARACTERS and not is_finished(text):
        return False
    if not text.isascii() and IS_UNSPACED.search(text, 0, _SAMPLE_CHARACTERS):
        # These scripts have no lower case, so it is enough that under a fifth of the text is figures.
        digits = sum(map(str.isdigit, text))
        return digits * 5 < len(text)
    words = text.split()[:_SAMPLE_WORDS]
    in_lower_case = [word for word in words if word[0].isalpha() and not word[0].isupper()]
    if len(in_lower_case) < _LEAST_LOWER_CASE_SHARE * len(words):
        return False
    form_signs = text.count(":") + text.count("___")
    return form_signs < _FORM_SIGNS_ALLOWED + len(text) / _CHARACTERS_A_FORM_SIGN
