"""How the site as a whole uses each word and phrase."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...model import Kind
from ...system.arrays import Array, Tally
from .candidates import Candidates

_ON_THE_PAGE, _IN_THE_TITLE, _AS_A_LABEL = 1, 2, 4
_LABELS = (Kind.TITLE, Kind.MAIN_HEADING, Kind.HEADING, Kind.LINK_OUT)
_SMALL_SITE = 12
"""Shares of a site are smoothed as if it had this many more pages."""
_SHARES = (0.05, 0.2, 0.5)
ON_MANY_PAGES = "on 20% of the site's pages"


class Uses(NamedTuple):
    """One document's candidates, in the order of their keys."""

    keys: Array
    ways: Array
    """A bit for each way of using one that the statistics count."""


def uses_in(rows: Candidates) -> Iterator[tuple[str, Uses]]:
    """Those of each document in a batch."""
    ways = _ON_THE_PAGE * (rows.counts["on the page"] > 0)
    ways += _IN_THE_TITLE * rows.stands_in(Kind.TITLE) + _AS_A_LABEL * rows.fills(*_LABELS)
    by_key = np.argsort(rows.key)
    order = by_key[np.argsort(rows.document[by_key].astype(np.int16), kind="stable")]
    keys, ways = rows.key[order], ways[order].astype(np.uint8)
    bounds = np.searchsorted(rows.document[order], np.arange(len(rows.stream.paths) + 1)).tolist()
    for path, (first, last) in zip(rows.stream.paths, pairwise(bounds), strict=True):
        yield path, Uses(keys[first:last], ways[first:last])


class Statistics:
    """Facts about keys. They change in a few large steps, so one more page seldom changes another's keywords."""

    def __init__(self, documents: Sequence[Uses]) -> None:
        keys = np.concatenate([np.zeros(0, np.uint64), *(uses.keys for uses in documents)])
        ways = np.concatenate([np.zeros(0, np.uint8), *(uses.ways for uses in documents)])
        pages, titles, labels = (Tally.of(keys[ways & way != 0]) for way in (_ON_THE_PAGE, _IN_THE_TITLE, _AS_A_LABEL))
        whole_site = len(documents) + _SMALL_SITE
        holders = {
            **{f"on {share:.0%} of the site's pages": pages.reaching(share * whole_site) for share in _SHARES},
            "on several pages": pages.reaching(4),
            "a title, heading or link on other pages": labels.reaching(3),
            "in many titles": titles.reaching(_SHARES[0] / 2 * whole_site),
        }
        self._bits = {name: 1 << place for place, name in enumerate(holders)}
        bits = np.repeat(list(self._bits.values()), list(map(len, holders.values())))
        self._facts = Tally.of(np.concatenate(list(holders.values())), bits)

    def facts_of(self, keys: Array) -> Array:
        """For each key, a bit for each fact that holds of it."""
        return self._facts[keys].astype(np.uint8)

    def features(self, keys: Array) -> dict[str, Array]:
        """The same, by name."""
        facts = self.facts_of(keys)
        return {name: facts & bit != 0 for name, bit in self._bits.items()}
