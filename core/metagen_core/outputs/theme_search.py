"""Adds PDFs to the search index of an MkDocs theme."""

import html
import json
from collections.abc import Mapping
from pathlib import Path

from ..system.files import replace_document
from .index import Record

_OFFLINE_START = "var __index = "


def add_to_theme_search(root: Path, path: str, records: Mapping[str, Record]) -> bool:
    """Returns false, having changed nothing, where the index is not in the shape that is known."""
    pdfs = [record for record in records.values() if record["type"] == "pdf"]
    file = root / path
    if not pdfs:
        return True
    try:
        index = json.loads(file.read_bytes())
        pages = [entry for entry in index["docs"] if not entry["location"].lower().endswith(".pdf")]
        # Material's search, which alone has a pipeline, shows fields as HTML. The stock search escapes them itself.
        escape = html.escape if "pipeline" in index["config"] else str
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        return False
    index.pop("index", None)  # A prebuilt index lacks the PDFs. Without it, the browser builds its own.
    index["docs"] = pages + [
        {"location": pdf["url"], "title": escape(pdf["title"]), "text": escape(_searchable(pdf))} for pdf in pdfs
    ]
    text = json.dumps(index, separators=(",", ":"))
    replace_document(file, [text.encode()], file.stat(), only_copy=False)
    offline = file.with_suffix(".js")
    if offline.is_file() and offline.read_bytes().startswith(_OFFLINE_START.encode()):
        replace_document(offline, [(_OFFLINE_START + text).encode()], offline.stat(), only_copy=False)
    return True


def _searchable(pdf: Record) -> str:
    return " ".join([pdf["description"], *pdf.get("text", "").split("\n"), ", ".join(pdf["keywords"])])
