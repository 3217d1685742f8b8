"""Real MkDocs builds."""

import html
import json
import os
import re
import shutil
import socket
import sys
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

import pytest
import reportlab
import yaml

from heads import URL, card, dates, png
from pdfs import REPORT, properties, scan_pdf, text_pdf
from processes import output_of, started, wait_until
from searching import urls
from sites import AWKWARD, GLAZE, KILN, SECRET, WHEEL, Folder, csv_rows, page, python, suggest

THEMES = ["mkdocs", "readthedocs", "material"]
PAGES = {
    "docs/index.md": f"# Studio\n\n{WHEEL} Read the [wall survey](files/a.pdf).",
    "docs/guide/kilns.md": f"# Kilns\n\n{KILN}\n\n## Cooling\n\nWait.",
    "docs/glaze.md": f"# Glaze\n\n{GLAZE}",
    "docs/files/a.pdf": text_pdf(heading="Wall & sluice"),
}


def front(text, **values):
    return f"---\n{yaml.safe_dump(values)}---\n\n{text}"


class Project(Folder):
    def configure(self, files=(), theme="material", plugins=("search", "metagen"), **settings):
        themed = {"name": theme, "font": False, "highlightjs": False}
        config = {"site_name": "Mudlark", "site_description": "A studio.", "theme": themed, "plugins": list(plugins)}
        config |= {"markdown_extensions": [{"toc": {"permalink": True}}], "site_url": "https://example.org/studio/"}
        return self.write(PAGES | dict(files) | {"mkdocs.yml": yaml.safe_dump(config | settings)})

    def build(self, *arguments, status=0):
        self.log = python("-m", "mkdocs", "build", *(arguments or ["--strict"]), cwd=self.root, status=status)
        return Folder(self / "site")

    def touch(self, files):
        self.write(files)
        for path in files:
            os.utime(self / path, (time.time() + 5,) * 2)


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "project")


@pytest.mark.parametrize("directories", [True, False])
@pytest.mark.parametrize("theme", THEMES)
def test_themes(project, theme, directories):
    plain = project.configure(theme=theme, plugins=["search"], use_directory_urls=directories).build().snapshot()
    site = project.configure(theme=theme, use_directory_urls=directories).build()
    home, glaze, kilns = (
        ("", "glaze/", "guide/kilns/") if directories else ("index.html", "glaze.html", "guide/kilns.html")
    )
    assert set(site.index()) == {home, glaze, kilns, "files/a.pdf"}
    record = site.index()[kilns]
    assert (record["title"], record["text"], record["section"]) == ("Kilns", f"Kilns\n{KILN}\nCooling\nWait.", "Guide")
    assert record["headings"][1] == {"id": "cooling", "text": "Cooling"}
    assert site.tags(kilns + "index.html" * directories, "description") == [KILN]
    assert site.tags("index.html", "description") == ["A studio."]
    assert properties(site / "files/a.pdf")[1].startswith(REPORT[0])
    assert (project / "docs/files/a.pdf").read_bytes() == PAGES["docs/files/a.pdf"]
    assert (
        project.log.count("metagen: 4 documents: 4 changed, 3 descriptions derived, 1 with authored values, 4 indexed")
        == 1
    )
    assert (site / "404.html").read_bytes() == plain["404.html"]
    site.run("remove")
    for path, content in plain.items():
        if path.endswith(".html") and path not in (
            "index.html",
            "404.html",
        ):  # The stock themes print the time at home.
            fallback = b'<meta name="description" content="A studio.">\n'  # The next build prints it again.
            assert (site / path).read_bytes() == content.replace(fallback, b"")


