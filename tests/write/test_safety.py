"""Nothing is lost, and one bad document stops nothing."""

import errno
import fcntl
import os
import resource
import sys
import time
from contextlib import closing

import pytest

from metagen_core import pipeline
from metagen_core.errors import DocumentError
from metagen_core.outputs import publisher
from metagen_core.system import files
from metagen_core.system.lock import locked
from metagen_core.system.workers import Workers
from pdfs import text_pdf
from sites import GLAZE, KILN, Folder, page, python

KILLED_AT_STEP = """
import os, sys
from metagen_core.cli.commands import main
steps = int(sys.argv[1])
def count(event, arguments):
    global steps
    if event in ("os.rename", "os.chmod", "os.mkdir", "os.remove") and str(arguments[0]).startswith(sys.argv[3]):
        steps -= 1
        if not steps:
            os._exit(9)
sys.addaudithook(count)
main(sys.argv[2:])
"""


@pytest.mark.parametrize("step", [1, 2, 4, 6, 12, 18, 20, 24, 31])
def test_killed_at_any_moment(tmp_path, step):
    old = {"a.html": page().encode(), "b.html": page("Glaze", GLAZE).encode(), "c.pdf": text_pdf()}
    whole, killed = (Folder(tmp_path / name).write(old) for name in ("whole", "killed"))
    whole.apply("--search-box")
    python("-c", KILLED_AT_STEP, step, "apply", killed.root, "--search-box", status=9)
    for path in old:
        assert (killed / path).read_bytes() in (old[path], (whole / path).read_bytes())
    killed.apply("--search-box")
    assert killed.snapshot() == whole.snapshot()
    assert not list(killed.root.rglob(".*"))


def test_a_second_run_touches_no_file(site):
    site.write({"a.html": page(), "b.pdf": text_pdf()}).apply("--search-box", "--tipue")
    before = {file: file.stat().st_ctime_ns for file in site.root.rglob("*") if file.is_file()}
    site.apply("--search-box", "--tipue")
    assert {file: file.stat().st_ctime_ns for file in site.root.rglob("*") if file.is_file()} == before


def test_mode_owner_times_and_attributes_are_kept(site):
    file = site.write({"a.html": page()}) / "a.html"
    if os.geteuid() == 0:
        os.chown(file, 1234, 5678)
    file.chmod(0o640)
    os.utime(file, ns=(1, 987654321_123456789))
    try:
        os.setxattr(file, "user.origin", b"floppy")
    except (OSError, AttributeError):
        pytest.skip("this file system has no extended attributes")
    before = file.stat()
    for command, seconds in ("apply", 2), ("remove", 4):
        site.run(command)
        assert ("data-metagen" in file.read_text()) == (command == "apply")
        assert all(getattr(file.stat(), name) == getattr(before, name) for name in ("st_mode", "st_uid", "st_gid"))
        assert file.stat().st_mtime_ns == before.st_mtime_ns + seconds * 10**9
        assert os.getxattr(file, "user.origin") == b"floppy"


def test_a_hard_link_is_not_written_through(site, tmp_path):
    os.link(site.write({"a.html": page()}) / "a.html", tmp_path / "source.html")
    site.apply()
    assert (tmp_path / "source.html").read_text() == page()


def test_a_read_only_file(site):
    (site.write({"a.html": page(), "b.html": page("Glaze", GLAZE)}) / "a.html").chmod(0o444)
    run = site.run("apply")
    assert (run.status, (site / "a.html").read_text()) == (1, page())
    assert "a.html: not written: it is read-only" in run.err
    assert site.tags("b.html", "description") == [GLAZE]


def test_a_full_disk(site, monkeypatch):
    def write_half(descriptor, chunks):
        os.write(descriptor, b"half")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    for module in files, publisher:
        monkeypatch.setattr(module, "write_all", write_half)
    before = site.write({"a.html": page()}).snapshot()
    run = site.run("apply", "--search-box")
    assert (run.status, site.snapshot()) == (1, before)
    assert "a.html: not written: No space left on device" in run.err


@pytest.mark.parametrize(("module", "step"), [(pipeline, "derive"), (files, "keep_attributes")])
def test_a_file_that_changed_meanwhile_is_not_replaced(site, monkeypatch, module, step):
    real = getattr(module, step)
    monkeypatch.setattr(module, step, lambda *arguments: site.write({"a.html": "<p>Edited"}) and real(*arguments))
    run = site.write({"a.html": page()}).run("apply")
    assert (run.status, (site / "a.html").read_text()) == (1, "<p>Edited")
    assert "a.html: not written: it changed" in run.err


def test_one_run_a_folder(site):
    before = site.write({"a.html": page()}).snapshot()
    with locked(site.root):
        for command in "apply", "remove":
            assert "Another metagen run" in python("-m", "metagen_core", command, site.root, status=1)
    assert site.snapshot() == before


@pytest.mark.parametrize(
    "path", ["search-index.json", "metagen/index.txt", "a.html.meta.text", "tipuesearch_content.js"]
)
def test_someone_elses_file_is_neither_replaced_nor_removed(site, path):
    before = site.write({"a.html": page(), path: '{"mine": 1}'}).snapshot()
    run = site.run("apply", "--search-box", "--sidecar", "--tipue")
    assert run.status == 1
    assert "metagen did not write" in run.err
    site.run("remove")
    assert site.snapshot() == before


def test_the_index_is_not_written_through_a_link(site, tmp_path):
    outside = Folder(tmp_path / "outside")
    (site / "data").symlink_to(outside.root)
    assert site.write({"a.html": page()}).run("apply", "--index", "data/i.json").status == 1
    assert outside.snapshot() == {}


