"""Makes passages of a page's sentences: runs of them that fit, and read well by themselves."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from ...language.clauses import main_clause, stands_without_its_list, without_connective
from ...language.detection import is_untranslated
from ...language.function_words import function_words
from ...language.languages import pattern
from ...language.sentences import ELLIPSIS, finished, is_finished, joined, shortened, width
from ...model import PARAGRAPHS, Kind
from .features import Analysis
from .opening import Opening, Sentence, has_markup
from .outline import listed

SHORTEST = 50
"""A shorter description takes in the next sentence where it can."""
_FOLLOWING = 0.8
"""The share of its worth that a sentence keeps when it is not the first."""
_WORTH_ADDING, _DOUBTFUL = 0.06, 0.3
"""A sentence with less of a chance than the first is added only to a passage that has less than the second."""
_STARTS_TRIED = 4
_LEAST_ROOM = 15
_SHORTEST_CLAUSE = 30
_LISTED = (Kind.ITEM, Kind.MENU)
_INNER_STOP = re.compile(r"[.!?:] |:$")


class Form(Enum):
    """How much of its first sentence a passage shows."""

    WHOLE = auto()
    MAIN_CLAUSE = auto()
    CUT_SHORT = auto()
    """It is too long, and ends in an ellipsis."""
    WITH_ITS_LIST = auto()
    """It leads into a list, whose first items complete it."""
    BROKEN_OFF = auto()
    """It leads into something that cannot be shown."""


class Passage(NamedTuple):
    """Text that could be a description."""

    text: str
    form: Form
    numbers: tuple[int, ...]
    """Those of its sentences."""
    chance: float
    """That one of them tells what the page is about."""


def passages_of(page: Analysis, chances: Sequence[float]) -> list[Passage]:
    """The passages that open with the likeliest sentences, or with the one before them."""
    likeliest = sorted(range(len(chances)), key=lambda number: -chances[number])[:_STARTS_TRIED]
    before = [number - 1 for number in likeliest[:2] if number and page.sentences[number].place]
    return [passage_from(start, page, chances) for start in sorted({*likeliest, *before})]


def passage_from(start: int, page: Analysis, chances: Sequence[float]) -> Passage:
    """A sentence, with as many of the next as fit and add something."""
    lang = page.opening.lang
    columns = page.opening.columns
    enough = min(SHORTEST, columns // 2)
    text, form = _first_sentence(page.sentences[start], page.opening, enough)
    numbers = [start]
    miss = 1 - chances[start]
    said = page.terms(text)
    for number in _run_after(start, page.sentences) if form is Form.WHOLE else ():
        sentence = page.sentences[number].text
        if is_untranslated(sentence, lang) or _is_a_digression(sentence, lang):
            break
        if _says_it_again(page.terms(sentence), said):
            continue
        if width(text) >= enough and chances[number] < _WORTH_ADDING and 1 - miss > _DOUBTFUL:
            break
        room = columns - width(text) - 1
        more = _fitted(sentence, room, _SHORTEST_CLAUSE, lang) if room > _LEAST_ROOM else ""
        if not more:
            break
        text = joined(text, more)
        said = said | page.terms(more)
        numbers.append(number)
        miss *= 1 - _FOLLOWING * chances[number]
    return Passage(text, form, tuple(numbers), 1 - miss)


def _first_sentence(sentence: Sentence, opening: Opening, enough: int) -> tuple[str, Form]:
    lang = opening.lang
    columns = opening.columns
    sentence = sentence._replace(text=without_connective(sentence.text, lang))
    whole = finished(sentence.text, lang)
    if text := _fitted(sentence.text, columns, enough, lang):
        return text, Form.WHOLE if text == whole else Form.MAIN_CLAUSE
    if width(sentence.text) >= columns or not _breaks_off(sentence.text, lang):
        return shortened(whole, columns, function_words(lang)), Form.CUT_SHORT
    if text := _with_its_list(sentence, opening):
        return text, Form.WITH_ITS_LIST
    return sentence.text.rstrip(":：. ") + ELLIPSIS, Form.BROKEN_OFF


def _with_its_list(sentence: Sentence, opening: Opening) -> str:
    """Such as "You will learn: how to load a kiln, how to fire it." Nothing, unless an item fits."""
    if not sentence.ends_block or sentence.text[-1] not in ":：":
        return ""
    following = opening.blocks[sentence.block + 1 :]
    items = [text.rstrip(".,;。 ") for _, text in takewhile(lambda block: block[0] in _LISTED, following)]
    plain = takewhile(lambda item: item and not has_markup(item) and not _INNER_STOP.search(item), items)
    return listed(f"{sentence.text} ", plain, opening.columns, opening.lang, 1)


def _run_after(start: int, sentences: Sequence[Sentence]) -> Iterator[int]:
    """The sentences that a reader meets next, with no code, list or heading between. A summary line stands apart."""
    for number in range(start + 1, min(start + 4, len(sentences))):
        before, sentence = sentences[number - 1], sentences[number]
        goes_on = sentence.block == before.block and sentence.place == before.place + 1
        is_next = sentence.block == before.block + 1 or (
            before.kind == Kind.SUMMARY and sentence.block < before.block + 4
        )
        opens_next = is_next and before.ends_block and not sentence.place and sentence.kind in PARAGRAPHS
        if before.text[-1] in ":：" or not (goes_on or opens_next):
            return
        yield number


def _fitted(sentence: str, columns: int, least: int, lang: str) -> str:
    """A sentence or its main clause within so many columns. Empty if neither fits."""
    whole = finished(sentence, lang)
    if width(whole) <= columns and not _breaks_off(sentence, lang):
        return whole
    return main_clause(sentence, columns, least, lang)


def _breaks_off(sentence: str, lang: str) -> bool:
    """Whether it needs the list that follows it, or stops in the middle."""
    if is_finished(sentence):
        return False
    if sentence.endswith("...") or sentence.rpartition(" ")[2].lower().strip(".…") in function_words(lang):
        return True
    return sentence[-1] in ":：" and not stands_without_its_list(sentence[:-1], lang)


def _is_a_digression(sentence: str, lang: str) -> bool:
    return sentence[-1] in "?？" or bool(pattern(lang, "aside").match(sentence))


def _says_it_again(new: set[str], old: set[str]) -> bool:
    """Whether a sentence's terms add little to those of the text before it."""
    return bool(new & old) and len(new - old) <= max(len(new & old), 2)