@pytest.mark.parametrize("minify", [[], [{"minify": {"minify_html": True}}]])
@pytest.mark.parametrize("theme", THEMES)
def test_an_authored_description_arrives_exactly(project, theme, minify):
    files = {
        "docs/glaze.md": front(GLAZE, description=AWKWARD, keywords=["raku", 3]),
        "docs/list.md": front(KILN, description=["One line,", "and more."]),
    }
    site = project.configure(files, theme, [*minify, "metagen"], site_description='The "best" <studio>').build()
    assert site.tags("glaze/index.html", "description") == [AWKWARD]
    assert site.tags("glaze/index.html", "keywords") == ["raku, 3"]
    assert site.tags("list/index.html", "description") == ["One line, and more."]
    assert site.tags("index.html", "description") == ['The "best" <studio>']
    assert site.tags("guide/kilns/index.html", "description") in ([KILN], [f"Kilns: {KILN}"])
    assert "data-metagen" not in (site / "glaze/index.html").read_text()
    assert "bye" not in site.soup("glaze/index.html").get_text()


def test_a_theme_that_prints_none(project):
    assert project.configure(theme="mkdocs", site_description=None).build().tags("index.html", "description") == [WHEEL]


def test_what_is_left_out(project):
    files = {
        "docs/draft.md": SECRET,
        "docs/out.md": front(SECRET, metagen=False),
        "docs/staff/a.md": SECRET,
        "docs/files/unlinked.pdf": text_pdf([SECRET]),
        "docs/quiet.md": front("Slip is clay that has been thinned with water.", search={"exclude": True}),
        "docs/static.html": page("Static", "<p>A page that was copied as it is."),
    }
    plugins = [
        {"metagen": {"exclude": ["staff/"], "search_box": True}},
        {"redirects": {"redirect_maps": {"old.md": "glaze.md"}}},
    ]
    site = project.configure(files, plugins=plugins, draft_docs="draft.md").build()
    assert set(site.index()) == {"", "glaze/", "guide/kilns/", "files/a.pdf", "static.html"}
    assert "zanzibar" not in site.ours()
    assert "Slip" in site.tags("quiet/index.html", "description")[0]
    assert "data-metagen" not in (site / "old/index.html").read_text()


def test_blog_and_tags(project):
    day = yaml.safe_load("2024-05-01")
    files = {
        "docs/blog/index.md": "# News",
        "docs/blog/posts/fair.md": front(
            "# Spring fair\n\nWe sold forty mugs at the spring fair.", date=day, tags=["mugs"], categories=["Events"]
        ),
        "docs/blog/posts/draft.md": front(f"# Zanzibar\n\n{SECRET}", date=day, draft=True),
        "docs/tags.md": "# Tags\n\n<!-- material/tags -->",
    }
    site = project.configure(files, plugins=["blog", "tags", "metagen"]).build()
    assert [url for url in site.index() if url.startswith(("blog", "tags"))] == ["blog/2024/05/01/spring-fair/"]
    post = site.index()["blog/2024/05/01/spring-fair/"]
    assert (post["date"], post["tags"], post["section"], post["keywords"][0]) == (
        "2024-05-01",
        ["mugs"],
        "Events",
        "mugs",
    )
    assert post["text"] == "Spring fair\nWe sold forty mugs at the spring fair."
    assert site.tags("blog/category/events/index.html", "description") == ["Events: Spring fair."]
    assert "zanzibar" not in site.ours()


def test_static_i18n(project):
    french = "Le four atteint sa température maximale après neuf heures de chauffe."
    languages = [
        {"locale": "en", "name": "English", "default": True},
        {"locale": "fr", "name": "Français", "site_description": "Un atelier."},
    ]
    files = {"docs/guide/kilns.fr.md": f"# Fours\n\n{french}"}
    site = project.configure(files, plugins=["search", "metagen", {"i18n": {"languages": languages}}]).build()
    index = site.index()
    assert len(index) == 7
    assert (index["fr/guide/kilns/"]["lang"], index["fr/guide/kilns/"]["description"]) == ("fr", french)
    assert (index["fr/glaze/"]["lang"], index["fr/glaze/"]["description"]) == ("en", GLAZE)
    assert site.tags("fr/index.html", "description") == ["Un atelier."]
    assert project.log.count(" documents: ") == project.log.count("metagen suggest") == 1
    assert (site / "search/search_index.json").read_text().count('"files/a.pdf"') == 1


