"""Real Zensical builds, tagged by the command."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
import yaml
from playwright.sync_api import expect

from metagen_core import Config, UsageError, apply
from pdfs import text_pdf
from processes import output_of
from repository import ROOT
from sites import GLAZE, KILN, SECRET, WHEEL, ZENSICAL_PROGRAMS, Folder, csv_rows, metagen, program, python, suggest

pytestmark = pytest.mark.needs("zensical")

POST = "---\ndate: {date}\n{more}\n---\n# {title}\n\n{text}\n"
SOURCES = {
    "docs/index.md": f"# Studio\n\n{WHEEL} Read the [wall survey](files/a.pdf).",
    "docs/glaze.md": f"---\ndescription: Why it is green.\nkeywords: [celadon, iron]\n---\n# Glaze & *slip*\n\n{GLAZE}",
    "docs/guide/README.md": "# Guides\n\nThese guides cover firing and glazing in the studio.",
    "docs/guide/my kilns é.md": f"---\ntags: [raku]\n---\n# Kilns\n\n{KILN}\n\n## Cooling\n\nWait.",
    "docs/unlisted.md": "---\nsearch: {exclude: true}\n---\n# Moulds\n\nA plaster mould draws the water out of the slip.",
    "docs/deal.md": f"---\nmetagen: false\n---\n# Deal\n\n{SECRET}",
    "docs/staff/.meta.yml": "metagen: false\n",
    "docs/staff/pay.md": f"# Pay\n\n{SECRET}",
    "docs/blog/index.md": "# News",
    "docs/blog/.authors.yml": "authors:\n  iq: {name: Ida Quill, description: Potter, avatar: 'https://example.org/i.png'}\n",
    "docs/blog/posts/a.md": POST.format(date="2024-01-12", more="authors: [iq]\ncategories: [Firing]", title="Raku day, à [deux](../../glaze.md)!", text="Raku pots leave the kiln while they still glow, and cool in sawdust."),
    "docs/blog/posts/b.md": POST.format(date="{created: 2024-02-03T10:00:00}", more="slug: sums\nmetagen: false", title="Sums", text=SECRET),
    "docs/blog/posts/c.md": POST.format(date="2024-03-04", more="draft: true", title="Later", text=SECRET),
    "docs/files/a.pdf": text_pdf(heading="Wall & sluice"),
}  # fmt: skip
OPTIONS = {"open_graph": True, "json_ld": True, "llms_txt": True, "search_box": True}
SETTINGS = {
    "site_name": "Mudlark",
    "site_url": "https://example.org/studio/",
    "site_description": "A studio.",
    "site_author": "The webmaster",
    "theme": {"name": "material", "font": False},
    "nav": [
        "index.md",
        {"Guides": ["guide/README.md", "guide/my kilns é.md"]},
        "glaze.md",
        {"News": ["blog/index.md"]},
    ],
    "plugins": ["search", "meta", "blog", {"metagen": OPTIONS}],
}
TOML = """[project]
site_name = "Mudlark"
site_dir = "out/site"
[project.theme]
font = false
[project.plugins.meta]
[project.plugins.blog]
[project.plugins.metagen]
exclude = ["glaze/"]
"""


class Project(Folder):
    def configure(self, files=(), **settings):
        return self.write(SOURCES | dict(files) | {"mkdocs.yml": yaml.safe_dump(SETTINGS | settings)})

    def build(self, folder="site"):
        output_of(program("zensical"), "build", cwd=self.root)
        return Folder(self / folder)

    def tagged(self, *arguments):
        site = self.build()
        run = metagen("apply", self / "mkdocs.yml", *arguments)
        assert (run.status, run.err) == (0, "")
        return site


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}{os.pathsep}{ZENSICAL_PROGRAMS}")
    return Project(tmp_path / "project")


@pytest.mark.parametrize("directories", [True, False])
def test_it_gives_what_the_plugin_gives_under_mkdocs(project, directories):
    plain_title = POST.format(date="2024-01-12", more="authors: [iq]\ncategories: [Firing]", title="Raku day, à deux!", text=GLAZE)  # fmt: skip
    project.configure({"docs/blog/posts/a.md": plain_title}, use_directory_urls=directories)
    python("-m", "mkdocs", "build", "-d", "by-mkdocs", cwd=project.root)
    by_mkdocs = Folder(project / "by-mkdocs")
    site = project.tagged()
    assert site.index() == by_mkdocs.index()
    assert len(site.index()) == 6
    assert (site / "llms.txt").read_text("utf-8") == (by_mkdocs / "llms.txt").read_text("utf-8")


def test_front_matter_counts(project):
    site = project.configure().tagged()
    assert "zanzibar" not in site.ours()
    assert not any("data-metagen" in (site / f"{path}/index.html").read_text() for path in ("deal", "staff/pay"))
    assert "unlisted/" not in site.index()
    assert site.tags("unlisted/index.html", "description") != ["A studio."]
    assert site.tags("glaze/index.html", "keywords") == ["celadon, iron"]
    [post] = (record for url, record in site.index().items() if url.startswith("blog/"))
    assert (post["section"], post["date"]) == ("Firing", "2024-01-12")
    [page] = site.root.glob("blog/2024/01/12/*/index.html")
    assert '"name": "Ida Quill"' in page.read_text("utf-8")


def test_a_second_run_changes_nothing_and_remove_restores_the_pages(project):
    site = project.configure().build()
    built = site.snapshot()
    site.apply()
    tagged = site.snapshot()
    site.apply()
    assert site.snapshot() == tagged
    site.run("remove")
    assert site.snapshot() == built


def test_zensical_toml_and_the_folder_that_it_builds(project):
    site = project.write(SOURCES | {"zensical.toml": TOML}).build("out/site")
    built = site.snapshot()
    assert "Dry run" in site.apply("--dry-run")
    assert site.snapshot() == built
    Path("metagen.toml").write_text('exclude = ["guide/"]')
    site.apply("--exclude", "blog/")
    assert list(site.index()) == ["", "files/a.pdf"]


def test_output_without_its_settings_is_refused(project, tmp_path):
    alone = Folder(Path(shutil.copytree(project.configure().build().root, tmp_path / "alone")))
    before = alone.snapshot()
    for run in alone.run("apply"), alone.run("suggest", "--questions", "-"):
        assert (run.status, run.out) == (2, "")
        assert "metagen apply zensical.toml" in run.err
    with pytest.raises(UsageError, match="opted out"):
        apply(alone.root)
    assert alone.snapshot() == before
    alone.apply("--include", "*")


def test_from_python(project):
    site = project.configure().build()
    apply(site.root, Config(exclude=["glaze/"]))
    assert "zanzibar" not in site.ours()
    assert "glaze/" not in site.index()
    assert (site / "llms.txt").is_file()


def test_a_page_whose_source_has_changed_since_the_build_is_not_published(project):
    site = project.configure().build()
    (project / "docs/deal.md").rename(project / "docs/contract.md")
    run = site.run("apply")
    assert "Build again" in run.err
    assert "zanzibar" not in site.ours()


def test_it_can_be_turned_off(project, monkeypatch):
    project.configure(plugins=[{"metagen": {"enabled": "SWITCH"}}])
    settings = project / "mkdocs.yml"
    settings.write_text(settings.read_text().replace("SWITCH", "!ENV [TAG_IT, false]"))
    assert not (project.tagged() / "search-index.json").exists()
    monkeypatch.setenv("TAG_IT", "true")
    assert (project.tagged() / "search-index.json").exists()


def test_the_other_commands_need_no_build_and_leave_none(project):
    settings = project.write(SOURCES | {"zensical.toml": TOML}) / "zensical.toml"
    before = project.snapshot()
    assert "from docs/guide/README.md" in metagen("explain", settings, "docs/guide/README.md").out
    assert "zanzibar" not in metagen("suggest", settings, "--questions", "-").out.lower()
    assert metagen("audit", settings, "--output", "pages.csv").status == 0
    assert "docs/unlisted.md" in [row["path"] for row in csv_rows(Path("pages.csv"))]
    assert project.snapshot() == before
    assert "Run zensical build first" in metagen("apply", settings).err


def test_suggestions_go_by_source_and_can_be_exported(project):
    better = "How long the kiln takes to reach its top temperature, and why it must then cool overnight."
    project.configure().build()
    assert suggest(project / "mkdocs.yml", {"Kilns": better}).status == 0
    assert project.tagged().tags("guide/my kilns é/index.html", "description") == [better]
    assert metagen("export", project / "mkdocs.yml").status == 0
    assert better in (project / "docs/guide/my kilns é.md").read_text("utf-8")


def test_pdfs_join_its_own_search(project, serve, tab):
    site = project.configure().tagged()
    tab.goto(serve(site.root))
    tab.locator(".md-search__button").click()
    tab.get_by_placeholder("Search").fill("barnacles")
    expect(tab.locator('a[href*="files/a.pdf"]', has_text="Wall & sluice")).to_be_visible()
    site.apply("--exclude", "*.pdf")
    assert "barnacles" not in json.dumps(json.loads((site / "search.json").read_bytes()))


def test_the_search_boxs_recipe(project, serve, tab):
    manual = (ROOT / "docs/search.md").read_text("utf-8")
    path, recipe = re.search(r"(?s)### In Zensical.*?`(overrides/[\w/.]+)`:\n\n```jinja\n(.*?)```", manual).groups()
    theme = {"font": False, "custom_dir": "overrides", "features": ["navigation.instant"]}
    site = project.configure({path: recipe}, theme=theme).tagged()
    for width in 1200, 375:
        tab.set_viewport_size({"width": width, "height": 700})
        tab.goto(serve(site.root) + "guide/")
        expect(tab.locator("header metagen-search input")).to_be_visible()
        tab.keyboard.press("/")
        tab.keyboard.type("celadon spins")
        expect(tab.locator("metagen-search [role=option]").first).to_be_in_viewport(ratio=0.98)
        tab.locator("metagen-search [role=option]").first.click()
        expect(tab).to_have_url(re.compile("/glaze/"))
