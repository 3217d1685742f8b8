"""The work that reading leaves out changes nothing in what it finds."""

import pickle
import re

import pytest

from metagen_core.formats.html import dom
from metagen_core.formats.html.marker import marker_for, restore
from metagen_core.formats.html.roles import MEMBERS, UNSEEN_CLASSES
from metagen_core.language.word_table import WordTable


def tagged_page(value: str, original: str = "") -> str:
    marker = marker_for(value, original, "UTF-8")
    return f'<meta charset="utf-8"><meta name="description" content="{value}" data-metagen="{marker}"><p>Clay'


def test_restoring_our_own_tags_parses_nothing(monkeypatch):
    monkeypatch.delattr(dom, "parse")
    page = tagged_page("Kilns")
    assert restore(page, page.encode()) == ('<meta charset="utf-8"><p>Clay', {"description": "Kilns"})


def test_a_tag_that_a_minifier_unescaped_is_read_in_the_encoding_of_its_page():
    data = tagged_page("Печи").replace("utf-8", "koi8-r").encode("koi8-r")
    assert restore(data.decode("latin-1"), data)[1] == {"description": "Печи"}


@pytest.mark.parametrize("selectors", [MEMBERS, UNSEEN_CLASSES])
def test_each_selector_that_is_narrowed_ends_in_a_class(selectors):
    for selector in selectors.split(", "):
        assert re.fullmatch(r"[\w.> -]*\.[\w-]+", selector)


def test_selectors_are_narrowed_to_the_classes_in_use():
    tree = dom.parse(b'<p class="Tip wide"><b class="ln">1</b>')[0]
    classes = dom.classes_in(tree.select("body")[0])
    assert dom.narrowed(".tip, .note, .chroma .ln", classes) == [".tip", ".chroma .ln"]


@pytest.mark.parametrize("duplicate", [WordTable.copy, lambda table: pickle.loads(pickle.dumps(table))])
def test_a_duplicate_of_a_word_table_grows_alone(duplicate):
    table = WordTable()
    table.encode("clay")
    other = duplicate(table)
    assert other.encode("kiln, clay").tolist() == [3, 1, 2, 0]
    assert other.forms[2:] == ["clay", "kiln"]
    assert table.forms[2:] == ["clay"]