@pytest.mark.needs("git")
@pytest.mark.parametrize("mike", [{}, {"canonical_version": "latest"}])
def test_mike(project, mike):
    project.configure(plugins=[{"metagen": {"llms_txt": True}}, {"mike": mike}])
    for command in ["init", "-q"], ["config", "user.name", "Test"], ["config", "user.email", "test@example.org"]:
        output_of("git", *command, cwd=project.root)
    output_of("git", "commit", "-q", "--allow-empty", "-m", "Start", cwd=project.root)
    python("-c", "from mike.driver import main; raise SystemExit(main())", "deploy", "1.0", cwd=project.root)
    shown = output_of("git", "show", "gh-pages:1.0/search-index.json", cwd=project.root)
    assert {record["url"]: record["description"] for record in json.loads(shown)["documents"]}["glaze/"] == GLAZE
    assert f"({URL}1.0/glaze/)" in output_of("git", "show", "gh-pages:1.0/llms.txt", cwd=project.root).decode()


def test_mkdocstrings(project):
    module = '"""Heat a kiln.\n\nThis module talks to the controller over a serial line, and logs it all.\n"""\n\n\ndef fire():\n    """Start."""\n    quokka = 1\n'
    plugins = [{"mkdocstrings": {"handlers": {"python": {"paths": ["."]}}}}, "metagen"]
    extensions = ["pymdownx.highlight", "pymdownx.superfences"]
    site = project.configure(
        {"kiln.py": module, "docs/api.md": "# API\n\n::: kiln"}, plugins=plugins, markdown_extensions=extensions
    ).build()
    assert "quokka" in (site / "api/index.html").read_text()
    assert site.index()["api/"]["description"] == "Heat a kiln."
    assert "quokka" not in site.ours()


def test_dirty_builds_keep_authored_values_and_secrets(project):
    files = {
        "docs/glaze.md": front(GLAZE, description="Mine."),
        "docs/deal.md": front(
            f"# Zanzibar\n\n{SECRET} [Zanzibar ledger](files/a.pdf)", password="open sesame", tags=["deals"]
        ),
        "docs/out.md": front(SECRET, metagen=False),
        "docs/tags.md": "# Tags\n\n<!-- material/tags -->",
    }
    plugins = ["search", "tags", {"metagen": {"search_box": True}}, "encryptcontent"]
    site = project.configure(files, plugins=plugins).build("--clean")
    before = site.index()
    assert "zanzibar" not in site.ours()
    project.touch({"docs/guide/kilns.md": "# Kilns\n\nA raku kiln is opened while the pots are still glowing."})
    site = project.build("--dirty")
    assert "raku kiln" in site.index()["guide/kilns/"]["description"]
    assert (list(site.index()), site.index()["glaze/"]) == (list(before), before["glaze/"])
    assert "zanzibar" not in site.ours()
    # The title is in the menu of each public page, and so in the cache. The text is not.
    assert not re.search("quokka|ledger", str(Folder(project / ".cache").snapshot()))

    shutil.rmtree(project / ".cache")
    unknown = (site / "glaze/index.html").read_bytes()
    site = project.build("--dirty")
    assert list(site.index()) == ["guide/kilns/"]
    assert (site / "glaze/index.html").read_bytes() == unknown
    assert "Build once without --dirty" in project.log


def test_serve(project):
    project.configure(
        {"docs/draft.md": SECRET, "docs/files/a.pdf": scan_pdf(), "metagen.csv": ""}, draft_docs="draft.md"
    )
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"

    def index_with(text):
        with suppress(OSError), urllib.request.urlopen(f"http://{address}/studio/search-index.json", timeout=30) as got:
            return index if text in (index := got.read().decode()) else None

    def wait_for(text):
        return wait_until(lambda: index_with(text), text)

    with started(sys.executable, "-m", "mkdocs", "serve", "--livereload", "-a", address, cwd=project.root):
        assert not re.search("zanzibar|barnacles", wait_for(GLAZE))  # Neither the draft nor any OCR.
        (project / "docs/glaze.md").unlink()
        project.touch({"docs/raku.md": "A raku kiln is opened while the pots are still glowing."})
        assert GLAZE not in wait_for("raku kiln")
        project.touch({"metagen.csv": "path,new_title\ndocs/raku.md,Firing in the open\n"})
        wait_for("Firing in the open")


