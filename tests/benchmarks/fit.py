"""Fits the weights of keywords and descriptions to labelled pages, and writes both weights.json files.

DATA holds judged.jsonl and tools/judged.py. SITES holds a folder for each labelled site; one that is missing is passed
over. With --held-out nothing is written: each site of judged.jsonl is scored by weights that were fitted without it.
"""

import argparse
import json
import sys
from importlib import import_module
from pathlib import Path
from statistics import mean
from unittest.mock import patch

from labelled import family_of, has_good_sentence, labels_by_site, surveyed
from training import description_weights, examples_of, keyword_weights

from metagen_core.derive.description import choosing
from metagen_core.derive.keywords import lists, network
from metagen_core.derive.metadata import derive
from metagen_core.outputs.records import records_of


def write(module, weights):
    """A feature a line."""
    features = ",\n".join(f"  {json.dumps(name)}: {json.dumps(value)}" for name, value in weights["features"].items())
    others = "".join(
        f",\n{json.dumps(name)}: {json.dumps(value)}" for name, value in weights.items() if name != "features"
    )
    Path(module.__file__).with_name("weights.json").write_text(f'{{"features": {{\n{features}\n}}{others}}}\n')


def judged_with(examples, sites, labels, judged):
    """Each labelled page's result and choice, with weights that are fitted on these examples."""
    keywords, sentences = network.Network.of(keyword_weights(examples)), description_weights(examples)
    with (
        patch.object(lists, "shipped_network", lambda: keywords),
        patch.object(choosing, "shipped_weights", lambda: sentences),
    ):
        for name, site in sites.items():
            derived = derive(site)
            records = records_of(site, derived)
            for label in labels[name]:
                yield judged.judge(label, records.get(label["url"])), derived.choices[label["url"]]


def review_figures(pairs):
    """How well the alternatives and the weak mark serve a reviewer."""
    offered = [
        any(has_good_sentence(text, result.label) for text in (choice.value.text, *choice.alternatives))
        for result, choice in pairs
        if result.label["good"]
    ]
    shares = {"good among four": offered}
    for verdict in "wrong", "right":
        shares[f"weak of {verdict}"] = [choice.weak for result, choice in pairs if result.verdict == verdict]
    return {name: round(100 * mean(values), 1) for name, values in shares.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("sites", type=Path, metavar="SITES")
    parser.add_argument("--held-out", action="store_true")
    arguments = parser.parse_args()
    scored = labels_by_site([arguments.data / "judged.jsonl"])
    labels = labels_by_site([arguments.data / "judged.jsonl", Path(__file__).with_name("labels.jsonl.gz")])
    sites = {name: surveyed(arguments.sites / name) for name in labels if (arguments.sites / name).is_dir()}
    examples = [example for name, site in sites.items() for example in examples_of(site, labels[name])]
    print(f"{len(examples)} labelled pages of {len(sites)} sites")
    if not arguments.held_out:
        write(network, keyword_weights(examples))
        write(choosing, description_weights(examples))
        return
    sys.path.append(str(arguments.data / "tools"))
    judged, everything = import_module("judged"), []
    for family in sorted(set(map(family_of, scored))):
        others = [example for example in examples if family_of(example.label["site"]) != family]
        pairs = list(
            judged_with(others, {name: sites[name] for name in scored if family_of(name) == family}, scored, judged)
        )
        print(family, json.dumps(judged.figures([result for result, _ in pairs])), flush=True)
        everything += pairs
    print(json.dumps(judged.figures([result for result, _ in everything]) | review_figures(everything)))


if __name__ == "__main__":
    main()
