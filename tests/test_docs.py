"""The docs stay true."""

import json
import re
import shutil
import subprocess
import tomllib

import pytest
import yaml

from metagen_core import __version__
from metagen_core.config.options import OPTIONS, checked_options
from metagen_core.corrections.reading import read_sheet
from repository import ROOT
from sites import KILN, Folder, page, python, questions_in

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(language):
    return [
        code for file in PAGES for code in re.findall(f"```{language}\n(.*?)```", file.read_text("utf-8"), re.DOTALL)
    ]


def yaml_mappings():
    return [found for found in map(yaml.safe_load, examples("yaml")) if isinstance(found, dict)]


def test_every_option_is_listed():
    options = (ROOT / "docs/options.md").read_text("utf-8").partition("\n## Environment")[0]
    older = (ROOT / "docs/older-tools.md").read_text("utf-8").partition("\n## ")[0]
    assert sorted(re.findall(r"(?m)^\| `(\w+)` \|", options + older)) == sorted(OPTIONS)


def test_every_library_is_listed():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    requirements = [*project["dependencies"], *extras["opensearch"], *extras["meilisearch"], *extras["suggest"]]
    table = (ROOT / "docs/architecture.md").read_text("utf-8").partition("## Libraries")[2].lower()
    names = [re.match(r"[a-z-]+", requirement)[0] for requirement in requirements]
    assert [name for name in names if name not in table] == []


def test_this_version_has_a_changelog_and_sample_files():
    assert f"\n## {__version__}\n" in (ROOT / "CHANGELOG.md").read_text("utf-8")
    assert (ROOT / "tests/released" / __version__ / "tagged").is_dir()


def test_getting_started_can_be_followed(tmp_path):
    """Its commands in order, on the demo site. The test stands in for the assistant."""
    shutil.copytree(ROOT / "demo-site", tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".cache", "*.csv"))
    guide = (ROOT / "docs/getting-started.md").read_text("utf-8")
    description = "When and where the spring seed swap takes place, and what to bring to the village hall."
    for command in re.findall(r"(?m)^metagen (\w+ mkdocs.yml .*)", guide):
        if "--answers" in command:
            questions = questions_in((tmp_path / "questions.txt").read_text("utf-8"))
            [id] = [id for id, question in questions.items() if question.get("Title") == "Spring seed swap"]
            (tmp_path / "answers.txt").write_text(json.dumps({"id": id, "description": description}))
        python("-m", "metagen_core", *command.split(), "--no-ocr", cwd=tmp_path)
    assert description in (tmp_path / "report.html").read_text("utf-8")
    assert description in (tmp_path / "main.json").read_text("utf-8")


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
    shown = [plugin["metagen"] for plugin in plugins if isinstance(plugin, dict)]
    assert len(shown) == 2
    for options in shown:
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


@pytest.mark.needs("git", "bash")
def test_the_weekly_job_pushes_a_branch_only_for_new_suggestions(tmp_path):
    """Its last step, with a local remote and a stand-in for GitHub's command."""
    project = Folder(tmp_path / "project").write(
        {"mkdocs.yml": "site_name: Mudlark\n", "bin/gh": "#!/bin/sh\necho opened"}
    )
    (project / "bin/gh").chmod(0o755)

    def shell(script):
        script = f'PATH="$PWD/bin:$PATH"\n{script}'
        return subprocess.run(
            ["bash", "-ec", script], cwd=project.root, check=True, capture_output=True, text=True, timeout=60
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
    text = (ROOT / "docs/adding-a-language.md").read_text("utf-8")
    for file in (ROOT / "core/metagen_core/language/data").iterdir():
        data = tomllib.loads(file.read_text("utf-8"))
        data.pop("search", None)
        assert not [key for key in (*data.pop("patterns", {}), *data) if f"`{key}`" not in text], file
