"""Fits the weights of keywords and descriptions to labelled pages, and writes them into the package.

DATA holds judged.jsonl and references.jsonl.gz. SITES holds a folder for each labelled site; one that is missing is
passed over. No page of the sites in set_aside.jsonl.gz is used. set_aside.py scores the result on those.
"""

import argparse
import json
from pathlib import Path

import fitting_descriptions
import fitting_keywords
from labelled import LABELS, SET_ASIDE, labels_by_site, surveyed

from metagen_core import derive
from metagen_core.derive.authored import find_authored
from metagen_core.derive.description.gather import Openings
from metagen_core.derive.evidence import gather_evidence
from metagen_core.derive.keywords.ranking import Ranker
from metagen_core.derive.title import derive_titles
from metagen_core.language.codes import primary
from metagen_core.system.cache import Cache

PACKAGE = Path(derive.__file__).parent


def references_in(data):
    """Labels that name only a page's five main keywords."""
    set_aside = labels_by_site([SET_ASIDE])
    return {
        site: [one | {"lang": "en", "core": one["keywords"], "fine": [], "is_a_reference": True} for one in pages]
        for site, pages in labels_by_site([data / "references.jsonl.gz"]).items()
        if site not in set_aside
    }


def description_examples(site, titles, labels):
    openings = Openings(site, titles)
    return [fitting_descriptions.example_of(label, openings.of(label["url"])) for label in labels]


def keyword_examples(site, titles, labels):
    table = site.table.copy()
    evidence = gather_evidence(site, titles, table)
    languages = {path: primary(document.lang) for path, document in site.documents.items()}
    for lang in sorted({languages[label["url"]] for label in labels}):
        paths = [path for path in languages if languages[path] == lang]
        ranker = Ranker(site, paths, evidence, table, lang, Cache())
        yield from (fitting_keywords.example_of(label, ranker) for label in labels if languages[label["url"]] == lang)


def as_json(value):
    """An entry of a mapping a line, and a list on one."""
    if not isinstance(value, dict):
        return json.dumps(value, separators=(",", ":"))
    entries = (f"{json.dumps(name, ensure_ascii=False)}:{as_json(entry)}" for name, entry in value.items())
    return "{\n" + ",\n".join(entries) + "\n}"


def write(path, value):
    (PACKAGE / path).write_text(as_json(value) + "\n", encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("sites", type=Path, metavar="SITES")
    arguments = parser.parse_args()
    labels = labels_by_site([arguments.data / "judged.jsonl", LABELS])
    references = references_in(arguments.data)
    for_descriptions = []
    for_keywords = []
    for name in sorted(labels.keys() | references.keys()):
        if (arguments.sites / name).is_dir():
            site = surveyed(arguments.sites / name)
            titles, _ = derive_titles(site, find_authored(site))
            own = [label for label in labels.get(name, ()) if label["url"] in site.documents]
            more = [label for label in references.get(name, ()) if label["url"] in site.documents]
            for_descriptions += description_examples(site, titles, own)
            for_keywords += keyword_examples(site, titles, own + more)
    print(f"{len(for_descriptions)} pages for descriptions, {len(for_keywords)} for keywords")
    judges = fitting_descriptions.description_weights(for_descriptions)
    write("description/weights.json", {name: judge._asdict() for name, judge in judges._asdict().items()})
    network, records = fitting_keywords.keyword_weights(for_keywords)
    write("keywords/weights.json", network)
    write("keywords/words.json", records)


if __name__ == "__main__":
    main()
