"""Pages as generators and frameworks write them: what a reader sees is read, and only that."""

import pytest

from sites import GLAZE, KILN, WHEEL, meta, page

STREAMED = (
    f'<!--$?--><template id="B:0"></template><p>Loading the quokka…</p><!--/$--></main>'
    f'<div hidden id="S:0"><p>{KILN}</p></div><script>$RC("B:0","S:0")</script><main hidden>'
)


@pytest.mark.parametrize(
    "body",
    [
        f"<x-panel><template shadowrootmode=open><p>{KILN}</p></template></x-panel>",
        f"<x-a><template shadowrootmode=open><x-b><template shadowrootmode=closed><p>{KILN}</template></x-b></template></x-a>",
        STREAMED,
        f"<div class=menu><p>{KILN}</div>",
        f"<div class=math><p>{KILN}</div>",
        f"<div class=comments><p>{KILN}</div>",
        f"<div role=tabpanel hidden><p>{KILN}</div>",
        f"<p><span class=material-icons>quokka</span>{KILN}",
        f"<div class=dynheader>Inheritance diagram for Quokka:</div><p>{KILN}",
        f"<p>{KILN}<section id=comments><h2>2 comments</h2><div class=comment-body><p>A quokka wrote in to say so.</div></section>",
        f"<p>{KILN}<h2>Related stories</h2><ul><li><a href=b.html>The quokka that fell in the slip bucket</a></ul>",
    ],
)
def test_the_content_is_found_and_nothing_else(site, body):
    record = site.one(page(body=body))
    assert record["description"] == KILN
    assert "quokka" not in str(record).lower()


def test_text_marked_nosnippet_is_searched_but_never_quoted(site):
    record = site.one(page(body=f"<p data-nosnippet>Kilns are a quokka's favourite place to sleep.<p>{GLAZE}"))
    assert "quokka" in record["text"]
    assert "quokka" not in f"{record['description']} {record['keywords']}"


@pytest.mark.parametrize(
    ("html", "text"),
    [("10<sup>7</sup> joules", "10⁷ joules"), ("the 3<sup>rd</sup> shelf", "the 3rd shelf"), ("$5 or $6", "$5 or $6")],
)
def test_figures_keep_their_meaning(site, html, text):
    assert (
        text in site.one(page(body=f"<p>One long glaze firing in the large kiln takes {html} at most."))["description"]
    )


def test_a_sentence_with_raw_tex_describes_nothing(site):
    body = rf"<p>The heat in a kiln is $\frac{{m}}{{c}}$ times the rise in its temperature.<p>{GLAZE}"
    assert site.one(page(body=body))["description"] == GLAZE


def test_a_manual_pages_name_line_in_the_header(site):
    header = "<div id=header><h1>fire(1)</h1><h2>NAME</h2><div><p>fire - Heat a kiln by a schedule</div></div>"
    html = f"<title>fire(1)</title>{header}<div id=content><h2>DESCRIPTION</h2><p>{WHEEL}</div>"
    assert site.one(html)["description"] == "fire - Heat a kiln by a schedule"


def test_the_first_member_does_not_stand_for_an_api_page(site):
    members = {"fire": "Heat a kiln by a schedule.", "cool": "Let it cool.", "vent": "Open the damper."}
    body = "".join(f"<dl class='py function'><dt>{name}()<dd><p>{text}</dl>" for name, text in members.items())
    assert site.one(page("Kiln functions", body))["description"] == "Kiln functions: fire, cool, vent."


def test_a_generators_copy_of_the_title_is_no_description(site):
    head = meta("description", "Kilns") + meta("keywords", "Kilns") + meta("Generator", "makeinfo")
    assert site.one(page(head=head))["description"] == KILN


@pytest.mark.parametrize("shape", ["{} (Potter’s Manual 5.1)", "Mudlark: {}", "{} | Mudlark"])
def test_the_sites_name_is_in_no_title_or_keyword(site, shape):
    topics = ["Kilns", "Glazes", "Wheels", "Slips", "Moulds", "Tools", "Handles", "Lids"]
    site.write({f"{one}.html": f"<title>{shape.format(one)}</title><p>{one} matter. {KILN}" for one in topics}).apply()
    records = site.index().values()
    assert {record["title"] for record in records} == set(topics)
    assert not any(word in str(record["keywords"]) for record in records for word in ("Mudlark", "Manual"))


@pytest.mark.parametrize(("declared", "code"), [("EN_us", "en-US"), ("deu", "de"), (" pt-br ", "pt-BR")])
def test_language_codes_are_normalised(site, declared, code):
    assert site.one(page(lang=declared))["lang"] == code


GERMAN = [
    "Der Ofen erreicht nach neun Stunden seine höchste Temperatur und muss dann über Nacht abkühlen.",
    "Eine Glasur wird grün, weil dem Eisenoxid während des Brandes der Sauerstoff entzogen wird.",
]


def test_a_half_translated_page_is_described_in_its_own_language(site):
    record = site.one(f"<title>Der Ofen</title><p>{WHEEL}<p>{GERMAN[0]}<p>{GLAZE}<p>{GERMAN[1]}")
    assert (record["lang"], record["description"]) == ("de", GERMAN[0])


def test_a_page_with_too_little_text_has_the_language_of_the_others(site):
    files = {f"{n}.html": f"<title>Ofen {n}</title><p>{text}" for n, text in enumerate(GERMAN)}
    site.write(files | {"kurz.html": "<title>Kontakt</title><p>Telefon"}).apply()
    assert {record["lang"] for record in site.index().values()} == {"de"}