@pytest.mark.parametrize(
    ("options", "files", "message"),
    [
        ({"max_keyword": 3}, {}, 'The nearest is "max_keywords"'),
        ({"cache_dir": "site/cache"}, {}, "is inside the site"),
        ({}, {"docs/bad.html": bytes(2000)}, "WARNING -  metagen: bad.html: skipped"),
        ({"fail_under": 100}, {}, "below the 100 that fail_under asks for"),
    ],
)
def test_what_fails_a_strict_build(project, options, files, message):
    project.configure(files, "mkdocs", [{"metagen": options}]).build(status=1)
    assert message in project.log
    assert "Traceback" not in project.log


def test_netinsert_tags_come_from_front_matter(project):
    files = {"docs/glaze.md": front(GLAZE, hover="Green", revisit=1, author="Ada", netinsert="0.9")}
    site = project.configure(files, plugins=[{"metagen": {"netinsert": "0.1", "pdf": False}}]).build()
    assert [site.tags("glaze/index.html", name) for name in ("hover", "revisit", "author", "netinsert")] == [
        ["Green"],
        ["4"],
        ["Ada"],
        ["0.9"],
    ]


@pytest.mark.parametrize("theme", ["mkdocs", "material"])
def test_pdfs_are_in_the_themes_own_search(project, theme, serve, tab):
    url = serve(project.configure(theme=theme, site_url=None).build().root)
    tab.goto(url)
    if theme == "mkdocs":
        tab.wait_for_load_state("networkidle")
        tab.click("a[data-bs-target='#mkdocs_search_modal']")
    box = tab.locator("#mkdocs-search-query, .md-search__input")
    box.click()
    box.press_sequentially("barnacles", delay=80)
    hit = tab.locator("#mkdocs-search-results a, .md-search-result__link").first
    assert re.search(r"files/a\.pdf", hit.get_attribute("href"))
    assert "Wall & sluice" in hit.inner_text()


def test_offline_search_gets_the_pdfs_too(project):
    site = project.configure(plugins=["search", "offline", "metagen"]).build()
    assert "barnacles" in (site / "search/search_index.js").read_text()


def test_a_theme_index_of_another_shape_is_left_as_it_is(project):
    hook = "def on_post_build(config):\n    open(config.site_dir + '/search/search_index.json', 'w').write('[]')\n"
    site = project.configure({"hook.py": hook}, hooks=["hook.py"]).build()
    assert (site / "search/search_index.json").read_text() == "[]"
    assert "PDFs were not added" in project.log


@pytest.mark.parametrize("plugins", [["metagen"], ["tags", "metagen"]])
def test_a_page_that_mentions_the_tags_directive_is_no_listing(project, plugins):
    text = f"# Tagging\n\n{GLAZE} Write this:\n\n    <!-- material/tags -->\n"
    site = project.configure({"docs/glaze.md": front(text, tags=["mugs"])}, plugins=plugins).build("--clean")
    assert "celadon" in site.index()["glaze/"]["description"]


def test_an_authored_pdf_title_keeps_the_sites_name(project):
    site = project.configure({"docs/files/a.pdf": text_pdf(title="Annual report - Mudlark")}).build()
    assert properties(site / "files/a.pdf")[0] == site.index()["files/a.pdf"]["title"] == "Annual report - Mudlark"


def test_code_in_a_rendered_page_is_no_text(project):
    site = project.configure(
        {"docs/glaze.md": f'# Glaze\n\n<?php $db->login("zanzibar is the word"); ?>\n\n{GLAZE}'}
    ).build()
    assert site.tags("glaze/index.html", "description") == [GLAZE]
    assert "zanzibar" not in site.ours()


def test_verbose_names_what_is_left_out(project):
    project.configure({"docs/out.md": front(SECRET, metagen=False)}).build("-v")
    assert "metagen: out/index.html: left out: opted out" in project.log


def command(project, *arguments, status=0):
    return python("-m", "metagen_core", *arguments, cwd=project.root, status=status)


