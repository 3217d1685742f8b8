"""Finds every word and phrase that could be a keyword, for many documents at once, and counts where each stands."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...language.lexicon import Lexicon, Trait
from ...language.words import BREAK, LINE
from ...model import HEADINGS, RUNNING_TEXT, Kind
from ...system.arrays import Array, Groups, among
from .stream import FEW_WORDS, MOST_WORDS, Stream

LONGEST_PHRASE = 5
TEXT = RUNNING_TEXT | {Kind.MENU}
_OPENING = 250
"""Past this many words, a phrase has to come twice or stand somewhere prominent."""
_PROMINENT = (*HEADINGS, Kind.SUBJECT, Kind.TITLE, Kind.FILE_NAME, Kind.FOLDER, Kind.LINK_TEXT)
_OF_THE_PAGE = (*TEXT, *HEADINGS, Kind.TITLE)
_NEVER_A_NAME = Trait.BEFORE_NOUN | Trait.BEFORE_VERB | Trait.PREPOSITION
_SPREAD = np.uint64(0xC2B2AE3D27D4EB4F)
"""Times a document's number, it sets that document's keys apart from the same keys in others."""

# The spelling is taken from running text where possible: headings change the case, and file names lose it.
_SPELLING_COSTS = {
    **dict.fromkeys((Kind.TITLE, Kind.MAIN_HEADING), 2),
    **dict.fromkeys((Kind.HEADING, Kind.MENU, Kind.LINK_OUT, Kind.SUBJECT), 3),
    Kind.LINK_TEXT: 40,
    Kind.LINKING_TITLE: 50,
    **dict.fromkeys((Kind.FILE_NAME, Kind.FOLDER), 60),
    Kind.LINKING_FOLDER: 70,
}
_SPELLING_COST = np.array([_SPELLING_COSTS.get(kind, 0) for kind in Kind])
_FORM_COST = 4


def bits(kinds: Iterable[Kind]) -> np.uint32:
    """A set of kinds as a number with a bit for each."""
    return np.uint32(sum(1 << kind for kind in set(kinds)))


class Occurrences(NamedTuple):
    """Runs of words in a stream."""

    start: Array
    size: Array
    key: Array


@dataclass(frozen=True, slots=True)
class Candidates:
    """A row for each distinct candidate of each document in a stream."""

    stream: Stream
    document: Array
    key: Array
    start: Array
    """Where in the stream its best-spelt occurrence begins."""
    size: Array
    kinds: Array
    """A bit for each kind of line that it stands in."""
    whole_lines: Array
    """A bit for each kind of line that it fills."""
    first: Array
    """Its first place in the running text."""
    counts: dict[str, Array]
    """How often it stands in each of several ways."""
    word_rows: Array
    """For each place in the stream, the row of that word alone, or -1."""

    @property
    def edges(self) -> tuple[Array, Array]:
        """The number of each candidate's first word, and of its last."""
        return self.stream.words[self.start], self.stream.words[self.start + self.size - 1]

    def stands_in(self, *kinds: Kind) -> Array:
        """Whether each candidate stands in a line of any of these kinds."""
        found: Array = self.kinds & bits(kinds) != 0
        return found

    def fills(self, *kinds: Kind) -> Array:
        """Whether each candidate is the whole of a line of any of these kinds."""
        found: Array = self.whole_lines & bits(kinds) != 0
        return found


