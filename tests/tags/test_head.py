"""Share cards, canonical links, structured data, dates and llms.txt."""

import json
import re

import pytest

from heads import URL, card, png, things
from pdfs import text_pdf
from sites import AWKWARD, GLAZE, KILN, SECRET, WHEEL, links, meta, page

ALL = ("--open-graph", "--canonical", "--json-ld", "--llms-txt", "--site-url", URL)
DATED = meta("date", "2024-05-01") + meta("author", "Ada")


def titled(title, body=f"<p>{KILN}", head="", lang="en"):
    return page(title, body, head, lang).replace("</title>", " | Mudlark</title>")


SITE = {
    "index.html": titled("Home", f"<p>{WHEEL}" + links("visit.html", "guides/", "a.pdf", "draft.html")),
    "visit.html": titled("Visit", f"<p>{GLAZE}", lang="pt-BR"),
    "guides/index.html": titled("All guides", "<p>These guides cover firing and glazing in the studio." + links("my%20kiln.html")),
    "guides/my kiln.html": titled(
        "Kilns",
        '<nav><img src="../big.png"></nav><img src="https://img.shields.io/x.png"><img src="https://t.example/p.gif">'
        f'<img src="../big.png" width=16><img src="../small.png"><img src="gone.png"><img src="a.svg"><p>{KILN}'
        '<img src="../my%20photo.png" alt="A red &quot;kiln&quot;">',
        DATED + '<meta property="article:modified_time" content="2024-06-02T10:00:00Z">',
    ),
    "draft.html": titled("Zanzibar", f"<p>{SECRET}", meta("robots", "noindex")),
    "a.pdf": text_pdf(heading="Wall survey"),
    **{f"{name}.png": png(*size) for name, size in (("big", (900, 600)), ("small", (32, 32)), ("my photo", (800, 600)), ("card", (200, 200)))},
}  # fmt: skip


def test_the_whole_head_is_added_once_and_removed(site):
    before = site.write(SITE).snapshot()
    options = (*ALL, "--extra-tags", "og:image=/card.png", "--extra-tags", "og:image:alt=Our sign")
    site.apply(*options)
    assert card(site, "guides/my kiln.html") == {
        "og:title": "Kilns",
        "og:description": KILN,
        "og:url": URL + "guides/my%20kiln.html",
        "og:type": "article",
        "og:site_name": "Mudlark",
        "og:locale": "en_US",
        "article:published_time": "2024-05-01",
        "article:modified_time": "2024-06-02T10:00:00Z",
        "og:image": URL + "my%20photo.png",
        "og:image:alt": 'A red "kiln"',
        "og:image:width": "800",
        "og:image:height": "600",
        "twitter:card": "summary_large_image",
        "twitter:image:alt": 'A red "kiln"',
    }
    home = card(site, "index.html")
    wanted = ("og:title", "og:url", "og:type", "og:image", "og:image:alt", "twitter:card")
    assert [home[name] for name in wanted] == ["Mudlark", URL, "website", URL + "card.png", "Our sign", "summary"]
    assert card(site, "visit.html")["og:locale"] == "pt_BR"
    assert [link["href"] for link in site.soup("guides/index.html")("link", rel="canonical")] == [URL + "guides/"]

    assert list(things(site, "index.html")) == ["WebSite", "WebPage"]
    assert things(site, "index.html")["WebSite"] == {
        "name": "Mudlark",
        "description": WHEEL,
        "url": URL,
        "inLanguage": "en",
    }
    kilns = things(site, "guides/my kiln.html")
    assert [(item["position"], item["name"], item["item"]) for item in kilns["BreadcrumbList"]["itemListElement"]] == [
        (1, "Mudlark", URL),
        (2, "All guides", URL + "guides/"),
        (3, "Kilns", URL + "guides/my%20kiln.html"),
    ]
    article = [kilns["Article"][name] for name in ("headline", "datePublished", "dateModified", "author", "image")]
    assert article == [
        "Kilns",
        "2024-05-01",
        "2024-06-02T10:00:00+00:00",
        [{"@type": "Person", "name": "Ada"}],
        URL + "my%20photo.png",
    ]

    listed = (site / "llms.txt").read_text("utf-8")
    assert listed.startswith(f"# Mudlark\n\n> {WHEEL}\n\n")
    assert re.findall(r"(?m)^(?:## |- \[)([\w ]+)", listed) == [
        "Pages",
        "Home",
        "Visit",
        "Wall survey",
        "All guides",
        "All guides",
        "Kilns",
    ]
    assert f"- [Kilns]({URL}guides/my%20kiln.html): {KILN}\n" in listed

    assert "0 changed" in site.apply(*options)
    site.apply()
    assert not (site / "llms.txt").exists() and not things(site, "index.html")
    site.apply(*options)
    site.run("remove")
    assert site.snapshot() == before


