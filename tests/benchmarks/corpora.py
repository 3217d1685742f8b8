"""Reads a labelled corpus: one JSON object a line, with `path`, `description` and `keywords`."""

import gzip
import json


def load(file):
    with gzip.open(file, "rt", encoding="utf-8") as lines:
        return {page["path"].removesuffix(".md") + ".html": page for page in map(json.loads, lines)}
