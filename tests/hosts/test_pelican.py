"""Real Pelican builds."""

import csv
import json
import os
import sys
from itertools import takewhile

import pytest

from heads import URL, card, dates, png, things
from pdfs import REPORT, properties, text_pdf
from processes import started, wait_until
from sites import AWKWARD, GLAZE, KILN, PELICAN_PLUGINS, SECRET, WHEEL, Folder, page, python, questions_in

FRENCH = "Le four atteint sa température maximale après neuf heures de chauffe."
QUOTING = 'A "kiln" is <b>hot</b> & heavy, so give it a concrete floor of its own.'


def item(title, text, **metadata):
    header = {"title": title, "date": "2024-05-01"} | metadata
    return "".join(f"{key}: {value}\n" for key, value in header.items()) + f"\n{text}\n"


CONTENT = {
    "content/kilns.md": item(
        "Kilns", f"{KILN} Read the [wall survey]({{attach}}a.pdf).", tags="raku, heat", category="Guides"
    ),
    "content/kilns-fr.md": item("Fours", FRENCH, slug="kilns", lang="fr"),
    "content/glaze.md": item("Glaze", GLAZE, summary="Why *celadon* is green."),
    "content/pages/wheel.md": item("Wheel", WHEEL),
    "content/draft.md": item("Zanzibar draft", SECRET, status="draft"),
    "content/hidden.md": item("Zanzibar hidden", SECRET, status="hidden"),
    "content/pages/hidden.md": item("Zanzibar page", SECRET, status="hidden"),
    "content/out.md": item("Zanzibar out", SECRET, metagen="False"),
    "content/a.pdf": text_pdf(),
}
URLS = ["a.pdf", "glaze.html", "kilns-fr.html", "kilns.html", "pages/wheel.html"]


class Project(Folder):
    def configure(self, files=(), **settings):
        settings = {
            "SITENAME": "Mudlark",
            "SITEURL": "https://example.org/studio",
            "TIMEZONE": "UTC",
            "AUTHOR": "Ada",
        } | settings
        lines = "".join(f"{name} = {value!r}\n" for name, value in ({"PATH": "content"} | settings).items())
        return self.write(CONTENT | dict(files) | {"pelicanconf.py": lines})

    def build(self, status=0):
        self.log = python("-m", "pelican", "--fatal", "warnings", cwd=self.root, status=status)
        return Folder(self / "output")


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "project")


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"THEME": "simple", "SITESUBTITLE": "A studio.", "PLUGINS": ["pelican_metagen"]},
        {"RELATIVE_URLS": True, "PLUGINS": ["metagen", "pelican_metagen"], "STATIC_CREATE_LINKS": True},
    ],
)
def test_a_site(project, settings):
    site = project.configure(**settings).build()
    index = site.index()
    assert list(index) == URLS
    for path, description in zip(URLS[1:], ("Why celadon is green.", FRENCH, KILN, WHEEL), strict=True):
        assert site.tags(path, "description") == [description]
        assert site.tags(path, "keywords") == [", ".join(index[path]["keywords"])]
    kilns = index["kilns.html"]
    assert (kilns["keywords"][:2], kilns["date"], kilns["section"]) == (["raku", "heat"], "2024-05-01", "Guides")
    assert kilns["text"] == f"Kilns\n{KILN} Read the wall survey."
    assert index["kilns-fr.html"]["lang"] == "fr"
    assert ": Kilns" in site.tags("tag/raku.html", "description")[0]
    assert "zanzibar" not in site.ours()
    assert properties(site / "a.pdf")[:2] == ("Wall survey", " ".join(REPORT[:2]))
    assert (project / "content/a.pdf").read_bytes() == CONTENT["content/a.pdf"]
    assert project.log.count(" documents: ") == 1
    assert "left out: 1 draft, 2 hidden, 1 opted out" in project.log


MINIFIER = """
from pathlib import Path
import htmlmin
from pelican import signals
def minify(pelican):
    for file in Path(pelican.output_path).rglob("*.html"):
        file.write_text(htmlmin.minify(file.read_text(), remove_optional_attribute_quotes=True, convert_charrefs=False))
def register():
    signals.finalized.connect(minify)
"""


