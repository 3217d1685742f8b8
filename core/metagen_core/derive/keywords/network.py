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

_WORTH_OF_CORE = 1.6
_AT_ONCE = 512
"""Candidates. So few stay in the processor's cache from layer to layer."""


@dataclass(frozen=True)
class Network:
    """One hidden layer and two outputs: whether an editor would accept a keyword, and whether it is a main one."""

    features: dict[str, list[float]]
    """Each feature's weight in each hidden unit."""
    hidden_bias: Array
    output: Array
    output_bias: Array

    @classmethod
    def of(cls, weights: dict[str, Any]) -> Network:
        """The network that a weights file describes."""
        layers = (np.array(weights[name], np.float32) for name in ("hidden bias", "output", "output bias"))
        return cls(weights["features"], *layers)

    def worth(self, names: Sequence[str], matrix: Array) -> Array:
        """For each column of features: the chance that it is accepted, plus more for being a main one."""
        weights = np.array([self.features[name] for name in names], np.float32).T
        scores = np.empty((2, matrix.shape[1]), np.float32)
        for start in range(0, matrix.shape[1], _AT_ONCE):
            block = matrix[:, start : start + _AT_ONCE]
            count = block.shape[1]
            if count < _AT_ONCE:  # Another shape is added up in another order, and so to other last digits.
                block = np.pad(block, [(0, 0), (0, _AT_ONCE - count)])
            hidden = weights @ block
            hidden += self.hidden_bias[:, None]
            scores[:, start : start + count] = (self.output @ np.maximum(hidden, 0, out=hidden))[:, :count]
        accepted, is_core = chance_of(scores + self.output_bias[:, None])
        # Rounded, so that the last digits, which depend on the processor, decide nothing.
        worth: Array = np.round(accepted + _WORTH_OF_CORE * is_core, 3)
        return worth


@cache
def shipped_network() -> Network:
    """The network as it was fitted on labelled pages. docs/figures.md says how."""
    return Network.of(json.loads((files(__package__) / "weights.json").read_bytes()))
