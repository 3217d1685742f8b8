"""Tells the cells that the audit wrote from those that people typed, even where they share a column."""

import re
from collections.abc import Iterable, Iterator

from ..model import FIELDS, Reason
from ..system.checksum import checksum
from .dates import readings_of
from .sheet import Row, Sheet

RELEASED_COLUMNS = (
    "url",
    "type",
    "usable",
    *FIELDS,
    *(f"{field}_by" for field in FIELDS),
    *(f"{field}_suggested" for field in FIELDS),
    "findings",
    "path",
    "source",
    "weak",
    "indexed",
    "reason",
)
"""The columns that the audit of every version since 0.2.0 writes."""
TITLE_ALTERNATIVES = ("title_alternative_1", "title_alternative_2", "title_alternative_3")
DATE = "date"
AUDIT_COLUMNS = (*RELEASED_COLUMNS, "title_weak", *TITLE_ALTERNATIVES, DATE)
MARKS = "audit_checksums"
"""The column that holds a short checksum of each cell that the audit wrote in its row."""
_MARK_LENGTH = 6
_SOURCE = re.compile(r"[^:]+\.(?:md|markdown|rst|html?|pdf|docx?|xlsx?)", re.IGNORECASE)
_REASONS = (*map(str, Reason), "dot-folder", "a link that leads out of the site")


def marked(row: Row, columns: Iterable[str], origin: str = "") -> Row:
    """Returns the row with these cells marked as the audit's. `origin` is the file they were copied from, if any."""
    marks = "".join(_mark(column, row.text(column), origin) for column in sorted(columns))
    earlier_marks = row.text(MARKS) or "c"  # The letter keeps a spreadsheet from reading the cell as a number.
    return row.with_texts({MARKS: earlier_marks + marks})


def audits_columns(row: Row, sheet: Sheet, origin: str = "") -> set[str]:
    """Returns the columns in which a row holds what the audit wrote, or copied from the file `origin`."""
    if MARKS not in sheet.columns:
        return _in_a_sheet_without_marks(row, sheet)
    cell = row.text(MARKS)
    marks = {cell[start : start + _MARK_LENGTH] for start in range(1, len(cell), _MARK_LENGTH)}
    if not marks:
        return set()

    def is_marked(column: str) -> bool:
        for text in _as_it_may_have_been_written(row, column):
            if _mark(column, text, "") in marks or _mark(column, text, origin) in marks:
                return True
        return False

    return {*filter(is_marked, row.cells), MARKS}


def _as_it_may_have_been_written(row: Row, column: str) -> Iterator[str]:
    """Yields each text that the audit may have written in a cell, given what the cell says now.

    A spreadsheet saves a date in its own form, and may give a month its first day.
    """
    yield row.text(column)
    if column == DATE and row.text(column):
        for iso in readings_of(row.text(column), "en").values():
            yield iso
            yield iso.removesuffix("-01")


def _mark(column: str, text: str, origin: str) -> str:
    return checksum(f"{origin} {column} {text}")[:_MARK_LENGTH]


def _in_a_sheet_without_marks(row: Row, sheet: Sheet) -> set[str]:
    """Returns the columns in which a row holds what the audit of 0.2.0 wrote, which made no marks.

    It wrote all of `RELEASED_COLUMNS`. But people put notes under "reason" and "source", so those two count only if
    they read like the audit's.
    """
    if not set(RELEASED_COLUMNS) <= set(sheet.columns) or row.text("indexed") not in ("yes", "no"):
        return set()
    columns = set(RELEASED_COLUMNS)
    reason = row.text("reason").partition(" (")[0]
    if row.text("indexed") == "yes" or reason not in _REASONS:
        columns.remove("reason")
    if not _SOURCE.fullmatch(row.text("source")):
        columns.remove("source")
    return columns
