"""The shape of the package and of its tests, its Python entry, and the one plan."""

import ast
import gc
import re
import sys
from collections import Counter
from pathlib import Path

import pytest

import metagen_core
from metagen_core import Config, UsageError, apply, audit, explain, remove
from pdfs import text_pdf
from repository import ROOT
from sites import KILN, links, meta, page

PACKAGE = Path(metagen_core.__file__).parent
LAYERS = "errors model system language tags corrections config run formats site derive outputs write auditing suggest push export pipeline hosts cli"
TESTS = ROOT / "tests"
OWN_CODE = [file for file in TESTS.rglob("*.py") if "node_modules" not in file.parts]


def imports_of(file, package):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            base = package[: len(package) - node.level + 1] if node.level else ()
            yield (*base, *filter(None, (node.module or "").split(".")))
        elif isinstance(node, ast.Import):
            yield from (tuple(alias.name.split(".")) for alias in node.names)


def test_no_layer_imports_a_later_one_or_a_host():
    order = LAYERS.split()
    for file in PACKAGE.rglob("*.py"):
        parts = file.relative_to(PACKAGE.parent).with_suffix("").parts
        for imported in imports_of(file, parts[:-1]):
            assert imported[0] not in ("mkdocs", "pelican"), file
            if imported[0] == "metagen_core" and imported[1:] and not parts[1].startswith("__"):
                assert order.index(imported[1]) <= order.index(parts[1]), (file, imported)


@pytest.mark.parametrize("plugin", ["mkdocs_metagen", "pelican_metagen"])
def test_a_plugin_uses_only_the_entry_and_the_hosts_helper(plugin):
    files = (ROOT / plugin).rglob("*.py")
    used = {imported for file in files for imported in imports_of(file, (plugin,)) if imported[0] == "metagen_core"}
    assert used == {("metagen_core",), ("metagen_core", "hosts")}


def test_the_python_entry(site):
    before = site.write({"a.html": page()}).snapshot()
    settings = sys.getrecursionlimit(), sys.getswitchinterval(), gc.isenabled()
    assert (audit(site.root).score, audit(site.root).score_after) == (0, 100)
    assert explain(site.root, "a.html", Config(max_keywords=1)).values["description"].text == KILN
    assert apply(str(site.root), Config(search_box=True, exclude="x/")).changed == [
        "a.html",
        "search-index.json",
        "metagen/",
    ]
    assert remove(site.root, Config()).summary == "1 document restored, 2 files of metagen's own deleted."
    assert site.snapshot() == before
    assert (sys.getrecursionlimit(), sys.getswitchinterval(), gc.isenabled()) == settings


@pytest.mark.parametrize(
    "options", [{"max_keywords": -1}, {"pdf": "yes"}, {"index": "../x"}, {"search_box": 0}, {"content_selector": "p >"}]
)
def test_a_config_checks_its_own_values(options):
    with pytest.raises(UsageError, match=next(iter(options))):
        Config(**options)


INCLUDED = {"a.html": page(head='<!--#include file="h.inc" -->'), "h.inc": meta("description", "")}


@pytest.mark.parametrize(
    ("files", "options", "score"),
    [
        ({"a.html": page(), "b.pdf": text_pdf()}, [], 100),
        ({"a.html": page(), "b.pdf": text_pdf()}, ["--sidecar"], 50),
        ({"a.html": page(), "b.pdf": text_pdf()}, ["--pdf", "index"], 50),
        (INCLUDED, [], 0),
    ],
)
def test_the_forecast_the_gate_and_the_result_agree(site, files, options, score):
    assert site.write(files).audit(*options)["score_after"] == score
    for dry_run in ["--dry-run"], []:
        assert site.run("apply", "--fail-under", "100", *options, *dry_run).status == (score < 100)
    assert "--sidecar" in options or site.audit(*options)["score"] == score


def test_extra_tags_leave_an_authored_none(site):
    home = page("Home", links("a.html"), meta("robots", "none") + meta("referrer", "none"))
    site.write({"index.html": home, "a.html": page(head=meta("robots", "none"))})
    site.apply("--extra-tags", "robots=all", "--extra-tags", "referrer=origin")
    assert site.tags("index.html", "robots") == site.tags("index.html", "referrer") == ["none"]
    assert site.tags("a.html", "referrer") == ["origin"]


def test_no_two_public_classes_share_a_name():
    packages = PACKAGE, ROOT / "mkdocs_metagen", ROOT / "pelican_metagen"
    names = Counter()
    for file in (file for package in packages for file in package.rglob("*.py")):
        names.update(re.findall(r"(?m)^class ([A-Z]\w*)", file.read_text("utf-8")))
    assert [name for name, count in names.items() if count > 1] == []


def test_no_test_module_is_imported():
    """What two of them share belongs in a helper module."""
    for file in OWN_CODE:
        assert not re.search(r"(?m)^\s*(?:from|import) .*\b(?:test_|conftest)", file.read_text("utf-8")), file


def test_no_folder_of_tests_can_shadow_a_module():
    """`tests/` is on the path, where a package would come before any module of the same name."""
    assert list(TESTS.glob("*/__init__.py")) == []


def test_each_test_file_says_in_one_line_what_it_covers():
    for file in (file for file in OWN_CODE if file.name.startswith("test_")):
        assert len((ast.get_docstring(ast.parse(file.read_text("utf-8"))) or "").splitlines()) == 1, file


def test_no_test_waits_without_a_limit():
    waits = r"subprocess\.(run|call|check_\w+)|.*\.(wait|communicate|urlopen|create_connection|HTTPConnection)"
    for file in OWN_CODE:
        if file.parent.name != "benchmarks":
            for node in ast.walk(ast.parse(file.read_text("utf-8"))):
                if isinstance(node, ast.Call) and re.fullmatch(waits, ast.unparse(node.func)):
                    assert "timeout" in [keyword.arg for keyword in node.keywords], (file, node.lineno)
