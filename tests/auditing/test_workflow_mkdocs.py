"""The manual's workflow for pull requests, run on two commits of a repository."""

import os
import re
import subprocess
import sysconfig

import pytest
import yaml

from processes import output_of
from repository import ROOT
from sites import GLAZE, KILN, Folder

WORKFLOW = re.search(r"(?s)```yaml\n(.*?)```", (ROOT / "docs/audit.md").read_text("utf-8"))[1]
BETTER = "This guide explains how to mix glazes safely and evenly."


def git(repository, *arguments):
    author = "-c", "user.name=Test", "-c", "user.email=test@example.org"
    output_of("git", *author, *arguments, cwd=repository.root)


def commit(repository, files):
    git(repository.write(files), "add", "--all")
    git(repository, "commit", "--message", "Change")


def run_the_job(repository, scratch):
    """As GitHub runs the steps, but with metagen installed already. Gives the last one's result, and the summary."""
    job = yaml.safe_load(WORKFLOW)["jobs"]["audit"]
    summary = scratch / "summary.md"
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    of_the_runner = {"RUNNER_TEMP": scratch, "GITHUB_STEP_SUMMARY": summary, "GITHUB_WORKSPACE": repository.root}
    environment = os.environ | job["env"] | of_the_runner | {"PATH": path}
    for script in (step["run"] for step in job["steps"] if step.get("name", "").startswith("Audit")):
        command = ["bash", "-e", "-c", script]
        done = subprocess.run(
            command, cwd=repository.root, env=environment, capture_output=True, text=True, timeout=120
        )
    return done, summary.read_text("utf-8")


@pytest.mark.needs("git", "bash")
@pytest.mark.parametrize(("more", "status"), [("", 0), ("\n\nSee the [chart](chart.pdf).", 1)])
def test_it_fails_only_for_what_the_pull_request_breaks(tmp_path, more, status):
    repository = Folder(tmp_path / "repository")
    git(repository, "init")
    settings = "site_name: Mudlark\nplugins: [{metagen: {fail_on: [link-broken]}}]\n"
    index = f"# Kilns\n\n{KILN}\n\n[Reference](generated.html)"
    commit(repository, {"mkdocs.yml": settings, "docs/index.md": index, "docs/glaze.md": f"# Glazes\n\n{GLAZE}"})
    commit(repository, {"docs/glaze.md": f"# Glazes\n\n{BETTER}{more}"})
    done, summary = run_the_job(repository, tmp_path)
    assert done.returncode == status, done.stderr
    assert ("::error file=docs/glaze.md,line=5,title=link-broken::" in done.stdout) == bool(status)
    assert f"description before: `{GLAZE}`\n  - description now: `{BETTER}`" in summary
    assert "generated.html" not in done.stdout + summary


@pytest.mark.needs("actionlint")
def test_actionlint_accepts_it():
    done = subprocess.run(["actionlint", "-"], input=WORKFLOW, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stdout
