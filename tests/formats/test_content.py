"""What counts as a page's own content."""

import time

import pytest

from sites import GLAZE, KILN, WHEEL, page


@pytest.mark.parametrize(
    "unseen",
    [
        "<script>let quokka = '<p>A quokka sentence that is long enough to be chosen.</p>'</script><style>.quokka{}</style>",
        "<style>a{}</style><script>1</script><style>.quokka{}</style><script type='application/json'>\"quokka\"</script>",
        "<template><p>A quokka template.</p></template><noscript>Quokka needs scripts.</noscript>",
        "<p hidden>A quokka is hidden.</p><p style='DISPLAY: none'>Quokka.</p><p aria-hidden=true>Quokka.</p>",
        "<nav><a href=b.html>Quokka menu</a></nav><footer>Quokka Ltd</footer><div class=breadcrumbs>Quokka</div>",
        "<p><a href=b.html><img src=b.svg alt='Quokka passing'></a></p>",
        "<!-- quokka --><svg><title>Quokka</title></svg><button>Copy quokka</button>",
        "<table class=highlighttable><tr><td class=linenos><pre>quokka</pre><td><pre>fire()</pre></table>",
        "<details class=quote><summary>Source code in kiln.py</summary><pre>def quokka(): pass</pre></details>",
        "<p>Languages: <a href=en.html>en</a> | <a hreflang=fr href=fr.html>quokka</a></p>",
        "<p><del>The quokka offer has been struck out by the editor of this page.</del></p>",
        "<ul><li><a href='#a'>Quokka section</a></ul>",
    ],
)
def test_what_a_reader_does_not_see_is_nowhere(site, unseen):
    record = site.one(page(body=f"{unseen}<p>{KILN}</p>"))
    assert record["description"] == KILN
    assert "quokka" not in str(record).lower()


@pytest.mark.parametrize(
    "aside",
    [
        "<div class='admonition info'><p class=admonition-title>Plan</p><p>{}</p></div>",
        "<div class='alert alert-warning'>{}</div>",
        "<aside>{}</aside>",
        "<blockquote><p>{}</p></blockquote>",
        "<figure><figcaption>{}</figcaption></figure>",
        "<p><b>Note:</b> {}</p>",
        "<p>Copyright 2020. {}</p>",
        "<pre>{}</pre>",
    ],
)
def test_an_aside_can_be_searched_but_describes_nothing(site, aside):
    record = site.one(
        page(body=aside.format("Only quokka subscribers can open this screen, so ask us.") + f"<p>{KILN}")
    )
    assert record["description"] == KILN
    assert "quokka" not in str(record["keywords"])
    assert "quokka" in record["text"]


@pytest.mark.parametrize("mark", ["<a class=headerlink href=#k>¶</a>", "<a href=#k>#</a>", "<a href=#k>🔗</a>", "¶"])
def test_permalink_marks_are_dropped(site, mark):
    record = site.one(page(body=f"<h2 id=k>Firing{mark}</h2><p>{KILN}<sup><a href=#n>1</a></sup></p>"))
    assert record["headings"][1] == {"id": "k", "text": "Firing"}
    assert record["text"] == f"Kilns\nFiring\n{KILN}"


def test_blocks_are_parted_and_inline_elements_are_not(site):
    body = "<p>one<br>two <b>ear</b>then&shy;ware</p><dl><dt>Slip<dd>Wet clay</dl><table><tr><td>Cone<td>Six</table>"
    assert site.one(page(body=body))["text"] == "Kilns\none two earthenware\nSlip\nWet clay\nCone\nSix"


@pytest.mark.parametrize(
    "markup",
    [
        "<section id=x><h2>Firing</h2></section>",
        "<div id=x><div class=titlepage><div><h2>Firing</h2></div></div></div>",
        "<h2><a name=x></a>Firing</h2>",
        "<A NAME=x></A><H2>Firing</H2>",
        "<a name=x><h2>Firing</h2></a>",
    ],
)
def test_a_heading_takes_the_nearest_anchor(site, markup):
    assert site.one(page(body=f"<p>{KILN}</p>{markup}"))["headings"][1] == {"id": "x", "text": "Firing"}


def test_a_section_about_navigation_is_content(site):
    assert KILN in site.one(page(body=f"<section id=navigation><h2>Navigation</h2><p>{KILN}</section>"))["text"]


def test_selectors(site):
    html = page(body=f"<p>{GLAZE}</p><div id=own><p class=ad>{WHEEL}</p><p>{KILN}</p></div>")
    assert site.one(html, "--content-selector", "#own", "--ignore-selectors", ".ad")["text"] == KILN
    assert "matches no page" in site.run("apply", "--content-selector", "#typo").err


def test_a_template_is_found_from_what_repeats(site):
    texts = {"Kilns": KILN, "Glazes": GLAZE, "Wheels": WHEEL}
    for title, text in texts.items():
        html = (
            f"<title>{title} - Mudlark Pottery</title><table class=top><tr><td>Mudlark Pottery<td>You are in {title}</table>"
            "<table><tr><td>We are a friendly studio by the river, open to all, on each day of the week.<br><br>Shop"
            f"<td><h2>{title}</h2>{text}</table><p>Write to the studio manager about this page."
        )
        site.write({f"{title}.html": html})
    site.apply()
    for title, text in texts.items():
        record = site.index()[f"{title}.html"]
        assert (record["title"], record["description"], record["text"]) == (title, text, f"{title}\n{text}")


def test_each_language_has_its_own_title_suffix(site):
    for lang, suffix in ("en", "The Manual"), ("de", "Das Handbuch"):
        site.write(
            {f"{lang}/{name}.html": f"<html lang={lang}><title>{name} | {suffix}</title><p>{name}" for name in "AB"}
        )
    site.apply()
    assert [record["title"] for record in site.index().values()] == ["A", "B", "A", "B"]


def test_word_export(site):
    html = f"""<html xmlns:o="urn:schemas-microsoft-com:office:office"><head><meta name=Generator content="Microsoft Word 11">
    <!--[if gte mso 9]><xml><o:Author>Quokka</o:Author></xml><![endif]--></head><body lang=EN-GB><div class=Section1>
    <p class=MsoNormal><o:p>&nbsp;</o:p></p><p class=MsoNormal><span>{KILN}<o:p></o:p></span></p></div></body></html>"""
    record = site.one(html)
    assert (record["lang"], record["text"], record["description"]) == ("en-GB", KILN, KILN)


def test_a_frameset_leads_to_its_frames(site):
    frames = (
        "<title>Studio</title><frameset><frame src=a.html><noframes>Your quokka lacks frames.</noframes></frameset>"
    )
    site.write({"index.html": frames, "a.html": page()}).apply()
    assert list(site.index()) == ["a.html", "index.html"]
    assert "quokka" not in site.ours()
    assert site.soup("index.html").frameset.find("meta") is None


def test_a_wide_row_is_read_in_time_with_its_size(site):
    def seconds(cells):
        site.write({"a.html": page(body="<table><tr>" + f"<td>{KILN * 3}" * cells)})
        start = time.process_time()
        site.apply()
        return time.process_time() - start

    assert seconds(8000) < 30 * seconds(1000)
