"""Kinds of description and keyword that no author would sign, and what takes their place."""

import pytest

from sites import GLAZE, KILN, WHEEL, meta, page

POINT = "A kiln fires clay at over a thousand degrees, and so turns it into ceramic."
CHATTER = "However, that was not the end of it for them."


def entry(site, html):
    """The audit's word on a site of one page."""
    site.write({"a.html": html})
    return site.run("explain", "a.html").out


CANNOT_STAND_ALONE = [
    "The above command will not switch the kilns off when the timer runs out.",
    "A second set of kilns in the yard will allow you to achieve this.",
    "Kilns must be cold and empty before performing this task.",
    "Throughout this chapter you must be root on the controllers of the kilns.",
    "This document does not describe the kilns that burn wood or gas.",
    "In this chapter about kilns and the way to fire them, you will learn:",
]


@pytest.mark.parametrize("sentence", CANNOT_STAND_ALONE)
def test_a_sentence_that_cannot_stand_alone_gives_way(site, sentence):
    assert site.one(page(body=f"<p>{sentence}<pre>fire()</pre><p>{POINT}"))["description"] == POINT


@pytest.mark.parametrize(
    "sentence", [*CANNOT_STAND_ALONE, "I've been guilty of this myself.", "Hi everyone, I'm back!"]
)
def test_it_is_weak_where_there_is_no_other(site, sentence):
    assert "so it is weak" in entry(site, page(body=f"<p>{sentence}"))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            "<p>In this guide to kilns you will learn:<ul><li>how to load one<li>how to fire it</ul>",
            "In this guide to kilns you will learn: how to load one, how to fire it.",
        ),
        (f"<p>However, a{POINT[1:]}", POINT),
        (f"<p>{WHEEL}<p>TL;DR: {POINT}", POINT),
        ("<p>A kiln of $n$ shelves needs $O(n^2 \\log n)$ props in all.", "A kiln of n shelves needs O(n² log n) props in all."),
        (f"<p>A kiln cools in $\\frac{{m}}{{k}}$ hours, whatever it holds.<p>{POINT}", POINT),
        (f"<p>kilns of brick are best) and the rest is up to the potter.<p>{POINT}", POINT),
    ],
)  # fmt: skip
def test_a_sentence_is_made_whole(site, body, expected):
    assert site.one(page(body=body))["description"] == expected


def test_a_sentence_keeps_the_clause_that_has_its_point(site):
    sentence = f"A kiln sitter is one of the older devices of its kind, which bends a cone {'and ' * 25}turns it off."
    assert "which bends" in site.one(page(body=f"<p>{sentence}"))["description"]


@pytest.mark.parametrize("heading", ["Description", "Summary", "Abstract", "TL;DR"])
@pytest.mark.parametrize("paragraphs", [1, 200])
def test_the_pages_own_summary_beats_what_stands_above_it(site, heading, paragraphs):
    news = "<p>Moving up from sixth place, this entry was named by nine in ten studios." * paragraphs
    assert site.one(page(body=f"{news}<h2>{heading}</h2><p>{POINT}"))["description"] == POINT


@pytest.mark.parametrize(
    "markup",
    [
        "<details><summary>3 comments</summary><p>{}</details>",
        "<details class=comments><summary>What others say</summary><p>{}</details>",
        "<details><summary>Spoiler</summary><p>{}</details>",
        "<div class=spoiler><p>{}</div>",
        "<p><span class=spoiler>{}</span>",
        "<div class=wp-caption><img src=a.png><p class=wp-caption-text>{}</div>",
        "<dl class=wp-caption><dt><img src=a.png><dd class=wp-caption-dd>{}</dl>",
        "<figure><figcaption class=wp-element-caption>{}</figcaption></figure>",
    ],
)
def test_comments_spoilers_and_captions_lose_to_the_poorest_prose(site, markup):
    tempting = "This guide explains how kilns are loaded by a quokka, and how kilns are fired."
    record = site.one(page(body=markup.format(tempting) + f"<p>{WHEEL}"))
    assert record["description"] == WHEEL
    assert "quokka" not in str(record["keywords"])


