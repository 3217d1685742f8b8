"""Addresses that lead to their pages, redirects, each language's own head, and the choice of a picture."""

import re

import pytest

from heads import URL, card, png, things
from sites import GLAZE, KILN, WHEEL, links, meta, page

HUGO = meta("generator", "Hugo 0.162.1")


def sitemap(*paths):
    return "<urlset>" + "".join(f"<url><loc>{URL}{path}</loc></url>" for path in paths) + "</urlset>"


@pytest.mark.parametrize(
    ("href", "listed", "expected"),
    [("a", None, "a"), ("a.html", None, "a.html"), ("a.html", "a", "a"), ("a", "a.html", "a.html")],
)
def test_a_page_is_named_as_the_sitemap_or_else_the_links_name_it(site, href, listed, expected):
    site.write({"index.html": page("Home", links(href)), "a.html": page()})
    site.write({"sitemap.xml": sitemap("", listed)} if listed else {}).apply(
        "--canonical", "--llms-txt", "--site-url", URL
    )
    assert site.soup("a.html").find(rel="canonical")["href"] == URL + expected
    assert f"({URL}{expected})" in (site / "llms.txt").read_text()


@pytest.mark.parametrize(
    ("file", "rules", "is_broken"),
    [
        ("_redirects", "# Old\r\n/old/news /a.html 301\r\n", False),
        ("_redirects", "/old/news/ /a", False),
        ("_redirects", "/old/* https://elsewhere.example/:splat 302!", False),
        ("_redirects", "/:year/news /a.html 200", False),
        ("_redirects", "/:id/:id2 /:id2-:id.html", False),
        ("_redirects", "/old/news /gone.html", True),
        ("_redirects", "/old/news /old/news", True),
        ("_redirects", "/* /a.html 404", True),
        ("_redirects", "/* /index.html 200", True),
        (".htaccess", "Redirect 301 /old/news /a.html", False),
        (".htaccess", "RedirectMatch ^/old/(.*) https://elsewhere.example/$1", False),
        (".htaccess", "RewriteEngine On\nRewriteRule ^old/.*$ /a.html [R=301,L]", False),
        (".htaccess", "Redirect gone /old/news", True),
    ],
)
def test_a_link_that_is_redirected_to_a_page_is_not_broken(site, file, rules, is_broken):
    site.write({"index.html": page("Home", links("/old/news", "a.html")), "a.html": page(), file: rules})
    site.write({"news-old.html": page("News")})
    assert (site.run("audit", "--fail-on", "link-broken").status == 1) == is_broken


def test_a_page_that_only_a_redirect_leads_to_is_indexed(site):
    site.write({"index.html": page("Home", links("/old")), "a.html": page(), "_redirects": "/old /a.html"}).apply()
    assert "a.html" in site.index()


def test_a_noindex_line_of_robots_txt_counts(site):
    site.write({"a.html": page(), "b.html": page("B"), "robots.txt": "User-agent: *\nNoindex: b.html"}).apply()
    assert list(site.index()) == ["a.html"]


def test_each_language_has_its_own_home_name_and_llms_txt(site):
    french = "<p>Le four atteint sa température maximale après neuf heures de chauffe."
    site.write(
        {
            "index.html": page("Mudlark", f"<p>{WHEEL}" + links("kilns/", "fr/")),
            "kilns/index.html": page(),
            "fr/index.html": page("La Poterie", french + links("fours/"), lang="fr"),
            "fr/fours/index.html": page("Fours", f"{french} Il refroidit la nuit.", lang="fr"),
        }
    ).apply("--json-ld", "--open-graph", "--llms-txt", "--site-url", URL)
    trail = things(site, "fr/fours/index.html")["BreadcrumbList"]["itemListElement"]
    assert [(step["name"], step["item"]) for step in trail] == [
        ("La Poterie", f"{URL}fr/"),
        ("Fours", f"{URL}fr/fours/"),
    ]
    assert [card(site, path)["og:site_name"] for path in ("kilns/index.html", "fr/fours/index.html")] == ["Mudlark", "La Poterie"]  # fmt: skip
    assert "/fr/" not in (site / "llms.txt").read_text("utf-8")
    assert re.findall(r"\]\((.*?)\)", (site / "fr/llms.txt").read_text("utf-8")) == [f"{URL}fr/", f"{URL}fr/fours/"]
    site.run("remove")
    assert not (site / "fr/llms.txt").exists()