@pytest.mark.parametrize("plugins", [["metagen"], ["minifier", "metagen"]])
@pytest.mark.parametrize("theme", ["notmyidea", "simple"])
def test_an_authored_description_arrives_exactly(project, theme, plugins):
    files = {
        "content/glaze.md": item(
            "Glaze", GLAZE, description=AWKWARD, summary="Other.", keywords="one, two,\n    three"
        ),
        "content/quote.md": item("Floors", QUOTING),
        "content/summary.md": item("Summary", WHEEL, summary=QUOTING),
        "plugins/minifier.py": MINIFIER,
    }
    site = project.configure(
        files, THEME=theme, SITESUBTITLE='A "studio"', PLUGINS=plugins, PLUGIN_PATHS=["plugins"]
    ).build()
    assert site.tags("glaze.html", "description") == [AWKWARD]
    assert site.tags("glaze.html", "keywords") == ["one, two, three"]
    assert site.tags("summary.html", "description") == [QUOTING.replace("<b>", "").replace("</b>", "")]
    [floors] = site.soup("floors.html").select("meta[name=description][data-metagen]")
    assert set(floors.attrs) == {"name", "content", "data-metagen"}


def test_a_theme_that_prints_the_tags_as_keywords(project):
    template = """<html><head><title>{{ article.title }}</title><meta name="description" content="Pots for all.">
    <meta property="og:description" content="{{ article.summary|striptags }}">
    <meta name="keywords" content="{{ article.tags|join(', ') }}"></head><body>{{ article.content }}</body></html>"""
    site = project.configure({"theme/templates/article.html": template}, THEME="theme").build()
    [keywords] = site.tags("kilns.html", "keywords")
    assert keywords.startswith("raku, heat, ")
    assert site.tags("kilns.html", "description") == site.tags("kilns.html", "og:description") == [KILN]


def test_cached_content_and_stale_files(project):
    settings = {"CACHE_CONTENT": True, "LOAD_CONTENT_CACHE": True, "CONTENT_CACHING_LAYER": "generator"}
    files = {"content/kilns.md": CONTENT["content/kilns.md"].replace("{attach}", "")}  # Pelican's cache loses those.
    first = (
        project.configure(files, STATIC_CHECK_IF_MODIFIED=True, STATIC_PATHS=["a.pdf"], **settings).build().snapshot()
    )
    project.write({"output/stale.html": page("Zanzibar", SECRET)})
    assert project.build().snapshot() == first | {"stale.html": page("Zanzibar", SECRET).encode()}


def test_a_second_run_in_one_process(project):
    script = """
import os, pelican
site = pelican.Pelican(pelican.read_settings("pelicanconf.py"))
site.run()
os.remove("content/glaze.md")
site.run()
"""
    python("-c", script, cwd=project.configure().root)
    assert list(Folder(project / "output").index()) == [url for url in URLS if url != "glaze.html"]


def test_an_output_folder_that_holds_the_sources(project):
    project.configure(OUTPUT_PATH=".", STATIC_PATHS=["a.pdf"]).build()
    assert list(project.index()) == URLS
    assert project.snapshot().items() > {(path, text) for path, text in CONTENT.items() if path.endswith(".pdf")}


def test_tipue(project):
    files = {
        "content/glaze.md": item("Glaze", "Type `<img src=x>` to see a picture of the glaze."),
        "theme/templates/article.html": "<p>{{ 'tipue_search' in PLUGINS }}</p>{{ article.content }}",
        "theme/templates/search.html": "<title>Search</title><div id=tipue_search_content></div>",
    }
    site = project.configure(files, THEME="theme", METAGEN={"tipue": True}).build()
    assert "tipue_search_content" in (site / "search.html").read_text()
    files["content/pages/search.md"] = item("Search", KILN)
    project.configure(files, THEME="theme", METAGEN={"tipue": True}, PAGE_SAVE_AS="{slug}.html").build()
    assert KILN in (site / "search.html").read_text()
    pages = json.loads((site / "tipuesearch_content.js").read_text().removeprefix("var tipuesearch = ").rstrip(";\n"))[
        "pages"
    ]
    assert pages[1]["url"] == pages[1]["loc"] == "https://example.org/studio/glaze.html"
    assert "&lt;img src=x&gt;" in pages[1]["text"]
    assert "<p>True</p>" in (site / "glaze.html").read_text()


