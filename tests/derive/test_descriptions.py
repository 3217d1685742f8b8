"""Which words become a description, and how pages that open alike get different ones."""

import pytest

from metagen_core.language.sentences import sentences_of, width
from sites import GLAZE, KILN, WHEEL, links, meta, page

START = "The kiln controller holds the chamber at top temperature for the whole of the soak"
PADDING = "the three thermocouples in the roof, the door and the floor of the chamber agree with each other"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f"<p>{KILN} {GLAZE}", KILN),
        (f"<p>Kilns are hot. {KILN}", f"Kilns are hot. {KILN}"),
        (f"<p>By Ada Potter<p>Last updated 3 May 2020<p>{KILN}", KILN),
        (f"<p>For more details, see the appendix at the back of the printed manual.<p>{KILN}", KILN),
        (f"<p>To see the log of the last firing:<pre>log</pre><p>{KILN}", KILN),
        (
            f"<p>{WHEEL} This guide explains how to load kilns safely and evenly.",
            "This guide explains how to load kilns safely and evenly.",
        ),
        (f"<p>{START}; {PADDING}.", f"{START}."),
        (
            f"<p>{START} (as long as it takes until {PADDING}).",
            f"{START}…",
        ),
        (f"<div class=refnamediv><p>fire — heat a kiln</div><p>{KILN}", "fire — heat a kiln"),
        (f"<h2>NAME</h2><p>fire - heat a kiln<h2>DESCRIPTION</h2><p>{KILN}", f"fire - heat a kiln. {KILN}"),
        (
            f"<table><tr><th>Description:<td>Heats a kiln<tr><th>Status:<td>Base</table><p>{KILN}",
            f"Heats a kiln. {KILN}",
        ),
        (f"<dl class='py function'><dt>fire()<dd><p>Heat a kiln.<p>{KILN}</dl>", "Heat a kiln."),
        (f"<pre>Usage: fire [KILN]\n\nHeat the chamber\n\nOptions:\n  -h</pre><p>{KILN}", f"Heat the chamber. {KILN}"),
        (
            f"<p>Heat is <span class=math>\\(\\frac{{m}}{{c}}\\)</span> times the rise in temperature of the load.<p>{KILN}",
            KILN,
        ),
        (
            "<p>Type <code>fire &lt;kiln&gt;</code> to start any of the kilns in the studio.",
            "Type fire <kiln> to start any of the kilns in the studio.",
        ),
        ("<h2>Loading</h2><h2>Firing</h2><h2>Cooling</h2>", "Kilns: Loading, Firing, Cooling."),
    ],
)
def test_choice(site, body, expected):
    assert site.one(page(body=body))["description"] == expected


@pytest.mark.parametrize(
    "sentence",
    [
        f"{START}, but only if {PADDING}.",
        f"{START}; that is, unless {PADDING}.",
        f"{START} — though never when {PADDING}.",
        f"If the kiln controller holds the chamber at top temperature: {PADDING} and all is well.",
        f"The kiln controller that was fitted in the spring of last year, which checks that {PADDING}, is broken.",
        f"Do not load the kiln with any of the usual studio materials such as those for which {PADDING}.",
    ],
)
def test_a_cut_that_would_change_the_meaning_shows_an_ellipsis(site, sentence):
    description = site.one(page(body=f"<p>{sentence}"))["description"]
    assert description.endswith("…")
    assert sentence.startswith(description[:-1])
    assert 120 < len(description) <= 160


@pytest.mark.parametrize("length", [40, 160])
@pytest.mark.parametrize(
    ("lang", "text"),
    [("zh", "窑炉需要整夜慢慢冷却" * 40), ("th", "เตาเผาต้องเย็นลงช้า" * 40), ("en", "x" * 20 + " kiln" * 90)],
)
def test_length_is_in_columns(site, lang, text, length):
    description = site.one(page(body=f"<p>{text}。", lang=lang), "--description-length", length)["description"]
    assert length / 2 < width(description) <= length


