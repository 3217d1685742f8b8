"""Adds the documents that are not pages, which the host knows nothing of, to the search index of its theme.

Corrected titles go there too.
"""

import html
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ..formats.html import HTML
from ..formats.table import type_of
from ..model import Source
from ..site.site import Site
from ..system import twins
from ..system.files import WriteMode, replace_file
from .output import Output, OutputContext, Written
from .records import Record

_OFFLINE_START = b"var __index = "
_UNKNOWN_FORMAT = "The theme's search index is not in a known format, so PDFs were not added to it."

_Json = dict[str, Any]


def _paths(site: Site) -> list[str]:
    return [site.host.theme_index] if site.host and site.host.theme_index and site.config.theme_search else []


def _write(context: OutputContext, path: str) -> Written:
    site = context.site
    write_mode = context.publisher.write_mode
    added = [record for document, record in context.records.items() if not site.documents[document].is_page]
    titles = {
        site.url(path): one.title.text
        for path, one in context.derived.metadata.items()
        if one.title.source is Source.CORRECTION
    }
    file = site.root / path
    if not added and not titles and not _may_have_ours(site):
        return Written(False)
    try:
        before = file.read_bytes()
        index = json.loads(before)
        extended = _for_zensical(index, added, titles) if "items" in index else _for_mkdocs(index, added, titles)
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        return Written(False, _UNKNOWN_FORMAT)
    if extended == index:
        return Written(False)
    content = json.dumps(extended, separators=(",", ":")).encode()
    _replace(file, content, write_mode)
    offline = file.with_suffix(".js")
    if offline.is_file() and offline.read_bytes().startswith(_OFFLINE_START):
        _replace(offline, _OFFLINE_START + content, write_mode)
    return Written(True)


def _may_have_ours(site: Site) -> bool:
    """`apply` may run twice on one build, and a file that it added the first time may since have been excluded."""
    return site.plugin == "Zensical" and bool(site.listing.own_files)


def _for_mkdocs(index: _Json, added: Sequence[Record], titles: Mapping[str, str]) -> _Json:
    """Material's search, which alone has a pipeline, shows fields as HTML. The stock search escapes them itself."""
    escape = html.escape if "pipeline" in index["config"] else str
    pages = _retitled(index["docs"], {url: escape(title) for url, title in titles.items()})
    entries = [{"location": one["url"], "title": escape(one["title"]), "text": escape(_text(one))} for one in added]
    # A prebuilt index lacks the PDFs. Without it, the browser builds its own.
    return {key: value for key, value in index.items() if key != "index"} | {"docs": pages + entries}


def _for_zensical(index: _Json, added: Sequence[Record], titles: Mapping[str, str]) -> _Json:
    """Its search shows every field as HTML, and a hit's `path` above it."""
    pages = _retitled(index["items"], {url: html.escape(title) for url, title in titles.items()})
    entries = [
        {
            "location": one["url"],
            "level": 1,
            "title": html.escape(one["title"]),
            "text": f"<p>{html.escape(_text(one))}</p>",
            "path": [html.escape(step) for step in (one.get("section"), one["title"]) if step],
            "tags": [],
        }
        for one in added
    ]
    return index | {"items": pages + entries}


def _retitled(entries: Sequence[_Json], titles: Mapping[str, str]) -> list[_Json]:
    """The theme's own entries, with their corrected titles."""
    own = (entry for entry in entries if not _is_ours(entry["location"]))
    return [entry | {"title": titles[entry["location"]]} if entry["location"] in titles else entry for entry in own]


def _is_ours(location: str) -> bool:
    """Whether an earlier build added the entry. The theme's own are pages and their sections."""
    return "#" not in location and type_of(location) not in ("", HTML.name)


def _replace(file: Path, content: bytes, write_mode: WriteMode) -> None:
    if not write_mode.dry_run:
        replace_file(file, [content], file.stat(), write_mode)
        for twin in twins.twins_of(file):
            twins.refresh(twin, content, lambda old: True, write_mode)


def _text(record: Record) -> str:
    return " ".join([record["description"], *record.get("text", "").split("\n"), ", ".join(record["keywords"])])


THEME_SEARCH = Output(paths=_paths, write=_write)
