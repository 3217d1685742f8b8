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
_FAITH_ON_SITE, _FAITH_IN_FOLDER = 0.24, 0.6
"""How many uses it takes before a keyword's own record counts."""
_STYLE = (
    *("2 words or more", "3 words or more", "in the title", "a large part of the title", "the whole title"),
    *("in the file name", "the whole file name", "in a folder's name", "in headings", "in links to it"),
    *("in the summary line", "in the text", "frequent in the text", "early in the text", "on a long page"),
    *("on 5% of the site's pages", "on 20% of the site's pages", "on 50% of the site's pages", "in many titles"),
    *("a name", "opens with an acronym", "has a verb", "ends with a vague word", "has an identifier"),
    *("ends with a hyphen", "the site's subject", "ends with an adjective's ending"),
)
"""The features in which sites differ: one likes single words from the path, another whole phrases."""


@dataclass(frozen=True)
class SiteModel:
    """Weights for the site, and for each keyword how much more often its authors chose it than those expect."""

    weights: Array
    chosen: Tally
    expected: Tally

    @classmethod
    def learn(cls, batches: Sequence[Candidates], inputs: Sequence[Array], labels: Sequence[Array]) -> SiteModel:
        """`inputs` are from `inputs_of`, and `labels` say which candidates the authors chose."""
        matrix, chosen = np.concatenate(inputs, axis=1), np.concatenate(labels)
        prior = np.zeros(len(matrix))
        prior[0] = 1  # With nothing to learn from, the general judgement stands.
        weights = fit(matrix, chosen, prior, _L2_STRENGTH)
        keys = np.concatenate([*(batch.key for batch in batches), *map(_keys_by_folder, batches)])
        expected = chance_of(weights @ matrix)
        return cls(weights, Tally.of(keys, np.tile(chosen, 2)), Tally.of(keys, np.tile(expected, 2)))

    @cached_property
    def digest(self) -> bytes:
        """It differs if any chance may."""
        arrays = self.weights, self.chosen.keys, self.chosen.sums, self.expected.sums
        return key_of(*(array.tobytes() for array in arrays))

    def chances(self, rows: Candidates, inputs: Array) -> Array:
        """The chance that the site's authors would choose each candidate."""
        by_folder = _keys_by_folder(rows)
        on_site = (self.chosen[rows.key] + _FAITH_ON_SITE) / (self.expected[rows.key] + _FAITH_ON_SITE)
        in_folder = (self.chosen[by_folder] + _FAITH_IN_FOLDER) / (
            self.expected[by_folder] * on_site + _FAITH_IN_FOLDER
        )
        # Rounded, since the last digits depend on a candidate's place in its batch.
        return np.round(chance_of(self.weights @ inputs + np.log(on_site * in_folder)), 8)


def inputs_of(features: Features, worth: Array) -> Array:
    """What a site's model sees of each candidate: its general worth, a constant, and the features of style."""
    return np.array([np.log(worth + 0.01), np.ones(len(worth)), *(features[name] for name in _STYLE)], np.float32)


def _keys_by_folder(rows: Candidates) -> Array:
    folders = [posixpath.dirname(path.removesuffix("/index.html")) for path in rows.stream.paths]
    salts = np.array([zlib.crc32(folder.encode("utf-8", "replace")) + 1 for folder in folders], np.uint64)
    keys: Array = rows.key + salts[rows.document]
    return keys
