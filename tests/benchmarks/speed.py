"""Times metagen beside a plain build and beside Pagefind, in turns, and prints ratios and peak memory.

DATA holds corpus/docker.jsonl.gz, corpus/fullstackpython.jsonl.gz and tools/corpus.py, which lays them out.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil
from pagefind_bin import get_executable

BIN, HERE = Path(sys.executable).parent, Path(__file__).resolve().parent
FOUR_PAGES = HERE.parent.parent / "demo-site/legacy"


class Side(NamedTuple):
    command: list
    folder: Path
    """The command runs in a fresh copy of this."""
    times_itself: bool = False


def measure(side, scratch):
    """Seconds, and the peak of the resident memory of all its processes together, in MB."""
    copy = scratch / "run"
    shutil.copytree(side.folder, copy, symlinks=True)
    os.sync()
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    start, peak, done = time.perf_counter(), 0, threading.Event()
    with (
        open(scratch / "output", "w") as output,
        subprocess.Popen(side.command, cwd=copy, env=environment, stdout=output, stderr=subprocess.DEVNULL) as process,
    ):
        threading.Thread(target=lambda: (process.wait(), done.set())).start()
        while not done.is_set():
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                peak = max(peak, sum(each.memory_info().rss for each in (parent, *parent.children(recursive=True))))
            done.wait(0.2)
    seconds = time.perf_counter() - start
    if process.returncode:
        sys.exit(f"{side.command} failed")
    shutil.rmtree(copy)
    return float((scratch / "output").read_text()) if side.times_itself else seconds, peak / 1e6


def pairs(data, manual, released, scratch):
    """By name: a function that lays the sites out and gives metagen's side and the other."""

    def lay(corpus, form, copies=1):
        folder = scratch / f"{corpus}-{form}-{copies}"
        if not folder.exists():
            arguments = ["lay", data / f"corpus/{corpus}.jsonl.gz", folder, "--as", form, "--copies", str(copies)]
            subprocess.run([sys.executable, data / "tools/corpus.py", *arguments], check=True)
        return folder

    def apply(folder):
        return Side([BIN / "metagen", "apply", ".", "--search-box"], folder)

    def beside_pagefind(folder):
        return apply(folder), Side([get_executable(), "--site", ".", "--silent"], folder)

    def builds(command, folder, *settings):
        return [Side([BIN / command[0], *command[1:], name], folder) for name in settings]

    return {
        "mkdocs": lambda: builds(["mkdocs", "build", "-q", "-f"], lay("docker", "mkdocs"), "mkdocs.yml", "plain.yml"),
        "serve": lambda: [
            Side([sys.executable, HERE / "rebuild.py", name], lay("docker", "mkdocs"), True)
            for name in ("mkdocs.yml", "plain.yml")
        ],
        "pelican": lambda: builds(
            ["pelican", "-q", "-s"], lay("fullstackpython", "pelican"), "pelicanconf.py", "plainconf.py"
        ),
        "postgresql": lambda: beside_pagefind(manual),
        "large": lambda: beside_pagefind(lay("docker", "html", 14)),
        "tenfold": lambda: (apply(lay("docker", "html", 10)), apply(lay("docker", "html"))),
    } | (
        {"start": lambda: [Side([one, "apply", "."], FOUR_PAGES) for one in (BIN / "metagen", released)]}
        if released
        else {}
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--manual", type=Path, default="/usr/share/doc/postgresql-doc-15/html")
    parser.add_argument("--released", type=Path, help="another version's metagen command, for start")
    parser.add_argument("--turns", type=int, default=3)
    parser.add_argument("--only", nargs="+", help="mkdocs, serve, pelican, postgresql, large, tenfold or start")
    arguments = parser.parse_args()
    print(f"{'':12}{'metagen':>10}{'beside':>10}{'ratio':>8}{'metagen':>10}{'beside':>10}")
    with tempfile.TemporaryDirectory() as name:
        every = pairs(arguments.data.resolve(), arguments.manual, arguments.released, Path(name))
        for pair, prepare in every.items():
            if not arguments.only or pair in arguments.only:
                sides = prepare()
                turns = [[measure(side, Path(name)) for side in sides] for _ in range(arguments.turns)]
                ours, theirs = (median(turn[side][0] for turn in turns) for side in (0, 1))
                memory = "".join(f"{max(turn[side][1] for turn in turns):7.0f} MB" for side in (0, 1))
                print(f"{pair:12}{ours:8.2f} s{theirs:8.2f} s{ours / theirs:8.2f}{memory}", flush=True)


if __name__ == "__main__":
    main()
