"""Labelled pages, and the sites that they are on.

A label has `site`, `url`, `lang`, the keywords `core` and `fine`, and either `good`, the openings of the sentences that
would do as a description, or `good_sums`, their checksums.
"""

import gzip
import json
import re
import zlib
from collections import defaultdict
from functools import cache

import Stemmer

from metagen_core import Config
from metagen_core.pipeline import analyse

OPENING = 30


def labels_by_site(files):
    found = defaultdict(list)
    for file in files:
        with (gzip.open if file.suffix == ".gz" else open)(file, "rt", encoding="utf-8") as lines:
            for label in map(json.loads, lines):
                found[label["site"]].append(label)
    return found


def family_of(site):
    """Translations of one site are left out together."""
    return re.sub(r"-[a-z]{2}$", "", site)


def surveyed(folder):
    """A site as a build finds it, with its authors' values set aside."""
    site, _ = analyse(folder, Config(overwrite="always"))
    return site


def squeezed(text):
    """Letters and digits outside brackets, since a description may drop an aside."""
    return re.sub(r"[(（][^)）]*[)）]?|[\W_]", "", text.lower())


def checksum(sentence):
    opening = squeezed(sentence)[:OPENING]
    return [len(opening), zlib.crc32(opening.encode())]


def has_good_sentence(text, label):
    letters = squeezed(text)
    sums = label.get("good_sums") or [checksum(sentence) for sentence in label.get("good", ())]
    return any(
        zlib.crc32(letters[at : at + length].encode()) == wanted
        for length, wanted in sums
        if length
        for at in range(len(letters) - length + 1)
    )


def keyword_key(keyword, lang):
    return "".join(_stemmer(lang[:2]).stemWords(re.findall(r"[^\W_]+[+#]*", keyword.lower())))


@cache
def _stemmer(lang):
    return Stemmer.Stemmer(lang if lang in ("de", "es", "fr", "ru", "tr") else "en")
