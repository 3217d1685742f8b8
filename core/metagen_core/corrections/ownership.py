"""Tells the cells that the audit wrote from those that people typed, even where they share a column."""

import re
from collections.abc import Iterable, Iterator

from ..model import FIELDS, Reason
from ..system.checksum import checksum
from .dates import readings_of
from .sheet import Row, Sheet

RELEASED_COLUMNS = (
    *("url", "type", "usable", *FIELDS),
    *(f"{field}_by" for field in FIELDS),
    *(f"{field}_suggested" for field in FIELDS),
    *("findings", "path", "source", "weak", "indexed", "reason"),
)
"""Those that the audit of every version since 0.2.0 writes."""
TITLE_ALTERNATIVES = ("title_alternative_1", "title_alternative_2", "title_alternative_3")
DATE = "date"
AUDIT_COLUMNS = (*RELEASED_COLUMNS, "title_weak", *TITLE_ALTERNATIVES, DATE)
MARKS = "audit_checksums"
"""The column that holds a short checksum of each cell that the audit wrote in its row."""
_MARK_LENGTH = 6
_SOURCE = re.compile(r"[^:]+\.(?:md|markdown|rst|html?|pdf|docx?|xlsx?)", re.IGNORECASE)
_REASONS = (*map(str, Reason), "dot-folder", "a link that leads out of the site")


def marked(row: Row, columns: Iterable[str], origin: str = "") -> Row:
    """The row with these cells noted as the audit's. `origin` is the file that they were copied from, if they were."""
    marks = "".join(_mark(column, row.text(column), origin) for column in sorted(columns))
    return row.with_texts({MARKS: (row.text(MARKS) or "c") + marks})  # The letter keeps it from reading as a number.


def audits_columns(row: Row, sheet: Sheet, origin: str = "") -> set[str]:
    """The columns in which a row holds what the audit wrote, or copied from the file `origin`."""
    if MARKS not in sheet.columns:
        return _in_a_sheet_without_marks(row, sheet)
    cell = row.text(MARKS)
    marks = {cell[start : start + _MARK_LENGTH] for start in range(1, len(cell), _MARK_LENGTH)}
    if not marks:
        return set()

    def is_marked(column: str) -> bool:
        texts = _as_it_may_have_been_written(row, column)
        return any(_mark(column, text, source) in marks for text in texts for source in ("", origin))

    return {*filter(is_marked, row.cells), MARKS}


def _as_it_may_have_been_written(row: Row, column: str) -> Iterator[str]:
    """A spreadsheet saves a date in its own form, and may give a month its first day."""
    yield row.text(column)
    if column == DATE and row.text(column):
        for iso in readings_of(row.text(column), "en").values():
            yield from (iso, iso.removesuffix("-01"))


def _mark(column: str, text: str, origin: str) -> str:
    return checksum(f"{origin} {column} {text}")[:_MARK_LENGTH]


def _in_a_sheet_without_marks(row: Row, sheet: Sheet) -> set[str]:
    """Version 0.2.0 wrote all the audit's columns and no marks. Two of them invite a person's notes."""
    if not set(RELEASED_COLUMNS) <= set(sheet.columns) or row.text("indexed") not in ("yes", "no"):
        return set()
    own = set(RELEASED_COLUMNS)
    if row.text("indexed") == "yes" or row.text("reason").partition(" (")[0] not in _REASONS:
        own.remove("reason")
    if not _SOURCE.fullmatch(row.text("source")):
        own.remove("source")
    return own
