"""Chooses the weak PDFs whose first page the report shows, and has them drawn."""

from base64 import b64encode
from contextlib import closing
from dataclasses import replace

from ..formats.pdf import PDF
from ..formats.pdf.first_page import draw_first_page
from ..formats.reading import PATIENCE
from ..system.workers import Workers, in_batches
from .results import Audit, Entry

MOST_BYTES = 4_000_000
"""What all the pictures may add to a report."""
MOST_PICTURES = 200
_AT_A_TIME = 8


def to_picture(audit: Audit) -> list[Entry]:
    """The weak PDFs that may be shown, the weakest first."""
    weak = (entry for entry in audit.entries if entry.type == PDF.name and entry.weakness and entry.may_be_pictured)
    return sorted(weak, key=lambda entry: (-entry.weakness, entry.confidence))


def with_pictures(audit: Audit) -> Audit:
    """The audit with as many pictures as there is room for. A page that cannot be drawn has none."""
    paths = [entry.path for entry in to_picture(audit)[:MOST_PICTURES]]
    pictures: dict[str, str] = {}
    room = MOST_BYTES
    with closing(Workers()) as workers:
        for batch in in_batches(paths, _AT_A_TIME):
            drawn = list(workers.isolated(draw_first_page, [audit.root / path for path in batch], PATIENCE))
            for path, png in zip(batch, drawn, strict=True):
                if isinstance(png, bytes):
                    address = f"data:image/png;base64,{b64encode(png).decode()}"
                    room -= len(address)
                    if room < 0:
                        return replace(audit, pictures=pictures)
                    pictures[path] = address
    return replace(audit, pictures=pictures)
