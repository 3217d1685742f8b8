"""Small routines on arrays, which keywords and the search both use."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def starts_of(sizes: Array) -> Array:
    """Returns where each run starts when the runs are laid end to end: sizes [2, 0, 3] give [0, 2, 2]."""
    starts: Array = np.cumsum(sizes) - sizes
    return starts


def places_in_runs(sizes: Array) -> Array:
    """Returns each element's position within its run: sizes [2, 0, 3] give [0, 1, 0, 1, 2]."""
    places: Array = np.arange(sizes.sum()) - np.repeat(starts_of(sizes), sizes)
    return places


def distinct(numbers: Array) -> Array:
    """Returns the distinct numbers, sorted: [7, 5, 7] gives [5, 7]. `np.unique` takes several times as long."""
    ordered = np.sort(numbers)
    is_new = np.ones(len(ordered), bool)
    is_new[1:] = ordered[1:] != ordered[:-1]
    return ordered[is_new]


def among(values: Array, wanted: Any) -> Array:
    """Tells for each number below 256 whether it is wanted: [3, 0, 1] among {0, 3} gives [True, True, False]."""
    table = np.zeros(256, bool)
    table[list(wanted)] = True
    is_wanted: Array = table[values]
    return is_wanted


class Groups:
    """Sorts elements into groups by a key, and sums up each group.

    With keys [7, 5, 7] there are two groups, in the order of their keys. `of` is [1, 0, 1], `count([True, True, True])`
    is [1, 2], and `least([4, 9, 2])` is [9, 2].
    """

    def __init__(self, keys: Array) -> None:
        self._order = np.argsort(keys)
        ordered = keys[self._order]
        opens_a_group = np.ones(len(keys), bool)
        opens_a_group[1:] = ordered[1:] != ordered[:-1]
        self._group_starts = np.flatnonzero(opens_a_group)
        self.of = np.empty(len(keys), np.int64)
        """Each element's group."""
        self.of[self._order] = np.cumsum(opens_a_group) - 1
        self.member = self._order[self._group_starts]
        """One element of each group."""

    def count(self, chosen: Array) -> Array:
        """How many of each group's elements are chosen."""
        return np.bincount(self.of.take(np.flatnonzero(chosen)), minlength=len(self._group_starts))

    def least(self, values: Array) -> Array:
        """Each group's least value."""
        return self._reduced(np.minimum, values)

    def most(self, values: Array) -> Array:
        """Each group's greatest value."""
        return self._reduced(np.maximum, values)

    def union(self, bits: Array) -> Array:
        """The bits that any element of each group has."""
        return self._reduced(np.bitwise_or, bits)

    def best(self, costs: Array) -> Array:
        """Each group's cheapest element, or the first of several: costs [3, 0, 3] give [1, 0]."""
        is_best = costs == self.least(costs)[self.of]
        return self.least(np.where(is_best, np.arange(len(costs)), len(costs)))

    def _reduced(self, function: np.ufunc, values: Array) -> Array:
        """Combines each group's values into one."""
        if not len(values):
            return values
        reduced: Array = function.reduceat(values[self._order], self._group_starts)
        return reduced


@dataclass(frozen=True, slots=True)
class Tally:
    """A sum for each of a set of keys. `Tally.of([7, 5, 7])[[7, 6]]` is [2, 0]."""

    keys: Array
    sums: Array

    @classmethod
    def of(cls, keys: Array, amounts: Array | None = None) -> Tally:
        """Counts the keys, or adds up their amounts."""
        if amounts is None:
            return cls(*np.unique(keys, return_counts=True))
        distinct, inverse = np.unique(keys, return_inverse=True)
        return cls(distinct, np.bincount(inverse, amounts, len(distinct)))

    def reaching(self, least: float) -> Array:
        """Returns the keys whose sums are at least `least`."""
        keys: Array = self.keys[self.sums >= least]
        return keys

    def __getitem__(self, keys: Array) -> Array:
        """Returns the sum for each key, or 0 for a key that was not counted."""
        if not len(self.keys):
            return np.zeros(len(keys))
        keys = np.asarray(keys)
        order = np.argsort(keys)  # The search is far faster for sorted keys.
        positions = np.empty(len(keys), np.intp)
        positions[order] = np.minimum(np.searchsorted(self.keys, keys[order]), len(self.keys) - 1)
        return np.where(self.keys[positions] == keys, self.sums[positions], 0)
