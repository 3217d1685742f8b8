"""`metagen export`, with real builds of both hosts."""

import csv
import io
import os
import re
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest
import yaml

from pdfs import text_pdf
from repository import ROOT
from sites import AWKWARD, GLAZE, KILN, PELICAN_PLUGINS, SECRET, WHEEL, Folder, page, python

DOCS = (ROOT / "docs/export.md").read_text("utf-8")
MKDOCS_LINES, PELICAN_LINES = re.findall("```jinja\n(.*?)```", DOCS, re.DOTALL)
NEW = "How long a kiln takes."
FRENCH = "Le four atteint sa température maximale après neuf heures de chauffe."
BODY = f"# Kilns\n\n{KILN}\n"
LONG_AGO = 1_500_000_000
TEXTS = [
    AWKWARD,
    "Note: this # is no comment",
    "- a dash",
    "* a star",
    "[a, list] and {a: map}",
    "yes",
    "1.50",
    "2024-05-01",
    r"C:\new\table and \*this\*, ending in \ ".strip(),
    "Grüße, 窯, “curly” and 🔥",
    "*x*, **y**, `z`, ``w``, |v|, name_, link__ and [1]_",
    'It\'s "smart" -- or --- not...',
    "A. Potter fires kilns",
    "1. Light it",
    "• a bullet",
    ":field: or block::",
    ".. no comment",
    "--flag  and more",
    "Write to ada@example.org or see https://example.org/a_b_",
]


def rows(*corrections):
    """Each is a path, then a description, keywords, a title and who wrote them."""
    text = io.StringIO()
    csv.writer(text).writerows([("path", "new_description", "new_keywords", "new_title", "by"), *corrections])
    return {"metagen.csv": text.getvalue()}


def article(name, header="", text=KILN):
    return f"Title: {name}\n{header}\n{text}\n"


class Project(Folder):
    def export(self, *arguments, status=0):
        return python("-m", "metagen_core", "export", self.settings, *arguments, cwd=self.root, status=status)

    def text(self, path):
        return (self / path).read_bytes().decode()

    def values(self):
        return {url: (record["description"], record["keywords"]) for url, record in self.build().index().items()}


class MkDocs(Project):
    settings = "mkdocs.yml"

    def configure(self, files=(), theme="material", plugins=("metagen",), overrides=None, **settings):
        themed = {"name": theme, "font": False, "highlightjs": False}
        if overrides:
            self.write({"overrides/main.html": overrides})
            themed["custom_dir"] = "overrides"
        config = {"site_name": "Mudlark", "theme": themed, "plugins": list(plugins), "use_directory_urls": False}
        return self.write(dict(files) | {"mkdocs.yml": yaml.safe_dump(config | settings)})

    def build(self):
        python("-m", "mkdocs", "build", "-d", "../built", cwd=self.root)
        return Folder(self.root.parent / "built")


class Pelican(Project):
    settings = "pelicanconf.py"

    def configure(self, files=(), **settings):
        usual = {"PATH": "content", "TIMEZONE": "UTC", "DEFAULT_DATE": (2024, 5, 1), "SLUGIFY_SOURCE": "basename"}
        lines = "".join(f"{name} = {value!r}\n" for name, value in (usual | settings).items())
        return self.write(dict(files) | {"pelicanconf.py": lines})

    def build(self):
        python("-B", "-m", "pelican", "-d", "-o", "../built", cwd=self.root)
        return Folder(self.root.parent / "built")


@pytest.fixture
def mkdocs(tmp_path):
    return MkDocs(tmp_path / "project")


@pytest.fixture
def pelican(tmp_path):
    return Pelican(tmp_path / "project")


def check_shapes(project, folder, shapes):
    """In each shape, what stands between « and » is what the export must insert."""
    files = {f"{folder}/{name}": re.sub("(?s)«.*?»", "", shape) for name, shape in shapes.items()}
    project.configure(files | rows(*((path, NEW) for path in files)))
    assert f"{len(shapes)} values added" in project.export()
    for name, shape in shapes.items():
        assert project.text(f"{folder}/{name}") == re.sub("[«»]", "", shape.replace("§", NEW)), name
    exported = project.snapshot()
    assert project.export().startswith("0 values added to 0 sources.\n")
    assert project.snapshot() == exported
    (project / "metagen.csv").unlink()
    assert [description for description, _ in project.values().values()] == [NEW] * len(shapes)