def test_bad_settings_stop_the_build_before_any_write(project):
    assert project.configure(METAGEN={"exlude": []}).build(status=1).snapshot() == {}
    assert 'The nearest is "exclude"' in project.log


def test_a_warning_is_fatal_on_request(project):
    project.configure(METAGEN={"content_selector": "#typo"}).build(status=1)
    assert "matches no page" in project.log


@pytest.mark.needs("i18n_subsites")
def test_i18n_subsites_are_builds_of_their_own(project):
    german = "Der Ofen erreicht nach neun Stunden seine höchste Temperatur und kühlt über Nacht ab."
    files = {
        "content/kilns.md": item("Kilns", KILN, slug="kilns", lang="en", description="About kilns."),
        "content/kilns-fr.md": item("Öfen", german, slug="kilns", lang="de", description="Über Öfen."),
        "content/hidden.md": item("Zanzibar hidden", SECRET, status="hidden", lang="en"),
        "content/hidden-de.md": item("Versteckt", german + " Ganz offen.", slug="zanzibar-hidden", lang="de"),
    }
    settings = {"I18N_SUBSITES": {"de": {}}, "PLUGINS": ["i18n_subsites", "metagen"], "FEED_ALL_ATOM": None}
    site = project.configure(files, PLUGIN_PATHS=[str(PELICAN_PLUGINS)], **settings).build()
    assert (site.tags("kilns.html", "description"), site.index()["kilns.html"]["lang"]) == (["About kilns."], "en")
    assert list(site.index()) == ["glaze.html", "kilns.html", "pages/wheel.html"]
    subsite = Folder(site / "de").index()
    assert ("zanzibar-hidden.html" in subsite, subsite["kilns.html"]["description"]) == (True, "Über Öfen.")
    assert "quokka" not in site.ours() + str(subsite)
    assert "a copy of" not in project.log
    project.write({"metagen.csv": "path,new_title\nde/kilns.html,Brennöfen\ncontent/kilns.md,Ovens\n"}).build()
    assert [folder.index()["kilns.html"]["title"] for folder in (site, Folder(site / "de"))] == ["Ovens", "Brennöfen"]
    python("-m", "metagen_core", "audit", "pelicanconf.py", "--output", "metagen.csv", cwd=project.root)
    rows = csv.DictReader((project / "metagen.csv").read_text("utf-8-sig").splitlines())
    assert {row["path"]: row["title"] for row in rows if row["new_title"]} == {
        "de/kilns.html": "Brennöfen",
        "content/kilns.md": "Ovens",
    }


@pytest.mark.parametrize("opted_out", [False, True])
def test_an_article_that_is_saved_on_a_listings_path_keeps_its_facts(project, opted_out):
    own = item(
        "Welcome", SECRET, save_as="archives.html", url="archives.html", description="Mine.", metagen=not opted_out
    )
    site = project.configure({"content/own.md": own}).build()
    assert ("archives.html" in site.index(), "quokka" in site.ours()) == (not opted_out, not opted_out)
    assert opted_out or site.tags("archives.html", "description") == ["Mine."]


def test_an_unmet_gate_does_not_make_autoreload_loop(project, tmp_path):
    project.configure({"content/a.pdf": b""}, METAGEN={"fail_under": 100})
    command = [sys.executable, "-u", "-m", "pelican", "--autoreload"]
    log = tmp_path / "log"

    def printed():
        return log.read_text(errors="replace").splitlines()[:30]

    with log.open("w") as stream, started(*command, cwd=project.root, stdout=stream, stderr=stream):
        wait_until(lambda: len(printed()) == 30 or any(line.startswith("Done:") for line in printed()), "a build")
    lines = list(takewhile(lambda line: not line.startswith("Done:"), printed()))
    assert sum("fail_under asks for" in line for line in lines) == 1
    assert not any("Caught exception" in line for line in lines)