def test_llms_txt_has_each_heading_and_each_page_once(site):
    folders = {f"{name}/{file}.html": page("Notes", f"<p>{name} {file}. {KILN}" + links("x.html")) for name in "ab" for file in ("index", "x")}  # fmt: skip
    copy = page("Glaze", f"<p>{GLAZE}", f'<link rel="canonical" href="{URL}glaze/">')
    home = page("Home", f"<p>{WHEEL}" + links("a/", "b/", "glaze/", "copy/"))
    site.write(folders | {"index.html": home, "glaze/index.html": copy, "copy/index.html": copy})
    site.apply("--llms-txt", "--site-url", URL)
    text = (site / "llms.txt").read_text()
    assert re.findall("(?m)^## (.*)", text) == ["Pages", "Notes"]
    assert (text.count("[Glaze]"), text.count("[Notes]")) == (1, 4)


@pytest.mark.parametrize(("suffix", "name"), [(" — Manual (2.1.x)", "Manual (2.1.x)"), (" (Manual)", "Manual")])
def test_the_sites_name_keeps_its_own_brackets(site, suffix, name):
    site.write({f"{n}.html": page(f"Kiln {n}").replace("</title>", f"{suffix}</title>") for n in range(9)})
    site.apply("--open-graph")
    assert card(site, "0.html")["og:site_name"] == name


@pytest.mark.parametrize(
    ("images", "expected"),
    [
        ("<img src=https://ci.example.net/a.png><img src=small.png><img src=big.png>", "big.png"),
        ("<img src=small.png>", "card.png"),
        ("<img src=https://ci.example.net/a.png alt='Build status'>", "card.png"),
    ],
)
def test_a_picture_that_fills_the_card_wins(site, images, expected):
    pictures = {"small.png": png(320, 120), "big.png": png(1200, 630), "card.png": png(1200, 630)}
    site.write(pictures).one(page(body=f"{images}<p>{KILN}"), "--open-graph", "--site-url", URL, "--extra-tags", "og:image=card.png")  # fmt: skip
    assert card(site, "a.html")["og:image"] == URL + expected


def test_hugo_names_itself_only_on_the_home_page(site):
    fallback = meta("description", "A theme for blogs.")
    entry = f'<article><h2>Kilns</h2><p>{KILN}</p><a href="/posts/kilns/"></a></article>'
    lists = {f"{name}/index.html": page(name, entry, fallback) for name in ("posts", "series/fire", "posts/page/2")}
    site.write(lists | {"posts/index.xml": "<rss/>", "series/fire/index.xml": "<rss/>"})
    site.write(
        {
            "index.html": page("Home", links("posts/", "posts/page/2/", "series/fire/", "about/"), HUGO + fallback),
            "about/index.html": page("About", f"<p>{WHEEL}", fallback),
            "posts/kilns/index.html": page(body=f"<p>{KILN}<h2>Glaze</h2><p>{GLAZE}", head=meta("description", f"{KILN}\nGlaze {GLAZE}")),
        }
    ).apply()  # fmt: skip
    found = {url: (record["description"], record.get("section")) for url, record in site.index().items()}
    assert found == {
        "index.html": ("A theme for blogs.", None),
        "about/index.html": (WHEEL, None),
        "posts/kilns/index.html": (KILN, "posts"),
    }


def test_jekylls_excerpt_is_not_the_authors_description(site):
    thanks = "This work is supported by the Potters' Guild."
    head = meta("generator", "Jekyll v4.3.1") + meta("description", thanks)
    point = "This post explains how to load kilns safely and evenly."
    assert point in site.one(page(body=f"<p>{thanks}<p>{point}", head=head))["description"]
