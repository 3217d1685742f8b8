"""What a released version stored still opens."""

import shutil
from pathlib import Path

import pytest

from sites import Folder, page

RELEASED = Path(__file__).parent / "released"


@pytest.mark.parametrize("release", sorted(RELEASED.iterdir()), ids=lambda path: path.name)
@pytest.mark.parametrize("applied_again", [False, True])
def test_tagged_files_are_known_and_restored(site, release, applied_again):
    shutil.copytree(release / "tagged", site.root, dirs_exist_ok=True)
    assert site.audit()["description"]["generated"] == 2
    if applied_again:
        site.apply()
        assert site.index()["index.html"]["description"] == "Café"
    site.run("remove")
    assert site.snapshot() == Folder(release / "original").snapshot()


@pytest.mark.parametrize("settings", sorted(RELEASED.glob("*/metagen.toml")), ids=lambda path: path.parent.name)
def test_settings_and_corrections_still_hold(site, settings):
    shutil.copytree(settings.parent / "tagged", site.root, dirs_exist_ok=True)
    assert "1 corrected, 1 with a model's values" in site.apply("--config", settings)
    page = site.soup("index.html")
    assert (len(page("link")), len(page("script")), site.tags("index.html", "keywords")) == (1, 2, ["kiln, cooling"])


def test_the_modules_of_an_earlier_search_box_go(site):
    manifest = '{"generator": "metagen", "path": "metagen/", "version": 2, "shards": []}'
    earlier = {"metagen/manifest.json": manifest, "metagen/engine.js": "old", "metagen/mine.js": "mine"}
    site.write({"a.html": page()} | earlier).apply("--search-box")
    assert sorted(file.name for file in (site / "metagen").glob("*.js")) == ["mine.js", "search.js"]


@pytest.mark.parametrize("audit", sorted(RELEASED.glob("*/audit.json")), ids=lambda path: path.parent.name)
def test_an_audit_still_serves_as_a_baseline(site, audit):
    shutil.copytree(audit.parent / "tagged", site.root, dirs_exist_ok=True)
    report = site.audit("--config", audit.with_name("metagen.toml"), "--baseline", audit)
    assert report["mended"] == 0
    assert "keywords" not in {change["field"] for change in report["changes"] if change["url"] == "index.html"}
