"""The opening of a page, cut into the sentences that could describe it."""

import re
from collections.abc import Mapping, Sequence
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
_SYMBOLS = re.compile(r"[0-9=/_\[\]{}<>|*$#\\]")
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
    """The headings that many of the site's pages have, as far as they occur in this one's."""
    is_page: bool
    columns: int


class Sentence(NamedTuple):
    """A sentence, and where it stands."""

    text: str
    kind: int
    block: int
    place: int
    """Its number within the block."""
    ends_block: bool
    paragraphs_before: int
    sections_before: int
    """How many headings above it open a part of the page, and not the page itself."""
    is_introduced: bool
    """Whether it stands under a heading such as "Overview"."""
    after_code: bool
    shared: int
    symbols: int
    """How many figures and symbols it has."""


def has_markup(text: str) -> bool:
    """Whether markup, code or a formula has ended up in the text."""
    return bool(_MARKUP_AT_THE_START.match(text) or _MARKUP_ANYWHERE.search(text))


def sentences_in(opening: Opening) -> list[Sentence]:
    """The first sentences of a page. Lists, tables and asides may give only a few, so that paragraphs are reached."""
    found: list[Sentence] = []
    title, paragraphs, sections, others = without_numbering(opening.title).lower(), 0, 0, 0
    is_introduced, kind_before = False, -1
    for number, (kind, text) in enumerate(opening.blocks):
        is_wanted = kind in PARAGRAPHS or others < _MOST_OUTSIDE_PARAGRAPHS
        if kind in HEADINGS:
            heading = without_numbering(text)
            is_introduced = bool(pattern(ANY, "introduction").fullmatch(heading))
            is_title = kind == Kind.MAIN_HEADING or heading.lower() in title
            if paragraphs and not (is_introduced or is_title):
                sections += 1
        elif is_wanted and _may_describe(kind, text, title, opening.is_page):
            pieces = _sentences_of(text, opening.links.get(number, ()), opening.lang)
            shared = opening.shared.get(text, 1)
            after_code = kind_before == Kind.CODE
            for place, piece in enumerate(pieces):
                # In a PDF, a paragraph that opens in lower case goes on from another column or page.
                goes_on = not (opening.is_page or place) and piece[0].islower()
                symbols = len(_SYMBOLS.findall(piece))
                if goes_on or not _is_sentence(piece, symbols) or (piece != text and is_notice(piece)):
                    continue
                is_last = place == len(pieces) - 1
                sentence = Sentence(
                    piece,
                    kind,
                    number,
                    place,
                    is_last,
                    paragraphs,
                    sections,
                    is_introduced,
                    after_code,
                    shared,
                    symbols,
                )
                found.append(sentence)
            if kind in PARAGRAPHS:
                paragraphs += 1
            else:
                others += len(pieces)
            if len(found) - others >= _MOST_SENTENCES:
                break
        kind_before = kind
    return found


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
    if has_markup(text):
        return False
    spaces = text.count(" ")
    if text.isascii() and (spaces < (1 if is_finished(text) else 2) or len(text) > 25 * (spaces + 1)):
        return False
    return symbols * 3 < len(text)
