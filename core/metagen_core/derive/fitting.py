"""Logistic regression, for a site's own style of keywords and for the weights that ship."""

import numpy as np

from ..system.arrays import Array


def chance_of(scores: Array) -> Array:
    """Log odds as probabilities: [0, 30] gives [0.5, 1]."""
    chances: Array = 1 / (1 + np.exp(-np.clip(scores, -30, 30)))
    return chances


def fit(matrix: Array, chosen: Array, prior: Array, l2_strength: float) -> Array:
    """The weights that best foretell which columns are chosen, each drawn toward its prior. A row is a feature.

    It uses Newton's method. One feature that is always 1, and is chosen three times in four, gets the weight log(3).
    """
    columns, weights = matrix.astype(np.float64), prior.astype(np.float64)
    for _ in range(30):
        chance = chance_of(weights @ columns)
        slope = columns @ (chosen - chance) - l2_strength * (weights - prior)
        curve = (columns * (chance * (1 - chance))) @ columns.T + l2_strength * np.eye(len(prior))
        step = np.linalg.solve(curve, slope)
        weights = weights + step / max(1.0, np.abs(step).max())
        if np.abs(step).max() < 0.005:
            break
    return np.round(weights, 2)
