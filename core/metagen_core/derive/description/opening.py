"""The opening of a page, cut into the sentences that could describe it."""

import re
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from ...language.languages import ANY, pattern
from ...language.link_text import without_numbering
from ...language.notices import is_notice
from ...language.sentences import is_finished, sentences_of, width
from ...model import HEADINGS, PARAGRAPHS, RUNNING_TEXT, Kind

_MARKUP_AT_THE_START = re.compile(
    r"<[a-zA-Z]|import\s.*\sfrom\s|:::|!!!|\?\?\?|#|\$\s|\||=|>|/\*|\[!|@\w|\[TOC\]|[-*]\s"
)
# Each alternative opens with a plain character, which lets the search skip all the others.
_MARKUP_ANYWHERE = re.compile(
    r"""</[a-zA-Z]+> | <[a-zA-Z]+\s[\w-]+= | \[…\] | ``` | \]\( | \]\[ | \{[{%:] | &\#?\w+; | \ufffd | •
      | \|\s*-{2,} | \|(?<=\s\|)\s.*\s\|\s | \*\*\w | --8<-- | ;$ | \{$ | \}$ | \\[(\[]""",
    re.VERBOSE,
)
_LABEL = re.compile(r"([\w;]{4,12}) ?[:：–—-] ?(?=\w)")
"""As in "TL;DR: Fire slowly"."""
_STRAY_BRACKET = re.compile(r"^[^(（]*[^(（:;\d-][)）]")
"""It closes what another sentence has opened. That of a smiley or of an item's number does not."""
_SYMBOLS = re.compile(r"[0-9=/_\[\]{}<>|*$#\\]")
_LITTLE_PROSE = 40
"""Characters. A page with fewer may be described by a caption, a quotation or another aside."""
MOST_BLOCKS, LONGEST_PARAGRAPH = 150, 1500
_MOST_SENTENCES, _MOST_IN_A_PARAGRAPH, _MOST_OUTSIDE_PARAGRAPHS = 14, 6, 5


class Opening(NamedTuple):
    """All that choosing a description needs of one document. It is small, since it crosses to another process."""

    title: str
    lang: str
    blocks: Sequence[tuple[int, str]]
    """The kind and text of the first blocks."""
    links: Mapping[int, Sequence[str]]
    """The texts of the links in each block, where a sentence seems to end inside them."""
    shared: Mapping[str, int]
    """How many pages open with a paragraph, where it is more than one."""
    headings: Sequence[tuple[int, str]]
    """The level and text of the headings of the whole document."""
    common_headings: Sequence[str]
    """Those of them that other pages have too, as a template's are."""
    is_page: bool
    columns: int
    teaser: str = ""
    """The author's summary, where that is too long to be the description."""


class SectionKind(Enum):
    """What a heading says of the text under it."""

    ORDINARY = auto()
    INTRODUCTION = auto()
    """Such as "Overview" or "Background"."""
    SUMMARY = auto()
    """Such as "Description" or "TL;DR"."""


class Sentence(NamedTuple):
    """A sentence, and where it stands. The page's own summary counts as a second start of the page."""

    text: str
    kind: int
    block: int
    place: int
    """Its number within the block."""
    ends_block: bool
    sentences_before: int
    paragraphs_before: int
    sections_before: int
    """How many headings above it open a part of the page, and not the page itself."""
    opens_the_summary: bool
    shared: int
    symbols: int
    """How many figures and symbols it has."""


def has_markup(text: str) -> bool:
    """Whether markup, code or a formula has ended up in the text."""
    return bool(_MARKUP_AT_THE_START.match(text) or _MARKUP_ANYWHERE.search(text))


def section_under(heading: str) -> SectionKind:
    """What kind of section a heading opens."""
    name = without_numbering(heading).rstrip(":： ")
    if pattern(ANY, "summary_label").fullmatch(name):
        return SectionKind.SUMMARY
    if pattern(ANY, "introduction").fullmatch(name):
        return SectionKind.INTRODUCTION
    return SectionKind.ORDINARY


def sentences_in(opening: Opening) -> list[Sentence]:
    """The first sentences of a page, and those with which its own summary opens, wherever that stands."""
    reader = _Reader(opening)
    for number, (kind, text) in enumerate(opening.blocks):
        if kind in HEADINGS:
            reader.pass_heading(kind, text)
        else:
            reader.read(number, kind, text)
    prose = sum(len(sentence.text) for sentence in reader.found if sentence.kind in PARAGRAPHS)
    return [sentence for sentence in reader.found if sentence.kind != Kind.ASIDE or prose < _LITTLE_PROSE]


