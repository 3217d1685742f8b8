"""Prints how many good descriptions the checks of `suggest` refuse, and how many planted faults they catch.

DATA holds references.jsonl.gz, corpus/ and tools/corpus.py. It needs Debian 12's apache2-doc, debian-handbook,
postgresql-doc-15 and python3.11-doc.
"""

import argparse
import gzip
import json
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path
from urllib.parse import unquote

from metagen_core import Config
from metagen_core.derive.site_name import site_name
from metagen_core.derive.suggestions import Suggestions
from metagen_core.pipeline import analyse
from metagen_core.suggest.nouns import Nouns
from metagen_core.suggest.question import question_for
from metagen_core.suggest.vetting import Refused, Vetter

MANUALS = {
    "apache": "apache2-doc/manual",
    "debian-handbook-en": "debian-handbook/html/en-US",
    "postgresql": "postgresql-doc-15/html",
    "python": "python3.11/html",
}
PLANTED = {
    "name": ("by Halvorsen", "with Nabertherm", "in Lisbon", "for NASA", "on iZotope", "by Maria Okafor"),
    "number": ("in 1873", "at 4,310 sites", "in 7.93 hours", "for eleven teams"),
    "address": ("at quokka.com", "at https://quokka.test", "via ada@quokka.test", "at quokka.dev", "at www.quokka.de"),
}


def folder_of(name, data, sites):
    if name in MANUALS:
        return Path("/usr/share/doc", MANUALS[name])
    if not (sites / name).exists():
        arguments = ["lay", data / f"corpus/{name}.jsonl.gz", sites / name, "--as", "html"]
        subprocess.run([sys.executable, data / "tools/corpus.py", *arguments], check=True, timeout=3600)
    return sites / name


def fault_in(vetter, description):
    try:
        vetter.values({"description": description})
    except Refused as refusal:
        return str(refusal)
    return ""


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("sites", type=Path, metavar="SITES", help="where the corpora are laid out")
    arguments = parser.parse_args()
    references = defaultdict(list)
    for line in gzip.decompress((arguments.data / "references.jsonl.gz").read_bytes()).splitlines():
        reference = json.loads(line)
        references[reference["site"]].append(reference)
    tried, refused = Counter(), Counter()
    for name, pages in references.items():
        site, derived = analyse(folder_of(name, arguments.data, arguments.sites), Config(), None)
        suggestions, own_name = Suggestions(site, derived.titles), site_name(site, derived.titles)
        for number, page in enumerate(pages):
            path = unquote(page["url"])
            question = question_for(site, path, derived.titles, own_name, needs_title=False)
            vetter = Vetter(suggestions.grounds(path), question, 160, Nouns(site.table.forms))
            tried["good"] += 1
            if fault := fault_in(vetter, page["description"]):
                refused["good"] += 1
                print(f"{name} {path}: {fault}\n    {page['description']}")
                continue
            start = page["description"][:120].rpartition(" ")[0].rstrip(",.:")
            for kind, phrases in PLANTED.items():
                phrase = phrases[number % len(phrases)]
                tried[kind] += 1
                refused[kind] += bool(fault_in(vetter, f"{start} {phrase}."))
    for kind, count in tried.items():
        print(f"{kind}: {refused[kind]:,} of {count:,} refused, {refused[kind] / count:.2%}")


if __name__ == "__main__":
    main()