def find_candidates(stream: Stream, lexicon: Lexicon) -> Candidates:
    """The candidates of a stream's documents. Occurrences whose words have the same stems are one candidate."""
    start, size, key = found = occurrences(stream, lexicon)
    groups = Groups(key + stream.owners[start].astype(np.uint64) * _SPREAD)
    kind = stream.kinds[start]
    bit = np.uint32(1) << kind.astype(np.uint32)
    fills_line = (stream.words[start - 1] == LINE) & (stream.words[start + size] == LINE)
    best = groups.best(_spelling_costs(stream, found, groups, lexicon))
    counts = _counts(stream, found, groups, lexicon)
    document, kinds = stream.owners[start[best]].astype(np.int64), groups.union(bit)
    first = groups.least(np.where(among(kind, TEXT), stream.places[start], MOST_WORDS))

    keep = (first < _OPENING) | (counts["in the text"] > 1) | (kinds & bits(_PROMINENT) != 0)
    keep |= (counts["capital mid-sentence"] > 0) & (first < 3 * _OPENING)
    # A file's name and the links on a page bring words of their own only where the text has few.
    keep &= kinds & bits((*_OF_THE_PAGE, Kind.FOLDER, Kind.LINK_TEXT, Kind.SUBJECT)) != 0
    keep |= stream.lengths[document] < FEW_WORDS
    row_of_group = np.where(keep, np.cumsum(keep) - 1, -1)
    word_rows = np.full(len(stream.words), -1)
    word_rows[start[size == 1]] = row_of_group[groups.of[size == 1]]
    kept = np.flatnonzero(keep)
    return Candidates(
        stream=stream,
        document=document[kept],
        key=key[best[kept]],
        start=start[best[kept]],
        size=size[best[kept]],
        kinds=kinds[kept],
        whole_lines=groups.union(np.where(fills_line, bit, np.uint32(0)))[kept],
        first=first[kept],
        counts={name: count[kept].astype(np.float32) for name, count in counts.items()},
        word_rows=word_rows,
    )


def occurrences(stream: Stream, lexicon: Lexicon) -> Occurrences:
    """Each run of up to five words that opens and closes with a content word, the shortest first.

    "the point of sale" has three: "point", "sale" and "point of sale".
    """
    words = stream.words
    before = np.roll(words, 1)
    # A capital in the middle of a sentence makes a name even of a function word, as in "written in Go".
    is_named = lexicon.has(words, Trait.CAPITAL) & among(stream.kinds, RUNNING_TEXT)
    is_named &= ~lexicon.has(before, Trait.WALL | Trait.CAPITAL) & ~lexicon.has(words, _NEVER_A_NAME)
    content = ~lexicon.has(words, Trait.WALL | Trait.NUMBER) & (is_named | ~lexicon.has(words, Trait.FUNCTION))
    may_close = content | (lexicon.has(words, Trait.NUMBER) & lexicon.has(before, Trait.CAPITAL))
    may_close &= ~lexicon.has(words, Trait.WALL)
    may_follow = (may_close | lexicon.has(words, Trait.JOINER)) & (words != before)
    may_follow &= ~lexicon.has(words, Trait.LOST_PREFIX | Trait.FINITE | Trait.WALL)
    may_follow &= ~lexicon.has(before, Trait.LOST_SUFFIX | Trait.FINITE)
    may_follow &= content | ~lexicon.has(before, Trait.OPENER)

    start = np.flatnonzero(content | (lexicon.has(words, Trait.OPENER) & ~lexicon.has(words, Trait.WALL)))
    key, runs = np.zeros(len(start), np.uint64), []
    for size in range(1, LONGEST_PHRASE + 1):
        if size > 1:
            grows = may_follow[start + size - 1]
            start, key = start[grows], key[grows]
        last = start + size - 1
        key = key * lexicon.spans[words[last]] + lexicon.keys[words[last]]
        closed = may_close[last]
        runs.append((start[closed], np.full(np.count_nonzero(closed), size), key[closed]))
    return Occurrences(*map(np.concatenate, zip(*runs, strict=True)))


