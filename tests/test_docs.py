"""The docs stay true."""

import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
import yaml

from metagen_core.config.options import OPTIONS, checked_options
from metagen_core.corrections.reading import read_sheet
from sites import KILN, Folder, page, python

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(language):
    return [
        code for file in PAGES for code in re.findall(f"```{language}\n(.*?)```", file.read_text("utf-8"), re.DOTALL)
    ]


def yaml_mappings():
    return [found for found in map(yaml.safe_load, examples("yaml")) if isinstance(found, dict)]


def test_every_option_is_listed():
    text = "".join(
        (ROOT / f"docs/{name}.md").read_text("utf-8").partition("\n## ")[0] for name in ("options", "older-tools")
    )
    assert sorted(re.findall(r"(?m)^\| `(\w+)` \|", text)) == sorted(OPTIONS)


@pytest.mark.parametrize("file", PAGES, ids=lambda file: file.name)
def test_links_lead_somewhere(file):
    for path, anchor in re.findall(r"\]\(([\w./-]+)(?:#([\w-]+))?\)", file.read_text("utf-8")):
        content = (file.parent / path).read_bytes().decode(errors="replace")
        headings = {
            re.sub(r"[^\w-]", "", text.lower().replace(" ", "-")) for text in re.findall("(?m)^#+ (.*)", content)
        }
        assert not anchor or anchor in headings, (path, anchor)


@pytest.mark.parametrize("settings", examples("toml"))
def test_settings_files_work(site, tmp_path, settings):
    (tmp_path / "m.toml").write_text(settings.replace("[project.plugins.metagen]", ""))
    assert "1 changed" in site.write({"a.html": page()}).apply("--config", tmp_path / "m.toml")


def test_plugin_options_are_valid():
    plugins = [plugin for found in yaml_mappings() for plugin in found.get("plugins", ())]
    [options] = [plugin["metagen"] for plugin in plugins if isinstance(plugin, dict)]
    assert checked_options(options, ROOT).keys() == options.keys()


def test_the_readme_shows_the_demos_real_tags(site, tmp_path):
    shutil.copytree(ROOT / "demo-site", tmp_path / "demo", ignore=shutil.ignore_patterns(".cache"))
    python("-m", "mkdocs", "build", "--strict", "-d", site.root, cwd=tmp_path / "demo")
    shown = re.findall("<meta .*|<title>.*", examples("html")[0])
    assert len(shown) == 3
    assert all(tag in (site / "news/seed-swap/index.html").read_text("utf-8") for tag in shown)


def test_the_demos_corrections_and_suggestions_reach_its_pages(site):
    python("-m", "pelican", "-s", ROOT / "demo-site/pelicanconf.py", "-o", site.root)
    rows = read_sheet(ROOT / "demo-site/metagen.csv").rows
    assert [row.is_suggestion for row in rows] == [False, True, True]
    for row in rows:
        url = row.path.removeprefix("content/").replace(".md", ".html")
        assert site.index()[url]["description"] == row.values["description"]


def job_named(name):
    [job] = [found["jobs"][name] for found in yaml_mappings() if name in found.get("jobs", ())]
    return job


@pytest.mark.needs("git")
def test_the_weekly_job_pushes_a_branch_only_for_new_suggestions(tmp_path):
    """Its last step, with a local remote and a stand-in for GitHub's command."""
    project = Folder(tmp_path / "project").write(
        {"mkdocs.yml": "site_name: Mudlark\n", "bin/gh": "#!/bin/sh\necho opened"}
    )
    (project / "bin/gh").chmod(0o755)

    def shell(script):
        script = f'PATH="$PWD/bin:$PATH"\n{script}'
        return subprocess.run(
            ["bash", "-ec", script], cwd=project.root, check=True, capture_output=True, text=True
        ).stdout

    shell("git init -q --bare ../remote; git init -q; git remote add origin ../remote; git add .")
    shell("git -c user.name=Ada -c user.email=ada@example.org commit -m Start")
    step = job_named("suggest")["steps"][-1]["run"]
    assert shell(step) == ""
    project.write({"metagen.csv": "path,new_description\n"})
    assert shell(step).endswith("opened\n")
    assert shell("git --git-dir ../remote show metagen-suggestions:metagen.csv") == "path,new_description\n"


def test_the_python_example_runs(site, tmp_path):
    before = site.write({"index.html": page()}).snapshot()
    [code] = [code for code in examples("python") if "metagen_core" in code]
    assert KILN in python("-c", code, cwd=tmp_path)
    assert site.snapshot() == before


def test_every_key_of_a_languages_file_is_listed():
    text = (ROOT / "docs/languages.md").read_text("utf-8")
    for file in (ROOT / "core/metagen_core/language/data").iterdir():
        data = tomllib.loads(file.read_text("utf-8"))
        data.pop("search", None)
        assert not [key for key in (*data.pop("patterns", {}), *data) if f"`{key}`" not in text], file
