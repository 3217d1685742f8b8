"""Takes what is never a keyword out of a stream: what is to be ignored, with its names, and private people."""

import numpy as np

from ...language.lexicon import Lexicon, Trait
from ...language.words import BREAK, LINE
from ...model import RUNNING_TEXT
from ...system.arrays import Array, among
from .stream import Stream

_LONGEST_NAME = 4
"""Words on either side."""
_FEWEST_PEOPLE = 4
"""Mentions. A document with fewer may well be about the person."""


def without_ignored(stream: Stream, lexicon: Lexicon) -> Stream:
    """The stream with punctuation in place of them. To ignore "acme" must not make a keyword "Corp" of "Acme Corp"."""
    if not lexicon.ignored_keys:
        return stream
    ignored = _in_ignored_phrases(stream.words, lexicon)
    ignored |= _rest_of_their_names(stream, ignored, lexicon)
    return stream._replace(words=np.where(ignored, np.int32(BREAK), stream.words))


def without_people(stream: Stream, lexicon: Lexicon) -> Stream:
    """The stream without "Mrs F. Chapman" and the like. Minutes name their members more often than their business."""
    words = stream.words
    in_name = lexicon.has(words, Trait.COURTESY) & lexicon.has(words, Trait.CAPITAL)
    in_name &= ~lexicon.has(words, Trait.ACRONYM)
    in_name &= (np.bincount(stream.owners, in_name) >= _FEWEST_PEOPLE)[stream.owners]
    if not in_name.any():
        return stream
    is_abbreviated = in_name | lexicon.has(words, Trait.ONE_CHARACTER) | (lexicon.lengths[words] == 1)
    continues = lexicon.has(words, Trait.CAPITAL) | (lexicon.lengths[words] == 1)
    continues |= (words == BREAK) & np.roll(is_abbreviated, 1)
    for _ in range(_LONGEST_NAME + 1):
        in_name |= continues & np.roll(in_name, 1)
    keys = lexicon.keys[words] + stream.owners.astype(np.uint64)
    is_capital = lexicon.has(words, Trait.CAPITAL)
    is_theirs = is_capital & _is_in(keys, keys[in_name & is_capital & ~np.roll(in_name, -1)])
    return stream._replace(words=np.where(in_name | is_theirs, np.int32(BREAK), words))


def _in_ignored_phrases(words: Array, lexicon: Lexicon) -> Array:
    wanted = np.array(list(lexicon.ignored_keys), np.uint64)
    ignored = np.zeros(len(words), bool)
    keys = np.zeros(len(words), np.uint64)
    is_unbroken = np.ones(len(words), bool)
    for size in range(1, lexicon.longest_ignored + 1):
        last = np.roll(words, 1 - size)
        keys = keys * lexicon.spans[last] + lexicon.keys[last]
        is_unbroken &= (last != LINE) & (last != BREAK)
        starts = np.flatnonzero(is_unbroken & _is_in(keys, wanted))
        for offset in range(size):
            ignored[starts + offset] = True
    return ignored


def _rest_of_their_names(stream: Stream, ignored: Array, lexicon: Lexicon) -> Array:
    """The capitalised words next to an ignored name, unless the document's text also uses them without it."""
    words = stream.words
    is_capital = lexicon.has(words, Trait.CAPITAL) & ~lexicon.has(words, Trait.FUNCTION)
    in_name = ignored & is_capital
    for _ in range(_LONGEST_NAME):
        in_name |= is_capital & (np.roll(in_name, 1) | np.roll(in_name, -1))
    in_text = among(stream.kinds, RUNNING_TEXT)
    keys = lexicon.keys[words] + stream.owners.astype(np.uint64)
    stands_alone = _is_in(keys, keys[in_text & ~in_name])
    remnants = keys[in_name & ~ignored & ~stands_alone]
    rest: Array = (in_name & in_text) | _is_in(keys, remnants)
    return rest


def _is_in(keys: Array, wanted: Array) -> Array:
    """NumPy 2.0's other method overflows on keys so large."""
    return np.isin(keys, wanted, kind="sort")