@pytest.mark.parametrize(
    ("lang", "sentences"),
    [
        (
            "en",
            [
                "Dr. Lee uses .NET, e.g. Version 8.",
                "J. R. Smith said “Stop!” and walked.",
                "mod_dav is in C.",
                "It works.",
            ],
        ),
        ("de", ["Am 3. Mai wird z.B. Ton gebrannt.", "Dann ruht er."]),
        ("de", ["Vom 3.10. bis 24.12. Töpfern wir.", "Der Ofen (19. Jahrhundert) stammt aus dem 18./19. Jahrhundert."]),
        ("de", ["Wir brennen in Halle 3.", "Die Glasur folgt."]),
    ],
)
def test_sentences(lang, sentences):
    assert list(sentences_of(" ".join(sentences), lang)) == sentences


def test_pages_that_open_alike_get_their_own_descriptions(site):
    opening = "<p>Mudlark Pottery has taught evening classes by the river since the nineties."
    texts = (KILN, GLAZE, WHEEL)
    site.write({f"{n}.html": page(f"Lesson {n}", f"{opening}<p>{text}") for n, text in enumerate(texts)}).apply()
    assert tuple(record["description"] for record in site.index().values()) == texts


def test_descriptions_differ_wherever_the_pages_do(site):
    files = {
        f"{folder}/{n}.html": page(f"API {n % 2}", f"<p>{KILN}<pre>{folder}{n}</pre>")
        for folder in "ab"
        for n in range(4)
    }
    site.write(files | {"own.html": page("Own", head=meta("description", KILN))}).apply()
    assert len({record["description"] for record in site.index().values()}) == 9


def test_a_text_file_in_one_pre(site):
    assert site.one(f"<title>Notes</title><pre>NOTES\n=====\n\n{KILN}\n\n  x = 1;</pre>")["description"] == KILN


def test_copies_share_a_description(site):
    site.write({"a.html": page(), "print/a.html": page()}).apply()
    assert [record["description"] for record in site.index().values()] == [KILN, KILN]


HOOK = "Kilns are the heart of a pottery studio."
POINT = "A kiln fires clay at over a thousand degrees, which turns it into ceramic."
SECTIONS = "".join(
    f"<h2>{topic}</h2><pre>x</pre>" for topic in ("Loading shelves", "Cone packs", "Cooling rates", "Examples")
)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        pytest.param(f"<p>{HOOK} {POINT}", f"{HOOK} {POINT}", id="a passage goes on to the point"),
        pytest.param(f"<p>{HOOK}<pre>fire()</pre><p>It then prints the time.", HOOK, id="code parts sentences"),
        pytest.param(f"<p>{POINT}<p>This argument allows a kiln to be named.", POINT, id="no leaning sentence"),
        pytest.param(f"<p>{POINT} The kiln fires the clay.", POINT, id="nothing is said twice"),
        pytest.param(f"<p>{POINT}{SECTIONS}", POINT, id="headings add nothing to a sentence"),
        pytest.param(
            f"<p>Why not have some tea first?{SECTIONS}",
            "Kilns: Loading shelves, Cone packs, Cooling rates.",
            id="outline",
        ),
        pytest.param("<h2>1 Loading</h2><h2>2 Firing</h2><h2>N/A</h2>", "Kilns: Loading, Firing.", id="numbers"),
    ],
)
def test_passages(site, body, expected):
    assert site.one(page(body=body))["description"] == expected


def test_confidence_and_alternatives(site):
    good = page(body=f"<p>This guide explains how to load kilns safely and evenly.<p>{GLAZE}<p>{WHEEL}")
    site.write({"good.html": good, "poor.html": page("Moulds", "<p>However, that was not the end of it for them.")})
    shown = site.run("explain", "good.html").out
    assert "it says what the page is" in shown
    assert GLAZE in shown
    assert "weak" not in shown
    assert "weak" in site.run("explain", "poor.html").out


def test_an_unlinked_draft_takes_no_description_from_a_public_page(site):
    site.write({"index.html": page("Home", links("kilns.html")), "kilns.html": page()}).apply()
    site.write({"draft.html": page("Ovens")}).apply()
    assert site.tags("kilns.html", "description") == [KILN]
    assert site.tags("draft.html", "description") not in ([], [KILN])