def test_audit_and_explain_show_what_the_plugin_builds(project):
    rows = "path,new_title\ncontent/glaze.md,Celadon\ncontent/a.pdf,The wall\ncontent/draft.md,Later\n"
    before = project.configure({"metagen.csv": rows}, CACHE_CONTENT=True).snapshot()
    python("-m", "metagen_core", "audit", "pelicanconf.py", "--output", "../r.json", cwd=project.root)
    explained = python("-m", "metagen_core", "explain", project / "pelicanconf.py", "content/kilns.md")
    assert project.snapshot() == before
    site, report = project.build(), json.loads((project / "../r.json").read_bytes())
    assert f"description: {site.index()['kilns.html']['description']}\n  source: the page's sentences" in explained
    assert sorted(one["path"] for one in report["pages"] if one["indexed"]) == URLS
    assert (site.index()["glaze.html"]["title"], properties(site / "a.pdf")[0]) == ("Celadon", "The wall")
    built = site.snapshot()
    assert site.audit()["score"] == report["score"]
    assert "zanzibar" not in site.run("audit", "--format", "html").out.lower().replace("zanzibar-", "")
    site.apply()
    assert site.snapshot() == built


def test_the_whole_head(project):
    files = {
        "content/glaze.md": item("Glaze", GLAZE, category="Colour", image="{static}/images/pot.png", modified="2024-06-02", authors="Bo, Cy", canonical="True"),
        "content/pages/wheel.md": item("Wheel", WHEEL, external_canonical="https://other.example/wheel", og_title="Spin"),
        "content/images/pot.png": png(800, 600),
    }  # fmt: skip
    site = project.configure(
        files, METAGEN=dict.fromkeys(("open_graph", "canonical", "json_ld", "llms_txt"), True)
    ).build()
    glaze = things(site, "glaze.html")
    assert [item["name"] for item in glaze["BreadcrumbList"]["itemListElement"]] == ["Mudlark", "Colour", "Glaze"]
    assert glaze["Article"]["url"] == URL + "glaze.html"
    assert [author["name"] for author in glaze["Article"]["author"]] == ["Bo", "Cy"]
    assert (glaze["Article"]["dateModified"], glaze["Article"]["image"]) == ("2024-06-02", URL + "images/pot.png")
    assert site.soup("pages/wheel.html").find("link", rel="canonical")["href"] == "https://other.example/wheel"
    assert [card(site, "pages/wheel.html")[name] for name in ("og:title", "og:type")] == ["Spin", "website"]
    assert (list(things(site, "index.html")), card(site, "category/colour.html")["og:type"]) == (
        ["WebSite", "WebPage"],
        "website",
    )
    assert "datePublished" not in things(site, "category/colour.html")["WebPage"]
    assert (site / "llms.txt").read_text().startswith("# Mudlark\n\n> ")
    assert "anzibar" not in (site / "llms.txt").read_text()


def test_templates_show_corrections_and_suggestions_and_the_cache_keeps_none(project):
    said = "How long a kiln takes to heat up and to cool down again."
    template = '<!DOCTYPE html><title>{{ article.title }}</title><meta name="description" content="{{ article.description }}"><meta name="shown" content="{{ article.description }}|{{ article.metadata.keywords }}"><main>{{ article.content }}</main>'
    settings = {
        "THEME": "simple",
        "THEME_TEMPLATES_OVERRIDES": ["own"],
        "CACHE_CONTENT": True,
        "LOAD_CONTENT_CACHE": True,
    }
    files = {
        "content/kilns.md": item("Kilns", KILN),
        "own/article.html": template,
        "metagen.csv": "path,new_keywords\ncontent/kilns.md,ovens\n",
    }
    project.configure(files, CONTENT_CACHING_LAYER="generator", **settings)
    sheet = python("-m", "metagen_core", "suggest", "pelicanconf.py", "--questions", "-", cwd=project.root)
    [id] = [id for id, one in questions_in(sheet).items() if one.get("Title") == "Kilns"]
    reply = json.dumps({"id": id, "description": said})
    python("-m", "metagen_core", "suggest", "pelicanconf.py", "--answers", "-", cwd=project.root, input=reply)
    site = project.build()
    assert site.tags("kilns.html", "shown") == [f"{said}|ovens"]
    assert [tag["content"] for tag in site.soup("kilns.html").select("[name=description][data-metagen]")] == [said]
    (project / "metagen.csv").unlink()
    assert project.build().tags("kilns.html", "shown") == ["|"]


