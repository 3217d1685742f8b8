"""Counts the ways in which each candidate is used, such as in a heading or after an article."""

import numpy as np

from ...language.lexicon import Lexicon, Trait
from ...language.words import BREAK
from ...model import HEADINGS, RUNNING_TEXT, Kind
from ...system.arrays import Array, Groups, among
from .phrases import LONGEST_PHRASE, Occurrences
from .stream import Stream

TEXT = RUNNING_TEXT | {Kind.MENU}
ON_THE_PAGE = (*TEXT, *HEADINGS, Kind.TITLE)


def count_uses(stream: Stream, runs: Occurrences, groups: Groups, lexicon: Lexicon) -> dict[str, Array]:
    """Returns, by the name of each way to stand in a text, how many occurrences of each group stand that way."""
    counts = {name: groups.count(holds) for name, holds in _ways_of_standing(stream, runs, lexicon).items()}
    is_joiner = lexicon.has(stream.words, Trait.JOINER)
    return counts | _longer_phrases(runs, groups, counts["on the page"], is_joiner)


def _ways_of_standing(stream: Stream, runs: Occurrences, lexicon: Lexicon) -> dict[str, Array]:
    """Returns, by the name of each way to stand in a text, whether each occurrence stands that way."""
    # Every array here has an entry for each occurrence.
    end = runs.start + runs.size
    kind = stream.kinds[runs.start]
    # The traits of the word before it, of its first and last words, and of the two words after it.
    before = lexicon.traits[stream.words[runs.start - 1]]
    first = lexicon.traits[stream.words[runs.start]]
    last = lexicon.traits[stream.words[end - 1]]
    after = lexicon.traits[stream.words[end]]
    second_after = lexicon.traits[np.roll(stream.words, -1)[end]]

    on_page = among(kind, ON_THE_PAGE)
    in_text = among(kind, TEXT)
    # An occurrence opens or closes a phrase if the word beside it could not be a part of it.
    edge = Trait.WALL | Trait.FUNCTION | Trait.FINITE
    follows_edge = _has(before, edge | Trait.NUMBER | Trait.LOST_SUFFIX) | _has(first, Trait.LOST_PREFIX | Trait.JOINED)
    precedes_edge = _has(after, edge | Trait.LOST_PREFIX | Trait.JOINED) | _has(last, Trait.LOST_SUFFIX)
    opens = on_page & follows_edge
    closes = on_page & precedes_edge
    mid_sentence = in_text & ~_has(before, Trait.WALL)
    first_is_capital = _has(first, Trait.CAPITAL)
    last_is_capital = _has(last, Trait.CAPITAL)
    name_goes_on = _has(after, Trait.FUNCTION) & _has(second_after, Trait.CAPITAL)
    acronym_follows = (stream.words[end] == BREAK) & _has(second_after, Trait.ACRONYM)
    return {
        "on the page": on_page,
        "in the text": in_text,
        "in paragraphs": kind == Kind.PROSE,
        "in headings": kind == Kind.HEADING,
        "in links to it": kind == Kind.LINK_TEXT,
        "at an opening": opens,
        "at a close": closes,
        "whole": opens & closes,
        "mid-sentence": mid_sentence,
        "capital mid-sentence": mid_sentence & first_is_capital,
        "after an article": on_page & _has(before, Trait.BEFORE_NOUN),
        "after a preposition": on_page & _has(before, Trait.PREPOSITION) & ~_has(before, Trait.BEFORE_VERB),
        "where a verb goes": on_page & _has(before, Trait.BEFORE_VERB),
        "before an article": on_page & _has(after, Trait.BEFORE_NOUN) & ~_has(after, Trait.JOINER),
        "before a joiner": on_page & _has(after, Trait.JOINER),
        "before punctuation": on_page & _has(after, Trait.WALL),
        "before a verb": on_page & _has(after, Trait.FINITE | Trait.BEFORE_VERB) & ~_has(after, Trait.PREPOSITION),
        "after a capital": in_text & first_is_capital & ~opens & _has(before, Trait.CAPITAL),
        "before a capital": in_text & last_is_capital & ~closes & _has(after, Trait.CAPITAL),
        "before a number": on_page & last_is_capital & _has(after, Trait.NUMBER),
        "before the rest of a name": on_page & last_is_capital & name_goes_on,
        "spelt out before its acronym": in_text & (runs.size > 1) & acronym_follows,
    }


def _has(traits: Array, wanted: int) -> Array:
    """Returns whether each entry of `traits` has any of the wanted bits."""
    has_any: Array = traits & np.uint32(wanted) != 0
    return has_any


def _longer_phrases(runs: Occurrences, groups: Groups, uses: Array, is_joiner: Array) -> dict[str, Array]:
    """Returns, for each group, the uses of the commonest phrase that has one more content word before it, and after it.

    `uses` has an entry for each group, and `is_joiner` for each word of the stream.

    In "Event Hubs, Event Hubs, hubs", "Hubs" comes three times, and the phrase that ends with it twice.
    """
    # By size and then by position in the stream: how often its document uses the phrase that is there.
    uses_at = np.zeros((LONGEST_PHRASE + 3, len(is_joiner)), np.int32)
    uses_at[runs.size, runs.start] = uses[groups.of]
    # For each occurrence, how many words away the next content word is: two, if a joiner such as "of" is between.
    step_back = np.where(is_joiner[runs.start - 1], 2, 1)
    step_on = np.where(is_joiner[runs.start + runs.size], 2, 1)
    return {
        "as the end of a phrase": groups.most(uses_at[runs.size + step_back, runs.start - step_back]),
        "as the start of a phrase": groups.most(uses_at[runs.size + step_on, runs.start]),
    }
