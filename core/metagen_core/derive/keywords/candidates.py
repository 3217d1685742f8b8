"""Finds every word and phrase that could be a keyword, for many documents at once, and counts where each stands."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ...language.lexicon import Lexicon
from ...language.words import LINE
from ...model import HEADINGS, Kind
from ...system.arrays import Array, Groups, among
from .counting import ON_THE_PAGE, TEXT, count_uses
from .phrases import LONGEST_PHRASE, Occurrences, roles_in_a_phrase
from .spelling import shouted_words, spelling_costs
from .stream import FEW_WORDS, MOST_WORDS, Stream

_OPENING_WORDS = 250
"""Past this many words, a phrase has to come twice or stand somewhere prominent."""
_OPENING_WORDS_FOR_A_NAME = 750
_PROMINENT = (*HEADINGS, Kind.SUBJECT, Kind.TITLE, Kind.FILE_NAME, Kind.FOLDER, Kind.LINK_TEXT)
_DOCUMENT_SALT = np.uint64(0xC2B2AE3D27D4EB4F)
"""Multiplied by a document's number and added to its keys, it sets them apart from the same keys in other documents."""


def bits(kinds: Iterable[Kind]) -> np.uint32:
    """Returns a set of kinds as a number with a bit for each."""
    return np.uint32(sum(1 << kind for kind in set(kinds)))


@dataclass(frozen=True, slots=True)
class Candidates:
    """A table with a row for each distinct candidate of each document in a stream.

    Each array but `word_rows` is a column of the table, and so has an entry for each candidate.
    """

    stream: Stream
    document: Array
    """The number of its document in the stream."""
    key: Array
    """A hash of its words' stems, which is the same in every document."""
    start: Array
    """The position in the stream at which its best-spelt occurrence begins."""
    size: Array
    """How many words that occurrence has."""
    is_shouted: Array
    """Whether even that occurrence stands in a line of capitals."""
    kinds: Array
    """A bit for each kind of line that it stands in."""
    whole_lines: Array
    """A bit for each kind of line that it fills."""
    first: Array
    """Its first place in the running text, or `MOST_WORDS` if it is not there."""
    counts: dict[str, Array]
    """How often it stands in each of several ways, by the name of the way."""
    word_rows: Array
    """For each word of the stream, the row of the candidate that is that word alone, or -1."""

    @property
    def edges(self) -> tuple[Array, Array]:
        """The word number of each candidate's first word, and of its last."""
        return self.stream.words[self.start], self.stream.words[self.start + self.size - 1]

    def stands_in(self, *kinds: Kind) -> Array:
        """Returns whether each candidate stands in a line of any of these kinds."""
        stands: Array = self.kinds & bits(kinds) != 0
        return stands

    def fills(self, *kinds: Kind) -> Array:
        """Returns whether each candidate is the whole of a line of any of these kinds."""
        fills: Array = self.whole_lines & bits(kinds) != 0
        return fills

    def slices_by_document(self, order: Array) -> Iterator[tuple[str, slice]]:
        """Yields each document's path and its slice of `order`, which holds all the rows, sorted by document."""
        paths = self.stream.paths
        bounds = np.searchsorted(self.document[order], np.arange(len(paths) + 1)).tolist()
        for path, (start, end) in zip(paths, pairwise(bounds), strict=True):
            yield path, slice(start, end)


def find_candidates(stream: Stream, lexicon: Lexicon) -> Candidates:
    """Returns the candidates of a stream's documents. Occurrences whose words have the same stems are one candidate."""
    runs = occurrences(stream, lexicon)
    # A group holds the occurrences of one candidate in one document.
    groups = Groups(runs.key + stream.owners[runs.start].astype(np.uint64) * _DOCUMENT_SALT)

    # These have an entry for each occurrence.
    kind = stream.kinds[runs.start]
    kind_bit = np.uint32(1) << kind.astype(np.uint32)
    fills_line = (stream.words[runs.start - 1] == LINE) & (stream.words[runs.start + runs.size] == LINE)
    place_in_text = np.where(among(kind, TEXT), stream.places[runs.start], MOST_WORDS)
    is_shouted = shouted_words(stream, lexicon)[runs.start]

    # These have an entry for each group. `best` is the index of its best-spelt occurrence.
    best = groups.best(spelling_costs(stream, runs, groups, lexicon, is_shouted))
    document = stream.owners[runs.start[best]].astype(np.int64)
    kinds = groups.union(kind_bit)
    whole_lines = groups.union(np.where(fills_line, kind_bit, np.uint32(0)))
    first = groups.least(place_in_text)
    counts = count_uses(stream, runs, groups, lexicon)
    is_kept = _is_worth_scoring(kinds, first, counts, stream.lengths[document])
    row_of_group = np.where(is_kept, np.cumsum(is_kept) - 1, -1)

    word_rows = np.full(len(stream.words), -1)
    is_one_word = runs.size == 1
    word_rows[runs.start[is_one_word]] = row_of_group[groups.of[is_one_word]]

    # For each row of the table: its group, and its best-spelt occurrence.
    kept = np.flatnonzero(is_kept)
    kept_best = best[kept]
    return Candidates(
        stream=stream,
        document=document[kept],
        key=runs.key[kept_best],
        start=runs.start[kept_best],
        size=runs.size[kept_best],
        is_shouted=is_shouted[kept_best],
        kinds=kinds[kept],
        whole_lines=whole_lines[kept],
        first=first[kept],
        counts={name: count[kept].astype(np.float32) for name, count in counts.items()},
        word_rows=word_rows,
    )


def _is_worth_scoring(kinds: Array, first: Array, counts: dict[str, Array], document_length: Array) -> Array:
    """Returns whether each group of occurrences is early, repeated or prominent. All arrays have an entry for each."""
    is_early = first < _OPENING_WORDS
    is_early_name = (counts["capital mid-sentence"] > 0) & (first < _OPENING_WORDS_FOR_A_NAME)
    is_repeated = counts["in the text"] > 1
    is_prominent = kinds & bits(_PROMINENT) != 0
    stands_out = is_early | is_early_name | is_repeated | is_prominent
    # A file's name and the links on a page bring words of their own only where the text has few.
    has_good_source = kinds & bits((*ON_THE_PAGE, Kind.FOLDER, Kind.LINK_TEXT, Kind.SUBJECT)) != 0
    is_worth_it: Array = (stands_out & has_good_source) | (document_length < FEW_WORDS)
    return is_worth_it


def occurrences(stream: Stream, lexicon: Lexicon) -> Occurrences:
    """Returns each run of up to five words that opens and closes with a content word, the shortest first.

    "the point of sale" has three: "point", "sale" and "point of sale".
    """
    words = stream.words
    may_open, may_follow, may_close = roles_in_a_phrase(stream, lexicon)
    # These two have an entry for each run that is still growing. Each turn of the loop adds a word to the runs.
    start = np.flatnonzero(may_open)
    key = np.zeros(len(start), np.uint64)
    starts = []
    sizes = []
    keys = []
    for size in range(1, LONGEST_PHRASE + 1):
        if size > 1:
            grows = may_follow[start + size - 1]
            start = start[grows]
            key = key[grows]
        last = start + size - 1
        key = key * lexicon.spans[words[last]] + lexicon.keys[words[last]]
        is_complete = may_close[last]
        starts.append(start[is_complete])
        sizes.append(np.full(np.count_nonzero(is_complete), size))
        keys.append(key[is_complete])
    return Occurrences(np.concatenate(starts), np.concatenate(sizes), np.concatenate(keys))
