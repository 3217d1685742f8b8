"""Times metagen beside a plain build, Pagefind and pdftotext, in turns, and prints ratios and peak memory.

Each row is measured on a first run, and again on a fresh copy with one file changed and the cache kept.
DATA holds corpus/docker.jsonl.gz, corpus/fullstackpython.jsonl.gz and tools/corpus.py, which lays them out.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import zlib
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from pagefind_bin import get_executable
from timing import measure

BIN, HERE = Path(sys.executable).parent, Path(__file__).resolve().parent
FOUR_PAGES = HERE.parent.parent / "demo-site/legacy"
SENTENCE = b"One more sentence has been added to this page."
LONG_WORD_OR_TAG = re.compile(r"<[^>]*>|&\w+;|(\b[A-Za-z]{6,}\b)")


class Row(NamedTuple):
    folder: Path
    ours: list
    theirs: list
    changed: str
    """A pattern for the files of which the middle one is changed."""
    has_hooks: bool = False


def change_one(pattern, folder):
    files = sorted(folder.glob(pattern))
    file = files[len(files) // 2]
    data = file.read_bytes()
    if file.suffix == ".html" and b"</p>" in data:
        file.write_bytes(data.replace(b"</p>", b" " + SENTENCE + b"</p>", 1))
    else:
        file.write_bytes(data + (b"\n%\n" if file.suffix == ".pdf" else b"\n\n" + SENTENCE + b"\n"))


def set_apart(folder):
    """Gives each copy of a site its own spelling of one in five long words, so that no two pages are alike."""

    def respelt(copy, found):
        is_chosen = found[1] and zlib.crc32(f"{copy} {found[1].lower()}".encode()) % 5 == 0
        return found[0][:-2] + chr(ord("a") + copy) + found[0][-2:] if is_chosen else found[0]

    for copy in folder.glob("copy*"):
        for page in copy.rglob("*.html"):
            respell = partial(respelt, int(copy.name.removeprefix("copy")))
            page.write_text(LONG_WORD_OR_TAG.sub(respell, page.read_text(encoding="utf-8")), encoding="utf-8")


def rows(arguments, scratch):
    """By name, a function that lays the site out and gives the row."""
    data = arguments.data.resolve()

    def lay(corpus, form, copies=1):
        folder = scratch / f"{corpus}-{form}-{copies}"
        if not folder.exists():
            options = ["lay", data / f"corpus/{corpus}.jsonl.gz", folder, "--as", form, "--copies", str(copies)]
            subprocess.run(
                [sys.executable, data / "tools/corpus.py", *options],
                check=True,
                timeout=3600,
                stdout=subprocess.DEVNULL,
            )
            set_apart(folder)
        return folder

    def beside_pagefind(folder):
        pagefind = [get_executable(), "--site", ".", "--silent"]
        return Row(folder, [BIN / "metagen", "apply", ".", "--search-box"], pagefind, "**/*.html")

    def under(host, corpus, options, settings, plain_settings, sources):
        ours = [sys.executable, HERE / "hooks.py", host, *options, settings]
        return Row(lay(corpus, host), ours, [sys.executable, "-m", host, *options, plain_settings], sources, True)

    pdftotext = ["find", ".", "-name", "*.pdf", "-exec", "pdftotext", "{}", "/dev/null", ";"]
    every = {
        "postgresql": lambda: beside_pagefind(arguments.manual),
        "large": lambda: beside_pagefind(lay("docker", "html", 14)),
        "mkdocs": lambda: under("mkdocs", "docker", ["build", "-q", "-f"], "mkdocs.yml", "plain.yml", "docs/**/*.md"),
        "pelican": lambda: under(
            "pelican", "fullstackpython", ["-q", "-s"], "pelicanconf.py", "plainconf.py", "content/**/*.md"
        ),
    }
    if arguments.pdfs:
        every["pdfs"] = lambda: Row(arguments.pdfs, [BIN / "metagen", "apply", ".", "--no-ocr"], pdftotext, "**/*.pdf")
    if arguments.released:
        commands = ([command, "apply", "."] for command in (BIN / "metagen", arguments.released))
        every["start"] = lambda: Row(FOUR_PAGES, *commands, "*.htm")
    return every


def show(name, row, ours, theirs):
    """Prints medians. The share of a host's build is the time in the plugin's hooks over the rest of the same run."""
    seconds, their_seconds = (median(cost.seconds for cost in side) for side in (ours, theirs))
    cpu, their_cpu = (median(cost.cpu for cost in side) for side in (ours, theirs))
    memory, their_memory = (max(cost.megabytes for cost in side) for side in (ours, theirs))
    line = f"{name:20}{seconds:7.2f}{their_seconds:7.2f}{seconds / their_seconds:7.2f}"
    line += f"{cpu:9.2f}{their_cpu:7.2f}{cpu / their_cpu:7.2f}{memory:9.0f}{their_memory:7.0f}"
    if row.has_hooks:
        hooks = [float(cost.printed.split()[-1]) for cost in ours]
        share = median(spent / (cost.seconds - spent) for spent, cost in zip(hooks, ours, strict=True))
        line += f"{median(hooks):9.2f}{share:7.1%}"
    print(line, flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--manual", type=Path, default="/usr/share/doc/postgresql-doc-15/html")
    parser.add_argument("--pdfs", type=Path, help="a folder of PDFs with text, for the row pdfs")
    parser.add_argument("--released", type=Path, help="another version's metagen command, for the row start")
    parser.add_argument("--turns", type=int, default=3)
    parser.add_argument("--only", nargs="+", help="postgresql, large, mkdocs, pelican, pdfs or start")
    arguments = parser.parse_args()
    print(f"{'':20}{'seconds':>21}{'CPU seconds':>23}{'peak MB':>16}{'in our hooks':>16}")
    print(f"{'':20}{'ours theirs  ratio':>21}{'ours theirs  ratio':>23}{'ours theirs':>16}{'seconds  share':>16}")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        for name, prepare in rows(arguments, scratch).items():
            if arguments.only and name not in arguments.only:
                continue
            row = prepare()
            first, again, theirs = [], [], []
            for _ in range(arguments.turns):
                first.append(measure(row.ours, row.folder, scratch))
                again.append(measure(row.ours, row.folder, scratch, True, partial(change_one, row.changed)))
                theirs.append(measure(row.theirs, row.folder, scratch))
            show(name, row, first, theirs)
            show("  one file changed", row, again, theirs)


if __name__ == "__main__":
    main()
