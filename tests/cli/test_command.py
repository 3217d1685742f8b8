"""The command's controls and options."""

import json
import os
import pty
import select
import subprocess
import sys

import pytest

from processes import PATIENCE
from sites import GLAZE, KILN, Folder, meta, metagen, page, python


def test_index(site):
    site.write({"b é.html": page(body=f"<p>{KILN}<h2 id=cool>Cooling &lt;/script&gt;</h2>"), "a.html": page("Glaze")})
    assert site.apply().startswith("2 documents: 2 changed, 2 descriptions derived, 0 with authored values, 2 indexed")
    assert site.apply().startswith("2 documents: 0 changed, 2 descriptions derived")
    index = json.loads((site / "search-index.json").read_bytes())
    assert (index["generator"], index["version"]) == ("metagen", 1)
    assert index["documents"][1] == {
        "url": "b%20%C3%A9.html",
        "type": "html",
        "lang": "en",
        "title": "Kilns",
        "description": site.tags("b é.html", "description")[0],
        "keywords": site.tags("b é.html", "keywords")[0].split(", "),
        "headings": [{"id": "", "text": "Kilns"}, {"id": "cool", "text": "Cooling </script>"}],
        "text": f"Kilns\n{KILN}\nCooling </script>",
    }


def test_index_options(site):
    site.write({"a.html": f"<title>Kilns</title><p>{KILN}<p>{GLAZE}"})
    site.apply(
        "--index", "data/i.json", "--no-index-text", "--language", "en_GB", "--search-box", "--max-keywords", "0"
    )
    [record] = json.loads((site / "data/i.json").read_bytes())["documents"]
    assert (record["lang"], "text" in record) == ("en-GB", False)
    assert "celadon" not in site.ours()
    site.run("remove")
    site.apply("--index", "false")
    assert list(site.snapshot()) == ["a.html"]


def test_dry_run(site):
    before = site.write({"a.html": page(head=meta("description", "None"))}).snapshot()
    out = site.apply("--dry-run", "--search-box")
    assert f"a.html\n  - description: None\n  + description: {KILN}\n  + keywords: " in out
    assert site.snapshot() == before
    site.apply()
    assert site.apply("--dry-run").startswith("Dry run")
    tagged = site.snapshot()
    assert "search-index.json (deleted)" in site.run("remove", "--dry-run").out
    assert site.snapshot() == tagged


def test_out(site, tmp_path):
    before = site.write({"a.html": page(), "old.html": page("Old"), "img/x.png": b"\x89PNG"}).snapshot()
    (site / "a.html").chmod(0o444)
    (site / "alias.html").symlink_to(site / "a.html")
    out = Folder(tmp_path / "out")
    site.apply("--out", out.root)
    assert site.snapshot() == before
    assert (out / "alias.html").resolve() == out / "a.html"
    assert "data-metagen" in (out / "a.html").read_text()
    (site / "old.html").unlink()
    site.apply("--out", out.root)
    assert list(out.snapshot()) == ["a.html", "img/x.png", "search-index.json"]


def test_out_writes_over_nothing_of_the_users(site, tmp_path):
    other = Folder(tmp_path / "other").write({"a.html": "mine"})
    site.write({"a.html": page()})
    for out in other.root, site / "copy", tmp_path:
        assert site.run("apply", "--out", out).status == 2
    assert other.snapshot() == {"a.html": b"mine"}


def test_settings_file(site, tmp_path):
    settings = (
        'max_keywords = 1\r\nignore_file = "words.txt"\r\nopen_graph = true\r\n[extra_tags]\r\nauthor = "Zoë"\r\n'
    )
    Folder(tmp_path / "conf").write({"m.toml": settings.encode("utf-8-sig"), "words.txt": "kiln"})
    keywords = site.one(page(), "--config", tmp_path / "conf/m.toml", "--no-open-graph", "--extra-tags", "x=y")[
        "keywords"
    ]
    assert len(keywords) == 1
    assert "kiln" not in keywords[0].lower()
    assert (site.tags("a.html", "author"), site.tags("a.html", "og:title")) == (["Zoë"], [])


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("max_keyword = 3", 'no option "max_keyword". The nearest is "max_keywords"'),
        ('overwrite = "repeat"', 'the nearest is "repeated"'),
        ("max_keywords = true", '"max_keywords" must be a whole number'),
        ('index = "../x.json"', '"index" must be a file\'s path inside the output'),
        ('content_selector = "p >"', "is not a CSS selector"),
        ('site_url = "example.org"', "must be a full address"),
        ('ignore_file = "none.txt"', "cannot be read"),
        ('cache_dir = "site/cache"', "is inside the site"),
        ("netinsert = 1.2", "in quotes"),
        ('netinsert = "1.a"', "dotted numbers"),
        (f'netinsert = "1"\nextra_tags = {{hover = "{"x" * 65}"}}', "NetInsert allows 64"),
        ('netinsert = "1"\nextra_tags = {expire = "31/12/2030"}', "yyyy-mm-dd"),
        ("extra_tags = {'a\"b' = 'x'}", "not a tag name"),
        ("exclude = [", "not valid TOML"),
    ],
)
def test_bad_settings_stop_the_run_before_any_write(site, tmp_path, settings, message):
    (tmp_path / "m.toml").write_text(settings)
    before = site.write({"a.html": page()}).snapshot()
    run = site.run("apply", "--config", tmp_path / "m.toml")
    assert (run.status, site.snapshot()) == (2, before)
    assert message in run.err