def test_a_long_summary_gives_its_opening_sentences(project):
    shelves = " ".join(f"Shelf {number} holds the bowls and is checked every hour." for number in range(12))
    site = project.configure({"content/fire.md": item("Firing", WHEEL, summary=f"{KILN} {shelves}")}).build()
    [description] = site.tags("firing.html", "description")
    assert description.startswith(KILN)
    assert description.endswith(".")
    assert len(description) <= 160


def test_the_default_language_is_not_the_authors_word(project):
    text = f"Je suis potière depuis dix ans, et je prépare mes émaux à l'atelier. {FRENCH} Je suis très prudente."
    files = {"content/e.md": item("Emaux", text), "content/f.md": item("Stated", text, lang="en")}
    index = project.configure(files).build().index()
    assert (index["emaux.html"]["lang"], index["stated.html"]["lang"]) == ("fr", "en")
    assert "Je suis" not in index["emaux.html"]["keywords"]


def test_every_address_leads_to_its_page(project):
    welcome = {"content/pages/welcome.md": item("Welcome", GLAZE, save_as="index.html")}
    categories = {"CATEGORY_URL": "topics/{slug}/", "CATEGORY_SAVE_AS": "topics/{slug}/index.html"}
    archives = {"ARCHIVES_URL": "archives", "INDEX_SAVE_AS": "news.html", "TAG_URL": "tag/{slug}"}
    options = {"canonical": True, "llms_txt": True}
    site = project.configure(welcome, METAGEN=options, **categories, **archives).build()
    addresses = {"index.html": "", "topics/guides/index.html": "topics/guides/", "archives.html": "archives", "tag/raku.html": "tag/raku"}  # fmt: skip
    for path, address in addresses.items():
        assert site.soup(path).find(rel="canonical")["href"] == URL + address
    assert site.index()[""]["title"] == "Welcome"
    assert "pages/welcome" not in (site / "llms.txt").read_text("utf-8")


@pytest.mark.parametrize("key", ["Noindex", "Disallow"])
def test_what_pelican_seo_kept_out_stays_out(project, key):
    files = {"content/x.md": item("Barred", SECRET, **{key: "True"}), "content/y.md": item("Open", WHEEL, **{key: "False"})}  # fmt: skip
    site = project.configure(files).build()
    assert "zanzibar" not in site.ours()
    assert site.tags("barred.html", "robots") == ["noindex"]
    assert "open.html" in site.index()


def test_an_image_that_is_no_file_gets_a_warning(project):
    project.configure({"content/x.md": item("Raku", WHEEL, image="images/gone.png")}, METAGEN={"open_graph": True})
    project.build(status=1)
    assert 'content/x.md: its image, "images/gone.png", is not a file of the site' in " ".join(project.log.split())


def test_a_date_gets_a_time_in_the_sites_zone(project):
    files = {
        "content/a.md": item("A", KILN, date="2024-05-01 19:30", modified="2024-12-02"),
        "content/b.md": item("B", KILN, date="2024-05-01 19:30-04:00"),
        "content/c.md": item("C", KILN, date="2024-05-01 19:30", timezone="Asia/Tokyo"),
        "content/d.md": f"title: D\n\n{KILN}",
    }
    project.configure(files, TIMEZONE="Europe/Paris", DEFAULT_DATE="fs", METAGEN={"json_ld": True})
    os.utime(project / "content/d.md", (1714564800, 1714564800))
    site = project.build()
    assert dates(site, "a.html") == ("2024-05-01T19:30:00+02:00", "2024-12-02")
    assert [dates(site, f"{name}.html")[0] for name in "bcd"] == [
        "2024-05-01T19:30:00-04:00",
        "2024-05-01T19:30:00+09:00",
        "2024-05-01",
    ]
