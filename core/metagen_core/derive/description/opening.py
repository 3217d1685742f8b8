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
"""Captures the label that opens a paragraph, as in "TL;DR: Fire slowly"."""
_STRAY_BRACKET = re.compile(r"^[^(（]*[^(（:;\d-][)）]")
"""A bracket that closes what another sentence has opened. The bracket of a smiley or an item's number is not one."""
_SYMBOLS = re.compile(r"[0-9=/_\[\]{}<>|*$#\\]")
_SENTENCE_END = re.compile("[.!?。！？]")
_LITTLE_PROSE_CHARACTERS = 40
"""A page with less prose may be described by a caption, a quotation or another aside."""
MOST_BLOCKS = 150
LONGEST_PARAGRAPH = 1500
"""In characters."""
_MOST_SENTENCES = 14
_MOST_SENTENCES_IN_A_PARAGRAPH = 6
_MOST_SENTENCES_OUTSIDE_PARAGRAPHS = 5
_SHORTEST_BLOCK_CHARACTERS = 8
_SHORTEST_FRAGMENT_COLUMNS = 45
"""Outside a paragraph, a shorter text that is not a finished sentence is ignored."""
_FRAGMENT_CHARACTERS_MEASURED = 60
_LONGEST_AVERAGE_WORD_CHARACTERS = 25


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
    """The headings that other pages have too, such as a template's."""
    is_page: bool
    columns: int
    """The greatest width of a description."""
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
    """The index of its block in `Opening.blocks`."""
    place: int
    """Its number within the block."""
    ends_block: bool
    sentences_before: int
    paragraphs_before: int
    sections_before: int
    """How many headings above it open a part of the page, and not the page itself."""
    opens_the_summary: bool
    shared: int
    """How many pages open with its paragraph."""
    symbols: int
    """How many figures and symbols it has."""


def has_markup(text: str) -> bool:
    """Whether markup, code or a formula has ended up in the text."""
    return bool(_MARKUP_AT_THE_START.match(text) or _MARKUP_ANYWHERE.search(text))


def section_under(heading: str) -> SectionKind:
    """Returns the kind of section that a heading opens."""
    name = without_numbering(heading).rstrip(":： ")
    if pattern(ANY, "summary_label").fullmatch(name):
        return SectionKind.SUMMARY
    if pattern(ANY, "introduction").fullmatch(name):
        return SectionKind.INTRODUCTION
    return SectionKind.ORDINARY


def sentences_in(opening: Opening) -> list[Sentence]:
    """Returns the first sentences of a page, and the first of its own summary, wherever that stands."""
    reader = _Reader(opening)
    for number, (kind, text) in enumerate(opening.blocks):
        if kind in HEADINGS:
            reader.pass_heading(kind, text)
        else:
            reader.read(number, kind, text)
    prose_length = sum(len(sentence.text) for sentence in reader.sentences if sentence.kind in PARAGRAPHS)
    if prose_length < _LITTLE_PROSE_CHARACTERS:
        return reader.sentences
    return [sentence for sentence in reader.sentences if sentence.kind != Kind.ASIDE]