def test_wrong_usage(site):
    assert metagen("apply", site / "none").status == 2
    assert "The nearest option is --search-box" in site.run("apply", "--searchbox").err
    assert "a site's sources" in site.write({"mkdocs.yml": "", "docs/a.html": page()}).run("apply").err


def test_help_groups_the_older_options():
    usual, older = metagen("apply", "--help").out.split("older tools' options")
    assert all(flag in usual for flag in ("--dry-run", "--out", "--search-box"))
    assert all(flag in older and flag not in usual for flag in ("--sidecar", "--netinsert", "--keyword-method"))


def test_version_imports_no_heavy_library():
    out = python("-X", "importtime", "-m", "metagen_core", "--version")
    assert "metagen 0." in out
    assert not any(name in out for name in ("bs4", "turbohtml", "pypdf", "icu4py", "Stemmer", "stopwords", "numpy"))


def test_a_terminal_gets_a_progress_bar_and_colour(site):
    site.write({"a.html": page("\x1b]0;owned\x07")})

    def on_terminal(command):
        reader, writer = pty.openpty()
        environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""}
        line = [sys.executable, "-m", "metagen_core", command, site.root]
        subprocess.run(line, stdout=writer, stderr=writer, env=environment, timeout=PATIENCE)
        assert select.select([reader], [], [], PATIENCE)[0]
        return os.read(reader, 100_000)

    assert b"Reading" in on_terminal("apply")
    assert b"\x1b[1m1 document" in (shown := on_terminal("audit"))
    assert b"\x1b]0;" not in shown


def test_sidecar(site):
    before = site.write({"a.htm": page(head=meta("keywords", "mine"))}).snapshot()
    site.apply("--sidecar")
    assert (site / "a.htm").read_bytes() == before["a.htm"]
    assert (site.tags("a.htm.meta.text", "description"), site.tags("a.htm.meta.text", "keywords")) == ([KILN], ["mine"])
    site.run("remove")
    assert site.snapshot() == before


def test_files_that_are_no_longer_kept_up_to_date_go(site):
    site.write({"a.html": page()}).apply("--sidecar", "--search-box")
    assert "Deleted, as no longer kept up to date: a.html.meta.text, metagen/." in site.apply()
    assert list(site.snapshot()) == ["a.html", "search-index.json"]


def test_open_graph_adds_only_what_is_missing(site):
    site.one(page(head='<meta name="og:title" content="Mine">'), "--open-graph", "--site-url", "https://example.org/d")
    names = ("og:title", "og:description", "og:url", "og:type", "twitter:card")
    assert [site.tags("a.html", name) for name in names] == [
        ["Mine"],
        [KILN],
        ["https://example.org/d/a.html"],
        ["website"],
        ["summary"],
    ]
    assert site.soup("a.html").find("meta", property="og:url")


def test_the_output_does_not_depend_on_the_number_of_workers(tmp_path, monkeypatch):
    from pdfs import text_pdf

    files = {
        f"{n % 7}/{n}.html": page(
            f"Café kiln {n}", f"<p>{KILN} Batch w{n} <a href=../0/0.html>cone{n % 9}</a>." + f"<p>{GLAZE}" * 90
        )
        for n in range(700)
    }
    results = []
    for workers in "1", "3":
        monkeypatch.setenv("METAGEN_WORKERS", workers)
        monkeypatch.setenv("PYTHONHASHSEED", workers)
        site = Folder(tmp_path / workers).write(files | {"a.pdf": text_pdf()})
        python("-m", "metagen_core", "apply", site.root, "--search-box")
        results.append(site.snapshot())
    assert results[0] == results[1]
