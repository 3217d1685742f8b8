"""The cache changes nothing but the time, and keeps nothing private."""

import os
import random
import shutil
import sqlite3
import stat
import subprocess
import sys
import time
from contextlib import ExitStack, closing

import pytest

from metagen_core import Config, apply
from metagen_core.formats import reading
from metagen_core.system import cache
from metagen_core.system.cache import FILE_NAME, Cache
from pdfs import text_pdf
from processes import PATIENCE, started
from sites import GLAZE, KILN, SECRET, WHEEL, Folder, links, meta, page

NOUNS = [
    "kiln",
    "glaze",
    "slip",
    "wheel",
    "shelf",
    "cone",
    "bisque",
    "raku",
    "saggar",
    "frit",
    "oxide",
    "porcelain",
    "stoneware",
    "feldspar",
    "burner",
    "flue",
]
SETTINGS = [
    {},
    {"max_keywords": 3},
    {"description_length": 80},
    {"ignore_words": ["glaze"]},
    {"content_selector": "article"},
    {"ignore_selectors": [".note"]},
    {"overwrite": "always"},
    {"index_text": False},
    {"language": "de"},
    {"open_graph": True, "site_url": "https://example.org/"},
    {"exclude": ["p1*.html"]},
]


def random_page(chance):
    def sentence():
        first, second, third = chance.sample(NOUNS, 3)
        return f"The {first} {second} is made for the {third} of the Mudlark studio, and takes {chance.randint(2, 9)} days."

    title = " ".join(chance.sample(NOUNS, 2)).title()
    link = f'<a href="p{chance.randrange(24)}.html">{chance.choice(NOUNS)} notes</a>'
    body = (
        f"<p class=note>{sentence()}<article><h1>{title}</h1><p>{sentence()} {sentence()}<p>See the {link}.</article>"
    )
    head = meta("keywords", ", ".join(chance.sample(NOUNS, 3))) if chance.random() < 0.25 else ""
    return page(title, body + '<!--#include virtual="/part.inc" -->' * (chance.random() < 0.2), head)


def change(sources, chance):
    name = f"p{chance.randrange(24)}.html"
    match chance.choice(["edit", "edit", "delete", "hide", "include", "pdf"]):
        case "edit":
            sources[name] = random_page(chance)
        case "delete":
            sources.pop(name, None)
        case "hide":
            sources[name] = page("Plans", f"<p>{SECRET}", meta("robots", "noindex"))
        case "include":
            sources["part.inc"] = f"<p>Our {chance.choice(NOUNS)} is on show in the gallery until the end of May."
        case "pdf":
            sources["a.pdf"] = text_pdf(chance.choice([KILN, GLAZE, WHEEL]))


def built(root, sources, **settings):
    shutil.rmtree(root, ignore_errors=True)
    folder = Folder(root).write(sources)
    apply(root, Config(search_box=True, **settings))
    return folder


def contents(folder):
    return {path.relative_to(folder.root): path.read_bytes() for path in folder.root.rglob("*") if path.is_file()}


@pytest.mark.parametrize("seed", range(2))
def test_a_cached_run_equals_an_uncached_one(tmp_path, monkeypatch, seed):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    chance = random.Random(seed)
    sources = {f"p{number}.html": random_page(chance) for number in range(24)}
    sources["index.html"] = page("Mudlark", links(*sources, "a.pdf"))
    sources["part.inc"] = "<p>The studio is open on Fridays."
    settings = {}
    for step in range(14):
        for _ in range(chance.randint(1, 3)):
            change(sources, chance)
        if step % 3 == 2:
            settings = chance.choice(SETTINGS)
        cached = built(tmp_path / "cached", sources, cache_dir=tmp_path / "kept", **settings)
        uncached = built(tmp_path / "uncached", sources, cache_dir=tmp_path / f"new-{step}", **settings)
        assert contents(cached) == contents(uncached), step
        if step % 4 == 0:  # The pages now hold our tags.
            assert apply(cached.root, Config(search_box=True, cache_dir=tmp_path / "kept", **settings)).changed == []
        assert b"zanzibar" not in (tmp_path / "kept" / FILE_NAME).read_bytes().lower()


@pytest.fixture
def file(tmp_path):
    return tmp_path / "user-cache/metagen" / FILE_NAME


@pytest.fixture
def reads(monkeypatch):
    """The paths that are parsed."""
    paths = []

    def read_afresh(run, sizes, read=reading._read_afresh):
        paths.extend(sizes)
        return read(run, sizes)

    monkeypatch.setattr(reading, "_read_afresh", read_afresh)
    return paths


def test_only_a_changed_page_is_read_again_tagged_or_not(site, reads):
    site.write({"a.html": page(), "b.html": page("Glaze", f"<p>{GLAZE}")}).apply()
    site.apply()
    site.write({"a.html": page(), "b.html": page("Wheel", f"<p>{WHEEL}")}).apply()
    assert reads == ["a.html", "b.html", "b.html"]
    assert site.index()["b.html"]["description"] == WHEEL


@pytest.mark.parametrize(
    "hiding",
    [
        {"s.html": page("Plans", f"<p>{SECRET}", meta("robots", "noindex"))},
        {"robots.txt": "User-agent: *\nDisallow: /s.html"},
        {"s.html": None},
    ],
)
@pytest.mark.parametrize("command", [["apply"], ["apply", "--dry-run"], ["audit"]])
def test_a_page_that_turns_private_leaves_the_cache_in_that_run(site, file, hiding, command):
    secret = page("Plans", f'<p>{SECRET} See the <a href="b.html">quokka ledger</a>.')
    site.write({"index.html": page("Home", links("b.html", "s.html")), "b.html": page(), "s.html": secret})
    site.run("apply", "--search-box")
    assert b"quokka" in file.read_bytes()
    for name, content in hiding.items():
        site.write({name: content}) if content else (site / name).unlink()
    site.run(*command)
    assert [path.name for path in file.parent.rglob("*") if path.is_file() and b"quokka" in path.read_bytes()] == []


