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

_WORTH_OF_CORE = 1.3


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
        hidden = np.array([self.features[name] for name in names], np.float32).T @ matrix
        hidden += self.hidden_bias[:, None]
        np.maximum(hidden, 0, out=hidden)
        accepted, is_core = chance_of(self.output @ hidden + self.output_bias[:, None])
        # Rounded, so that the last digits, which depend on the processor, decide nothing.
        worth: Array = np.round(accepted + _WORTH_OF_CORE * is_core, 3)
        return worth


@cache
def shipped_network() -> Network:
    """The network as it was fitted on labelled pages. docs/figures.md says how."""
    return Network.of(json.loads((files(__package__) / "weights.json").read_bytes()))
