"""The JSON search index."""

from collections.abc import Iterator
from urllib.parse import quote

from ..config.checks import DEFAULT_INDEX
from ..site.own_files import json_opening, recorded_fields
from ..system.jsontext import as_json
from ..system.workers import in_batches
from .output import Output, OutputContext, Written
from .stamp import facts_of_the_run

VERSION = 1
_RECORDS_PER_CHUNK = 200
_LOST_CORRECTIONS = (
    "The last run had corrections, and this one found no metagen.csv. To put them back, run it where that file is."
)


def _write(context: OutputContext, path: str) -> Written:
    """Writes the index, with a note if the previous run had corrections and this one has none."""
    site = context.site
    has_lost_corrections = not site.config.overrides and "corrections" in recorded_fields(site.root / path)
    changed = context.publisher.write(path, _chunks(path, context))
    if has_lost_corrections:
        return Written(changed, _LOST_CORRECTIONS)
    return Written(changed)


def _chunks(path: str, context: OutputContext) -> Iterator[bytes]:
    """Yields the index's JSON. Each record has its own line, so that a change to one page changes one line."""
    records = list(context.records.values())
    site = context.site
    corrections = "yes" if site.config.overrides else ""
    site_url = quote(site.site_url, safe="%/:@")
    opening = json_opening(path, **facts_of_the_run(site), corrections=corrections, site_url=site_url)
    yield opening + b' "version": %d, "documents": [' % VERSION
    separator = b"\n"
    for batch in in_batches(records, _RECORDS_PER_CHUNK):
        yield separator + b",\n".join(map(as_json, batch))
        separator = b",\n"
    yield b"\n]}\n"


INDEX = Output(
    paths=lambda site: [site.config.index] if site.config.index else [],
    write=_write,
    is_usual_path=lambda path, config: path in (DEFAULT_INDEX, config.index),
)
