"""Pushes to both search servers, and prints how they rank a corpus and what a large push costs.

    PYTHONPATH=tests:DATA/tools python tests/benchmarks/push.py DATA

`opensearch` and `meilisearch` must be on the PATH. See docs/figures.md.
"""

import gzip
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from statistics import mean

from ranking import ndcg, queries

from servers import KEY, running

SIZES = (10_000, 100_000)


def pushed(site, server):
    """Seconds, and the peak memory in MB."""
    command = [sys.executable, "-m", "metagen_core", "push", site, f"--{server.kind}", server.url, "--name", "docs"]
    start = time.monotonic()
    process = subprocess.Popen(command, env=os.environ | {"METAGEN_MEILISEARCH_KEY": KEY}, stdout=subprocess.DEVNULL)
    limit = threading.Timer(3600, process.kill)
    limit.start()
    try:
        _, status, usage = os.wait4(process.pid, 0)
    finally:
        limit.cancel()
    assert not status
    return round(time.monotonic() - start), usage.ru_maxrss // 1024


def write_copies(site, folder, size):
    """An index of so many records, from copies of the site's."""
    opening, *lines, closing = (site / "search-index.json").read_text("utf-8").splitlines()
    folder.mkdir()
    with open(folder / "search-index.json", "w", encoding="utf-8") as index:
        index.write(opening)
        for number in range(size):
            line = lines[number % len(lines)].rstrip(",").replace('"url":"', f'"url":"{number // len(lines)}/', 1)
            index.write(f"{',' if number else ''}\n{line}")
        index.write(f"\n{closing}\n")


def main(data, scratch):
    corpus, site = data / "corpus/docker.jsonl.gz", scratch / "site"
    subprocess.run([data / "tools/corpus.py", "lay", corpus, site, "--as", "html"], check=True, timeout=3600)
    subprocess.run([sys.executable, "-m", "metagen_core", "apply", site], check=True, timeout=3600)
    with gzip.open(corpus, "rt", encoding="utf-8") as lines:
        asked = queries([json.loads(line) for line in lines], 250)
    for size in SIZES:
        write_copies(site, scratch / str(size), size)
    for kind in ("opensearch", "meilisearch"):
        with running(kind) as server:
            pushed(site, server)
            for name, found in asked.items():
                scores = (
                    ndcg(["/" + hit["path"] for hit in server.search("docs", query)], right) for query, right in found
                )
                print(kind, name, round(100 * mean(scores), 1), flush=True)
            for size in SIZES:
                print(kind, size, "pages: {} s, {} MB".format(*pushed(scratch / str(size), server)), flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
