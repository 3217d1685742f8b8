"""Scores the installed metagen on the sites that were set aside: nothing is fitted on them, and nobody reads them.

SITES is as lay.py leaves it. It prints figures only, and so may be run at any time. A description is right if it has a
sentence that the label calls good, and wrong if it is any other of the page's sentences.
"""

import argparse
import json
import shutil
import tempfile
from pathlib import Path
from statistics import mean
from typing import NamedTuple
from urllib.parse import unquote

from labelled import SET_ASIDE, has_good_sentence, keyword_key, labels_by_site, squeezed

import metagen_core


class Result(NamedTuple):
    """What one labelled page got."""

    has_a_good_sentence: bool
    is_right: bool
    is_wrong: bool
    is_weak: bool
    precision: float
    recall: float


def results_for(folder, labels):
    config = metagen_core.Config(overwrite="always", index_unlinked=True)
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(shutil.copytree(folder, Path(scratch, "site"), ignore_dangling_symlinks=True))
        weak = {entry.path for entry in metagen_core.audit(site, config).weak}
        metagen_core.apply(site, config)
        index = json.loads((site / "search-index.json").read_bytes())
    records = {unquote(record["url"]): record for record in index["documents"]}
    return [result_of(label, records[label["url"]], label["url"] in weak) for label in labels]


def result_of(label, record, is_weak):
    is_right = has_good_sentence(record["description"], label)
    headings = {heading["text"] for heading in record["headings"]}
    prose = squeezed(" ".join(line for line in record["text"].split("\n") if line not in headings))
    is_quoted = squeezed(record["description"])[:30] in prose
    written = {keyword_key(keyword, "en") for keyword in record["keywords"]}
    core = {keyword_key(keyword, "en") for keyword in label["core"]}
    fine = {keyword_key(keyword, "en") for keyword in label["fine"]}
    return Result(
        has_a_good_sentence=bool(label["good_sums"]),
        is_right=is_right,
        is_wrong=is_quoted and not is_right,
        is_weak=is_weak,
        precision=len(written & (core | fine)) / len(written),
        recall=len(written & core) / max(len(core), 1),
    )


def figures_of(results):
    shares = {
        "good sentence found": [result.is_right for result in results if result.has_a_good_sentence],
        "wrong": [result.is_wrong for result in results],
        "weak": [result.is_weak for result in results],
        "weak of the wrong": [result.is_weak for result in results if result.is_wrong],
        "weak of the right": [result.is_weak for result in results if result.is_right],
        "precision": [result.precision for result in results],
        "recall": [result.recall for result in results],
    }
    return json.dumps({name: round(100 * mean(values), 1) for name, values in shares.items()})


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sites", type=Path, metavar="SITES")
    sites = parser.parse_args().sites
    everything = []
    for name, labels in labels_by_site([SET_ASIDE]).items():
        results = results_for(sites / name, labels)
        print(name, figures_of(results), flush=True)
        everything += results
    print("all", figures_of(everything))


if __name__ == "__main__":
    main()
