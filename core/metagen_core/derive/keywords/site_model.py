"""Learns a site's style of keywords from the pages whose authors wrote some."""

from __future__ import annotations

import posixpath
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...system.arrays import Array, Tally
from ...system.cache import key_of
from ..fitting import chance_of, fit
from .candidates import Candidates
from .features import Features

_L2_STRENGTH = 8.0
"""About how many keywords it takes to move a weight away from its default."""
_SITE_SMOOTHING = 0.24
"""Added to a keyword's actual and expected uses on the site, so that it takes some uses before their ratio counts."""
_FOLDER_SMOOTHING = 0.6
"""Added to a keyword's actual and expected uses in one folder, for the same reason."""
_STYLE_FEATURES = (
    "2 words or more",
    "3 words or more",
    "in the title",
    "a large part of the title",
    "the whole title",
    "in the file name",
    "the whole file name",
    "in a folder's name",
    "in headings",
    "in links to it",
    "in the summary line",
    "in the text",
    "frequent in the text",
    "early in the text",
    "on a long page",
    "on 5% of the site's pages",
    "on 20% of the site's pages",
    "on 50% of the site's pages",
    "in many titles",
    "a name",
    "opens with an acronym",
    "has a verb",
    "ends with a vague word",
    "has an identifier",
    "ends with a hyphen",
    "the site's subject",
    "ends with an adjective's ending",
)
"""The features in which sites differ: one likes single words from the path, another whole phrases."""


@dataclass(frozen=True)
class SiteModel:
    """Predicts which candidates a site's authors would choose, by their features and by each keyword's own record."""

    weights: Array
    """For each row of `inputs_of`, its weight in a logistic regression."""
    chosen: Tally
    """For each key, how often the authors chose it. A keyword has a key for the site, and one for each folder."""
    expected: Tally
    """For each of those keys, how often the weights alone predict that the authors would choose it."""

    @classmethod
    def learn(cls, batches: Sequence[Candidates], inputs: Sequence[Array], labels: Sequence[Array]) -> SiteModel:
        """Fits a model. For each batch, `inputs` has its `inputs_of`, and `labels` which candidates were chosen."""
        matrix = np.concatenate(inputs, axis=1)  # A row for each input, and a column for each candidate.
        prior = np.zeros(len(matrix))
        prior[0] = 1  # With nothing to learn from, the general judgement stands.
        chosen = np.concatenate(labels)  # For each candidate, whether its author chose it.
        weights = fit(matrix, chosen, prior, _L2_STRENGTH)
        expected = chance_of(weights @ matrix)  # For each candidate, the predicted chance of that.

        # Each candidate is tallied twice: under its key for the site, and under its key for its folder.
        site_keys = [batch.key for batch in batches]
        folder_keys = [_keys_by_folder(batch) for batch in batches]
        keys = np.concatenate(site_keys + folder_keys)
        return cls(weights, Tally.of(keys, np.tile(chosen, 2)), Tally.of(keys, np.tile(expected, 2)))

    @cached_property
    def digest(self) -> bytes:
        """A digest of the model for the cache. It changes whenever any result of `chances` may change."""
        arrays = self.weights, self.chosen.keys, self.chosen.sums, self.expected.sums
        return key_of(*(array.tobytes() for array in arrays))

    def chances(self, rows: Candidates, inputs: Array) -> Array:
        """Returns, for each candidate, the probability that the site's authors would choose it."""
        # Each ratio says, for each candidate, how much more often the authors chose it than was expected.
        site_ratio = (self.chosen[rows.key] + _SITE_SMOOTHING) / (self.expected[rows.key] + _SITE_SMOOTHING)
        folder_keys = _keys_by_folder(rows)
        expected_in_folder = self.expected[folder_keys] * site_ratio
        folder_ratio = (self.chosen[folder_keys] + _FOLDER_SMOOTHING) / (expected_in_folder + _FOLDER_SMOOTHING)
        scores = self.weights @ inputs + np.log(site_ratio * folder_ratio)
        # Rounded, since the last digits depend on a candidate's place in its batch.
        return np.round(chance_of(scores), 8)


def inputs_of(features: Features, worth: Array) -> Array:
    """Returns the inputs of a site's model, with a column for each candidate.

    The rows are the logarithm of its general worth, a constant, and the features of style.
    """
    style = [features[name] for name in _STYLE_FEATURES]
    return np.array([np.log(worth + 0.01), np.ones(len(worth)), *style], np.float32)


def _keys_by_folder(rows: Candidates) -> Array:
    """Returns, for each candidate, a key that it shares only with the same keyword in the same folder."""
    # These two have an entry for each document.
    folders = [posixpath.dirname(path.removesuffix("/index.html")) for path in rows.stream.paths]
    salts = np.array([zlib.crc32(folder.encode("utf-8", "replace")) + 1 for folder in folders], np.uint64)
    keys: Array = rows.key + salts[rows.document]
    return keys
