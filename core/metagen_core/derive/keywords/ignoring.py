"""Blanks out what must not be a keyword: ignored words, the names that hold them, and the names of private people.

Unless a comment says otherwise, each array here has an entry for each word of the stream. `np.roll(array, 1)` gives
each word the entry of the word before it, and `np.roll(array, -1)` that of the word after it.
"""

import numpy as np

from ...language.lexicon import Lexicon, Trait
from ...language.words import BREAK, LINE
from ...model import RUNNING_TEXT
from ...system.arrays import Array, among
from .stream import Stream

_NAME_REACH_WORDS = 4
"""How far a name may extend on either side of the word by which it is found."""
_FEWEST_COURTESY_TITLES = 4
"""A document that has "Mrs" and the like less often may well be about the person."""


def without_ignored(stream: Stream, lexicon: Lexicon) -> Stream:
    """Returns the stream with punctuation in place of the ignored words, and of the names that hold them.

    To ignore "acme" must not make a keyword "Corp" of "Acme Corp".
    """
    if not lexicon.ignored_keys:
        return stream
    is_ignored = _in_ignored_phrases(stream.words, lexicon)
    is_ignored |= _rest_of_their_names(stream, is_ignored, lexicon)
    return _blanked(stream, is_ignored)


def without_people(stream: Stream, lexicon: Lexicon) -> Stream:
    """Returns the stream with punctuation in place of names such as "Mrs F. Chapman".

    Minutes name their members more often than their business.
    """
    words = stream.words
    is_capital = lexicon.has(words, Trait.CAPITAL)
    is_courtesy_title = lexicon.has(words, Trait.COURTESY) & is_capital & ~lexicon.has(words, Trait.ACRONYM)
    title_counts = np.bincount(stream.owners, is_courtesy_title)  # An entry for each document.
    in_name = is_courtesy_title & (title_counts >= _FEWEST_COURTESY_TITLES)[stream.owners]
    if not in_name.any():
        return stream

    # A name runs on from its title, over capitalised words, initials, and the full stops of abbreviations.
    is_one_letter = lexicon.lengths[words] == 1
    is_abbreviation = in_name | lexicon.has(words, Trait.ONE_CHARACTER) | is_one_letter
    ends_abbreviation = (words == BREAK) & np.roll(is_abbreviation, 1)
    continues_name = is_capital | is_one_letter | ends_abbreviation
    for _ in range(_NAME_REACH_WORDS + 1):
        in_name |= continues_name & np.roll(in_name, 1)

    # The last word of a name is blanked out wherever else its document has it with a capital.
    keys = _keys_by_document(stream, lexicon)
    ends_name = in_name & is_capital & ~np.roll(in_name, -1)
    is_surname = is_capital & _is_in(keys, keys[ends_name])
    return _blanked(stream, in_name | is_surname)


def _in_ignored_phrases(words: Array, lexicon: Lexicon) -> Array:
    """Returns whether each word is part of a word or phrase that is to be ignored."""
    ignored_keys = np.array(list(lexicon.ignored_keys), np.uint64)  # An entry for each such phrase.
    is_ignored = np.zeros(len(words), bool)
    # These two describe the phrase of `size` words that starts at each word.
    phrase_keys = np.zeros(len(words), np.uint64)
    is_unbroken = np.ones(len(words), bool)
    for size in range(1, lexicon.longest_ignored + 1):
        last_words = np.roll(words, 1 - size)
        phrase_keys = phrase_keys * lexicon.spans[last_words] + lexicon.keys[last_words]
        is_unbroken &= (last_words != LINE) & (last_words != BREAK)
        starts = np.flatnonzero(is_unbroken & _is_in(phrase_keys, ignored_keys))  # The position of each match.
        for offset in range(size):
            is_ignored[starts + offset] = True
    return is_ignored


def _rest_of_their_names(stream: Stream, is_ignored: Array, lexicon: Lexicon) -> Array:
    """Returns whether each word belongs to a name that holds an ignored word, as "Corp" does in "Acme Corp".

    Such a word is marked throughout its document, unless the running text also uses it without that name.
    """
    words = stream.words
    is_capital = lexicon.has(words, Trait.CAPITAL) & ~lexicon.has(words, Trait.FUNCTION)
    in_name = is_ignored & is_capital
    for _ in range(_NAME_REACH_WORDS):
        in_name |= is_capital & (np.roll(in_name, 1) | np.roll(in_name, -1))
    in_text = among(stream.kinds, RUNNING_TEXT)
    keys = _keys_by_document(stream, lexicon)
    stands_alone = _is_in(keys, keys[in_text & ~in_name])
    is_only_in_names = _is_in(keys, keys[in_name & ~is_ignored & ~stands_alone])
    is_rest: Array = (in_name & in_text) | is_only_in_names
    return is_rest


def _keys_by_document(stream: Stream, lexicon: Lexicon) -> Array:
    """Returns, for each word, a key that it shares only with words of the same stem in the same document."""
    keys: Array = lexicon.keys[stream.words] + stream.owners.astype(np.uint64)
    return keys


def _blanked(stream: Stream, is_unwanted: Array) -> Stream:
    return stream._replace(words=np.where(is_unwanted, np.int32(BREAK), stream.words))


def _is_in(keys: Array, wanted: Array) -> Array:
    """Returns whether each key is among `wanted`. It sorts, since NumPy 2.0's other method overflows on large keys."""
    return np.isin(keys, wanted, kind="sort")
