"""Reads a project's Markdown files, each with the front matter that its folders add."""

import io
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from metagen_core import UsageError

from .settings import Settings, merged, read_yaml

_MARKDOWN = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")
_FRONT_MATTER = re.compile(r"-{3}[ \t]*\n(.*?\n)?(?:\.{3}|-{3})[ \t]*(?:\n|\Z)", re.DOTALL)


class DocsFile(NamedTuple):
    """A file in `docs_dir`."""

    path: str
    """From that folder."""
    is_markdown: bool
    meta: dict[str, Any]
    markdown: str


class ZensicalReader:
    """Front matter as Zensical reads it: only YAML between lines of hyphens."""

    dates_from_files = False

    def read(self, file: Path, data: bytes) -> tuple[dict[str, Any], str]:
        """The front matter and the Markdown that Zensical would find, if the file held `data`."""
        text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig", errors="replace").read()
        found = _FRONT_MATTER.match(text)
        return (_yaml_of(file, found[1] or ""), text[found.end() :]) if found else ({}, text)


def sources_of(settings: Settings) -> Iterator[DocsFile]:
    """Every file, but for hidden ones and the site itself."""
    meta_files = [options.get("meta_file", ".meta.yml") for options in settings.enabled("meta")]
    inherited: dict[Path, dict[str, Any]] = {}
    for name, folders, files in os.walk(settings.sources, followlinks=True):
        folder = Path(name)
        folders[:] = sorted(one for one in folders if not one.startswith(".") and folder / one != settings.output)
        inherited[folder] = inherited.get(folder.parent, {})
        for meta_file in set(meta_files).intersection(files):
            inherited[folder] = merged(inherited[folder], yaml_file(folder / meta_file), joins_lists=True)
        for file in (folder / one for one in sorted(files) if not one.startswith(".")):
            path = file.relative_to(settings.sources).as_posix()
            if file.suffix.lower() in _MARKDOWN and file.is_file():
                meta, markdown = ZensicalReader().read(file, file.read_bytes())
                yield DocsFile(path, True, merged(inherited[folder], meta, joins_lists=True), markdown)
            else:
                yield DocsFile(path, False, {}, "")


def yaml_file(file: Path) -> dict[str, Any]:
    """What a file such as `.meta.yml` holds. One that is not there holds nothing."""
    return _yaml_of(file, file.read_text("utf-8-sig", "replace")) if file.is_file() else {}


def _yaml_of(file: Path, text: str) -> dict[str, Any]:
    try:
        return read_yaml(text)
    except (yaml.YAMLError, ValueError) as error:
        raise UsageError(f"{file} has YAML that cannot be read: {' '.join(str(error).split())}.") from None
