"""The fitted weights by which sentences and whole descriptions are judged. docs/fitting.md has the method."""

import json
import math
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import NamedTuple

Features = dict[str, float]
"""The value of each feature, by its name. A feature that is missing counts as 0."""


class Judge(NamedTuple):
    """A logistic model: each feature and each word adds its weight to a score."""

    features: dict[str, float]
    words: dict[str, float]

    def score(self, features: Features, words: Iterable[str] = ()) -> float:
        """Returns the log odds that the answer to this judge's question is yes."""
        score = self.score_of_words(words)
        for name, value in features.items():
            score += self.features.get(name, 0) * value
        return score

    def score_of_words(self, words: Iterable[str]) -> float:
        """Returns the sum of the words' weights. A word without a weight adds nothing."""
        return sum(filter(None, map(self.words.get, words)))


class Weights(NamedTuple):
    """A judge for each question."""

    tells: Judge
    """Does this sentence tell what its page is about?"""
    leans: Judge
    """Does it need the text around it to be understood?"""
    pleases: Judge
    """Would an editor publish this whole description?"""


@cache
def shipped_weights() -> Weights:
    """Loads the weights in `weights.json`."""
    stored = json.loads((files(__package__) / "weights.json").read_bytes())
    return Weights(**{name: Judge(**judge) for name, judge in stored.items()})


def chance_of(score: float) -> float:
    """Converts log odds to a probability: 0 gives 0.5."""
    return 1 / (1 + math.exp(-score))
