"""Tells the cells that the audit wrote from those that people typed, even where they share a column."""

import re
from collections.abc import Iterable

from ..model import FIELDS, Reason
from ..system.checksum import checksum
from .sheet import Row, Sheet

AUDIT_COLUMNS = (
    *("url", "type", "usable", *FIELDS),
    *(f"{field}_by" for field in FIELDS),
    *(f"{field}_suggested" for field in FIELDS),
    *("findings", "path", "source", "weak", "indexed", "reason"),
)
MARKS = "audit_checksums"
"""The column that holds a short checksum of each cell that the audit wrote in its row."""
_MARK_LENGTH = 6
_SOURCE = re.compile(r"[^:]+\.(?:md|markdown|rst|html?|pdf|docx?|xlsx?)", re.IGNORECASE)
_REASONS = (*map(str, Reason), "dot-folder", "a link that leads out of the site")


def marked(row: Row, columns: Iterable[str], origin: str = "") -> Row:
    """The row with these cells noted as the audit's. `origin` is the file that they were copied from, if they were."""
    marks = "".join(_mark(row, column, origin) for column in sorted(columns))
    return row.with_texts({MARKS: (row.text(MARKS) or "c") + marks})  # The letter keeps it from reading as a number.


def audits_columns(row: Row, sheet: Sheet, origin: str = "") -> set[str]:
    """The columns in which a row holds what the audit wrote, or copied from the file `origin`."""
    if MARKS not in sheet.columns:
        return _in_a_sheet_without_marks(row, sheet)
    cell = row.text(MARKS)
    marks = {cell[start : start + _MARK_LENGTH] for start in range(1, len(cell), _MARK_LENGTH)}
    if not marks:
        return set()
    own = {column for column in row.cells if not marks.isdisjoint((_mark(row, column), _mark(row, column, origin)))}
    return own | {MARKS}


def _mark(row: Row, column: str, origin: str = "") -> str:
    return checksum(f"{origin} {column} {row.text(column)}")[:_MARK_LENGTH]


def _in_a_sheet_without_marks(row: Row, sheet: Sheet) -> set[str]:
    """Version 0.2.0 wrote all the audit's columns and no marks. Two of them invite a person's notes."""
    if not set(AUDIT_COLUMNS) <= set(sheet.columns) or row.text("indexed") not in ("yes", "no"):
        return set()
    own = set(AUDIT_COLUMNS)
    if row.text("indexed") == "yes" or row.text("reason").partition(" (")[0] not in _REASONS:
        own.remove("reason")
    if not _SOURCE.fullmatch(row.text("source")):
        own.remove("source")
    return own