def test_audit_and_explain_show_what_the_plugin_builds(project):
    files = {
        "docs/deal.md": front(SECRET, metagen=False),
        "metagen.csv": "path,new_description\ndocs/glaze.md,Why celadon is green and not red.\n",
    }
    project.configure(files, plugins=["search", {"metagen": {"max_keywords": 1}}], site_description=None)
    before = project.snapshot()
    command(project, "audit", "mkdocs.yml", "--output", "../r.json")
    explained = command(project, "explain", "mkdocs.yml", "docs/guide/kilns.md")
    assert project.snapshot() == before
    report, index = json.loads((project / "../r.json").read_bytes()), project.build().index()
    assert index["glaze/"]["description"] == "Why celadon is green and not red."
    assert "guide/kilns/index.html, from docs/guide/kilns.md" in explained
    assert f"keywords: {index['guide/kilns/']['keywords'][0]}\n" in explained
    assert (report["documents"], report["score"], report["score_after"]) == (4, 100, 100)
    assert {one["source"]: one["reason"] for one in report["pages"]}["docs/deal.md"] == "opted out"


@pytest.mark.parametrize("options", [{}, {"index": False}, {"index": "data/all.json"}])
@pytest.mark.parametrize("theme", ["readthedocs", "material"])
def test_the_plugins_output_is_judged_as_it_stands_and_left_alone(project, theme, options):
    site = project.configure(theme=theme, plugins=["search", {"metagen": options}], site_description=WHEEL).build()
    before, report = site.snapshot(), site.audit()
    assert (report["documents"], report["score"], report["score_after"]) == (4, 100, 100)
    assert "The MkDocs plugin has tagged this folder" in site.apply()
    assert site.snapshot() == before
    site.run("remove")
    assert "changed," in site.apply()


def test_a_failed_gate_names_the_source(project):
    files = {"docs/soon.md": "# Soon\n\nComing soon."}
    project.configure(files, plugins=[{"metagen": {"fail_under": 100}}]).build(status=1)
    assert "docs/soon.md: " in project.log
    assert "docs/soon.md: " in command(project, "audit", "mkdocs.yml", status=1)


def test_a_site_without_the_plugin_can_be_tried(project):
    assert "This is what it would build" in command(project.configure(plugins=["search"]), "audit", "mkdocs.yml")
    assert "the build failed" in command(project.configure(plugins=["nonesuch"]), "audit", "mkdocs.yml", status=2)


def test_corrections_among_the_sources_are_refused(project):
    project.configure({"docs/c.csv": "path,new_title\n"}, plugins=[{"metagen": {"overrides": "docs/c.csv"}}])
    project.build(status=1)
    assert "are published as c.csv" in project.log


def test_a_correction_by_source_is_known_in_the_built_folder_and_the_themes_search(project):
    site = project.configure({"metagen.csv": "path,new_title\ndocs/glaze.md,Celadon & co\n"}).build()
    entries = json.loads((site / "search/search_index.json").read_bytes())["docs"]
    assert {entry["location"]: entry["title"] for entry in entries}["glaze/"] == "Celadon &amp; co"
    assert "is not a page" not in command(project, "audit", "site")
    command(project, "audit", "site", "--output", "metagen.csv")
    assert "docs/glaze.md" in (project / "metagen.csv").read_text()
    assert project.build().index()["glaze/"]["title"] == "Celadon & co"