class _Reader:
    """Collects a page's sentences, and keeps count of what it has passed."""

    def __init__(self, opening: Opening) -> None:
        self.sentences: list[Sentence] = []
        self._opening = opening
        self._title = without_numbering(opening.title).lower()
        self._sentences_before = 0
        self._paragraphs_before = 0
        self._sections_before = 0
        self._sentences_outside_paragraphs = 0
        self._next_opens_summary = False
        self._has_had_a_summary = False

    def pass_heading(self, kind: int, text: str) -> None:
        """Notes the section that a heading opens."""
        section = section_under(text)
        self._next_opens_summary = False
        if section is SectionKind.SUMMARY:
            self._begin_summary()
        is_title = kind == Kind.MAIN_HEADING or without_numbering(text).lower() in self._title
        if self._paragraphs_before and section is SectionKind.ORDINARY and not is_title:
            self._sections_before += 1

    def read(self, number: int, kind: int, text: str) -> None:
        """Collects the sentences of one block, if they are wanted."""
        shared = self._opening.shared.get(text, 1)
        label = _LABEL.match(text)
        if label and kind == Kind.PROSE and section_under(label[1]) is SectionKind.SUMMARY:
            self._begin_summary()
            text = text[label.end() :]
        if not self._wants(kind) or not _may_describe(kind, text, self._title, self._opening.is_page):
            return
        pieces = _first_sentences(text, self._opening.links.get(number, ()), self._opening.lang)
        for place, piece in enumerate(pieces):
            # In a PDF, a paragraph that opens in lower case goes on from another column or page.
            if not self._opening.is_page and place == 0 and piece[0].islower():
                continue
            symbols = len(_SYMBOLS.findall(piece))
            if not _is_sentence(piece, symbols):
                continue
            if piece != text and is_notice(piece):  # The block as a whole has been checked already.
                continue
            sentence = Sentence(
                text=piece,
                kind=kind,
                block=number,
                place=place,
                ends_block=place == len(pieces) - 1,
                sentences_before=self._sentences_before,
                paragraphs_before=self._paragraphs_before,
                sections_before=self._sections_before,
                opens_the_summary=self._next_opens_summary,
                shared=shared,
                symbols=symbols,
            )
            self.sentences.append(sentence)
            self._sentences_before += 1
            self._next_opens_summary = False
        if kind in PARAGRAPHS:
            self._paragraphs_before += 1
        else:
            self._sentences_outside_paragraphs += len(pieces)

    def _begin_summary(self) -> None:
        """Starts counting afresh at the page's summary. Any summary after the first belongs to an entry of the page."""
        if self._has_had_a_summary:
            return
        self._has_had_a_summary = True
        self._next_opens_summary = True
        self._sentences_before = 0
        self._paragraphs_before = 0
        self._sections_before = 0

    def _wants(self, kind: int) -> bool:
        """Whether to read a block of this kind.

        Lists, tables and asides may give only a few sentences, so that paragraphs are reached.
        """
        if kind in PARAGRAPHS and self._next_opens_summary:
            return True
        if len(self.sentences) - self._sentences_outside_paragraphs >= _MOST_SENTENCES:
            return False
        return kind in PARAGRAPHS or self._sentences_outside_paragraphs < _MOST_SENTENCES_OUTSIDE_PARAGRAPHS


def _may_describe(kind: int, text: str, lower_title: str, is_page: bool) -> bool:
    """Whether a block is running text, and more than a scrap, a notice or the title again."""
    if not is_page and (kind not in PARAGRAPHS or not _SENTENCE_END.search(text)):
        return False  # A letterhead, a form's labels, or a slide.
    if kind not in RUNNING_TEXT or len(text) < _SHORTEST_BLOCK_CHARACTERS:
        return False
    if len(text) == len(lower_title) and text.lower() == lower_title:
        return False
    is_fragment = kind not in PARAGRAPHS and not is_finished(text)
    if is_fragment and width(text[:_FRAGMENT_CHARACTERS_MEASURED]) < _SHORTEST_FRAGMENT_COLUMNS:
        return False
    return not is_notice(text)


def _first_sentences(text: str, links: Sequence[str], lang: str) -> list[str]:
    """Returns a block's first sentences. A full stop inside a link's text, such as a work's title, ends none."""
    # While the text is split, a NUL stands in for the space after such a full stop.
    for link in links:
        text = text.replace(link, re.sub(r"([.!?]) ", "\\1\x00", link))
    sentences = list(islice(sentences_of(text, lang), _MOST_SENTENCES_IN_A_PARAGRAPH))
    if links:
        return [sentence.replace("\x00", " ") for sentence in sentences]
    return sentences


def _is_sentence(text: str, symbols: int) -> bool:
    """Whether a text reads as a sentence: it has several words and no markup, and less than a third is symbols."""
    if has_markup(text) or (")" in text and _STRAY_BRACKET.match(text)):
        return False
    if text.isascii():  # Other scripts may have no spaces.
        words = text.count(" ") + 1
        fewest_words = 2 if is_finished(text) else 3
        if words < fewest_words or len(text) > _LONGEST_AVERAGE_WORD_CHARACTERS * words:
            return False
    return symbols * 3 < len(text)