def test_mkdocs_sources_as_people_save_them(mkdocs):
    shapes = {
        "none.md": f'«---\ndescription: "§"\n---\n\n»{BODY}',
        "one-line.md": '«---\ndescription: "§"\n---\n\n»Kilns are hot',
        "blank-first.md": f'«---\ndescription: "§"\n---\n»\n{BODY}',
        "bom.md": '\ufeff«---\r\ndescription: "§"\r\n---\r\n\r\n»# Kilns\r\n\r\nHot.',
        "mixed.md": f'\ufeff---\ntitle: A\r\n«description: "§"\r\n»---\n{BODY}',
        "mac.md": '---\rtitle: B\r«description: "§"\r»---\r# Kilns\r',
        "dots.md": f'--- \n# why\ntitle: C  # so\n\n# end\n«description: "§"\n»...\n{BODY}',
        "indented.md": f'---\n  title: D\n  tags:\n  - a\n«  description: "§"\n»---\n{BODY}',
        "flow.md": f'---\n{{«description: "§", »title: E,\n tags: [a]}}\n---\n{BODY}',
        "empty-flow.md": f'---\n{{«description: "§", »}}\n---\n{BODY}',
        "block.md": f'---\nnote: |+\n  one\n  ---\n\n«description: "§"\n»---\n{BODY}',
        "header.md": f"Title: F\nAuthors: a\n    b\n«Description: §\n»\n{BODY}",
        "header-only.md": "title: G«\ndescription: §»",
    }
    check_shapes(mkdocs, "docs", shapes)


def test_pelican_sources_as_people_save_them(pelican):
    shapes = {
        "plain.md": f"Title: A\nTags: a, b\n«Description: §\n»\n{KILN}\n",
        "bom.md": f"\ufefftitle: B\r\n«description: §\r\n»\r\n{KILN}",
        "fenced.markdown": f"---\nTitle: C\n«Description: §\n»---\n{KILN}\n",
        "dots.md": f"---\nTitle: D\nNote: one\n    two\n«Description: §\n»...\n\n{KILN}\n",
        "tight.md": f"Title: E\n«Description: §\n»{KILN}\n",
        "empty-summary.md": f"Title: F\nSummary:\n«Description: §\n»\n{KILN}\n",
        "fields.rst": f"G\n####\n\n:tags: a\n:note: one\n   two\n\n   three\n«:description: §\n»\n{KILN}\n",
        "overlined.rst": f"=====\r\n  H\r\n=====\r\n«\r\n:description: §\r\n»\r\n{KILN}",
        "subtitle.rst": f"I\n====\n\nSub\n----\n«\n:description: §\n»\n{KILN}\n",
        "sections.rst": f"J\n====\n«\n:description: §\n»\nOne\n----\n\n{KILN}\n\nTwo\n----\n\n:late: field\n",
        "tight-title.rst": f".. a comment\n\nK\n====\n«\n:description: §\n\n»{KILN}\n",
        "last.rst": "L\n====\n\n:tags: a«\n:description: §»",
        "indented.rst": f"M\n====\n«\n:description: §\n»\n.. image:: a.png\n   :alt: A kiln\n\n{KILN}\n",
        "including.rst": "N\n====\n\n:tags: a\n«:description: §\n»\n.. include:: part.txt\n",
    }
    check_shapes(pelican.write({"content/part.txt": KILN}), "content", shapes)


@pytest.mark.parametrize("theme", ["mkdocs", "readthedocs"])
def test_values_stay_text_under_mkdocs(mkdocs, theme):
    texts = {f"{kind}{number}": text for kind in "yh" for number, text in enumerate(TEXTS)}
    files = {f"docs/{name}.md": "Title: Kilns\n\n" * name.startswith("h") + BODY for name in texts}
    corrections = rows(*((f"{name}.html", text, text) for name, text in texts.items()))
    before = mkdocs.configure(files | corrections, theme).values()
    assert "docs/y0.md: the value of description has a quotation mark" in mkdocs.export()
    (mkdocs / "metagen.csv").unlink()
    assert mkdocs.values() == before
    site = mkdocs.configure(theme=theme, plugins=[], overrides=MKDOCS_LINES).build()
    for name, text in texts.items():
        expected = before[f"{name}.html"][0]
        assert expected.split() == text.split()
        assert site.tags(f"{name}.html", "description") == site.tags(f"{name}.html", "keywords") == [expected]


