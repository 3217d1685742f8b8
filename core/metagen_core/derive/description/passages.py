"""Makes passages of a page's sentences: runs of them that fit, and read well by themselves."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...language.clauses import main_clause, stands_without_its_list
from ...language.detection import is_untranslated
from ...language.function_words import function_words
from ...language.languages import pattern
from ...language.sentences import ELLIPSIS, finished, is_finished, joined, shortened, width
from ...model import PARAGRAPHS, Kind
from .features import Analysis
from .opening import Sentence

SHORTEST = 50
"""A shorter description takes in the next sentence where it can."""
_WHOLE, _CLAUSE, _ELLIPSIS, _BROKEN_OFF = 1.0, 0.9, 0.8, 0.35
"""What is left of a sentence's worth when it is shown in each way."""
_LEANING, _UNTRANSLATED, _BOILERPLATE = 0.5, 0.5, 0.25
"""And of a passage's, when it opens with such a sentence."""
_FOLLOWING = 0.8
"""The share of its worth that a sentence keeps when it is not the first."""
_WORTH_ADDING, _DOUBTFUL = 0.06, 0.3
"""A sentence with less of a chance than the first is added only to a passage that has less than the second."""
_STARTS_TRIED = 5


class Passage(NamedTuple):
    """Text that could be a description."""

    text: str
    chance: float
    """That it tells what the page is about."""
    first: int
    """The number of the sentence with which it opens."""
    sentences: int
    is_whole: bool
    goes_on: str
    """The next sentence of its paragraph, if it needs that and has no room for all of it."""


def passages_of(page: Analysis, chances: Sequence[float]) -> list[Passage]:
    """The passages that open with the likeliest sentences or with the one before them, best first."""
    sentences = page.sentences
    likeliest = sorted(range(len(sentences)), key=lambda number: -chances[number])[:_STARTS_TRIED]
    starts = sorted({*likeliest, *(number - 1 for number in likeliest[:2] if number and sentences[number].place)})
    passages = [_passage_from(start, page, chances) for start in starts]
    return sorted(passages, key=lambda passage: -passage.chance)


def _passage_from(start: int, page: Analysis, chances: Sequence[float]) -> Passage:
    lang = page.opening.lang
    columns = page.opening.columns
    sentences = page.sentences
    first = sentences[start]
    enough = min(SHORTEST, columns // 2)
    text, share = _fitted(first.text, columns, enough, lang)
    if not text:
        text, share = _cut_short(first.text, columns, lang)
    miss, count, goes_on = 1 - chances[start], 1, ""
    if share == _WHOLE:
        said = page.terms(text)
        for number in _run_after(start, sentences):
            sentence, room = sentences[number], columns - width(text) - 1
            if is_untranslated(sentence.text, lang) or _is_a_digression(sentence.text, lang):
                break
            if _says_it_again(page.terms(sentence.text), said):
                continue
            if width(text) >= enough and chances[number] < _WORTH_ADDING and 1 - miss > _DOUBTFUL:
                break
            more = _fitted(sentence.text, room, 30, lang)[0] if room > 15 else ""
            if not more:
                if sentence.place and width(sentence.text) > room and 1 - miss < _DOUBTFUL:
                    goes_on = sentence.text
                break
            text = joined(text, more)
            said = said | page.terms(more)
            count += 1
            miss *= 1 - _FOLLOWING * chances[number]
    if width(text) < enough and first.kind != Kind.SUMMARY:
        share *= 0.5 + 0.5 * width(text) / enough
    if start and page.leans[start]:
        share *= _LEANING
    if first.shared > 2:
        share *= _BOILERPLATE
    if is_untranslated(first.text, lang):
        share *= _UNTRANSLATED
    return Passage(text, (1 - miss) * share, start, count, is_finished(text), goes_on)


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


def _fitted(sentence: str, columns: int, least: int, lang: str) -> tuple[str, float]:
    """A sentence or its main clause within so many columns, and what is left of its worth. Empty if neither fits."""
    whole = finished(sentence, lang)
    if width(whole) <= columns and not _breaks_off(sentence, lang):
        return whole, _WHOLE
    return main_clause(sentence, columns, least, lang), _CLAUSE


def _cut_short(sentence: str, columns: int, lang: str) -> tuple[str, float]:
    """A sentence with an ellipsis within so many columns, and what is left of its worth."""
    if width(sentence) < columns and _breaks_off(sentence, lang):
        return sentence.rstrip(":：. ") + ELLIPSIS, _BROKEN_OFF
    return shortened(finished(sentence, lang), columns, function_words(lang)), _ELLIPSIS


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