def test_a_private_page_is_not_written_even_for_a_moment(site, monkeypatch):
    saved = []
    monkeypatch.setattr(cache, "_BYTES_A_WRITE", 0)
    monkeypatch.setattr(cache, "_checksum", lambda key, value: saved.append(value) or 0)
    site.write({"a.html": page(), "s.html": page("Plans", f"<p>{SECRET}", meta("robots", "noindex")), "z.html": page()})
    site.apply()
    assert saved and b"zanzibar" not in b"".join(saved)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_only_its_owner_can_read_it(site, file):
    site.write({"a.html": page()}).apply()
    assert [stat.S_IMODE(path.stat().st_mode) for path in (file.parent, file)] == [0o700, 0o600]
    file.chmod(0o644)
    site.apply()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def execute(file, script):
    with closing(sqlite3.connect(file)) as database:
        database.executescript(script)


def with_flipped_bytes(file):
    file.write_bytes(file.read_bytes().replace(b"kiln", b"quok"))


DAMAGE = {
    "empty": lambda file: file.write_bytes(b""),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:20_000]),
    "not a database": lambda file: file.write_bytes(b"\x80\x04cos\nsystem\n" * 500),
    "other bytes in an entry": with_flipped_bytes,
    "other tables": lambda file: execute(file, "DROP TABLE entries; CREATE TABLE entries (a, b)"),
    "other types": lambda file: execute(file, "UPDATE entries SET value = 7, key = 'x'; UPDATE sites SET used = 'x'"),
    "a folder": lambda file: (file.unlink(), file.mkdir()),
    "no folder": lambda file: (shutil.rmtree(file.parent), file.parent.write_text("a file")),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_or_foreign_cache_is_a_miss(site, file, damage):
    site.write({"a.html": page()}).run("apply", "--search-box")
    DAMAGE[damage](file)
    run = site.write({"a.html": page()}).run("apply", "--search-box")
    assert (run.status, run.err, site.tags("a.html", "description")) == (0, "", [KILN])


@pytest.mark.parametrize("pragma", ["query_only = ON", "max_page_count = 6"])
def test_a_read_only_or_full_cache_is_no_error(site, monkeypatch, pragma):
    site.write({"a.html": page()}).apply()
    monkeypatch.setattr(cache, "_TABLES", f"{cache._TABLES} PRAGMA {pragma};")
    run = site.write({"b.html": page("Glaze", f"<p>{GLAZE}" * 3000)}).run("apply", "--search-box")
    assert (run.status, run.err, site.tags("b.html", "description")) == (0, "", [GLAZE])


def test_runs_share_it(tmp_path, file):
    sites = [Folder(tmp_path / name).write({f"p{n}.html": page() for n in range(30)}) for name in "abc"]
    commands = [[sys.executable, "-m", "metagen_core", "apply", str(one.root), "--search-box"] for one in sites]
    with ExitStack() as stack:
        runs = [stack.enter_context(started(*command, stdout=subprocess.DEVNULL)) for command in commands]
        assert [run.wait(timeout=PATIENCE) for run in runs] == [0, 0, 0]
    with closing(sqlite3.connect(file)) as database:
        assert database.execute("SELECT count(*) FROM entries WHERE kind = 'document'").fetchone() == (90,)


def test_the_longest_unused_site_gives_way_at_the_bound(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 1_000_000)
    for name, size in ("a", 400_000), ("b", 400_000), ("c", 400_000):
        with closing(Cache(tmp_path, name)) as one:
            one.keep_only({"page"})
            one.put("kind", "page", b"key", bytes(size))
    with closing(Cache(tmp_path, "a")) as first, closing(Cache(tmp_path, "b")) as second:
        assert [one.has("kind", "page", b"key") for one in (first, second)] == [False, True]
    with closing(Cache(tmp_path, "d")) as one:
        one.keep_only({"page"})
        one.put("kind", "page", b"key", bytes(2_000_000))
    assert (tmp_path / FILE_NAME).stat().st_size < 1_000_000


def test_remove_empties_it(site, file):
    site.write({"a.html": page()}).apply()
    site.run("remove")
    assert b"kiln" not in file.read_bytes().lower()


def test_a_dry_run_of_remove_leaves_it(site, file):
    site.write({"a.html": page()}).apply()
    site.run("remove", "--dry-run")
    assert b"kiln" in file.read_bytes()


def test_it_is_not_written_through_a_link(site, file, tmp_path):
    other = Folder(tmp_path / "other").write({"empty": ""})
    file.parent.mkdir(parents=True)
    file.symlink_to(other / "empty")
    site.write({"a.html": page()}).apply()
    assert other.snapshot() == {"empty": b""}


def test_git_passes_over_it(site, file):
    site.write({"a.html": page()}).apply()
    assert (file.parent / ".gitignore").read_text() == "*\n"


@pytest.mark.parametrize(("days", "is_kept"), [(29, True), (31, False)])
def test_a_site_is_forgotten_after_a_month(site, file, tmp_path, monkeypatch, days, is_kept):
    Folder(tmp_path / "old").write({"a.html": page("Plans", f"<p>{SECRET}")}).apply()
    later = time.time() + days * 86_400
    monkeypatch.setattr(time, "time", lambda: later)
    site.write({"a.html": page()}).apply()
    assert (b"quokka" in file.read_bytes()) == is_kept