def test_an_outline_has_only_topics(site):
    headings = ["My story", "Why bother?", "It works!", "Step 1", "Lessons learned", "Cone packs", "Cooling rates"]
    body = "".join(f"<h2>{heading}</h2>" for heading in headings)
    assert site.one(page(body=body))["description"] == "Kilns: Cone packs, Cooling rates."


def test_a_templates_headings_are_neither_topics_nor_keywords(site):
    sections = "<h2>Safety Briefing</h2><h2>Extra Points</h2>"
    site.write({f"{n}.html": page(f"Lab {n}", f"{sections}<pre>{n}</pre><p>{CHATTER} {GLAZE}") for n in range(6)})
    site.apply()
    assert not any("Extra Points" in f"{one['keywords']} {one['description']}" for one in site.index().values())


def test_an_empty_page_is_named_and_not_described_by_a_stranger(site):
    linking = page("Glazes", f'<p>{GLAZE} See <a href="later.html">Wheels</a>.')
    out = site.write({"glazes.html": linking, "later.html": page("Wheels", "")}).apply()
    assert site.index()["later.html"]["description"] == "Wheels"
    assert "No text to describe, so only the title and the links to it were used: later.html." in out


def test_a_home_page_gets_no_file_name_in_front(site):
    other = page(body=f"<p>{KILN}<pre>b</pre>")
    site.write(
        {"index.html": page(body=f'<p>{KILN}<pre>a</pre><a href="about.html"></a>'), "about.html": other}
    ).apply()
    assert site.index()["index.html"]["description"] == KILN


def test_a_page_without_text_gets_the_folder_that_links_to_it(site):
    linking = page("Office", '<p>Claims are paid monthly. <a href="../travel/f17.html">Mileage allowance</a>')
    site.write({"finance/index.html": linking, "travel/f17.html": "<title>Form 17</title><img src=a.gif>"}).apply()
    assert "finance" in site.index()["travel/f17.html"]["keywords"]


def test_the_sites_subject_goes_only_where_it_is_named(site):
    pages = {f"{n}.html": page(f"Note {n}", f"<p>We fire {n} pots with Cinder every week. {KILN}") for n in range(12)}
    site.write(pages | {"wheel.html": page("Wheels", f"<p>{WHEEL}")}).apply()
    assert "Cinder" in site.index()["0.html"]["keywords"]
    assert "Cinder" not in site.index()["wheel.html"]["keywords"]


def test_no_keyword_is_a_scrap(site):
    text = "The Studio Top 10 lists faults. Read the Studio Top 10 on kiln shelves, since kiln shelves crack."
    keywords = site.one(page("Studio Top 10", f"<p>{text}<h2>Syntax 2</h2><p>{KILN}"))["keywords"]
    assert {"Studio Top 10", "kiln shelves"} <= set(keywords)
    assert not {"Studio Top", "Syntax 2", "shelves"} & set(keywords)


@pytest.fixture
def one_weak(site):
    good = page(body="<p>This guide explains how to load kilns safely and evenly.")
    own = page("Slips", f"<p>{CHATTER}", meta("description", KILN))
    return site.write({"good.html": good, "poor.html": page("Moulds", f"<p>{CHATTER}"), "own.html": own})


def test_the_summary_counts_the_weak_and_says_once_what_helps(one_weak):
    out = one_weak.apply()
    assert "3 indexed; 1 weak description." in out
    assert out.count("metagen suggest") == 1


def test_omit_weak_leaves_it_to_the_index(one_weak):
    before = one_weak.snapshot()
    one_weak.apply("--open-graph", "--json-ld")
    [description] = one_weak.tags("poor.html", "description")
    assert "1 weak description, omitted" in one_weak.apply("--open-graph", "--json-ld", "--omit-weak")
    assert description not in str(one_weak.soup("poor.html").head)
    assert one_weak.tags("poor.html", "og:title") == ["Moulds"]
    assert one_weak.index()["poor.html"]["description"] == description
    assert one_weak.tags("good.html", "og:description") == one_weak.tags("good.html", "description") != []
    assert one_weak.run("audit", "--omit-weak", "--fail-on", "description-missing").status == 0
    one_weak.run("remove")
    assert one_weak.snapshot() == before
