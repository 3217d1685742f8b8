"""The file that Pelican themes with Tipue Search read."""

import html
import json
from collections.abc import Iterable, Iterator

from ..site.own_files import json_opening
from .output import Output, OutputContext, Written
from .records import Record

_PATH = "tipuesearch_content.js"


def _write(context: OutputContext, path: str) -> Written:
    return Written(context.publisher.write(path, _chunks(context.records.values(), context.site.config.site_url)))


def _chunks(records: Iterable[Record], site_url: str) -> Iterator[bytes]:
    """Yields the content of the file. Themes insert its fields as HTML, so they are escaped."""
    yield b"var tipuesearch = " + json_opening(_PATH) + b' "pages": ['
    separator = b"\n"
    for record in records:
        url = (site_url or "/") + record["url"]
        text = record.get("text") or record["description"]
        page = {"title": record["title"], "text": text, "tags": ", ".join(record["keywords"]), "url": url, "loc": url}
        escaped = {name: html.escape(value) for name, value in page.items()}
        yield separator + json.dumps(escaped).encode()
        separator = b",\n"
    yield b"\n]};\n"


TIPUE = Output(
    paths=lambda site: [_PATH] if site.config.tipue else [],
    write=_write,
    is_usual_path=lambda path, config: path == _PATH,
)
