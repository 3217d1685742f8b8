"""Fits the keyword weights to sites whose authors' keywords are known, and prints them as JSON.

    fit_keywords.py CORPUS.jsonl.gz FOLDER [CORPUS FOLDER ...] > core/metagen_core/derive/keywords/weights.json

Each folder holds its corpus as HTML, with the keywords withheld.
"""

import json
import sys
from pathlib import Path

import numpy as np
from corpora import load

from metagen_core.config.options import Config
from metagen_core.derive.keywords.features import matrix_of
from metagen_core.derive.keywords.learning import fit
from metagen_core.derive.keywords.ranking import Ranker
from metagen_core.pipeline import analyse
from metagen_core.system.workers import Workers

STIFFNESS = 4.0


def examples(corpus, folder):
    keywords = {path: page["keywords"] for path, page in load(corpus).items() if page["keywords"]}
    with Workers() as workers:
        site, derived = analyse(Path(folder), Config(max_keywords=0), workers)
    ranker = Ranker(site, list(site.documents), derived.evidence, next(iter(derived.langs.values())), ())
    rows = ranker.candidates([path for path in keywords if path in site.documents])
    return ranker.features(rows), ranker.labels(rows, keywords)


def main(arguments):
    features, labels = zip(*map(examples, arguments[::2], arguments[1::2]), strict=True)
    matrix = np.concatenate(list(map(matrix_of, features)), axis=1)
    weights = fit(matrix, np.concatenate(labels), np.zeros(len(matrix)), STIFFNESS)
    print(json.dumps(dict(zip(features[0], weights.tolist(), strict=True)), indent=2))


if __name__ == "__main__":
    main(sys.argv[1:]) if len(sys.argv) > 2 else sys.exit(__doc__)
