"""What a released version stored still opens."""

import shutil
from pathlib import Path

import pytest

from sites import Folder


@pytest.mark.parametrize("release", sorted((Path(__file__).parent / "released").iterdir()), ids=lambda path: path.name)
@pytest.mark.parametrize("applied_again", [False, True])
def test_tagged_files_are_known_and_restored(site, release, applied_again):
    shutil.copytree(release / "tagged", site.root, dirs_exist_ok=True)
    assert site.audit()["description"]["generated"] == 2
    if applied_again:
        site.apply()
        assert site.index()["index.html"]["description"] == "Café"
    site.run("remove")
    assert site.snapshot() == Folder(release / "original").snapshot()
