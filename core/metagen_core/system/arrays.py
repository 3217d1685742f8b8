"""Small routines on arrays, which keywords and the search both use."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def starts_of(sizes: Array) -> Array:
    """Where each of some runs starts when they are laid end to end: sizes [2, 0, 3] give [0, 2, 2]."""
    starts: Array = np.cumsum(sizes) - sizes
    return starts


def places_in_runs(sizes: Array) -> Array:
    """Each element's place in its own run: sizes [2, 0, 3] give [0, 1, 0, 1, 2]."""
    places: Array = np.arange(sizes.sum()) - np.repeat(starts_of(sizes), sizes)
    return places


def distinct(numbers: Array) -> Array:
    """In order: [7, 5, 7] gives [5, 7]. `np.unique` takes several times as long."""
    ordered = np.sort(numbers)
    is_new = np.ones(len(ordered), bool)
    is_new[1:] = ordered[1:] != ordered[:-1]
    return ordered[is_new]


def among(values: Array, wanted: Any) -> Array:
    """Whether each of some small numbers is wanted: values [3, 0, 1] among {0, 3} give [True, True, False]."""
    table = np.zeros(256, bool)
    table[list(wanted)] = True
    found: Array = table[values]
    return found


class Groups:
    """Sorts elements into groups by a key, and sums up each group.

    With keys [7, 5, 7] there are two groups, in the order of their keys. `of` is [1, 0, 1], `count([True, True, True])`
    is [1, 2], and `least([4, 9, 2])` is [9, 2].
    """

    def __init__(self, keys: Array) -> None:
        self._order = np.argsort(keys)
        ordered = keys[self._order]
        opens = np.ones(len(keys), bool)
        opens[1:] = ordered[1:] != ordered[:-1]
        self._heads = np.flatnonzero(opens)
        self.of = np.empty(len(keys), np.int64)
        """Each element's group."""
        self.of[self._order] = np.cumsum(opens) - 1
        self.member = self._order[self._heads]
        """One element of each group."""

    def count(self, chosen: Array) -> Array:
        """How many of each group's elements are chosen."""
        return np.bincount(self.of.take(np.flatnonzero(chosen)), minlength=len(self._heads))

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
        """Each group's element of the least cost, and of several the first: costs [3, 0, 3] give [1, 0]."""
        is_best = costs == self.least(costs)[self.of]
        return self.least(np.where(is_best, np.arange(len(costs)), len(costs)))

    def _reduced(self, function: np.ufunc, values: Array) -> Array:
        reduced: Array = function.reduceat(values[self._order], self._heads) if len(values) else values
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
        """The keys whose sums are at least so much."""
        found: Array = self.keys[self.sums >= least]
        return found

    def __getitem__(self, keys: Array) -> Array:
        if not len(self.keys):
            return np.zeros(len(keys))
        keys = np.asarray(keys)
        order, at = np.argsort(keys), np.empty(len(keys), np.intp)
        at[order] = np.minimum(np.searchsorted(self.keys, keys[order]), len(self.keys) - 1)  # Far faster in order.
        return np.where(self.keys[at] == keys, self.sums[at], 0)
