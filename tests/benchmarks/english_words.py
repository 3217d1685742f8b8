"""Makes the search box's `english.json`, by which it knows a correctly spelt word that a site lacks.

The file is a Bloom filter of Kevin Atkinson's SCOWL word lists, up to size 35. It needs Debian's `scowl`.
"""

import base64
import json
import re
from pathlib import Path

import numpy as np

from metagen_core.outputs import search_box
from metagen_core.outputs.search_box.terms import hashes_of

LISTS = Path("/usr/share/dict/scowl")
BITS_PER_WORD = 14
PROBES = 10


def english_words():
    """Those that are long enough to be taken for a typo."""
    words = set()
    for spelling in ("english", "american", "british"):
        for size in (10, 20, 35):
            text = (LISTS / f"{spelling}-words.{size}").read_text("utf-8")
            words.update(re.findall("(?m)^[a-z]{4,}$", text))
    return sorted(words)


def main():
    words = english_words()
    bits = np.zeros(len(words) * BITS_PER_WORD // 8 * 8, bool)
    for probe in range(PROBES):
        bits[hashes_of([f"{probe}{word}" for word in words]) % len(bits)] = True
    packed = np.packbits(bits, bitorder="little").tobytes()
    content = {"probes": PROBES, "bits": base64.b64encode(packed).decode()}
    (Path(search_box.__file__).parent / "assets/english.json").write_text(json.dumps(content) + "\n")
    print(f"{len(words):,} words in {len(packed):,} bytes")


if __name__ == "__main__":
    main()