def test_what_a_page_has_is_left(site):
    graph = '{"@graph": [{"@type": ["schema:BlogPosting"]}, {"@type": "WebPage", "breadcrumb": {"@type": "BreadcrumbList"}}]}'
    head = (
        DATED
        + '<link rel="Canonical" href="../b/index.html"><meta property="og:image" content="https://x.example/a.png">'
    )
    body = f'<p>{KILN}<img src="/studio/big.png" alt=Big><script type="application/ld+json">{graph}</script>'
    site.write(
        {
            "index.html": page("Mudlark", links("a/a.html")),
            "a/a.html": page(body=body, head=head),
            "big.png": png(900, 600),
        }
    )
    site.write({"llms.txt": "# Mine\n"})
    assert "llms.txt was left as it is" in site.apply(*ALL)
    tags, soup = card(site, "a/a.html"), site.soup("a/a.html")
    assert (tags["og:url"], tags["twitter:card"], "og:image:alt" in tags) == (URL + "b/", "summary_large_image", False)
    assert (len(soup("script")), len(soup("link"))) == (1, 1)
    site.run("remove")
    assert (site / "llms.txt").read_text() == "# Mine\n"


def test_without_an_address_it_says_so_once(site):
    assert site.write(SITE).apply(*ALL[:4]).count("address is not known") == 1
    assert not site.soup("visit.html").find("link")
    assert list(things(site, "guides/my kiln.html")) == ["Article"]
    assert not {"og:url", "og:image"} & card(site, "guides/my kiln.html").keys()


def test_a_title_stays_text(site, serve, tab):
    title = f"</script><!--<script>throw 1</script> ]]> [a](b) *c* é {AWKWARD}"
    escaped = title.replace("&", "&amp;").replace("<", "&lt;")
    before = site.write({"index.html": page(escaped, head=meta("description", "a\n## b"))}).snapshot()
    site.apply(*ALL)
    tab.goto(serve(site.root))
    assert tab.evaluate("[...document.scripts].map(script => JSON.parse(script.text).name)") == [title, title]
    assert things(site, "index.html")["WebPage"]["name"] == title
    lines = (site / "llms.txt").read_text("utf-8").splitlines()
    assert not re.search(r"(?<!\\)(?:[<*]|\[a)", lines[0] + lines[-1])
    assert lines[-1].endswith(f"]({URL}): a ## b")
    site.run("remove")
    assert site.snapshot() == before


def test_our_data_survives_a_formatter_and_an_edit(site):
    site.write(
        {
            "a.html": "<title>Kilns</title><b></b>"
            + meta("description", KILN)
            + meta("keywords", "kiln")
            + "<meta charset=utf-8>"
        }
    )
    site.apply("--json-ld", "--canonical", "--site-url", URL)
    text = (site / "a.html").read_text()
    data = re.search(r"\{.*\}", text)[0]
    site.write({"a.html": text.replace(data, json.dumps(json.loads(data), indent=2))}).apply(
        "--json-ld", "--site-url", URL
    )
    assert (len(site.soup("a.html")("script")), len(site.soup("a.html")("link"))) == (1, 0)
    site.write({"a.html": (site / "a.html").read_text().replace('"name": "Kilns"', '"name": "Mine"')}).apply(
        "--json-ld"
    )
    assert [json.loads(script.text)["name"] for script in site.soup("a.html")("script")] == ["Mine"]
    site.run("remove")
    assert "Mine" in (site / "a.html").read_text() and "metagen" not in (site / "a.html").read_text()


def test_every_open_graph_prefix_takes_property(site):
    names = ("book:isbn", "music:album", "profile:username", "video:tag")
    site.one(page(), *(part for name in names for part in ("--extra-tags", f"{name}=x")))
    assert tuple(card(site, "a.html")) == names


@pytest.mark.parametrize(
    ("head", "body", "date"),
    [
        (meta("DC.Date", "2021/03/04"), "", "2021-03-04"),
        (meta("CREATED", "20050102;10203000"), "", "2005-01-02"),
        ('<meta http-equiv="Last-Modified" content="Thu, 04 Mar 2021 10:00:00 GMT">', "", "2021-03-04"),
        (
            "",
            '<script type="application/ld+json">{"@type": "Article", "datePublished": "2021-03-04T23:00-08:00"}</script>',
            "2021-03-04",
        ),
        (
            "",
            '<p class="post-meta"><time class=updated datetime="2022-01-01">x</time><time datetime="2021-03-04">y</time>',
            "2021-03-04",
        ),
        ("", '<span itemprop="datePublished">2021-03-04</span>', "2021-03-04"),
        ("", '<p>The show is on <time datetime="2030-07-01">1 July</time>.', None),
        ("", '<div class=comments><footer><time datetime="2021-03-04">y</time></footer></div>', None),
        ("", "".join(f'<header><time datetime="2021-03-0{n}">y</time></header>' for n in (1, 2, 3)), None),
        (meta("date", "2021-13-45") + meta("created", "0001-01-01"), "", None),
    ],
)
def test_a_records_date_comes_from_the_markup(site, head, body, date):
    assert site.one(page(body=f"<p>{KILN}</p>{body}", head=head)).get("date") == date


def test_the_day_a_pdf_was_made_is_not_its_date(site):
    site.write({"a.pdf": re.sub(rb"(/CreationDate \(D:)\d{8}", rb"\g<1>20190708", text_pdf())}).apply()
    assert "date" not in site.index()["a.pdf"]
