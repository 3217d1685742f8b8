"""The routines that work on whole arrays, each on an example small enough to check by eye."""

import numpy as np
import pytest

from metagen_core.derive.evidence import Evidence
from metagen_core.derive.fitting import chance_of, fit
from metagen_core.derive.keywords.candidates import find_candidates, occurrences
from metagen_core.derive.keywords.stream import stream_of
from metagen_core.language.lexicon import Lexicon
from metagen_core.language.word_table import WordTable
from metagen_core.language.words import LINE
from metagen_core.model import Block, Body, Document, Kind
from metagen_core.outputs.search_box.postings import Postings, code_of
from metagen_core.outputs.search_box.shards import gaps_of
from metagen_core.outputs.search_box.stems import Stems
from metagen_core.system.arrays import Groups, Tally, among, places_in_runs, starts_of

A = np.array


def test_runs():
    assert starts_of(A([2, 0, 3])).tolist() == [0, 2, 2]
    assert places_in_runs(A([2, 0, 3])).tolist() == [0, 1, 0, 1, 2]


def test_among():
    assert among(A([3, 0, 1]), {0, 3}).tolist() == [True, True, False]


def test_groups():
    groups = Groups(A([7, 5, 7]))
    assert groups.of.tolist() == [1, 0, 1]
    assert groups.count(A([True, False, True])).tolist() == [0, 2]
    assert groups.least(A([4, 9, 2])).tolist() == [9, 2]
    assert groups.most(A([4, 9, 2])).tolist() == [9, 4]
    assert groups.union(A([1, 8, 4])).tolist() == [8, 5]
    assert groups.best(A([3, 0, 3])).tolist() == [1, 0]
    assert Groups(A([], int)).least(A([], int)).tolist() == []


def test_tally():
    assert Tally.of(A([7, 5, 7]))[A([7, 6, 9])].tolist() == [2, 0, 0]
    assert Tally.of(A([7, 5, 7]), A([1.5, 1, 2]))[A([7])].tolist() == [3.5]
    assert Tally.of(A([], int))[A([7])].tolist() == [0]


def test_fitting_finds_the_share_and_keeps_the_prior_where_there_is_no_evidence():
    weights = fit(A([[1.0] * 400, [0.0] * 400]), A([True, True, True, False] * 100), A([0.0, 2.0]), 0.01)
    assert chance_of(weights[:1])[0] == pytest.approx(0.75, abs=0.01)
    assert weights[1] == pytest.approx(2)


def streamed(title, *blocks):
    table, body = WordTable(), Body.of(Block(*block) for block in blocks)
    document = Document("a.html", "html", "", body=body, words=table.encode_lines(body.text + "\n"))
    evidence = Evidence(f"{title}\n", bytes([Kind.TITLE]), table.encode_lines(f"{title}\n"))
    stream, lexicon = stream_of([document], [evidence]), Lexicon("en", table.forms, ())
    lexicon.cover(stream.words)
    return stream, lexicon


def phrases(stream, lexicon, starts, sizes):
    return [
        " ".join(lexicon.forms[word] for word in stream.words[at : at + n]) for at, n in zip(starts, sizes, strict=True)
    ]


def test_a_stream_leaves_out_code():
    stream, lexicon = streamed("Kilns", (Kind.PROSE, "Hot kilns"), (Kind.CODE, "fire"))
    assert ["|" if word == LINE else lexicon.forms[word] for word in stream.words] == [
        "Kilns",
        "|",
        "Hot",
        "kilns",
        "|",
    ]
    assert stream.places.tolist() == [0, 1, 0, 1, 2]


def test_occurrences_open_and_close_with_content_words():
    stream, lexicon = streamed("", (Kind.PROSE, "the point of sale"))
    found = occurrences(stream, lexicon)
    assert phrases(stream, lexicon, found.start, found.size) == ["point", "sale", "point of sale"]


def test_candidates_count_their_uses():
    stream, lexicon = streamed("", (Kind.PROSE, "Event Hubs, Event Hubs, hubs"))
    rows = find_candidates(stream, lexicon)
    row = [text.lower() for text in phrases(stream, lexicon, rows.start, rows.size)].index("hubs")
    assert [rows.counts[name][row] for name in ("on the page", "as the end of a phrase", "whole")] == [3, 2, 1]


def test_a_table_can_forget_words():
    table = WordTable()
    public, _ = table.encode_lines("kiln glaze\n"), table.encode_lines("zanzibar kiln\n")
    smaller = table.restricted_to([public])
    assert [smaller.forms[word] for word in public[:2]] == ["kiln", "glaze"]
    assert "zanzibar" not in smaller.forms


def test_stems_of_words():
    stems = Stems("en", {})
    places, terms, _ = stems.of_words(["the", "kilns", "kiln-oven"], A([0, 1, 2]))
    assert places.tolist() == [0, 1, 2, 2]
    assert [stems.names[number] for number in terms.title_stem] == ["the", "kiln", "kiln", "oven"]


def test_postings_are_coded_as_the_format_says():
    assert code_of(A([5]), A([3]), A([2]), A([1])).tolist() == [5 | 3 << 6 | 2 << 12 | 1 << 16]
    assert gaps_of(Postings(A([0, 0, 1]), A([2, 7, 3]), A([0, 0, 0]))).tolist() == [2, 5, 3]
