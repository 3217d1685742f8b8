"""Small sites for the tests, and ways to look at what became of them."""

import contextlib
import csv
import io
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from bs4 import BeautifulSoup

from metagen_core.cli.commands import main
from processes import PATIENCE
from repository import ROOT

NODE_MODULES = ROOT / "tests/js/node_modules"
PELICAN_PLUGINS = Path(sys.prefix) / "apart" / "pelican" / "plugins"
"""Plugins that are installed where Pelican does not find them by itself."""
ZENSICAL_PROGRAMS = Path(sys.prefix) / "zensical" / "bin"

KILN = "The kiln reaches its top temperature after nine hours and must then cool overnight."
GLAZE = "A celadon glaze turns green because iron oxide is starved of oxygen in the firing."
WHEEL = "Centring clay on the wheel takes steady elbows and far less water than beginners use."
SECRET = "The zanzibar contract pays the quokka supplier twice what the board was told."
AWKWARD = 'Say "hi" & <b>bye</b> to R&amp;D, 5 > 4, it\'s "done">'


def page(title="Kilns", body=f"<p>{KILN}</p>", head="", lang="en"):
    return (
        f'<!DOCTYPE html>\n<html lang="{lang}">\n<head>\n<meta charset="utf-8">\n<title>{title}</title>\n'
        f"{head}</head>\n<body>\n<main>\n<h1>{title}</h1>\n{body}\n</main>\n</body>\n</html>\n"
    )


def meta(name, content):
    return f'<meta name="{name}" content="{content}">\n'


def links(*hrefs):
    return "<ul>" + "".join(f'<li><a href="{href}">here</a></li>' for href in hrefs) + "</ul>"


def program(name):
    return shutil.which(name) or shutil.which(name, path=os.pathsep.join(["/usr/sbin", str(ZENSICAL_PROGRAMS)]))


class Run(NamedTuple):
    status: int
    out: str
    err: str


def metagen(*arguments):
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
    return Run(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def python(*arguments, cwd=None, status=0, wrapper=(), **options):
    """Runs Python in a process of its own, with the environment's programs on the path, and gives all it printed."""
    environment = os.environ | {"PATH": str(Path(sys.executable).parent) + os.pathsep + os.environ["PATH"]}
    command = [*wrapper, sys.executable, *map(str, arguments)]
    done = subprocess.run(
        command, cwd=cwd, env=environment, capture_output=True, text=True, timeout=PATIENCE, **options
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


class Folder:
    def __init__(self, root):
        self.root = root
        root.mkdir(parents=True, exist_ok=True)

    def __truediv__(self, path):
        return self.root / path

    def write(self, files):
        for path, content in files.items():
            (self / path).parent.mkdir(parents=True, exist_ok=True)
            (self / path).write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def run(self, command, *arguments):
        return metagen(command, self.root, *arguments)

    def apply(self, *arguments):
        run = self.run("apply", *arguments)
        assert (run.status, run.err) == (0, ""), run
        return run.out

    def one(self, html, *arguments):
        """The index record of a site that has just this page."""
        self.write({"a.html": html}).apply(*arguments)
        return self.index()["a.html"]

    def audit(self, *arguments):
        return json.loads(self.run("audit", "--format", "json", *arguments).out)

    def index(self):
        return {record["url"]: record for record in json.loads((self / "search-index.json").read_bytes())["documents"]}

    def soup(self, path):
        return BeautifulSoup((self / path).read_bytes(), "html.parser")

    def tags(self, path, name):
        found = self.soup(path)("meta")
        return [tag.get("content") for tag in found if (tag.get("name") or tag.get("property") or "").lower() == name]

    def snapshot(self):
        files = (file for file in sorted(self.root.rglob("*")) if file.is_file() and not file.is_symlink())
        return {file.relative_to(self.root).as_posix(): file.read_bytes() for file in files}

    def ours(self):
        """Everything that metagen wrote, in lower case."""
        pieces = []
        for path, content in self.snapshot().items():
            if path.startswith(("search-index.json", "metagen/", "tipue")) or path.endswith(".meta.text"):
                pieces.append(content.decode())
            elif path.endswith(".html"):
                pieces += map(str, self.soup(path).select("[data-metagen]"))
        return " ".join(pieces).lower()


def csv_rows(file):
    return list(csv.DictReader(io.StringIO(file.read_text("utf-8-sig"), newline="")))


def questions_in(sheet):
    """By id: each page's lines, by their labels."""
    pages = re.findall(r"(?m)^=== id: (\w+)\n((?:.+\n)+)", sheet)
    return {id: dict(line.split(": ", 1) for line in lines.splitlines()) for id, lines in pages}


def suggest(target, answers, *arguments):
    """Answers a sheet by hand. `answers` has a description, or a whole answer, by the title of its page."""
    lines = []
    for id, question in questions_in(metagen("suggest", target, "--questions", "-", *arguments).out).items():
        if answer := answers.get(question.get("Title") or question["Title so far"]):
            lines.append(json.dumps({"id": id} | (answer if isinstance(answer, dict) else {"description": answer})))
    assert len(lines) == len(answers)
    Path("answers.txt").write_text("\n".join(lines))
    return metagen("suggest", target, "--answers", "answers.txt", *arguments)
