"""Turns labelled pages into examples, and fits the weights of keywords and of sentences to them."""

from collections import defaultdict
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from labelled import has_good_sentence, keyword_key

from metagen_core.derive.authored import find_authored
from metagen_core.derive.description import choosing
from metagen_core.derive.description.features import Analysis, features_of
from metagen_core.derive.description.gather import Openings
from metagen_core.derive.evidence import gather_evidence
from metagen_core.derive.fitting import chance_of, fit
from metagen_core.derive.keywords.features import matrix_of
from metagen_core.derive.keywords.ranking import Ranker
from metagen_core.derive.title import derive_titles
from metagen_core.language.codes import primary
from metagen_core.system.cache import Cache

NETWORKS, UNITS, EPOCHS, BATCH, RATE, DECAY = 6, 32, 20, 256, 0.006, 2e-4
KEPT_OF_THE_REFUSED = 0.3


class Example(NamedTuple):
    """One labelled page."""

    label: dict
    opening: object
    sentence_features: list
    is_good: list
    keyword_names: list
    keyword_matrix: np.ndarray
    keyword_labels: np.ndarray


def examples_of(site, labels):
    titles, table = derive_titles(site, find_authored(site)).values, site.table.copy()
    evidence, openings = gather_evidence(site, titles, table), Openings(site, titles)
    paths = defaultdict(list)
    for path, document in site.documents.items():
        paths[primary(document.lang)].append(path)
    for lang in paths:
        wanted = [label for label in labels if label["url"] in paths[lang]]
        ranker = Ranker(site, paths[lang], evidence, table, lang, Cache()) if wanted else None
        for label in wanted:
            opening = openings.of(label["url"])
            page = Analysis(opening)
            [rows] = ranker.batches([label["url"]])
            features = ranker.features(rows)
            keys = [keyword_key(ranker.text_of(rows, row), label["lang"]) for row in range(len(rows.key))]
            core, fine = ({keyword_key(keyword, label["lang"]) for keyword in label[name]} for name in ("core", "fine"))
            yield Example(
                label,
                opening,
                features_of(page),
                [has_good_sentence(sentence.text, label) for sentence in page.sentences],
                list(features),
                matrix_of(features).T,
                np.array([[key in core or key in fine, key in core] for key in keys]).reshape(-1, 2),
            )


def description_weights(examples):
    """Logistic regression on the sentences, then another on the chance of each page's first offer."""
    rows = [features for example in examples for features in example.sentence_features]
    names = sorted({name for features in rows for name in features})
    matrix = np.array([[features.get(name, 0) for features in rows] for name in names])
    is_good = np.concatenate([example.is_good for example in examples])
    weights = {"features": dict(zip(names, fit(matrix, is_good, np.zeros(len(names)), 2).tolist(), strict=True))}
    with patch.object(choosing, "shipped_weights", lambda: weights):
        firsts = [(offers[0], one.label) for one in examples if (offers := choosing.offers_for(one.opening))]
    chances = np.clip([offer.chance for offer, _ in firsts], 0.01, 0.99)
    is_right = np.array([has_good_sentence(offer.value.text, label) for offer, label in firsts])
    inputs = np.array([np.log(chances / (1 - chances)), np.ones(len(chances))])
    return weights | {"calibration": fit(inputs, is_right, np.array([1.0, 0.0]), 1).tolist()}


def keyword_weights(examples):
    """Several small networks, side by side as one whose output is their mean."""
    matrix = np.concatenate([example.keyword_matrix for example in examples])
    labels = np.concatenate([example.keyword_labels for example in examples])
    mean, spread = matrix.mean(axis=0), np.maximum(matrix.std(axis=0), 0.2)
    networks = [_network((matrix - mean) / spread, labels, seed) for seed in range(NETWORKS)]
    first, hidden_bias, output, output_bias = zip(*networks, strict=True)
    first = np.concatenate(first, axis=1) / spread[:, None]

    def listed(array):
        return np.round(array.astype(float), 3).tolist()

    return {
        "features": dict(zip(examples[0].keyword_names, listed(first), strict=True)),
        "hidden bias": listed(np.concatenate(hidden_bias) - mean @ first),
        "output": listed(np.concatenate(output).T / NETWORKS),
        "output bias": listed(np.mean(output_bias, axis=0)),
    }


def _network(matrix, labels, seed):
    """Trained by Adam, on every accepted keyword and a share of the others."""
    chance = np.random.default_rng(seed)
    kept = labels[:, 0] | (chance.random(len(labels)) < KEPT_OF_THE_REFUSED)
    matrix, labels = matrix[kept], labels[kept]
    importance = np.where(labels[:, :1], 1, 1 / KEPT_OF_THE_REFUSED)
    layers = [chance.normal(0, 0.1, (matrix.shape[1], UNITS)), np.zeros(UNITS), chance.normal(0, 0.1, (UNITS, 2))]
    layers.append(np.full(2, -3.0))
    means, squares = [0 * layer for layer in layers], [0 * layer for layer in layers]
    order = np.concatenate([chance.permutation(len(matrix)) for _ in range(EPOCHS)])
    steps = len(order) // BATCH
    for step in range(1, steps + 1):
        batch = order[(step - 1) * BATCH : step * BATCH]
        hidden = np.maximum(matrix[batch] @ layers[0] + layers[1], 0)
        error = (chance_of(hidden @ layers[2] + layers[3]) - labels[batch]) * importance[batch] / BATCH
        back = (error @ layers[2].T) * (hidden > 0)
        slopes = (
            matrix[batch].T @ back + DECAY * layers[0],
            back.sum(0),
            hidden.T @ error + DECAY * layers[2],
            error.sum(0),
        )
        for at, slope in enumerate(slopes):
            means[at], squares[at] = 0.9 * means[at] + 0.1 * slope, 0.999 * squares[at] + 0.001 * slope**2
            layers[at] -= RATE * (1 - step / steps) * means[at] / (np.sqrt(squares[at] / (1 - 0.999**step)) + 1e-7)
    return layers
