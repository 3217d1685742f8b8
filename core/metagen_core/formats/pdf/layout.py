"""Tells which of a PDF's paragraphs are headings, prose, items, or the furniture of a letter or form."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from ...language.languages import ANY, pattern
from ...language.notices import is_notice
from ...language.sentences import is_finished
from ...language.words import IS_UNSPACED
from ...model import Block, Body, Kind
from .paragraphs import BULLET, LEADER, Line, paragraphs_of, text_of, without_bullet, without_running_heads

_NOTE_SIGN = re.compile("[*∗†‡]")
_NOTE_MARK = re.compile(r"^[*∗†‡]+(?=\w)|(?<=[\w.,)])[*∗†‡]+(?=[\s.,;]|$)")
_GARBLE = re.compile(r"[a-z][À-ÖØ-Þ]|[À-ÖØ-Þ]{2}[a-z]|[a-z][¼½¾][A-Za-zÀ-Þ]")
_CONTACT = re.compile(r"(?i)\b(?:tel(?:ephone|efon)?|phone|fax|e-?mail)\.?\s*:|\S@\S+\.\w")
_COMPOUND = re.compile(r"\b\w++-\w+")
_LABEL = re.compile(r"([^:：—–.]{2,25}?)\s*(?:[:：—–.]\s*|$)")
_WORD_BEFORE_A_CAPITAL = re.compile(r"(\w+) (?=[A-Z])")


def body_of(pages: Mapping[int, list[Line]]) -> Body:
    """The blocks that the lines of some pages make, by page number."""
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
    pages = without_running_heads(pages, usual)
    compounds = {
        word.lower()
        for lines in pages.values()
        for line in lines
        if "-" in line.text
        for word in _COMPOUND.findall(line.text)
    }
    lists_people = False
    for number, lines in pages.items():
        paragraphs = [(paragraph, text_of(paragraph, compounds)) for paragraph in paragraphs_of(lines)]
        paragraphs = [(paragraph, text) for paragraph, text in paragraphs if not _is_garbled(text)]
        title = _title_among(paragraphs, usual) if number == next(iter(pages)) else None
        for paragraph, text in paragraphs:
            kind, anchor = _kind_of(text, paragraph), f"page={number}"
            if paragraph is title:
                kind = Kind.MAIN_HEADING
            elif kind is not Kind.MENU and _could_be_heading(text, paragraph, usual):
                kind = Kind.HEADING
            label, rest = _split_label(text)
            if pattern(ANY, "abstract").fullmatch(label):
                yield Block(Kind.HEADING, label, anchor)
                text, kind = rest, _kind_of(rest, paragraph) if rest else kind
            elif kind is Kind.MAIN_HEADING and rest and pattern(ANY, "title_label").fullmatch(label):
                text = rest
            elif pattern(ANY, "people").fullmatch(label) and (not rest or ":" in text[:40]):
                lists_people, kind = True, Kind.ASIDE
            elif lists_people and kind in (Kind.CELL, Kind.ITEM):
                kind = Kind.ASIDE
            else:
                lists_people = False
            if text := _without_marks(text):
                yield Block(kind, text, anchor)


def _without_marks(text: str) -> str:
    """The text without its bullet, its rows of dots and the signs of its footnotes."""
    bare = LEADER.sub(" ", without_bullet(text))
    if _NOTE_SIGN.search(bare):
        bare = _NOTE_MARK.sub("", bare)
    return " ".join(bare.split())


def _is_garbled(text: str) -> bool:
    """Whether the font does not say which letters its shapes are, so that the text reads "7iÀi½Ã Ìi ,i>"."""
    return not text.isascii() and 3 * len(_GARBLE.findall(text)) > max(text.count(" "), 3)


def _split_label(text: str) -> tuple[str, str]:
    """What stands before a colon or dash near the start, or else the first word if a capital follows, and the rest."""
    by_word = len(text) > 100 and _WORD_BEFORE_A_CAPITAL.match(text)
    if by_word and pattern(ANY, "abstract").fullmatch(by_word[1]):
        return by_word[1], text[by_word.end() :]
    found = _LABEL.match(text)
    return (found[1], text[found.end() :]) if found else ("", text)


def _could_be_heading(text: str, paragraph: list[Line], usual: int) -> bool:
    """Whether it is a few words in large type, other than a journal's label."""
    if not paragraph[0].size > 1.18 * usual or len(text) >= 200:
        return False
    letters = sum(map(str.isalpha, text))
    return letters > max(1, len(text) / 3) and not pattern(ANY, "journal_label").fullmatch(text)


def _title_among(paragraphs: list[tuple[list[Line], str]], usual: int) -> list[Line] | None:
    """The heading in the largest type near the top of the first page."""
    headings = [one for one, text in paragraphs[:12] if _could_be_heading(text, one, usual) and not _is_contents(text)]
    largest = max((heading[0].size for heading in headings), default=0)
    return next((heading for heading in headings if heading[0].size >= 0.97 * largest), None)


def _is_contents(text: str) -> bool:
    return bool(LEADER.search(text) or pattern(ANY, "contents").fullmatch(text))


def _kind_of(text: str, paragraph: list[Line]) -> Kind:
    if _is_contents(text) or _ends_lines_in_numbers(paragraph):
        return Kind.MENU
    if BULLET.match(text):
        return Kind.ITEM
    if len(text) < 300 and (is_notice(text) or _is_contact(text) or _NOTE_SIGN.match(text)):
        return Kind.ASIDE
    return Kind.PROSE if _reads_as_prose(text) else Kind.CELL


def _ends_lines_in_numbers(paragraph: list[Line]) -> bool:
    """Whether most of several lines end in a figure, as those of a table of contents do."""
    return len(paragraph) > 2 and 3 * sum(line.text[-1].isdigit() for line in paragraph) > 2 * len(paragraph)


def _is_contact(text: str) -> bool:
    """Whether it gives a telephone number or an email address."""
    return (":" in text or "@" in text) and bool(_CONTACT.search(text))


def _reads_as_prose(text: str) -> bool:
    """An address, a form's labels, a row of figures and a list of names have few words in lower case."""
    if len(text) < 60 and not is_finished(text):
        return False
    if not text.isascii() and IS_UNSPACED.search(text, 0, 200):
        return sum(map(str.isdigit, text)) * 5 < len(text)
    words = text.split()[:60]
    plain = sum(word[0].isalpha() and not word[0].isupper() for word in words)
    return plain >= 0.4 * len(words) and text.count(":") + text.count("___") < 3 + len(text) / 200
