"""Labelled pages, and the sites that they are on.

A label has `site`, `url`, `lang`, the keywords `core` and `fine`, and either `good`, the openings of the sentences that
would do as a description, or `good_sums`, their checksums. Some also have `leaning_sums`, those of the sentences that
cannot stand alone, and `grades`, the checksum of each whole description that was graded, with its grade from 1 to 5.
"""

import gzip
import json
import re
import zlib
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from statistics import mean

from metagen_core import Config
from metagen_core.formats.reading import read_documents
from metagen_core.language.stemming import stemmer
from metagen_core.run import Mode, Run
from metagen_core.site.layout import look_over
from metagen_core.site.survey import survey
from metagen_core.system.cache import Cache
from metagen_core.system.workers import Workers

LABELS = Path(__file__).with_name("labels.jsonl.gz")
SET_ASIDE = Path(__file__).with_name("set_aside.jsonl.gz")
"""The labels of the sites that are only ever scored."""
OPENING = 30
_SAME_SITES = {"carpentries-blog": "carpentries", "based-cooking": "cooking"}


def labels_by_site(files):
    """What several files say of one page makes one label."""
    pages = defaultdict(dict)
    for file in files:
        with (gzip.open if file.suffix == ".gz" else open)(file, "rt", encoding="utf-8") as lines:
            for label in map(json.loads, lines):
                pages[label["site"], label["url"]] |= label
    found = defaultdict(list)
    for label in pages.values():
        found[label["site"]].append(label)
    return found


def family_of(site):
    """Translations of one site are left out together."""
    return _SAME_SITES.get(site) or re.sub(r"-[a-z]{2}$", "", site)


def surveyed(folder):
    """A site as a build finds it, with its authors' values set aside."""
    with closing(Workers()) as workers:
        run = Run(folder, Config(overwrite="always"), Mode.LOOK, None, workers, Cache())
        layout = look_over(run)
        return survey(run, layout, read_documents(run, layout.to_read, lambda document: None))


def squeezed(text):
    """Letters and digits outside brackets, since a description may drop an aside."""
    return re.sub(r"[(（][^)）]*[)）]?|[\W_]", "", text.lower())


def checksum(sentence):
    opening = squeezed(sentence)[:OPENING]
    return [len(opening), zlib.crc32(opening.encode())]


def has_good_sentence(text, label):
    return has_one_of(text, label.get("good_sums") or [checksum(sentence) for sentence in label.get("good", ())])


def grade_of(description, label):
    """None, if it was not graded."""
    wanted = zlib.crc32(description.encode())
    grades = [grade for sum_of_text, grade in label.get("grades", ()) if sum_of_text == wanted]
    return mean(grades) if grades else None


def has_one_of(text, sums):
    letters = squeezed(text)
    return any(
        zlib.crc32(letters[at : at + length].encode()) == wanted
        for length, wanted in sums
        if length
        for at in range(len(letters) - length + 1)
    )


def keyword_key(keyword, lang):
    stem = stemmer(lang[:2] if lang[:2] in ("de", "es", "fr", "ru", "tr") else "en")
    return "".join(map(stem, re.findall(r"[^\W_]+[+#]*", keyword.lower())))
