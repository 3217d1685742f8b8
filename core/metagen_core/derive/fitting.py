"""Logistic regression, for a site's own style of keywords and for the weights that ship."""

import numpy as np

from ..system.arrays import Array

_MOST_STEPS = 30
_SMALLEST_STEP = 0.005
"""Fitting stops once no weight moves by this much."""


def chance_of(scores: Array) -> Array:
    """Converts log odds to probabilities: [0, 30] gives [0.5, 1]."""
    chances: Array = 1 / (1 + np.exp(-np.clip(scores, -30, 30)))
    return chances


def fit(matrix: Array, chosen: Array, prior: Array, l2_strength: float) -> Array:
    """Returns the weights that best predict which examples are chosen, each drawn toward its prior.

    `matrix` has a row for each feature and a column for each example. `chosen` has an entry for each example, and
    `prior` for each feature.

    It uses Newton's method. One feature that is always 1, and is chosen three times in four, gets the weight log(3).
    """
    matrix = matrix.astype(np.float64)
    weights = prior.astype(np.float64)
    for _ in range(_MOST_STEPS):
        chances = chance_of(weights @ matrix)
        gradient = matrix @ (chosen - chances) - l2_strength * (weights - prior)
        hessian = (matrix * (chances * (1 - chances))) @ matrix.T + l2_strength * np.eye(len(prior))
        step = np.linalg.solve(hessian, gradient)
        largest_change = np.abs(step).max()
        weights = weights + step / max(1.0, largest_change)  # No weight moves by more than 1 at a time.
        if largest_change < _SMALLEST_STEP:
            break
    return np.round(weights, 2)