@pytest.mark.parametrize(("theme", "smart_quotes"), [("simple", False), ("notmyidea", True)])
def test_values_stay_text_under_pelican(pelican, theme, smart_quotes):
    texts = {f"{kind}{number}": text for kind in "mr" for number, text in enumerate(TEXTS)}
    files = {f"content/m{number}.md": article("Kilns") for number in range(len(TEXTS))}
    files |= {f"content/r{number}.rst": f"Kilns\n=====\n\n{KILN}\n" for number in range(len(TEXTS))}
    corrections = rows(*((f"{name}.html", text, text) for name, text in texts.items()))
    settings = {"DOCUTILS_SETTINGS": {"smart_quotes": smart_quotes}}
    before = pelican.configure(files | corrections, THEME=theme, **settings).values()
    pelican.export()
    (pelican / "metagen.csv").unlink()
    assert pelican.values() == before
    shutil.copytree(Path(find_spec("pelican").origin).parent / "themes" / theme, pelican / "theme")
    base = pelican.text("theme/templates/base.html").replace("</head>", PELICAN_LINES + "</head>")
    own = re.sub('<meta name="description".*', "", pelican.text("theme/templates/article.html"))
    edits = {"theme/templates/base.html": base, "theme/templates/article.html": own}
    site = pelican.configure(edits, THEME="theme", PLUGINS=[], **settings).build()
    for name, text in texts.items():
        expected = before[f"{name}.html"][0]
        assert expected.split() == text.split()
        assert site.tags(f"{name}.html", "description") == site.tags(f"{name}.html", "keywords") == [expected]


def test_derived_values_reach_material_without_the_plugin(mkdocs):
    files = {
        "docs/kilns.md": BODY,
        "docs/glaze.md": f"# Glaze\n\n{GLAZE}\n",
        "docs/wheel.md": f"# Wheel\n\n{WHEEL}\n\n[Survey](a.pdf)\n",
        "docs/weak.md": "# Stub\n",
        "docs/quoting.md": '# Bisque\n\nA "bisque" firing is the first firing, which makes the clay hard enough to glaze.\n',
        "docs/a.pdf": text_pdf(),
    }
    mkdocs.configure(files | rows(("wheel.html", NEW, "", "", "model:small")))
    before = mkdocs.values()
    assert "1 value added to 1 source" in mkdocs.export()
    output = mkdocs.export("--derived")
    assert "docs/quoting.md: description not exported: it has a quotation mark" in output
    assert "No front matter in 1 file" in output
    assert "description" not in mkdocs.text("docs/weak.md") + mkdocs.text("docs/quoting.md")
    assert "0 values added" in mkdocs.export("--derived")
    (mkdocs / "metagen.csv").unlink()
    after = mkdocs.values()
    assert [after[url] for url in after if url != "a.pdf"] == [before[url] for url in before if url != "a.pdf"]
    site = mkdocs.configure(plugins=[]).build()
    assert [site.tags(f"{name}.html", "description") for name in ("kilns", "glaze", "wheel")] == [
        [KILN],
        [GLAZE],
        [NEW],
    ]


def test_derived_values_reach_the_simple_theme_without_the_plugin(pelican):
    files = {"content/kilns.md": article("Kilns"), "content/glaze.rst": f"Glaze\n=====\n\n{GLAZE}\n"}
    before = pelican.configure(files, THEME="simple").values()
    assert "4 values added to 2 sources" in pelican.export("--derived")
    assert pelican.values() == before
    site = pelican.configure(THEME="simple", PLUGINS=[]).build()
    assert site.tags("kilns.html", "description") + site.tags("glaze.html", "description") == [KILN, GLAZE]


def test_a_dry_run_shows_the_values_and_writes_nothing(pelican):
    before = pelican.configure({"content/a.md": article("A")} | rows(("a.html", NEW))).snapshot()
    assert f"content/a.md\n  + description: {NEW}\nDry run, nothing written. 1 value" in pelican.export("--dry-run")
    assert pelican.snapshot() == before