def test_the_whole_head_beside_social_cards(project):
    cards = '<meta property="og:title" content="Card" /><meta property="og:image" content="https://example.org/c.png" /><meta property="twitter:card" content="summary_large_image" />'
    files = {
        "docs/guide/kilns.md": front(f"# Kilns\n\n{KILN}", image={"path": "kiln.png", "alt": "A kiln"}, date={"created": "2024-05-01", "updated": "2024-06-02"}),
        "docs/guide/kiln.png": png(800, 600),
        "cards.py": f"def on_post_page(output, page, config):\n    return output.replace('</head>', {cards!r} * (page.title == 'Glaze') + '</head>')",
    }  # fmt: skip
    options = dict.fromkeys(("open_graph", "canonical", "json_ld", "llms_txt"), True)
    nav = [{"Home": "index.md"}, {"Firing": ["guide/kilns.md"]}, {"Colour": ["glaze.md"]}]
    site = project.configure(files, plugins=[{"metagen": options}], nav=nav, hooks=["cards.py"]).build()
    kilns = card(site, "guide/kilns/index.html")
    assert [kilns[name] for name in ("og:image", "og:image:alt", "article:modified_time")] == [
        URL + "guide/kiln.png",
        "A kiln",
        "2024-06-02",
    ]
    assert (card(site, "index.html")["og:title"], card(site, "glaze/index.html")["og:title"]) == ("Mudlark", "Card")
    assert len(site.soup("glaze/index.html")("link", rel="canonical")) == 1
    assert re.findall("(?m)^## (.*)", (site / "llms.txt").read_text()) == ["Pages", "Firing", "Colour"]
    assert not re.search('data-metagen="[0-9a-f]{8}:', (site / "glaze/index.html").read_text())


def test_it_says_that_meta_descriptions_is_on(project):
    project.configure(plugins=["meta-descriptions", "metagen"]).build()
    assert project.log.count("meta-descriptions is on") == 1


REBUILD = """
import sys, pathlib
from mkdocs.commands.build import build
from mkdocs.config import load_config
from metagen_core.formats import reading

def read_afresh(run, sizes, read=reading._read_afresh):
    if sizes:
        print("read:", sorted(sizes))
    return read(run, sizes)

reading._read_afresh = read_afresh
load_config().plugins.on_startup(command="serve", dirty=False)
build(load_config(site_dir="served"))
pathlib.Path("docs/p3.md").write_text("# Saggars\\n\\nA saggar is a box that shields a pot from the flame.")
pathlib.Path("docs/p4.md").write_text("---\\nmetagen: false\\n---\\n# Page 4")
build(load_config(site_dir="served"))
"""


@pytest.mark.parametrize("workers", ["1", "2"])
def test_a_rebuild_reads_only_what_changed_and_equals_a_clean_build(project, monkeypatch, workers):
    files = {f"docs/p{n}.md": f"# Page {n}\n\nFiring number {n} of the kiln took {n + 5} hours." for n in range(60)}
    project.configure(files, plugins=[{"metagen": {"search_box": True}}], nav=["index.md"])
    monkeypatch.setenv("METAGEN_WORKERS", workers)
    reads = re.findall("read: (.*)", python("-c", REBUILD, cwd=project.root))
    if workers == "1":
        assert reads[1:] == ["['p3/index.html']"]
    else:
        assert reads == []  # A helper has done it all.
    monkeypatch.setenv("METAGEN_WORKERS", "1")
    shutil.rmtree(project / ".cache")
    served, clean = Folder(project / "served").snapshot(), project.build("-q").snapshot()
    assert [path for path in served | clean if served.get(path) != clean.get(path) and "sitemap" not in path] == []


def test_a_fault_in_the_helper_is_reported_as_any_other(project, monkeypatch):
    monkeypatch.setenv("METAGEN_WORKERS", "2")
    files = {f"docs/p{n}.md": f"# Page {n}\n\n{GLAZE}" for n in range(60)}
    project.configure(files | {"metagen.csv": "path,new_date\ndocs/p1.md,31 February 2014\n"}).build(status=1)
    assert "31 February 2014" in project.log and "Traceback" not in project.log


SUGGESTED = 'How long a kiln takes to reach its "top temperature" & cool.'


def test_a_page_excluded_from_search_lends_no_word_to_its_files(project):
    plan = front("# Zanzibar plan\n\n[Quokka budget](b.xlsx)", search={"exclude": True})
    index = project.configure({"docs/plan.md": plan, "docs/b.xlsx": "x"}).build().index()
    assert "b.xlsx" in index and not re.search("(?i)zanzibar|quokka", str(index))


def test_a_password_in_the_hosts_address_fails_the_build(project):
    project.configure(site_url="https://ada:quokka@example.org/").build(status=1)
    assert "password" in project.log and "quokka" not in project.log


