"""Floors for what the shipped weights make of a small labelled site, and for how little one new page changes."""

import random
from statistics import mean

import pytest
import yaml

from repository import ROOT
from sites import Folder, meta, page

PAGES = yaml.safe_load((ROOT / "tests/derive/labelled_pages.yaml").read_text("utf-8"))


@pytest.fixture(scope="module")
def records(tmp_path_factory):
    site = Folder(tmp_path_factory.mktemp("labelled"))
    site.write({path: page(one["title"], one["body"], lang=one.get("lang", "en")) for path, one in PAGES.items()})
    site.apply()
    return site.index()


def plain(keywords):
    return {keyword.lower().removesuffix("s") for keyword in keywords}


@pytest.mark.parametrize("path", PAGES)
def test_the_description_opens_with_a_good_sentence(records, path):
    assert records[path]["description"].startswith(tuple(PAGES[path]["good"]))


def test_keywords_keep_their_precision_and_recall(records):
    precision, recall = [], []
    for path, labels in PAGES.items():
        written, core, fine = plain(records[path]["keywords"]), plain(labels["core"]), plain(labels["fine"])
        precision.append(len(written & (core | fine)) / len(written))
        recall.append(len(written & core) / len(core))
    assert mean(precision) >= 0.85
    assert mean(recall) >= 0.85


def test_lists_are_not_padded(records):
    assert 3 <= mean(len(record["keywords"]) for record in records.values()) <= 8


@pytest.mark.parametrize("authored", [False, True])
def test_one_more_page_changes_few_others(site, authored):
    chance = random.Random(1)
    english = [one["body"] for one in PAGES.values() if "lang" not in one]
    sentences = [part.strip() for body in english for part in body.replace("<p>", ". ").split(". ") if "<" not in part]
    terms = sorted({term for one in PAGES.values() if "lang" not in one for term in one["core"]})

    def new_page(number):
        subject, other = chance.sample(terms, 2)
        text = ". ".join(chance.sample([sentence for sentence in sentences if len(sentence) > 30], 5))
        body = f"<p>Depot {number} keeps notes on the {subject} and the {other}. <p>{text}."
        head = meta("keywords", f"{subject}, {other}") if authored and number % 2 == 0 else ""
        return {f"depots/{number}.html": page(f"The {subject} at depot {number}", body, head)}

    for number in range(200):
        site.write(new_page(number))
    site.apply()
    before = site.snapshot()
    site.write(new_page(200)).apply()
    changed = [path for path, content in before.items() if (site / path).read_bytes() != content]
    assert len(set(changed) - {"search-index.json"}) <= (10 if authored else 4)  # Random keywords leave many in doubt.