def test_mkdocs_sources_that_get_nothing(mkdocs):
    sources = {
        "authored": ("---\ndescription: Mine.\n---\n", "description not exported: the author has set another. Keep its row."),
        "capital": ("---\nDESCRIPTION: Mine.\n---\n", "description not exported: the author has set another"),
        "placeholder": ("---\ndescription: TODO\n---\n", "description not exported: the author has set another"),
        "blank": ("---\ndescription:\n---\n", "description not exported: its key is there, but empty"),
        "invalid": ("---\ntitle: a: b\n---\n", "is left alone: its front matter is empty or is not valid"),
        "empty": ("---\n---\n", "is left alone: its front matter is empty"),
        "comment": ("---\n# later\n---\n", "is left alone: its front matter is empty"),
        "tagged": ("---\n!!map {title: A}\n---\n", "is left alone: it would not read back the same"),
        "locked": ("", "is left alone: it is read-only"),
        "twin": ("", "description not exported: its source has another hard link"),
    }  # fmt: skip
    files = {f"docs/{name}.md": header + BODY for name, (header, _) in sources.items()}
    files |= {"docs/out.md": f"---\nmetagen: false\n---\n{SECRET}", "docs/draft.md": SECRET, "README.md": BODY}
    files |= {"docs/a.pdf": text_pdf(), "docs/static.html": page(body="<a href=a.pdf>Survey</a>")}
    named = [*(path for path in files if path != "README.md"), "docs/link.md", "made.html"]
    hook = "from mkdocs.structure.files import File\ndef on_files(files, config):\n    files.append(File.generated(config, 'made.md', content='# Made'))\n"
    mkdocs.configure(files | rows(*((path, NEW) for path in named)), draft_docs="draft.md", hooks=["hook.py"])
    (mkdocs / "docs/link.md").symlink_to("../README.md")
    (mkdocs / "twin.txt").hardlink_to(mkdocs / "docs/twin.md")
    (mkdocs / "docs/locked.md").chmod(0o444)
    before = mkdocs.write({"hook.py": hook}).snapshot()
    for dry_run in ["--dry-run"], []:
        output = mkdocs.export(*dry_run, status=1)
        for name, (_, message) in sources.items():
            assert re.search(f"docs/{name}.md:? {message}", output), name
        assert "docs/link.md: description not exported: its source is a symbolic link" in output
        assert "docs/a.pdf: description not exported: it has no front matter" in output
        assert "made.html: description not exported: it is generated" in output
        assert mkdocs.snapshot() == before


def test_pelican_sources_that_get_nothing(pelican):
    files = {
        "content/summary.md": article("A", "Summary: Mine.\n"),
        "content/titled.md": article("B"),
        "content/formatted.md": article("C"),
        "content/markup.html": page(),
        "content/draft.md": article("D", "Status: draft\n", SECRET),
        "content/hidden.md": article("E", "Status: hidden\n", SECRET),
    }
    corrections = [(f"content/{name}", NEW) for name in ("summary.md", "markup.html", "draft.md", "hidden.md")]
    corrections += [("titled.html", "", "", "Ovens"), ("formatted.html", NEW, "kiln"), ("archives.html", NEW)]
    before = pelican.configure(files | rows(*corrections), FORMATTED_FIELDS=["summary", "keywords"]).snapshot()
    output = pelican.export(status=1)
    assert "content/summary.md: description not exported: the author has set another. Keep its row." in output
    assert "content/titled.md: title not exported: the author has set another. Keep its row." in output
    assert "content/formatted.md is left alone: it would not read back" in output
    assert "content/markup.html: description not exported: it has no front matter" in output
    assert "archives.html: description not exported: it is generated" in output
    assert pelican.snapshot() == before


def test_a_legacy_encoding_is_kept_or_left(pelican):
    source = f"Öfen\n====\n\n:tags: a\n\n{KILN}\n".encode("latin-1")
    files = {"content/a.rst": source, "content/b.rst": source} | rows(("a.html", NEW), ("b.html", "Über Öfen."))
    output = pelican.configure(files, DOCUTILS_SETTINGS={"input_encoding": "latin-1"}).export(status=1)
    assert "content/b.rst is left alone: it is not in UTF-8" in output
    assert (pelican / "content/a.rst").read_bytes() == source.replace(b": a\n", f": a\n:description: {NEW}\n".encode())
    assert (pelican / "content/b.rst").read_bytes() == source


def test_titles_and_the_home_page_under_mkdocs(mkdocs):
    files = {
        "docs/index.md": BODY,
        "docs/dated.md": f"---\ndate: 2024-05-01\n---\n{BODY}",
        "docs/markup.md": BODY,
        "docs/blog/index.md": "# News\n",
        "docs/blog/posts/kilns.md": f"---\ndate: 2024-05-01\n---\n{BODY}",
    }
    corrections = [("docs/index.md", NEW), ("docs/markup.md", "", "", "The <b> tag")]
    corrections += [("docs/dated.md", "", "", "Ovens: a guide"), ("docs/blog/posts/kilns.md", "", "", "Ovens")]
    mkdocs.configure(files | rows(*corrections), plugins=["metagen", "blog"], site_description="A studio.")
    urls = mkdocs.build().index().keys()
    output = mkdocs.export()
    assert "docs/markup.md: title not exported: themes would print it as HTML" in output
    assert "docs/blog/posts/kilns.md: title not exported: it could change the post's address" in output
    (mkdocs / "metagen.csv").unlink()
    index = mkdocs.build().index()
    assert index.keys() == urls
    assert (index["dated.html"]["title"], index["index.html"]["description"]) == ("Ovens: a guide", NEW)


