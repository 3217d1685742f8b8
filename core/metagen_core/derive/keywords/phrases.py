"""Says which runs of words in a stream could be keywords."""

from typing import NamedTuple

import numpy as np

from ...language.lexicon import Lexicon, Trait
from ...model import RUNNING_TEXT
from ...system.arrays import Array, among
from .stream import Stream

LONGEST_PHRASE = 5
"""In words."""
_NEVER_A_NAME = Trait.BEFORE_NOUN | Trait.BEFORE_VERB | Trait.PREPOSITION


class Occurrences(NamedTuple):
    """The runs of words in a stream that could be keywords. Each array has an entry for each run."""

    start: Array
    """The position of its first word in the stream."""
    size: Array
    """How many words it has."""
    key: Array
    """A hash of its words' stems."""


def roles_in_a_phrase(stream: Stream, lexicon: Lexicon) -> tuple[Array, Array, Array]:
    """Returns three arrays that say whether each word may open a phrase, follow the word before it, and close one."""
    words = stream.words
    previous = np.roll(words, 1)
    is_wall = lexicon.has(words, Trait.WALL)
    is_number = lexicon.has(words, Trait.NUMBER)
    # A capital in the middle of a sentence makes a name even of a function word, as in "written in Go".
    is_name = lexicon.has(words, Trait.CAPITAL) & among(stream.kinds, RUNNING_TEXT)
    is_name &= ~lexicon.has(previous, Trait.WALL | Trait.CAPITAL) & ~lexicon.has(words, _NEVER_A_NAME)
    is_content = ~is_wall & ~is_number & (is_name | ~lexicon.has(words, Trait.FUNCTION))

    may_open = is_content | (lexicon.has(words, Trait.OPENER) & ~is_wall)
    may_close = is_content | (is_number & lexicon.has(previous, Trait.CAPITAL) & ~is_wall)  # As in "Python 3".
    may_follow = (may_close | lexicon.has(words, Trait.JOINER)) & (words != previous)
    may_follow &= ~lexicon.has(words, Trait.LOST_PREFIX | Trait.FINITE | Trait.WALL)
    may_follow &= ~lexicon.has(previous, Trait.LOST_SUFFIX | Trait.FINITE)
    may_follow &= is_content | ~lexicon.has(previous, Trait.OPENER)
    return may_open, may_follow, may_close
