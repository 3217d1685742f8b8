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

_MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")
_FRONT_MATTER = re.compile(r"-{3}[ \t]*\n(.*?\n)?(?:\.{3}|-{3})[ \t]*(?:\n|\Z)", re.DOTALL)


class DocsFile(NamedTuple):
    """A file in `docs_dir`."""

    path: str
    """Relative to `docs_dir`."""
    is_markdown: bool
    meta: dict[str, Any]
    markdown: str


class ZensicalReader:
    """Front matter as Zensical reads it: only YAML between lines of hyphens."""

    dates_from_files = False

    def read(self, file: Path, data: bytes) -> tuple[dict[str, Any], str]:
        """The front matter and the Markdown that Zensical would find, if the file held `data`."""
        text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig", errors="replace").read()
        front_matter = _FRONT_MATTER.match(text)
        if not front_matter:
            return {}, text
        return _yaml_of(file, front_matter[1] or ""), text[front_matter.end() :]


def sources_of(settings: Settings) -> Iterator[DocsFile]:
    """Every file in `docs_dir`, but for hidden ones and the built site."""
    meta_files = [options.get("meta_file", ".meta.yml") for options in settings.enabled("meta")]
    inherited: dict[Path, dict[str, Any]] = {}
    for folder_name, subfolders, files in os.walk(settings.sources, followlinks=True):
        folder = Path(folder_name)
        subfolders[:] = [name for name in _visible(subfolders) if folder / name != settings.output]
        inherited[folder] = inherited.get(folder.parent, {})
        for meta_file in set(meta_files).intersection(files):
            inherited[folder] = merged(inherited[folder], yaml_file(folder / meta_file), joins_lists=True)
        for name in _visible(files):
            file = folder / name
            path = file.relative_to(settings.sources).as_posix()
            if file.suffix.lower() in _MARKDOWN_SUFFIXES and file.is_file():
                front_matter, markdown = ZensicalReader().read(file, file.read_bytes())
                meta = merged(inherited[folder], front_matter, joins_lists=True)
                yield DocsFile(path, is_markdown=True, meta=meta, markdown=markdown)
            else:
                yield DocsFile(path, is_markdown=False, meta={}, markdown="")


def _visible(names: list[str]) -> list[str]:
    """The names that do not begin with a dot, sorted."""
    return sorted(name for name in names if not name.startswith("."))


def yaml_file(file: Path) -> dict[str, Any]:
    """What a file such as `.meta.yml` holds. One that is not there holds nothing."""
    if not file.is_file():
        return {}
    return _yaml_of(file, file.read_text("utf-8-sig", "replace"))


def _yaml_of(file: Path, text: str) -> dict[str, Any]:
    try:
        return read_yaml(text)
    except (yaml.YAMLError, ValueError) as error:
        raise UsageError(f"{file} has YAML that cannot be read: {' '.join(str(error).split())}.") from None
