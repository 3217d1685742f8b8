"""Lays out every labelled site as untagged HTML, for fit.py.

It needs git, and Debian 12's apache2-doc, debian-handbook, git-doc, libcommons-io-java-doc, libflac-doc, maxima-doc,
postgresql-doc-15, python-django-doc, python3.11-doc and sqlite3-doc. Repositories are cloned into SITES/.clones, unless
they are there.
"""

import argparse
import gzip
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

CORPORA = (
    *("apisix-en", "apisix-zh", "based-cooking", "blog-18f", "carpentries-blog", "cp-algorithms", "docker"),
    *("engineering-playbook", "fullstackpython", "staff-handbook", "traefik"),
)
MANUALS = {
    "apache": "apache2-doc/manual",
    "commons-io": "libcommons-io-java/api",
    "django": "python-django-doc/html",
    "flac": "libflac-doc",
    "git": "git-doc",
    "maxima": "maxima-doc/html",
    "postgresql": "postgresql-doc-15/html",
    "python": "python3.11/html",
    "sqlite": "sqlite3",
    **{
        f"debian-handbook-{tag[:2]}": f"debian-handbook/html/{tag}"
        for tag in ("de-DE", "en-US", "es-ES", "fr-FR", "it-IT", "ja-JP", "pt-BR", "ru-RU", "zh-CN")
    },
}
REPOSITORIES = {
    "basecamp": ("basecamp/handbook", "c9536061f26d", ".", "en"),
    "benbalter": ("benbalter/benbalter.github.com", "34debc83cdd4", "src", "en"),
    "carpentries": ("carpentries/carpentries.org", "68751fe788b1", "content/posts", "en"),
    "cheat-sheets": ("OWASP/CheatSheetSeries", "6b8819da79e0", "cheatsheets", "en"),
    "civicactions": ("CivicActions/guidebook", "cf959508c8c4", ".", "en"),
    "cooking": ("LukeSmithxyz/based.cooking", "2d8642ec41cc", "content", "en"),
    "feldroy": ("pydanny/daniel.feldroy.com", "cbcb91242112", "posts", "en"),
    "gds-way": ("alphagov/gds-way", "627911cd6b56", "source", "en"),
    "go-blog": ("golang/website", "b02076ae6df0", "_content/blog", "en"),
    "httpx": ("encode/httpx", "ae1b9f66238f", "docs", "en"),
    "matklad": ("matklad/matklad.github.io", "9fc2553bd6f2", "content/posts", "en"),
    "mrocklin": ("mrocklin/blog", "a18b650b6d6b", "_posts", "en"),
    "okfn": ("okfn/okfn.github.com", "a853d8cf43d6", "blog", "en"),
    "overreacted": ("gaearon/overreacted.io", "fe5222ba48fa", "public", "en"),
    "owasp": ("OWASP/Top10", "66ebc4798d2c", "2021/docs/en", "en"),
    "pybites": ("pybites/pybites.github.io-src", "c0cae4625459", "content", "en"),
    "material": ("squidfunk/mkdocs-material", "5b36f2ac499a", "docs", "en"),
    "privacy-blog": ("privacyguides/privacyguides.org", "45d7263305dc", "blog/posts", "en"),
    "privacyguides": ("privacyguides/privacyguides.org", "45d7263305dc", "docs", "en"),
    "rust-blog": ("rust-lang/blog.rust-lang.org", "0243724c2e50", "content", "en"),
    "uv": ("astral-sh/uv", "26a9dd4b2125", "docs", "en"),
    **{
        f"fastapi-{lang}": ("tiangolo/fastapi", "6d9dc39fcb3e", f"docs/{lang}/docs", lang)
        for lang in ("de", "es", "fr", "ja", "ko", "ru", "tr", "zh")
    },
    **{
        f"osguide-{tag[:2]}": ("github/opensource.guide", "ebc9678e39b5", f"_articles/{tag}", tag[:2])
        for tag in ("de", "es", "fr", "ja", "ko", "pt", "ru", "tr", "zh-hans")
    },
}
"""The repository, its commit, the folder of the Markdown, and the language."""
SUFFIX = re.compile(r"(?:\.html)?\.(?:md|dj)(?:\.erb)?$")
FRONT_MATTER = re.compile(r"\A(?:(---|\+\+\+)\n.*?\n\1\n|Title:.*?\n\n)", re.DOTALL)
"""YAML, TOML or Pelican's."""
TEMPLATE = re.compile(r"<%.*?%>|\{%.*?%\}|\{\{[<%].*?\}\}|\{[*!].*?[*!]\}", re.DOTALL)


def checked_out(repository, commit, folder, clones):
    """The folder of a repository's Markdown."""
    clone = clones / repository.partition("/")[2]
    if not clone.exists():
        subprocess.run(
            ["git", "clone", "--quiet", "--no-checkout", f"https://github.com/{repository}", clone],
            check=True,
            timeout=3600,
        )
    listing = subprocess.check_output(
        ["git", "-C", clone, "ls-tree", "-rz", "--name-only", commit, folder], text=True, timeout=3600
    )
    sources = [name for name in listing.split("\0") if SUFFIX.search(name)]
    subprocess.run(["git", "-C", clone, "checkout", "--quiet", commit, "--", *sources], check=True, timeout=3600)
    return clone / folder


def pages_in(folder, lang):
    """As the corpora have them, without front matter and template syntax."""
    for file in sorted(file for file in folder.rglob("*") if SUFFIX.search(file.name) and file.is_file()):
        text = file.read_text("utf-8", "replace")
        front = FRONT_MATTER.match(text)
        body = TEMPLATE.sub("", text[front.end() if front else 0 :])
        title = re.search(r"(?m)^[Tt]itle *[:=] *(.+)", front[0] if front else "") or re.search(
            r"(?m)^# +([^{\n]+)", body
        )
        yield {
            "path": SUFFIX.sub(".md", file.relative_to(folder).as_posix()),
            "title": title[1].strip("\"' ") if title else SUFFIX.sub("", file.name),
            "lang": lang,
            "markdown": body,
            "description": "",
            "keywords": [],
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("sites", type=Path, metavar="SITES")
    arguments = parser.parse_args()
    sites, clones = arguments.sites, arguments.sites / ".clones"
    clones.mkdir(parents=True, exist_ok=True)
    for name, folder in MANUALS.items():
        shutil.rmtree(sites / name, ignore_errors=True)
        shutil.copytree(Path("/usr/share/doc", folder), sites / name, symlinks=True)
    corpora = {name: arguments.data / f"corpus/{name}.jsonl.gz" for name in CORPORA}
    for name, (repository, commit, folder, lang) in REPOSITORIES.items():
        corpora[name] = clones / f"{name}.jsonl.gz"
        pages = pages_in(checked_out(repository, commit, folder, clones), lang)
        corpora[name].write_bytes(gzip.compress("".join(f"{json.dumps(page)}\n" for page in pages).encode()))
    for name, corpus in corpora.items():
        command = [sys.executable, arguments.data / "tools/corpus.py", "lay", corpus, sites / name, "--as", "html"]
        subprocess.run(command, check=True, timeout=3600)


if __name__ == "__main__":
    main()
