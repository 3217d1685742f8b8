"""The JSON search index."""

from collections.abc import Iterator

from ..config.checks import DEFAULT_INDEX
from ..site.own_files import json_opening
from ..system.jsontext import as_json
from .output import Material, Output, Written

VERSION = 1
_RECORDS_A_CHUNK = 200


def _write(material: Material, path: str) -> Written:
    return Written(material.publisher.write(path, _chunks(path, material)))


def _chunks(path: str, material: Material) -> Iterator[bytes]:
    """A record a line, so that a change to one page is a change to one line."""
    records = list(material.records.values())
    yield json_opening(path, material.site.host) + b' "version": %d, "documents": [' % VERSION
    for start in range(0, len(records), _RECORDS_A_CHUNK):
        yield (b",\n" if start else b"\n") + b",\n".join(map(as_json, records[start : start + _RECORDS_A_CHUNK]))
    yield b"\n]}\n"


INDEX = Output(
    paths=lambda site: [site.config.index] if site.config.index else [],
    write=_write,
    is_usual_path=lambda path, config: path in (DEFAULT_INDEX, config.index),
)
