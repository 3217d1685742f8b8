"""`--out` changes nothing but its own copy of the site."""

import stat

import pytest

from metagen_core.system.lock import locked
from sites import Folder, page


@pytest.fixture
def out(tmp_path):
    return Folder(tmp_path / "out")


def test_the_copy_does_not_hold_the_site(out):
    site = Folder(out / "site").write({"a.html": page()})
    run = site.run("apply", "--out", out.root)
    assert (run.status, "inside one another" in run.err, list(out.snapshot())) == (2, True, ["site/a.html"])


def test_nothing_is_copied_through_a_link(site, out, tmp_path):
    elsewhere = Folder(tmp_path / "elsewhere")
    (out / "guides").symlink_to(elsewhere.root)
    run = site.write({"guides/a.html": page()}).run("apply", "--out", out.root)
    assert (run.status, "is a link" in run.err, elsewhere.snapshot()) == (2, True, {})


def test_nothing_is_deleted_through_a_link(site, out, tmp_path):
    site.write({"a.html": page(), "old/notes.txt": "Notes"}).apply("--out", out.root)
    (site / "old").rename(tmp_path / "gone")
    (out / "old").rename(tmp_path / "archive")
    (out / "old").symlink_to(tmp_path / "archive")
    site.apply("--out", out.root)
    assert (tmp_path / "archive/notes.txt").exists()


def test_a_folder_in_the_place_of_a_copied_file_stays(site, out):
    site.write({"a.html": page(), "notes": "Notes"}).apply("--out", out.root)
    for folder in site, out:
        (folder / "notes").unlink()
    out.write({"notes/mine.txt": "Mine"})
    site.apply("--out", out.root)
    assert (out / "notes/mine.txt").exists()


def test_a_name_that_the_site_has_given_up_is_free(site, out):
    site.write({"a.html": page(), "notes.txt": "Notes"}).apply("--out", out.root)
    (site / "notes.txt").unlink()
    site.apply("--out", out.root)
    out.write({"notes.txt": "Mine"})
    site.apply("--out", out.root)
    assert (out / "notes.txt").read_text() == "Mine"


def test_a_closed_folder_stays_closed(site, out):
    (site.write({"a.html": page(), "staff/pay.txt": "Pay"}) / "staff").chmod(0o750)
    site.apply("--out", out.root)
    assert stat.S_IMODE((out / "staff").stat().st_mode) == 0o750


def test_nothing_is_copied_while_another_run_has_the_copy(site, out):
    with locked(out.root):
        run = site.write({"a.html": page()}).run("apply", "--out", out.root)
    assert ("Another metagen run" in run.err, out.snapshot()) == (True, {})