class _Reader:
    """Collects a page's sentences, and keeps count of what it has passed."""

    def __init__(self, opening: Opening) -> None:
        self.found: list[Sentence] = []
        self._opening = opening
        self._title = without_numbering(opening.title).lower()
        self._sentences = 0
        self._paragraphs = 0
        self._sections = 0
        self._outside_paragraphs = 0
        self._summary_is_due = False
        self._has_had_a_summary = False

    def pass_heading(self, kind: int, text: str) -> None:
        """Notes the section that a heading opens."""
        section = section_under(text)
        self._summary_is_due = False
        if section is SectionKind.SUMMARY:
            self._begin_summary()
        is_title = kind == Kind.MAIN_HEADING or without_numbering(text).lower() in self._title
        if self._paragraphs and section is SectionKind.ORDINARY and not is_title:
            self._sections += 1

    def read(self, number: int, kind: int, text: str) -> None:
        """Takes the sentences of one block, if they are wanted."""
        shared = self._opening.shared.get(text, 1)
        label = _LABEL.match(text)
        if label and kind == Kind.PROSE and section_under(label[1]) is SectionKind.SUMMARY:
            self._begin_summary()
            text = text[label.end() :]
        if not self._wants(kind) or not _may_describe(kind, text, self._title, self._opening.is_page):
            return
        pieces = _sentences_of(text, self._opening.links.get(number, ()), self._opening.lang)
        for place, piece in enumerate(pieces):
            # In a PDF, a paragraph that opens in lower case goes on from another column or page.
            goes_on = not (self._opening.is_page or place) and piece[0].islower()
            symbols = len(_SYMBOLS.findall(piece))
            if goes_on or not _is_sentence(piece, symbols) or (piece != text and is_notice(piece)):
                continue
            sentence = Sentence(
                text=piece,
                kind=kind,
                block=number,
                place=place,
                ends_block=place == len(pieces) - 1,
                sentences_before=self._sentences,
                paragraphs_before=self._paragraphs,
                sections_before=self._sections,
                opens_the_summary=self._summary_is_due,
                shared=shared,
                symbols=symbols,
            )
            self.found.append(sentence)
            self._sentences += 1
            self._summary_is_due = False
        if kind in PARAGRAPHS:
            self._paragraphs += 1
        else:
            self._outside_paragraphs += len(pieces)

    def _begin_summary(self) -> None:
        """Only the first summary is the page's. Any later one belongs to an entry of it."""
        if not self._has_had_a_summary:
            self._has_had_a_summary = True
            self._summary_is_due = True
            self._sentences = self._paragraphs = self._sections = 0

    def _wants(self, kind: int) -> bool:
        """Lists, tables and asides may give only a few sentences, so that paragraphs are reached."""
        if kind in PARAGRAPHS and self._summary_is_due:
            return True
        if len(self.found) - self._outside_paragraphs >= _MOST_SENTENCES:
            return False
        return kind in PARAGRAPHS or self._outside_paragraphs < _MOST_OUTSIDE_PARAGRAPHS


def _may_describe(kind: int, text: str, title: str, is_page: bool) -> bool:
    if not is_page and (kind not in PARAGRAPHS or not re.search("[.!?。！？]", text)):
        return False  # A letterhead, a form's labels, or a slide.
    if kind not in RUNNING_TEXT or len(text) < 8 or (len(text) == len(title) and text.lower() == title):
        return False
    is_scrap = kind not in PARAGRAPHS and not is_finished(text) and width(text[:60]) < 45
    return not is_scrap and not is_notice(text)


def _sentences_of(text: str, links: Sequence[str], lang: str) -> list[str]:
    """A block's first sentences. A full stop inside a link's text, such as a work's title, ends none."""
    for link in links:
        text = text.replace(link, re.sub(r"([.!?]) ", "\\1\x00", link))
    sentences = list(islice(sentences_of(text, lang), _MOST_IN_A_PARAGRAPH))
    if links:
        return [sentence.replace("\x00", " ") for sentence in sentences]
    return sentences


def _is_sentence(text: str, symbols: int) -> bool:
    if has_markup(text) or (")" in text and _STRAY_BRACKET.match(text)):
        return False
    spaces = text.count(" ")
    if text.isascii() and (spaces < (1 if is_finished(text) else 2) or len(text) > 25 * (spaces + 1)):
        return False
    return symbols * 3 < len(text)