def test_a_source_outside_the_project_is_left(mkdocs, tmp_path):
    elsewhere = Folder(tmp_path / "elsewhere").write({"a.md": BODY})
    output = mkdocs.configure(docs_dir="../elsewhere").export("--derived")
    assert "its source is outside the folder of the settings" in output
    assert elsewhere.snapshot() == {"a.md": BODY.encode()}


def test_a_file_does_not_get_the_value_of_a_link_to_it(mkdocs):
    mkdocs.configure({"docs/b.md": BODY} | rows(("b.html", NEW)))
    (mkdocs / "docs/a.md").symlink_to("b.md")
    assert "docs/b.md: description not exported: the 2 pages" in mkdocs.export()
    assert mkdocs.text("docs/b.md") == BODY


def test_static_i18n_gets_no_value_of_another_language(mkdocs):
    languages = [{"locale": "en", "name": "English", "default": True}, {"locale": "fr", "name": "Français"}]
    files = {
        "docs/kilns.md": BODY,
        "docs/kilns.fr.md": f"# Fours\n\n{FRENCH}\n",
        "docs/glaze.md": f"# Glaze\n\n{GLAZE}\n",
        "docs/wheel.md": f"# Wheel\n\n{WHEEL}\n",
        "docs/clay.md": "# Stoneware\n\nStoneware is a dense clay that is fired at a high temperature until it holds water.\n",
    }
    corrections = rows(("fr/glaze.html", "Un émail vert."), ("docs/wheel.md", NEW))
    before = mkdocs.configure(files | corrections, plugins=["metagen", {"i18n": {"languages": languages}}]).values()
    assert "docs/glaze.md: description not exported: the 2 pages" in mkdocs.export("--derived")
    assert "description" not in mkdocs.text("docs/glaze.md")
    for name, text in {"kilns": KILN, "kilns.fr": FRENCH, "wheel": NEW, "clay": "Stoneware"}.items():
        assert f'description: "{text}' in mkdocs.text(f"docs/{name}.md")
    assert mkdocs.values() == before


@pytest.mark.needs("i18n_subsites")
def test_i18n_subsites_get_no_value_of_another_language(pelican):
    files = {
        "content/kilns.md": article("Kilns", "Slug: kilns\nLang: en\n"),
        "content/fours.md": article("Fours", "Slug: kilns\nLang: fr\n", FRENCH),
        "content/glaze.md": article("Glaze", "Lang: en\n", GLAZE),
    }
    corrections = rows(("kilns.html", NEW), ("fr/kilns.html", "Les fours."), ("fr/glaze-en.html", "Un émail vert."))
    settings = {"I18N_SUBSITES": {"fr": {}}, "I18N_UNTRANSLATED_ARTICLES": "keep", "FEED_ALL_ATOM": None}
    plugins = {"PLUGINS": ["i18n_subsites", "metagen"], "PLUGIN_PATHS": [str(PELICAN_PLUGINS)]}
    output = pelican.configure(files | corrections, **settings, **plugins).export()
    assert "content/glaze.md: description not exported: the 2 pages" in output
    assert pelican.text("content/glaze.md") == files["content/glaze.md"]
    assert f"Description: {NEW}\n" in pelican.text("content/kilns.md")
    assert "Description: Les fours.\n" in pelican.text("content/fours.md")


@pytest.mark.parametrize("default_date", ["fs", "2024-05-01"])
def test_a_source_keeps_its_mode_and_gets_a_new_time_unless_that_is_its_date(pelican, default_date):
    pelican.configure({"content/a.md": article("A")} | rows(("a.html", NEW)), DEFAULT_DATE=default_date)
    source = pelican / "content/a.md"
    source.chmod(0o640)
    os.utime(source, (LONG_AGO, LONG_AGO))
    date = pelican.build().index()["a.html"]["date"]
    assert ("--ignore-cache" in pelican.export()) == (default_date == "fs")
    assert NEW in pelican.text("content/a.md")
    assert (source.stat().st_mtime == LONG_AGO) == (default_date == "fs")
    assert source.stat().st_mode & 0o777 == 0o640
    assert pelican.build().index()["a.html"]["date"] == date


def test_a_plain_folder_has_no_sources(site):
    before = site.write({"a.html": page()}).snapshot()
    run = site.run("export", "--derived")
    assert (run.status, site.snapshot()) == (2, before)
    assert "has no sources to write to. Give mkdocs.yml or the like" in run.err