HOSTILE = {
    "nested": lambda: "<div>" * 100_000 + KILN,
    "nested-inline": lambda: "<table><td><font><a href=x><b>" * 20_000 + KILN,
    "word": lambda: page("x" * 1_000_000, "<p>" + "x" * 1_000_000),
    "unspaced": lambda: page(body="<p>" + "窑" * 400_000, lang="zh"),
    "links": lambda: page(body="".join(f'<a href="p{n}.html">Page {n}</a><br>' for n in range(50_000))),
    "anchors": lambda: page(body=f"<p>{KILN}</p>" + "".join(f"<a id=a{n}></a>" for n in range(100_000))),
    "headings": lambda: "<body>" + "<h2>Kiln</h2>" * 50_000,
    "cells": lambda: "<table>" + f"<tr><td><p>{KILN}<p>{GLAZE}" * 20_000,
    "unclosed": lambda: '<meta name="a" content="' * 50_000 + "<!--" * 50_000 + "<title " * 50_000,
    "punctuation": lambda: page(
        "- " * 200_000, "<p>" + "a. (" * 200_000 + f"<a href=b.html>{' ' * 100}{'«' * 200_000}x</a>"
    ),
    "binary": lambda: bytes(range(256)) * 4000,
}


@pytest.mark.parametrize("kind", HOSTILE)
def test_hostile_pages_finish_soon_in_little_memory(site, kind):
    site.write({"bad.html": HOSTILE[kind](), "b.html": page("Glaze", GLAZE)})
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    out = python(
        "-m",
        "metagen_core",
        "apply",
        site.root,
        "--search-box",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30)),
    )
    assert resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before < 15
    assert ("bad.html: skipped" in out) == (kind == "binary")
    assert GLAZE in site.index()["b.html"]["description"]


@pytest.mark.parametrize(("name", "megabytes"), [("big.html", 50), ("big.pdf", 500)])
def test_a_file_past_its_limit_is_skipped(site, name, megabytes):
    os.truncate(site.write({name: "<p>"}) / name, megabytes * 1_000_000 + 1)
    run = site.run("apply")
    assert run.status == 0
    assert f"{name}: skipped: it is over the limit of {megabytes} MB" in run.err


def test_a_job_that_hangs_or_crashes_costs_only_itself():
    with closing(Workers()) as workers:
        late, done = workers.isolated(time.sleep, [60, 0], seconds=3)
        [crashed] = workers.isolated(os._exit, [3], seconds=60)
        assert list(workers.isolated(abs, [-1, -2], seconds=60)) == [1, 2]
    assert isinstance(late, DocumentError)
    assert (str(late), done, str(crashed)) == ("it took more than 3 seconds", None, "it crashed the reader")


@pytest.mark.needs("sh")
@pytest.mark.skipif(sys.platform != "linux", reason="it sets Linux's limits")
@pytest.mark.parametrize(
    ("limit", "message"), [("-n 7", "too many files are open"), ("-n 40", ""), ("-v 50000", "not enough memory")]
)
def test_a_shortage_gives_one_line(site, limit, message):
    before = site.write({f"{n}.html": page(f"Kiln {n}") for n in range(120)} | {"a.pdf": text_pdf()}).snapshot()
    wrapper = ("sh", "-c", f'ulimit {limit}; exec "$@"', "sh")
    output = python("-m", "metagen_core", "apply", site.root, wrapper=wrapper, status=1 if message else 0)
    assert (output.count("\n") - output.count("metagen suggest"), message in output) == (1, True)
    assert not message or site.snapshot() == before


@pytest.mark.parametrize("command", ["apply", "remove"])
def test_what_a_killed_run_left_goes_but_not_in_a_dry_run(site, command):
    leftover = site.write({"a.html": page(), ".metagen-tmp-0123456789ab": "<p>Half"}) / ".metagen-tmp-0123456789ab"
    site.run(command, "--dry-run")
    assert leftover.exists()
    site.run(command)
    assert not leftover.exists()


def test_a_dry_run_changes_no_pdf(site):
    before = site.write({"a.pdf": text_pdf()}).snapshot()
    assert "a.pdf" in site.apply("--dry-run")
    assert site.snapshot() == before


def test_a_dry_run_foresees_a_read_only_file(site):
    (site.write({"a.html": page()}) / "a.html").chmod(0o444)
    run = site.run("apply", "--dry-run")
    assert (run.status, "it is read-only" in run.err) == (1, True)


def test_remove_leaves_a_read_only_file(site):
    site.write({"a.html": page()}).apply()
    (site / "a.html").chmod(0o444)
    run = site.run("remove")
    assert (run.status, "it is read-only" in run.err, site.tags("a.html", "description")) == (1, True, [KILN])


def test_a_system_that_takes_a_few_bytes_at_a_time(site, tmp_path, monkeypatch):
    usual = Folder(tmp_path / "usual").write({"a.html": page()})
    usual.apply()
    monkeypatch.setattr(os, "write", lambda descriptor, data, write=os.write: write(descriptor, data[:7]))
    site.write({"a.html": page()}).apply()
    assert site.snapshot() == usual.snapshot()


def test_a_page_is_on_the_disk_before_it_takes_the_old_ones_place(site, monkeypatch):
    file = site.write({"a.html": page()}) / "a.html"
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append((os.fstat(descriptor).st_ino, file.read_text())))
    site.apply()
    assert (file.stat().st_ino, page()) in synced


def test_a_file_system_without_locks(site, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOLCK, os.strerror(errno.ENOLCK))

    monkeypatch.setattr(fcntl, "flock", refuse)
    assert site.one(page())["description"] == KILN
