"""Makes passages of a page's sentences: runs of them that fit, and read well by themselves."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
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
_LATER_SENTENCE_WEIGHT = 0.8
"""Multiplies the chance of each sentence after the first."""
_CHANCE_WORTH_ADDING = 0.06
"""A sentence with a lower chance is added only to a passage that is short or doubtful."""
_DOUBTFUL_CHANCE = 0.3
"""A passage is doubtful unless its chance is higher."""
_STARTS_TRIED = 4
_STARTS_TRIED_A_SENTENCE_EARLIER = 2
_MOST_SENTENCES = 4
_MOST_BLOCKS_AFTER_SUMMARY = 3
"""A summary line stands apart, so the text that follows it may begin this many blocks later."""
_LEAST_ROOM_COLUMNS = 15
_SHORTEST_CLAUSE_COLUMNS = 30
_FEW_NEW_TERMS = 2
_LIST_KINDS = (Kind.ITEM, Kind.MENU)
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
    """The indexes of its sentences in `Analysis.sentences`."""
    chance: float
    """The probability that at least one of its sentences tells what the page is about."""


def passages_of(page: Analysis, chances: Sequence[float]) -> list[Passage]:
    """Returns the passages that open with one of the likeliest sentences, or with the sentence before it."""
    likeliest = sorted(range(len(chances)), key=lambda number: -chances[number])[:_STARTS_TRIED]
    starts = set(likeliest)
    for number in likeliest[:_STARTS_TRIED_A_SENTENCE_EARLIER]:
        if number > 0 and page.sentences[number].place > 0:
            starts.add(number - 1)
    return [passage_from(start, page, chances) for start in sorted(starts)]


def passage_from(start: int, page: Analysis, chances: Sequence[float]) -> Passage:
    """Returns the passage that opens with sentence `start`, with as many of the next as fit and add something."""
    lang = page.opening.lang
    columns = page.opening.columns
    enough_columns = min(SHORTEST, columns // 2)
    text, form = _first_sentence(page.sentences[start], page.opening, enough_columns)
    numbers = [start]
    miss_chance = 1 - chances[start]  # That no sentence so far tells what the page is about.
    if form is not Form.WHOLE:
        return Passage(text, form, tuple(numbers), 1 - miss_chance)

    terms_so_far = page.terms(text)
    for number in _run_after(start, page.sentences):
        sentence = page.sentences[number].text
        if is_untranslated(sentence, lang) or _is_a_digression(sentence, lang):
            break
        if _says_it_again(page.terms(sentence), terms_so_far):
            continue
        is_good_already = width(text) >= enough_columns and 1 - miss_chance > _DOUBTFUL_CHANCE
        if is_good_already and chances[number] < _CHANCE_WORTH_ADDING:
            break
        room = columns - width(text) - 1
        if room <= _LEAST_ROOM_COLUMNS:
            break
        addition = _fitted(sentence, room, _SHORTEST_CLAUSE_COLUMNS, lang)
        if not addition:
            break
        text = joined(text, addition)
        terms_so_far = terms_so_far | page.terms(addition)  # Not `|=`, since the page shares the set.
        numbers.append(number)
        miss_chance *= 1 - _LATER_SENTENCE_WEIGHT * chances[number]
    return Passage(text, form, tuple(numbers), 1 - miss_chance)


def _first_sentence(sentence: Sentence, opening: Opening, least_columns: int) -> tuple[str, Form]:
    """Fits a sentence into the length of a description. Returns the text, and the form that it had to take."""
    lang = opening.lang
    columns = opening.columns
    sentence = sentence._replace(text=without_connective(sentence.text, lang))
    whole = finished(sentence.text, lang)
    if text := _fitted(sentence.text, columns, least_columns, lang):
        form = Form.WHOLE if text == whole else Form.MAIN_CLAUSE
        return text, form
    if width(sentence.text) >= columns or not _breaks_off(sentence.text, lang):
        return shortened(whole, columns, function_words(lang)), Form.CUT_SHORT
    if text := _with_its_list(sentence, opening):
        return text, Form.WITH_ITS_LIST
    return sentence.text.rstrip(":：. ") + ELLIPSIS, Form.BROKEN_OFF


def _with_its_list(sentence: Sentence, opening: Opening) -> str:
    """Completes a sentence with the items of the list that it leads into. Returns "" unless an item fits.

    An example is "You will learn: how to load a kiln, how to fire it."
    """
    if not sentence.ends_block or sentence.text[-1] not in ":：":
        return ""
    items = []
    for kind, text in opening.blocks[sentence.block + 1 :]:
        if kind not in _LIST_KINDS:
            break
        item = text.rstrip(".,;。 ")
        if not item or has_markup(item) or _INNER_STOP.search(item):
            break
        items.append(item)
    return listed(f"{sentence.text} ", items, opening.columns, opening.lang, fewest=1)


def _run_after(start: int, sentences: Sequence[Sentence]) -> Iterator[int]:
    """Yields the indexes of the sentences that a reader meets next, with no code, list or heading between."""
    for number in range(start + 1, min(start + _MOST_SENTENCES, len(sentences))):
        previous = sentences[number - 1]
        sentence = sentences[number]
        if previous.text[-1] in ":：":
            return
        continues_block = sentence.block == previous.block and sentence.place == previous.place + 1
        if not continues_block and not _opens_next_paragraph(sentence, previous):
            return
        yield number


def _opens_next_paragraph(sentence: Sentence, previous: Sentence) -> bool:
    """Whether `previous` ends its block, and `sentence` opens the paragraph after that."""
    if not previous.ends_block or sentence.place > 0 or sentence.kind not in PARAGRAPHS:
        return False
    distance = sentence.block - previous.block
    if previous.kind == Kind.SUMMARY:
        return distance <= _MOST_BLOCKS_AFTER_SUMMARY
    return distance == 1


def _fitted(sentence: str, columns: int, least_columns: int, lang: str) -> str:
    """Returns the sentence if it fits in `columns`, or else its main clause, or "" if neither fits."""
    whole = finished(sentence, lang)
    if width(whole) <= columns and not _breaks_off(sentence, lang):
        return whole
    return main_clause(sentence, columns, least_columns, lang)


def _breaks_off(sentence: str, lang: str) -> bool:
    """Whether a sentence needs the list that follows it, or stops in the middle."""
    if is_finished(sentence):
        return False
    last_word = sentence.rpartition(" ")[2].lower().strip(".…")
    if sentence.endswith("...") or last_word in function_words(lang):
        return True
    return sentence[-1] in ":：" and not stands_without_its_list(sentence[:-1], lang)


def _is_a_digression(sentence: str, lang: str) -> bool:
    """Whether a sentence is a question, a greeting or a pointer to something else."""
    return sentence[-1] in "?？" or bool(pattern(lang, "aside").match(sentence))


def _says_it_again(sentence_terms: set[str], earlier_terms: set[str]) -> bool:
    """Whether a sentence repeats terms of the text before it, and adds few of its own."""
    repeated = len(sentence_terms & earlier_terms)
    added = len(sentence_terms - earlier_terms)
    return repeated > 0 and added <= max(repeated, _FEW_NEW_TERMS)