def test_corrections_and_reports_do_not_go_among_the_sources(project):
    project.configure({"docs/draft.md": front("# Draft", metagen=False)})
    assert "would be published" in command(project, "audit", "mkdocs.yml", "--output", "docs/r.html", status=2)
    project.write({"docs/metagen.csv": "path,new_title\n"}).build(status=1)
    assert "docs/metagen.csv would be published" in project.log


@pytest.mark.needs("libcairo", "git")  # The feed's plugin looks for git even when told not to use it.
def test_cards_and_feeds_show_corrections_and_suggestions(project):
    fonts = {f".cache/plugin/social/fonts/Roboto/{style}.ttf": Path(reportlab.__file__).with_name("fonts").joinpath("Vera.ttf").read_bytes() for style in ("Regular", "Bold")}  # fmt: skip
    plugins = ["search", "social", {"rss": {"use_git": False, "use_material_social_cards": False}}, "metagen"]
    corrections = "path,new_title,new_description\ndocs/glaze.md,Green glazes,Why celadon is green.\n"
    project.configure(
        fonts | {"docs/glaze.md": front(f"# Glaze\n\n{GLAZE}", description="The old words.")}, plugins=plugins
    )
    cards = "assets/images/social/guide/kilns.png", "assets/images/social/glaze.png"
    plain = [(project.build() / name).read_bytes() for name in cards]
    project.write({"metagen.csv": corrections})
    suggest(project / "mkdocs.yml", {"Kilns": SUGGESTED})
    assert [row["path"] for row in csv_rows(project / "metagen.csv")] == ["docs/glaze.md", "docs/guide/kilns.md"]
    site = project.build()
    assert all((site / name).read_bytes() not in plain for name in cards)
    feed = {
        item["title"]: item["content_html"]
        for item in json.loads((site / "feed_json_created.json").read_bytes())["items"]
    }
    assert (html.unescape(feed["Kilns"]), feed["Green glazes"]) == (SUGGESTED, "Why celadon is green.")
    tags = site.soup("guide/kilns/index.html").select("meta[name=description], meta[property='og:description']")
    assert [(tag["content"], tag.has_attr("data-metagen")) for tag in tags] == [(SUGGESTED, True)] * 2
    assert "Green glazes" not in site.soup("index.html").text
    assert "a model's suggestion" in command(project, "explain", "mkdocs.yml", "docs/guide/kilns.md")
    site = project.write(
        {"docs/guide/kilns.md": "# Kilns\n\nThe kiln must cool. <!-- top temperature, reaches -->"}
    ).build()
    assert not any(
        b"top temperature&" in content or b'temperature\\"' in content for content in site.snapshot().values()
    )
    assert (site / cards[0]).read_bytes() == plain[0]


def test_omit_weak_takes_the_themes_fallback_out_too(project):
    files = {"docs/moulds.md": "# Moulds\n\nHowever, that was not the end of it for them."}
    site = project.configure(files, plugins=[{"metagen": {"omit_weak": True, "open_graph": True}}]).build()
    assert site.tags("moulds/index.html", "description") == site.tags("moulds/index.html", "og:description") == []
    assert site.index()["moulds/"]["description"]


def test_a_category_names_only_the_posts_that_it_lists(project):
    files = {
        "docs/about.md": front(f"# About\n\n{WHEEL}", date="2024-01-01"),
        "docs/blog/index.md": "# Blog",
        "docs/blog/posts/a.md": "---\ndate: 2024-05-01\ncategories: [Firing]\n---\n# Raku day\n\n" + KILN,
    }
    site = project.configure(files, plugins=["blog", "metagen"]).build()
    assert site.tags("blog/category/firing/index.html", "description") == ["Firing: Raku day."]


