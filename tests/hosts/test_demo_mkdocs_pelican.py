"""The demo's own instructions, under both hosts."""

import shutil

import pytest

from repository import ROOT
from sites import Folder, csv_rows, python

DEMO = ROOT / "demo-site"
MINE = "Saving seed from French beans, and freezing out the weevils."


@pytest.mark.parametrize("settings", ["mkdocs.yml", "pelicanconf.py"])
def test_a_download_from_either_host_builds_under_both(tmp_path, tab, settings):
    demo = shutil.copytree(DEMO, tmp_path / "demo", ignore=shutil.ignore_patterns(".cache"))
    before = csv_rows(demo / "metagen.csv")
    python("-m", "metagen_core", "audit", demo / settings, "--output", "r.html")
    tab.goto((tmp_path / "r.html").as_uri())
    editor = tab.locator("tbody tr", has_text="content/guides/beans.md").locator("details.editor")
    editor.evaluate("details => details.open = true")
    editor.get_by_label("Your description").fill(MINE)
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Download corrections").click()
    shutil.copy(download.value.path(), tab.locator("#save-as").inner_text())
    *kept, added = csv_rows(demo / "metagen.csv")
    assert (kept, added["path"]) == ([row | {"new_date": ""} for row in before], "content/guides/beans.md")

    python("-m", "mkdocs", "build", "--strict", "-f", demo / "mkdocs.yml", "-d", tmp_path / "m")
    python("-m", "pelican", "--fatal", "warnings", "-s", demo / "pelicanconf.py", "-o", tmp_path / "p")
    for folder in "m", "p":
        descriptions = {record["description"] for record in Folder(tmp_path / folder).index().values()}
        assert descriptions >= {MINE, *(row["new_description"] for row in before)}
