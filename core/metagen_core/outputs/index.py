"""The JSON search index, and the Tipue Search file that is made from the same records."""

import html
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..hosts.facts import split_keywords
from ..model import HEADINGS, Document, Metadata
from ..site.folder import JSON_SIGNATURE
from ..site.survey import Site
from ..system.jsontext import as_json
from ..tags import netinsert

Record = dict[str, Any]

VERSION = 1
_CHUNK = 200
TIPUE_PATH = "tipuesearch_content.js"
TIPUE_SIGNATURE = b'var tipuesearch = {"generator": "metagen",'


def records_of(site: Site, metadata: Mapping[str, Metadata], tags: Mapping[str, Sequence[str]]) -> dict[str, Record]:
    """The record of each indexed document, by path, in order of URL."""
    records = {
        path: _record(site, document, metadata[path], tags[path])
        for path, document in site.documents.items()
        if path not in site.unindexed
    }
    return dict(sorted(records.items(), key=lambda item: item[1]["url"]))


def index_chunks(records: Mapping[str, Record]) -> Iterator[bytes]:
    """A record a line, so that a change to one page is a change to one line."""
    yield JSON_SIGNATURE + b' "version": %d, "documents": [' % VERSION
    every = list(records.values())
    for start in range(0, len(every), _CHUNK):
        yield (b",\n" if start else b"\n") + b",\n".join(map(as_json, every[start : start + _CHUNK]))
    yield b"\n]}\n"


def tipue_chunks(records: Mapping[str, Record], site_url: str) -> Iterator[bytes]:
    """Themes insert these fields as HTML, so they are escaped."""
    yield TIPUE_SIGNATURE + b' "pages": ['
    for number, record in enumerate(records.values()):
        url = (site_url or "/") + record["url"]
        text = record.get("text") or record["description"]
        page = {"title": record["title"], "text": text, "tags": ", ".join(record["keywords"]), "url": url, "loc": url}
        yield (b",\n" if number else b"\n") + json.dumps({k: html.escape(v) for k, v in page.items()}).encode()
    yield b"\n]};\n"


def _record(site: Site, document: Document, metadata: Metadata, tags: Sequence[str]) -> Record:
    body, facts = document.body, site.facts(document.path)
    record: Record = {
        "url": site.url(document.path),
        "type": document.type,
        "lang": document.lang,
        "title": metadata.title.text,
        "description": metadata.description.text,
        "keywords": split_keywords(metadata.keywords.text),
        "headings": [{"id": body.anchors.get(number, ""), "text": text} for number, text in body.select(HEADINGS)],
    }
    if site.config.index_text:
        record["text"] = body.text
    date = re.match(r"\d{4}-\d\d-\d\d", facts.date or document.head.value("article:published_time"))
    known: Record = {"date": date and date[0], "tags": list(tags), "section": facts.section}
    for name in netinsert.INDEXED_TAGS if site.config.netinsert else ():
        added = (value.text for tag, value in metadata.tags.items() if tag.lower() == name)
        known[name] = next(added, "") or document.head.value(name)
    return record | {name: value for name, value in known.items() if value}
