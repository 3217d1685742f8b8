"""Fits the network that judges keywords, and the records of common words, to labelled pages."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from labelled import family_of, keyword_key

from metagen_core.derive.fitting import chance_of
from metagen_core.derive.keywords import word_records
from metagen_core.derive.keywords.features import matrix_of
from metagen_core.derive.keywords.word_records import NO_RECORD, record_features

NETWORKS = 6
UNITS = 32
EPOCHS = 16
BATCH = 256
RATE = 0.006
DECAY = 8e-4
KEPT_OF_THE_REFUSED = 0.3
FEWEST_SITES = 3
"""A word that fewer sites use gets no record."""
MOST_EVIDENCE_OF_A_SITE = 2
DOUBT = 1.5
"""The evidence that it takes to move a word's record halfway."""
IN_A_REFERENCE = 2
"""The output after those for accepted and for main keywords. It only helps the network learn, and does not ship."""


class Example(NamedTuple):
    """One labelled page, with a row for each candidate."""

    family: str
    names: list
    matrix: np.ndarray
    """The features, but for those from the words' records."""
    edges: list
    """The first and last word, in lower case. A single word has None for its last."""
    answers: np.ndarray
    is_known: np.ndarray
    """For each output, whether the label speaks of it."""


def example_of(label, ranker):
    [rows] = ranker.batches([label["url"]])
    features = ranker.features(rows)
    names = list(features)
    keys = [keyword_key(ranker.text_of(rows, row), label["lang"]) for row in range(len(rows.key))]
    core, fine = ({keyword_key(keyword, label["lang"]) for keyword in label[name]} for name in ("core", "fine"))
    answers = np.array([[key in core or key in fine, key in core, key in core] for key in keys]).reshape(-1, 3)
    is_a_reference = label.get("is_a_reference", False)
    is_known = np.array([not is_a_reference, not is_a_reference, is_a_reference])
    matrix = matrix_of(features).T[:, : -_from_records([], {}).shape[1]]
    return Example(family_of(label["site"]), names, matrix, _edges(rows, ranker.lexicon), answers, is_known)


def _edges(rows, lexicon):
    if lexicon.lang != word_records.LANGUAGE:
        return [("", None)] * len(rows.key)
    first, last = ([lexicon.spellings[word].lower() for word in words.tolist()] for words in rows.edges)
    return [(one, other if size > 1 else None) for one, other, size in zip(first, last, rows.size, strict=True)]


def keyword_weights(examples):
    """The network's weights, and the words' records.

    A word's record is what a network without records got wrong about it. The network that ships learns from each site
    with the records of the other sites, as it will meet them on a new one.
    """
    without_records = _ensemble([example.matrix for example in examples], examples, 2)
    surprises = _surprises(examples, without_records)
    matrices = {}
    for family in {example.family for example in examples}:
        records = _records(surprises, without=family)
        for number, example in enumerate(examples):
            if example.family == family:
                matrices[number] = np.hstack([example.matrix, _from_records(example.edges, records)])
    first, hidden_bias, output, output_bias = _ensemble([matrices[at] for at in sorted(matrices)], examples, NETWORKS)
    weights = {
        "features": dict(zip(examples[0].names, _listed(first), strict=True)),
        "hidden bias": _listed(hidden_bias),
        "output": _listed(output.T[:IN_A_REFERENCE]),
        "output bias": _listed(output_bias[:IN_A_REFERENCE]),
    }
    return weights, _records(surprises)


def _listed(array):
    return np.round(array.astype(float), 3).tolist()


def _surprises(examples, layers):
    """By word, site and place in a keyword: how many more were accepted than expected, and the weight of evidence."""
    first, hidden_bias, output, output_bias = layers
    found = defaultdict(lambda: defaultdict(lambda: np.zeros((3, 2))))
    for example in examples:
        asked = example.is_known.argmax()
        expected = chance_of(np.maximum(example.matrix @ first + hidden_bias, 0) @ output + output_bias)[:, asked]
        accepted = example.answers[:, asked]
        for row in np.flatnonzero((expected > 0.01) | accepted):
            surprise = accepted[row] - expected[row], expected[row] * (1 - expected[row])
            one, other = example.edges[row]
            for word, place in [(one, 1), (other, 2)] if other else [(one, 0)]:
                found[word][example.family][place] += surprise
    found.pop("", None)
    for sums in (sums for by_site in found.values() for sums in by_site.values()):
        sums /= np.maximum(sums[:, 1:] / MOST_EVIDENCE_OF_A_SITE, 1)
    return {word: by_site for word, by_site in found.items() if len(by_site) >= FEWEST_SITES}


def _records(surprises, without=None):
    records = {}
    for word, by_site in sorted(surprises.items()):
        others = [sums for family, sums in by_site.items() if family != without]
        if len(others) >= FEWEST_SITES:
            surplus, evidence = sum(others).T
            record = [*(surplus / (evidence + DOUBT)), np.log(len(others)) / 2]
            records[word] = [round(float(value), 1) + 0.0 for value in record]
    return records


def _from_records(edges, records):
    of_first = np.array([records.get(one, NO_RECORD) for one, _ in edges]).reshape(-1, len(NO_RECORD))
    of_last = np.array([records.get(other or one, NO_RECORD) for one, other in edges]).reshape(-1, len(NO_RECORD))
    is_phrase = np.array([other is not None for _, other in edges], bool)
    return matrix_of(record_features(of_first, of_last, is_phrase)).T


def _ensemble(matrices, examples, count):
    """Several small networks, side by side as one whose output is their mean."""
    matrix = np.concatenate(matrices)
    answers = np.concatenate([example.answers for example in examples])
    is_known = np.concatenate([np.tile(example.is_known, (len(example.answers), 1)) for example in examples])
    mean, spread = matrix.mean(axis=0), np.maximum(matrix.std(axis=0), 0.2)
    networks = [_network((matrix - mean) / spread, answers, is_known, seed) for seed in range(count)]
    first, hidden_bias, output, output_bias = zip(*networks, strict=True)
    first = np.concatenate(first, axis=1) / spread[:, None]
    return first, np.concatenate(hidden_bias) - mean @ first, np.concatenate(output) / count, np.mean(output_bias, 0)


def _network(matrix, labels, is_known, seed):
    """Trained by Adam, on every accepted keyword and a share of the others."""
    chance = np.random.default_rng(seed)
    kept = labels[:, 0] | (chance.random(len(labels)) < KEPT_OF_THE_REFUSED)
    matrix, labels = matrix[kept], labels[kept]
    importance = np.where(labels[:, :1], 1, 1 / KEPT_OF_THE_REFUSED) * is_known[kept]
    layers = [chance.normal(0, 0.1, (matrix.shape[1], UNITS)), np.zeros(UNITS), chance.normal(0, 0.1, (UNITS, 3))]
    layers.append(np.full(3, -3.0))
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
