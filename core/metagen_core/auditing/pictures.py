"""Chooses the weak PDFs whose first page the report shows, and has them drawn."""

from base64 import b64encode
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ..formats.pdf import PDF
from ..formats.pdf.first_page import draw_first_page
from ..formats.reading import PATIENCE
from ..system.workers import Workers, in_batches
from .results import Audit, Entry

MOST_BYTES = 4_000_000
"""What all the pictures may add to a report."""
MOST_PICTURES = 200
_PICTURES_PER_BATCH = 8


def to_picture(audit: Audit) -> list[Entry]:
    """Returns the weak PDFs that may be shown, the weakest first."""
    pdfs = [entry for entry in audit.entries if entry.type == PDF.name]
    weak_pdfs = [entry for entry in pdfs if entry.weakness and entry.may_be_pictured]
    return sorted(weak_pdfs, key=lambda entry: (-entry.weakness, entry.confidence))


def with_pictures(audit: Audit) -> Audit:
    """Returns the audit with as many pictures as there is room for. A page that cannot be drawn has none."""
    paths = [entry.path for entry in to_picture(audit)[:MOST_PICTURES]]
    pictures: dict[str, str] = {}
    bytes_left = MOST_BYTES
    with closing(Workers()) as workers:
        for path, png in _first_pages(audit.root, paths, workers):
            data_url = f"data:image/png;base64,{b64encode(png).decode()}"
            bytes_left -= len(data_url)
            if bytes_left < 0:
                break
            pictures[path] = data_url
    return replace(audit, pictures=pictures)


def _first_pages(root: Path, paths: list[str], workers: Workers) -> Iterator[tuple[str, bytes]]:
    """Yields each path with a PNG of its first page. Only a few are drawn ahead, since the caller may stop early."""
    for batch in in_batches(paths, _PICTURES_PER_BATCH):
        files = [root / path for path in batch]
        results = list(workers.isolated(draw_first_page, files, PATIENCE))
        for path, png in zip(batch, results, strict=True):
            if isinstance(png, bytes):
                yield path, png
