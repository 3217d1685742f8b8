"""Judges candidates by their features, with a small neural network whose weights are in `weights.json`."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from ...system.arrays import Array
from ..fitting import chance_of

_MAIN_KEYWORD_WEIGHT = 1.6
"""Multiplies the chance of being a main keyword, in a candidate's worth."""
_CANDIDATES_AT_ONCE = 512
"""So few stay in the processor's cache from layer to layer."""


@dataclass(frozen=True)
class Network:
    """One hidden layer and two outputs: whether an editor would accept a keyword, and whether it is a main one."""

    features: dict[str, list[float]]
    """Each feature's weight in each hidden unit."""
    hidden_bias: Array
    """An entry for each hidden unit."""
    output: Array
    """Weights, with a row for each of the two outputs and a column for each hidden unit."""
    output_bias: Array
    """An entry for each of the two outputs."""

    @classmethod
    def of(cls, weights: dict[str, Any]) -> Network:
        """Returns the network that a weights file describes."""
        return cls(
            features=weights["features"],
            hidden_bias=np.array(weights["hidden bias"], np.float32),
            output=np.array(weights["output"], np.float32),
            output_bias=np.array(weights["output bias"], np.float32),
        )

    def worth(self, names: Sequence[str], matrix: Array) -> Array:
        """Returns each candidate's worth: the chance that it is accepted, plus more for being a main keyword.

        `matrix` has a row for each feature in `names`, and a column for each candidate.
        """
        candidate_count = matrix.shape[1]
        # A row for each hidden unit, and a column for each feature.
        weights = np.array([self.features[name] for name in names], np.float32).T
        # A row for each output, and a column for each candidate.
        scores = np.empty((2, candidate_count), np.float32)
        for start in range(0, candidate_count, _CANDIDATES_AT_ONCE):
            block = matrix[:, start : start + _CANDIDATES_AT_ONCE]
            count = block.shape[1]
            if count < _CANDIDATES_AT_ONCE:  # Another shape is added up in another order, and so to other last digits.
                block = np.pad(block, [(0, 0), (0, _CANDIDATES_AT_ONCE - count)])
            hidden = weights @ block  # A row for each hidden unit, and a column for each candidate of the block.
            hidden += self.hidden_bias[:, None]
            np.maximum(hidden, 0, out=hidden)
            scores[:, start : start + count] = (self.output @ hidden)[:, :count]
        accepted_chance, main_chance = chance_of(scores + self.output_bias[:, None])
        # Rounded, so that the last digits, which depend on the processor, decide nothing.
        worth: Array = np.round(accepted_chance + _MAIN_KEYWORD_WEIGHT * main_chance, 3)
        return worth


@cache
def shipped_network() -> Network:
    """Loads the network in `weights.json`. docs/fitting.md says how it was fitted on labelled pages."""
    return Network.of(json.loads((files(__package__) / "weights.json").read_bytes()))
