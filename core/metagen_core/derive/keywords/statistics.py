"""How the site as a whole uses each word and phrase."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...model import Kind
from ...system.arrays import Array, Tally
from .candidates import Candidates

# The bits of `Uses.ways`.
_ON_THE_PAGE = 1
_IN_THE_TITLE = 2
_AS_A_LABEL = 4
"""The candidate is the whole of a title, a heading or a link's text."""

_LABELS = (Kind.TITLE, Kind.MAIN_HEADING, Kind.HEADING, Kind.LINK_OUT)
_SMOOTHING_PAGES = 12
"""Shares of a site are worked out as if it had this many more pages."""
_PAGE_SHARES = (0.05, 0.2, 0.5)
_MANY_TITLES_SHARE = 0.025
_SEVERAL_PAGES = 4
_SEVERAL_LABELS = 3
ON_MANY_PAGES = "on 20% of the site's pages"


class Uses(NamedTuple):
    """How one document uses its candidates. Both arrays have an entry for each candidate, in the order of the keys."""

    keys: Array
    ways: Array
    """A bit for each way of using the candidate that the statistics count."""


def uses_in(rows: Candidates) -> Iterator[tuple[str, Uses]]:
    """Yields the path and the `Uses` of each document in a batch."""
    ways = _ON_THE_PAGE * (rows.counts["on the page"] > 0)  # An entry for each candidate.
    ways += _IN_THE_TITLE * rows.stands_in(Kind.TITLE)
    ways += _AS_A_LABEL * rows.fills(*_LABELS)
    # `order` holds the candidates' rows, sorted by document and then by key.
    by_key = np.argsort(rows.key)
    order = by_key[np.argsort(rows.document[by_key].astype(np.int16), kind="stable")]
    sorted_keys = rows.key[order]
    sorted_ways = ways[order].astype(np.uint8)
    for path, part in rows.slices_by_document(order):
        yield path, Uses(sorted_keys[part], sorted_ways[part])


class Statistics:
    """Knows a few yes-or-no facts about each key, such as whether it is on a fifth of the site's pages.

    The facts change in a few large steps, so one more page seldom changes another's keywords.
    """

    def __init__(self, documents: Sequence[Uses]) -> None:
        keys_by_fact = _keys_by_fact(documents)
        self._bits = {name: 1 << place for place, name in enumerate(keys_by_fact)}
        # These two have an entry for each key of each fact. The sum of a key's bits says which facts hold of it.
        keys = np.concatenate(list(keys_by_fact.values()))
        bits = np.repeat(list(self._bits.values()), list(map(len, keys_by_fact.values())))
        self._facts = Tally.of(keys, bits)

    def facts_of(self, keys: Array) -> Array:
        """Returns a byte for each key, with a bit for each fact that holds of it."""
        return self._facts[keys].astype(np.uint8)

    def features(self, keys: Array) -> dict[str, Array]:
        """Returns, by the name of each fact, whether it holds of each key."""
        facts = self.facts_of(keys)
        return {name: facts & bit != 0 for name, bit in self._bits.items()}


def _keys_by_fact(documents: Sequence[Uses]) -> dict[str, Array]:
    """Returns, by the name of each fact, the keys of which it holds."""
    # These two have an entry for each candidate of each document. The empty arrays allow for no documents at all.
    keys = np.concatenate([np.zeros(0, np.uint64), *(uses.keys for uses in documents)])
    ways = np.concatenate([np.zeros(0, np.uint8), *(uses.ways for uses in documents)])
    # For each key, how many documents use it in that way.
    pages = Tally.of(keys[ways & _ON_THE_PAGE != 0])
    titles = Tally.of(keys[ways & _IN_THE_TITLE != 0])
    labels = Tally.of(keys[ways & _AS_A_LABEL != 0])

    site_size = len(documents) + _SMOOTHING_PAGES
    keys_by_fact = {}
    for share in _PAGE_SHARES:
        keys_by_fact[f"on {share:.0%} of the site's pages"] = pages.reaching(share * site_size)
    keys_by_fact["on several pages"] = pages.reaching(_SEVERAL_PAGES)
    keys_by_fact["a title, heading or link on other pages"] = labels.reaching(_SEVERAL_LABELS)
    keys_by_fact["in many titles"] = titles.reaching(_MANY_TITLES_SHARE * site_size)
    return keys_by_fact