def test_each_language_keeps_its_own_name_and_llms_txt(project):
    languages = [{"locale": "en", "name": "English", "default": True}, {"locale": "fr", "name": "Français", "site_name": "La Poterie"}]  # fmt: skip
    files = {
        "docs/guide/kilns.fr.md": "# Fours\n\nLe four atteint sa température maximale après neuf heures de chauffe."
    }
    options = {"open_graph": True, "llms_txt": True}
    site = project.configure(files, plugins=[{"metagen": options}, {"i18n": {"languages": languages}}]).build()
    assert [card(site, f"{folder}glaze/index.html")["og:site_name"] for folder in ("", "fr/")] == [
        "Mudlark",
        "La Poterie",
    ]
    assert "/fr/" not in (site / "llms.txt").read_text("utf-8")
    assert (site / "fr/llms.txt").read_text("utf-8").startswith("# La Poterie\n")


def test_apply_takes_the_settings_of_a_site_that_was_built_without_the_plugin(project):
    site = project.configure({"docs/deal.md": front(SECRET, metagen=False)}, plugins=["search"]).build()
    python("-m", "metagen_core", "apply", "mkdocs.yml", cwd=project.root)
    assert site.tags("glaze/index.html", "description") == [GLAZE]
    assert "zanzibar" not in site.ours()


def test_properdocs(project):
    (project.configure() / "mkdocs.yml").rename(project / "properdocs.yml")
    assert "from docs/glaze.md" in python("-m", "metagen_core", "explain", "properdocs.yml", "glaze/", cwd=project.root)


def test_before_a_first_build_the_report_links_to_the_sources(project, tab):
    python("-m", "metagen_core", "audit", "mkdocs.yml", "--output", "r.html", cwd=project.configure().root)
    tab.goto((project / "r.html").as_uri())
    link = tab.get_by_role("link", name="glaze/index.html")
    assert link.evaluate("link => link.href") == (project / "docs/glaze.md").as_uri()


def test_a_boost_counts_in_the_search_box(project, serve, tab):
    files = {
        "docs/a.md": f"# Saggar\n\nA saggar is a box. {KILN}",
        "docs/b.md": f"---\nsearch: {{boost: 20}}\n---\n# Boxes\n\nUse a saggar. {WHEEL}",
        "docs/c.md": f"---\nsearch: {{boost: 0.01}}\n---\n# Saggar tips\n\nA saggar, a saggar. {GLAZE}",
        "docs/d.md": "---\nsearch: {boost: much}\n---\n# Shelves\n\nA saggar stands on a shelf.",
    }
    site = project.configure(files, plugins=["search", {"metagen": {"search_box": True}}]).build()
    tab.goto(serve(site.root))
    assert urls(tab, "saggar") == ["b/", "a/", "d/", "c/"]


def test_titles_that_are_html_become_text(project):
    files = {
        "docs/a.md": f"---\ntitle: Salt &amp; <em>pepper</em>\ntags: ['R&amp;D']\n---\n{KILN}",
        "docs/b.md": f"---\ntitle: The <div> of List<T> & co\n---\n{WHEEL}",
    }
    index = project.configure(files, nav=[{"Q&amp;A <b>now</b>": ["a.md", "b.md"]}]).build().index()
    assert [index["a/"][name] for name in ("title", "section", "tags")] == ["Salt & pepper", "Q&A now", ["R&D"]]
    assert index["b/"]["title"] == "The <div> of List<T> & co"


def test_a_date_gets_no_time_or_zone_that_the_author_did_not_give(project):
    written = {
        "blog/posts/a": ("{created: 2024-05-01, updated: 2024-06-02 10:00:00}", "2024-05-01", "2024-06-02T10:00:00"),
        "blog/posts/b": ("{created: 2024-05-01T09:30:00Z}", "2024-05-01T09:30:00+00:00", None),
        "c": ("2024-05-01T23:30:00-05:00", "2024-05-01T23:30:00-05:00", None),
        "d": ("2024-05", "2024-05", None),
    }
    files = {f"docs/{name}.md": f"---\ndate: {one[0]}\n---\n# {name[-1]}\n\n{KILN}" for name, one in written.items()}
    plugins = [{"blog": {"post_url_format": "posts/{slug}"}}, {"metagen": {"json_ld": True}}]
    site = project.configure(files, plugins=plugins).build()
    assert {name: dates(site, f"{name}/index.html") for name in written} == {
        name: one[1:] for name, one in written.items()
    }
