"""What links say about their targets."""

import pytest

from metagen_core.language.link_text import name_in
from sites import KILN, page

BARE = "<html><body><img src=plan.png></body></html>"
TARGET = "plans/old%20kiln/index.html"


def describe(site, markup, head="", *options):
    site.write({"news/a.html": page("Studio news", f"<p>{KILN} {markup}", head), "plans/old kiln/index.html": BARE})
    site.apply(*options)
    return site.index()[TARGET]


@pytest.mark.parametrize(
    "href",
    [
        "../plans/old%20kiln/index.html",
        "../plans/old kiln/",
        "/plans/old%20kiln",
        " ../plans/./old%20kiln/?x=1#top ",
        "..\\plans\\old kiln\\INDEX.HTML",
        "https://example.org/plans/old%20kiln/",
        "//www.example.org/plans/old%20kiln/",
    ],
)
def test_every_way_to_write_a_link(site, href):
    record = describe(site, f'<a href="{href}">Chimney drawing</a>', "", "--site-url", "https://example.org")
    assert (record["title"], record["description"]) == ("Chimney drawing", "Studio news - Chimney drawing")
    assert {"chimney", "kiln", "plans"} <= set(" ".join(record["keywords"]).lower().split())


@pytest.mark.parametrize(
    "markup",
    [
        '<a href="old kiln/"><img src=x.png alt="Chimney drawing"></a>',
        '<a href="old kiln/" title="Chimney drawing">click here</a>',
        '<map><area href="old kiln/" alt="Chimney drawing"></map>',
        '<iframe src="old kiln/" title="Chimney drawing"></iframe>',
        '<a href="old kiln/">» Chimney drawing (PDF, 2 MB)</a>',
    ],
)
def test_every_way_to_name_a_link(site, markup):
    assert describe(site, markup, '<base href="/plans/">')["title"] == "Chimney drawing"


def test_another_sites_link_is_not_ours(site):
    markup = '<a href="https://other.example/plans/old kiln/">Chimney</a> <a href="http://[">x</a>'
    assert describe(site, markup, "", "--site-url", "https://example.org")["title"] == "Old kiln"


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        *(
            ("en", text)
            for text in ("Click here", "Next »", "Section 4.2", "Read more…", "[3]", "Deutsch", "pt-BR", "a.pdf")
        ),
        *(
            ("en", "En savoir plus"),
            ("fr", "Cliquez ici"),
            ("de", "Nächste Seite"),
            ("es", "Leer más"),
            ("ru", "Подробнее"),
        ),
        *(("zh", "点击这里"), ("zh", "下一页"), ("ja", "詳しくはこちら"), ("ko", "다음"), ("th", "คลิกที่นี่")),
        *(("hi", "यहाँ क्लिक करें"), ("ar", "اضغط هنا")),
    ],
)
def test_links_that_say_nothing(lang, text):
    assert name_in(text, lang) == ()


def test_a_scrap_of_text_is_no_prose(site):
    site.write(
        {"a.html": page(body=f'<p>{KILN} <a href="t.html">Chimney drawing</a>'), "t.html": "<img><p>Photo by Ada"}
    )
    site.apply()
    assert site.index()["t.html"]["description"] == "Kilns - Chimney drawing"


def test_a_menu_counts_once(site):
    menu = '<nav><a href="t.html">Stuff</a></nav>'
    site.write({f"{n}.html": page(f"Page {n}").replace("<main>", menu + "<main>") for n in range(8)})
    site.write(
        {f"c{n}.html": page("Notes", '<p>See the <a href="t.html">firing chart</a> for more.') for n in range(2)}
    )
    site.write({"t.html": BARE}).apply()
    assert site.index()["t.html"]["title"] == "firing chart"
    assert site.run("explain", "t.html").out.count('"Stuff"') == 1


def test_symbolic_links(site, tmp_path):
    outside = tmp_path / "outside.html"
    outside.write_text(page())
    home = page(
        body='<p>See the <a href="fr/a.html">kiln plan</a>, <a href=out.html>this</a> and <a href=loop/loop/c.html>that</a>.'
    )
    site.write({"index.html": home, "en/a.html": '<a href="b.html"><img></a>', "fr/b.html": page(), "c.html": page()})
    (site / "fr/a.html").symlink_to("../en/a.html")
    (site / "out.html").symlink_to(outside)
    (site / "loop").symlink_to(".")
    site.apply()
    assert list(site.index()) == ["c.html", "en/a.html", "fr/b.html", "index.html"]
    assert site.index()["en/a.html"]["title"] == "kiln plan"
    assert (site / "fr/a.html").is_symlink()
    assert outside.read_text() == page()
