"""Adds PDFs and Office files, which the host does not index, to the search index of its theme.

Corrected titles go there too.
"""

import html
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ..formats.html.html_format import HTML
from ..formats.table import type_of
from ..model import Source
from ..site.site import Site
from ..system import twins
from ..system.files import WriteMode, replace_file
from .output import Output, OutputContext, Written
from .records import Record

_OFFLINE_START = b"var __index = "
_UNKNOWN_FORMAT = "The theme's search index is not in a known format, so PDFs were not added to it."
_SIGNS_OF_ANOTHER_FORMAT = (OSError, ValueError, TypeError, KeyError, AttributeError)

_Json = dict[str, Any]


def _paths(site: Site) -> list[str]:
    if site.host and site.host.theme_index and site.config.theme_search:
        return [site.host.theme_index]
    return []


def _write(context: OutputContext, path: str) -> Written:
    """Updates the theme's index."""
    site = context.site
    write_mode = context.publisher.write_mode
    added = [record for document, record in context.records.items() if not site.documents[document].is_page]
    titles = _corrected_titles(context)
    file = site.root / path
    if not added and not titles and not _may_have_ours(site):
        return Written(False)
    try:
        index = json.loads(file.read_bytes())
        if "items" in index:
            extended = _for_zensical(index, added, titles)
        else:
            extended = _for_mkdocs(index, added, titles)
    except _SIGNS_OF_ANOTHER_FORMAT:
        return Written(False, _UNKNOWN_FORMAT)
    return Written(_save_if_changed(file, index, extended, write_mode))


def take_out_ours(file: Path, write_mode: WriteMode) -> bool:
    """Takes the PDFs and Office files out of Zensical's index again. Returns whether it had any."""
    try:
        index = json.loads(file.read_bytes())
        restored = _for_zensical(index, added=(), titles={})
    except _SIGNS_OF_ANOTHER_FORMAT:
        return False
    return _save_if_changed(file, index, restored, write_mode)


def _save_if_changed(file: Path, old: _Json, new: _Json, write_mode: WriteMode) -> bool:
    """Saves an index that has changed, and the copy of it in a script that serves offline search."""
    if new == old:
        return False
    content = json.dumps(new, separators=(",", ":"), ensure_ascii=False).encode("utf-8", "replace")
    _replace(file, content, write_mode)
    offline = file.with_suffix(".js")
    if offline.is_file() and offline.read_bytes().startswith(_OFFLINE_START):
        _replace(offline, _OFFLINE_START + content, write_mode)
    return True


def _corrected_titles(context: OutputContext) -> dict[str, str]:
    """Returns each title that comes from the corrections, by its document's URL."""
    titles = {}
    for path, metadata in context.derived.metadata.items():
        if metadata.title.source is Source.CORRECTION:
            titles[context.site.url(path)] = metadata.title.text
    return titles


def _may_have_ours(site: Site) -> bool:
    """Returns whether the theme's index may hold entries from an earlier run.

    `apply` may run twice on one build, and a file that it added the first time may since have been excluded.
    """
    return site.plugin == "Zensical" and bool(site.listing.own_files)


def _for_mkdocs(index: _Json, added: Sequence[Record], titles: Mapping[str, str]) -> _Json:
    """Returns MkDocs's index with the records added and the titles corrected.

    Material's search, which alone has a pipeline, shows fields as HTML. The stock search escapes them itself.
    """
    escape = html.escape if "pipeline" in index["config"] else str
    pages = _retitled(index["docs"], {url: escape(title) for url, title in titles.items()})
    entries = []
    for record in added:
        entries.append({"location": record["url"], "title": escape(record["title"]), "text": escape(_text(record))})
    extended = index | {"docs": pages + entries}
    extended.pop("index", None)  # A prebuilt index lacks the PDFs. Without it, the browser builds its own.
    return extended


def _for_zensical(index: _Json, added: Sequence[Record], titles: Mapping[str, str]) -> _Json:
    """Returns Zensical's index with the records added and the titles corrected. It shows every field as HTML."""
    pages = _retitled(index["items"], {url: html.escape(title) for url, title in titles.items()})
    return index | {"items": pages + list(map(_zensical_entry, added))}


def _zensical_entry(record: Record) -> _Json:
    breadcrumbs = (record.get("section"), record["title"])  # Shown above the hit.
    return {
        "location": record["url"],
        "level": 1,
        "title": html.escape(record["title"]),
        "text": f"<p>{html.escape(_text(record))}</p>",
        "path": [html.escape(step) for step in breadcrumbs if step],
        "tags": [],
    }


def _retitled(entries: Sequence[_Json], titles: Mapping[str, str]) -> list[_Json]:
    """Returns the theme's own entries with their corrected titles, and drops those that metagen added earlier."""
    retitled = []
    for entry in entries:
        location = entry["location"]
        if _is_ours(location):
            continue
        if location in titles:
            retitled.append(entry | {"title": titles[location]})
        else:
            retitled.append(entry)
    return retitled


def _is_ours(location: str) -> bool:
    """Returns whether metagen added an entry in an earlier build. The theme's own are pages and their sections."""
    return "#" not in location and type_of(location) not in ("", HTML.name)


def _replace(file: Path, content: bytes, write_mode: WriteMode) -> None:
    """Replaces a file and its compressed copies, except in a dry run."""
    if not write_mode.dry_run:
        replace_file(file, [content], file.stat(), write_mode)
        for twin in twins.twins_of(file):
            twins.refresh(twin, content, lambda old: True, write_mode)


def _text(record: Record) -> str:
    """Returns all the searchable text of a record on one line."""
    return " ".join([record["description"], *record.get("text", "").split("\n"), ", ".join(record["keywords"])])


THEME_SEARCH = Output(paths=_paths, write=_write)
