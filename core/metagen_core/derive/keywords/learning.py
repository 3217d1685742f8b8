"""Learns a site's taste in keywords from the pages whose authors wrote some."""

from __future__ import annotations

import posixpath
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .candidates import Array, Candidates
from .features import Tally

_FAITH_IN_DEFAULTS = 25.0
"""How many keywords it takes to move a weight away from its default."""
_FAITH_IN_SCORE = 0.12


def fit(matrix: Array, chosen: Array, prior: Array, stiffness: float) -> Array:
    """Logistic regression by Newton's method, with each weight drawn toward its prior."""
    columns, weights = matrix.astype(np.float64), prior.astype(np.float64)
    for _ in range(30):
        chance = likelihood(weights @ columns)
        slope = columns @ (chosen - chance) - stiffness * (weights - prior)
        curve = (columns * (chance * (1 - chance))) @ columns.T + stiffness * np.eye(len(prior))
        step = np.linalg.solve(curve, slope)
        weights = weights + step / max(1.0, np.abs(step).max())
        if np.abs(step).max() < 0.005:
            break
    return np.round(weights, 2)


def likelihood(scores: Array) -> Array:
    result: Array = 1 / (1 + np.exp(-np.clip(scores, -30, 30)))
    return result


@dataclass(frozen=True, slots=True)
class Taste:
    """The weights, and for each keyword how much more often the authors chose it than the weights expect."""

    weights: Array
    chosen: Tally
    expected: Tally

    @classmethod
    def learn(
        cls, batches: Sequence[Candidates], matrices: Sequence[Array], labels: Sequence[Array], prior: Array
    ) -> Taste:
        matrix, chosen = np.concatenate(matrices, axis=1), np.concatenate(labels)
        weights = fit(matrix, chosen, prior, _FAITH_IN_DEFAULTS)
        keys = np.concatenate([*(batch.key for batch in batches), *map(_keys_by_folder, batches)])
        return cls(
            weights, Tally.of(keys, np.tile(chosen, 2)), Tally.of(keys, np.tile(likelihood(weights @ matrix), 2))
        )

    def bonus(self, rows: Candidates) -> Array:
        def surprise(keys: Array, expected_times: Array | float, faith: float) -> Array:
            result: Array = (self.chosen[keys] + faith) / (self.expected[keys] * expected_times + faith)
            return result

        on_site = surprise(rows.key, 1.0, _FAITH_IN_SCORE * 2)
        result: Array = np.log(on_site * surprise(_keys_by_folder(rows), on_site, _FAITH_IN_SCORE * 5))
        return result


def _keys_by_folder(rows: Candidates) -> Array:
    folders = [posixpath.dirname(path.removesuffix("/index.html")) for path in rows.paths]
    salts = np.array([zlib.crc32(folder.encode("utf-8", "replace")) + 1 for folder in folders], np.uint64)
    result: Array = rows.key + salts[rows.document]
    return result
