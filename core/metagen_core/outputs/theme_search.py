"""Adds the documents that are not pages, which MkDocs knows nothing of, to the search index of its theme.

Corrected titles go there too.
"""

import html
import json
from pathlib import Path

from ..formats.html import HTML
from ..formats.table import type_of
from ..model import Source
from ..site.site import Site
from ..system import twins
from ..system.files import WriteMode, replace_file
from .output import Material, Output, Written
from .records import Record

_OFFLINE_START = b"var __index = "
_UNKNOWN_FORMAT = "The theme's search index is not in a known format, so PDFs were not added to it."


def _paths(site: Site) -> list[str]:
    return [site.host.theme_index] if site.host and site.host.theme_index and site.config.theme_search else []


def _write(material: Material, path: str) -> Written:
    site, write_mode = material.site, material.publisher.write_mode
    added = [record for document, record in material.records.items() if not site.documents[document].is_page]
    file = site.root / path
    titles = {
        site.url(path): one.title.text
        for path, one in material.derived.metadata.items()
        if one.title.source is Source.CORRECTION
    }
    if not added and not titles:
        return Written(False)
    try:
        index = json.loads(file.read_bytes())
        pages = [entry for entry in index["docs"] if not _is_ours(entry["location"])]
        # Material's search, which alone has a pipeline, shows fields as HTML. The stock search escapes them itself.
        escape = html.escape if "pipeline" in index["config"] else str
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        return Written(False, _UNKNOWN_FORMAT)
    pages = [one | {"title": escape(titles[one["location"]])} if one["location"] in titles else one for one in pages]
    index.pop("index", None)  # A prebuilt index lacks the PDFs. Without it, the browser builds its own.
    entries = [{"location": one["url"], "title": escape(one["title"]), "text": escape(_text(one))} for one in added]
    content = json.dumps(index | {"docs": pages + entries}, separators=(",", ":")).encode()
    _replace(file, content, write_mode)
    offline = file.with_suffix(".js")
    if offline.is_file() and offline.read_bytes().startswith(_OFFLINE_START):
        _replace(offline, _OFFLINE_START + content, write_mode)
    return Written(True)


def _is_ours(location: str) -> bool:
    """Whether an earlier build added the entry. The theme's own are pages and their sections."""
    return "#" not in location and type_of(location) not in ("", HTML.name)


def _replace(file: Path, content: bytes, write_mode: WriteMode) -> None:
    replace_file(file, [content], file.stat(), write_mode)
    for twin in twins.twins_of(file):
        twins.refresh(twin, content, lambda old: True, write_mode)


def _text(record: Record) -> str:
    return " ".join([record["description"], *record.get("text", "").split("\n"), ", ".join(record["keywords"])])


THEME_SEARCH = Output(paths=_paths, write=_write)