def _counts(stream: Stream, found: Occurrences, groups: Groups, lexicon: Lexicon) -> dict[str, Array]:
    start, end = found.start, found.start + found.size
    kind = stream.kinds[start]
    before, first, last, after = (lexicon.traits[stream.words[at]] for at in (start - 1, start, end - 1, end))

    def has(traits: Array, wanted: int) -> Array:
        result: Array = traits & np.uint32(wanted) != 0
        return result

    own, in_text = among(kind, _OF_THE_PAGE), among(kind, TEXT)
    edge = Trait.WALL | Trait.FUNCTION | Trait.FINITE
    opens = own & (has(before, edge | Trait.NUMBER | Trait.LOST_SUFFIX) | has(first, Trait.LOST_PREFIX | Trait.JOINED))
    closes = own & (has(after, edge | Trait.LOST_PREFIX | Trait.JOINED) | has(last, Trait.LOST_SUFFIX))
    mid_sentence = in_text & ~has(before, Trait.WALL)
    is_capital = has(first, Trait.CAPITAL)
    ways = {
        "on the page": own,
        "in the text": in_text,
        "in paragraphs": kind == Kind.PROSE,
        "in headings": kind == Kind.HEADING,
        "in links to it": kind == Kind.LINK_TEXT,
        "at an opening": opens,
        "at a close": closes,
        "whole": opens & closes,
        "mid-sentence": mid_sentence,
        "capital mid-sentence": mid_sentence & is_capital,
        "after an article": own & has(before, Trait.BEFORE_NOUN),
        "after a preposition": own & has(before, Trait.PREPOSITION) & ~has(before, Trait.BEFORE_VERB),
        "where a verb goes": own & has(before, Trait.BEFORE_VERB),
        "before an article": own & has(after, Trait.BEFORE_NOUN) & ~has(after, Trait.JOINER),
        "before a joiner": own & has(after, Trait.JOINER),
        "before punctuation": own & has(after, Trait.WALL),
        "before a verb": own & has(after, Trait.FINITE | Trait.BEFORE_VERB) & ~has(after, Trait.PREPOSITION),
        "after a capital": in_text & is_capital & ~opens & has(before, Trait.CAPITAL),
        "before a capital": in_text & has(last, Trait.CAPITAL) & ~closes & has(after, Trait.CAPITAL),
    }
    beyond = lexicon.traits[np.roll(stream.words, -1)[end]]
    ends_in_a_capital = own & has(last, Trait.CAPITAL)
    ways["before a number"] = ends_in_a_capital & has(after, Trait.NUMBER)
    ways["before the rest of a name"] = ends_in_a_capital & has(after, Trait.FUNCTION) & has(beyond, Trait.CAPITAL)
    ways["spelt out before its acronym"] = (
        in_text & (found.size > 1) & (stream.words[end] == BREAK) & has(beyond, Trait.ACRONYM)
    )
    counts = {name: groups.count(chosen) for name, chosen in ways.items()}
    return counts | _longer_phrases(found, groups, counts["on the page"], lexicon.has(stream.words, Trait.JOINER))


def _longer_phrases(found: Occurrences, groups: Groups, uses: Array, is_joiner: Array) -> dict[str, Array]:
    """How often the commonest phrase comes that has one more content word before a candidate, and one more after it.

    In "Event Hubs, Event Hubs, hubs", "Hubs" comes three times, and the phrase that ends with it twice.
    """
    start, size = found.start, found.size
    uses_at = np.zeros((LONGEST_PHRASE + 3, len(is_joiner)), np.int32)
    uses_at[size, start] = uses[groups.of]
    before, after = (np.where(is_joiner[at], 2, 1) for at in (start - 1, start + size))
    return {
        "as the end of a phrase": groups.most(uses_at[size + before, start - before]),
        "as the start of a phrase": groups.most(uses_at[size + after, start]),
    }


def _spelling_costs(stream: Stream, found: Occurrences, groups: Groups, lexicon: Lexicon) -> Array:
    """Of the forms of a word, the title's is best. Else "installation" beats "installs", and "image" "images"."""
    kind, last = stream.kinds[found.start], stream.words[found.start + found.size - 1]
    spelt = lexicon.caseless[last]
    last_in_title = groups.most(np.where(kind == Kind.TITLE, np.arange(len(kind)), -1))[groups.of]
    as_in_title = (last_in_title >= 0) & (spelt == spelt[last_in_title])
    form = np.select(
        [
            as_in_title,
            lexicon.has(last, Trait.VERB | Trait.VERB_ENDING | Trait.ADJECTIVE_ENDING),
            lexicon.has(last, Trait.PLURAL),
        ],
        [0, 3, 2],
        1,
    )
    opens_sentence = among(kind, TEXT) & lexicon.has(stream.words[found.start - 1], Trait.WALL)
    costs: Array = _FORM_COST * form + np.where(opens_sentence, 1, _SPELLING_COST[kind])
    return costs
