"""Decides which occurrence of a candidate gives it its spelling."""

import numpy as np

from ...language.lexicon import Lexicon, Trait
from ...language.words import LINE
from ...model import Kind
from ...system.arrays import Array, Groups, among
from .counting import TEXT
from .phrases import Occurrences
from .stream import Stream

# The spelling is taken from running text where possible: headings change the case, and file names lose it.
_KIND_COSTS = {
    Kind.TITLE: 2,
    Kind.MAIN_HEADING: 2,
    Kind.HEADING: 3,
    Kind.MENU: 3,
    Kind.LINK_OUT: 3,
    Kind.SUBJECT: 3,
    Kind.LINK_TEXT: 40,
    Kind.LINKING_TITLE: 50,
    Kind.FILE_NAME: 60,
    Kind.FOLDER: 60,
    Kind.LINKING_FOLDER: 70,
}
_COST_BY_KIND = np.array([_KIND_COSTS.get(kind, 0) for kind in Kind])
"""Those costs as an array, with an entry for each `Kind`."""
_SENTENCE_START_COST = 1
_SHOUTED_COST = 9
"""A line in capitals does not show how its words are usually spelt."""
# The cost of each form of a phrase's last word.
_TITLE_FORM_COST = 0
_PLAIN_FORM_COST = 4
_PLURAL_FORM_COST = 8
_VERB_OR_ADJECTIVE_FORM_COST = 12


def shouted_words(stream: Stream, lexicon: Lexicon) -> Array:
    """Returns whether each word of a stream is in capitals, in a line most of whose words are."""
    is_in_capitals = lexicon.has(stream.words, Trait.IN_CAPITALS)
    is_other_word = ~lexicon.has(stream.words, Trait.IN_CAPITALS | Trait.WALL | Trait.NUMBER)
    line_numbers = np.cumsum(stream.words == LINE)
    # These two have an entry for each line.
    words_in_capitals = np.bincount(line_numbers, is_in_capitals)
    other_words = np.bincount(line_numbers, is_other_word)
    is_shouted: Array = is_in_capitals & (words_in_capitals > other_words)[line_numbers]
    return is_shouted


def spelling_costs(stream: Stream, runs: Occurrences, groups: Groups, lexicon: Lexicon, is_shouted: Array) -> Array:
    """Returns a cost for each occurrence. A candidate is spelt as its cheapest occurrence is.

    Of the forms of a word, the title's is best. Otherwise "installation" beats "installs", and "image" beats "images".
    """
    # Every array here has an entry for each occurrence.
    kind = stream.kinds[runs.start]
    last_word = stream.words[runs.start + runs.size - 1]
    spelling = lexicon.caseless[last_word]
    # The index of its group's last occurrence in the title, or -1.
    title_occurrence = groups.most(np.where(kind == Kind.TITLE, np.arange(len(kind)), -1))[groups.of]
    is_as_in_title = (title_occurrence >= 0) & (spelling == spelling[title_occurrence])
    is_verb_or_adjective = lexicon.has(last_word, Trait.VERB | Trait.VERB_ENDING | Trait.ADJECTIVE_ENDING)
    is_plural = lexicon.has(last_word, Trait.PLURAL)
    form_cost = np.select(
        [is_as_in_title, is_verb_or_adjective, is_plural],
        [_TITLE_FORM_COST, _VERB_OR_ADJECTIVE_FORM_COST, _PLURAL_FORM_COST],
        default=_PLAIN_FORM_COST,
    )
    opens_sentence = among(kind, TEXT) & lexicon.has(stream.words[runs.start - 1], Trait.WALL)
    place_cost = np.where(opens_sentence, _SENTENCE_START_COST, _COST_BY_KIND[kind])
    costs: Array = form_cost + place_cost + _SHOUTED_COST * is_shouted
    return costs
