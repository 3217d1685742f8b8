"""metagen's own files: which it knows, which it deletes, and what a deployment sees."""

import gzip
import hashlib
import json
import os
import shutil
import time

import brotli
import pytest

from pdfs import text_pdf
from processes import output_of
from sites import GLAZE, KILN, SECRET, Folder, page

FORMATTERS = {
    "indented": lambda data: json.dumps(json.loads(data), indent=2).encode(),
    "sorted": lambda data: json.dumps(json.loads(data), sort_keys=True, separators=(",", ":")).encode(),
    "utf-16": lambda data: data.decode().replace("\n", "\r\n").encode("utf-16"),
}


@pytest.mark.parametrize("formatter", FORMATTERS)
def test_outputs_are_known_after_a_formatter(site, tmp_path, formatter):
    def reformat():
        site.write(
            {
                path: FORMATTERS[formatter]((site / path).read_bytes())
                for path in ("search-index.json", "metagen/manifest.json")
            }
        )

    before = site.write({"a.html": page()}).snapshot()
    site.write({"s.html": page("Deal", f"<p>{SECRET}" * 50)}).apply("--search-box")
    reformat()
    (site / "s.html").unlink()
    site.apply("--search-box")
    assert "zanzibar" not in site.ours()
    reformat()
    site.run("remove")
    assert site.snapshot() == before


def test_the_old_index_goes_when_its_path_changes(site):
    site.write({"a.html": page()}).apply("--index", "data/old.idx")
    assert "Deleted, as no longer kept up to date: data/old.idx." in site.apply("--index", "true")
    assert list(site.snapshot()) == ["a.html", "search-index.json"]


def test_copies_and_a_sub_folders_outputs_are_named_and_left(site):
    Folder(site / "sub").write({"a.html": page()}).apply("--search-box", "--tipue", "--sidecar")
    site.write({"b.html": page("Glaze", GLAZE)}).apply()
    shutil.copy(site / "search-index.json", site / "index.bak")
    kept = {path for path in site.snapshot() if not path.endswith(("a.html", "b.html")) and path != "search-index.json"}
    for command in "apply", "remove":
        said = site.run(command).out
        assert all(f"{path}: a copy of" in said for path in ("index.bak", "sub/metagen/", "sub/search-index.json"))
        assert kept <= site.snapshot().keys()


def test_an_index_of_0_1_0_is_deleted_only_at_the_default_or_the_configured_path(site):
    old = '{"generator": "metagen", "version": 1, "documents": [\n]}\n'
    site.write(dict.fromkeys(("search-index.json", "mine.json", "other.json"), old))
    site.run("remove", "--index", "mine.json")
    assert list(site.snapshot()) == ["other.json"]


def test_out_knows_its_own_outputs(site, tmp_path):
    site.write({"a.html": page()}).apply("--out", tmp_path / "out", "--search-box")
    site.apply("--search-box")
    assert "1 indexed" in site.apply("--out", tmp_path / "out", "--search-box")


def test_an_edited_search_page_is_never_overwritten(site):
    site.write({"a.html": page()}).apply("--search-box")
    mine = (site / "metagen/index.html").read_text().replace("Search</h1>", "Find a pot</h1>")
    site.write({"metagen/index.html": mine, "b.html": page("Glaze", GLAZE)})
    for options in ["--search-box"], [], ["--search-box"]:
        site.apply(*options)
        assert (site / "metagen/index.html").read_text() == mine
        assert (site / "metagen/search.js").exists() == bool(options)


@pytest.mark.needs("rsync")
@pytest.mark.parametrize("copy", [False, True])
def test_rsync_sees_a_change_of_the_same_size(site, tmp_path, copy):
    published = tmp_path / "out" if copy else site.root
    options = ["--out", published] if copy else []
    site.write({"a.html": page(), "b.pdf": text_pdf()})
    for author in "Ada", "Bob":
        site.apply("--extra-tags", f"author={author}", *options)
        output_of("rsync", "-a", f"{published}/", tmp_path / "server")
        assert Folder(tmp_path / "server").tags("a.html", "author") == [author]
    before = (published / "a.html").stat().st_mtime_ns
    site.apply("--extra-tags", "author=Bob", *options)
    assert (published / "a.html").stat().st_mtime_ns == before


def test_touch_gives_the_present_time(site):
    os.utime(site.write({"a.html": page()}) / "a.html", (0, 0))
    site.apply("--touch")
    assert abs((site / "a.html").stat().st_mtime - time.time()) < 60


@pytest.mark.parametrize(("suffix", "codec"), [(".gz", gzip), (".br", brotli)])
def test_compressed_twins_stay_in_step(site, suffix, codec):
    def is_in_step(path):
        return codec.decompress((site / (path + suffix)).read_bytes()) == (site / path).read_bytes()

    files = {"a.html": page().encode(), "b.pdf": text_pdf()}
    other = {"c.html": page("Glaze", GLAZE), f"c.html{suffix}": codec.compress(b"Something else")}
    before = site.write(
        files | other | {path + suffix: codec.compress(data) for path, data in files.items()}
    ).snapshot()
    assert f"c.html{suffix}: left unchanged: it is not a copy of c.html." in site.apply()
    site.write({f"search-index.json{suffix}": codec.compress((site / "search-index.json").read_bytes())})
    site.apply("--description-length", "40")
    assert all(map(is_in_step, [*files, "search-index.json"]))
    site.run("remove")
    assert site.snapshot() == before


def test_a_page_that_a_service_worker_pins_is_left_alone(site):
    html = page()
    pins = {"index": "/app/index.html", "hashTable": {"/app/index.html": hashlib.sha1(html.encode()).hexdigest()}}
    site.write({"index.html": html}).apply()
    for _ in range(2):
        assert "not changed: 1 pinned by ngsw.json" in site.write({"ngsw.json": json.dumps(pins)}).apply()
        assert ((site / "index.html").read_text(), site.index()["index.html"]["description"]) == (html, KILN)


def test_remove_leaves_a_page_that_is_pinned_with_its_tags(site):
    site.write({"index.html": page()}).apply()
    tagged = (site / "index.html").read_bytes()
    pins = {"index": "/index.html", "hashTable": {"/index.html": hashlib.sha1(tagged).hexdigest()}}
    run = site.write({"ngsw.json": json.dumps(pins)}).run("remove")
    assert ("ngsw.json pins it" in run.out + run.err, (site / "index.html").read_bytes()) == (True, tagged)


@pytest.mark.parametrize("path", ["search-index.json.gz", "metagen/pictures/logo.svg", "metagen/engine.js"])
def test_someone_elses_file_among_ours_stays(site, path):
    mine = gzip.compress(b"Mine")
    site.write({"a.html": page()}).apply("--search-box")
    site.write({path: mine, "a.html": page("Glaze", GLAZE)}).apply("--search-box")
    site.run("remove")
    assert (site / path).read_bytes() == mine
