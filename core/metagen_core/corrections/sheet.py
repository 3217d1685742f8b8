"""The file of corrections as a table that keeps every cell, so that it can be written back as it was."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ..language.markup import writable
from ..model import FIELDS

NEW = {field: f"new_{field}" for field in (*FIELDS, "date")}
"""The column of each field, and of the date."""
COLUMNS = ("path", *NEW.values(), "by", "digest")
MODEL = "model:"
"""Opens the `by` cell of a suggestion."""
REPEAT_MARK = "\x00"
"""Separates a column's name from a number that makes it unique, if the name is empty or repeated."""

# Where the list separator is a semicolon, a spreadsheet starts a cell after one.
_FORMULA = re.compile(r"(^|[;\t\r\n])('*\s*[=+\-@＝＋－＠])")
_GUARDED = re.compile(r"(^|[;\t\r\n])'('*\s*[=+\-@＝＋－＠])")


@dataclass(frozen=True)
class Row:
    """One row of the file."""

    cells: Mapping[str, str]
    """Each cell by its column, exactly as the file has it."""
    line: int = 0
    """Where it begins in the file, or 0 for a new row."""
    written: str = ""
    """Its lines in the file, for as long as no cell has changed."""

    def text(self, column: str) -> str:
        """Returns a cell's text, stripped and without the `'` that guards a formula."""
        return unguarded(self.cells.get(column, "")).strip()

    @property
    def path(self) -> str:
        """The name of its document, as it was typed."""
        return self.text("path")

    @cached_property
    def values(self) -> dict[str, str]:
        """Its title, description and keywords, by field, without the empty cells."""
        values = {}
        for field in FIELDS:
            if text := self._value(field):
                values[field] = text
        return values

    @cached_property
    def date(self) -> str:
        """Its new date, as it was typed. No model gives a date, so it is a person's even in a suggestion's row."""
        return self._value("date")

    @property
    def is_suggestion(self) -> bool:
        """Whether a model wrote it."""
        return self.text("by").lower().startswith(MODEL)

    @property
    def filled(self) -> set[str]:
        """The columns in which it says anything, apart from its path."""
        return {column for column, cell in self.cells.items() if cell.strip() and column != "path"}

    def with_texts(self, texts: Mapping[str, str]) -> Row:
        """Returns the row with these texts in their columns, in a form that a spreadsheet does not run as a formula."""
        changed = {column: _guarded(text) for column, text in texts.items() if text.strip() != self.text(column)}
        if not changed:
            return self
        return Row({**self.cells, **changed}, self.line)

    def without(self, columns: Iterable[str]) -> Row:
        """Returns the row with these cells emptied."""
        return self.with_texts(dict.fromkeys(columns, ""))

    def _value(self, field: str) -> str:
        """Returns a field's new value on one line, without characters that a tag cannot hold."""
        return " ".join(writable(self.text(NEW[field])).split())


@dataclass(frozen=True)
class Sheet:
    """The whole file of corrections."""

    rows: Sequence[Row] = ()
    columns: Sequence[str] = ()
    header: str = ""
    """The line that names the columns."""
    title: str = ""
    """Any lines above the header."""
    delimiter: str = ","
    line_end: str = "\r\n"
    guessed_encoding: str = ""
    """For a file that is not Unicode: the encoding that it was taken to have."""

    def with_columns(self, wanted: Iterable[str]) -> Sheet:
        """Returns the sheet with any of these columns that it lacks added at the end."""
        missing = [column for column in dict.fromkeys(wanted) if column not in self.columns]
        if not missing:
            return self
        names = self._line(name_of(column) for column in missing)
        header = self.header + self.delimiter + names if self.header else names
        columns = [*self.columns, *missing]
        return replace(self, columns=columns, header=header, rows=[self._padded(row, columns) for row in self.rows])

    def as_text(self) -> str:
        """Returns the content of the file. A row that has not changed keeps its lines."""
        lines = [self.title + self.header]
        for row in self.rows:
            if row.written:
                lines.append(row.written)
            else:
                lines.append(self._line(row.cells.get(column, "") for column in self.columns))
        return "".join(map(self._ended, lines))

    def _ended(self, line: str) -> str:
        if line.endswith(("\r", "\n")):
            return line
        return line + self.line_end

    def _padded(self, row: Row, columns: Sequence[str]) -> Row:
        """Returns the row with an empty cell for each column that it lacks, added to its lines in the file."""
        if not (row.written and row.cells):
            return row
        text = row.written.rstrip("\r\n")
        line_end = row.written.removeprefix(text)
        written = text + self.delimiter * (len(columns) - len(row.cells)) + line_end
        return Row({**dict.fromkeys(columns, ""), **row.cells}, row.line, written)

    def _line(self, cells: Iterable[str]) -> str:
        """Joins cells into a line of CSV, without a line end."""
        line = io.StringIO()
        csv.writer(line, quoting=csv.QUOTE_ALL, delimiter=self.delimiter, lineterminator="").writerow(cells)
        return line.getvalue()


def name_of(column: str) -> str:
    """Returns the name that the header shows for a column."""
    return _guarded(column.partition(REPEAT_MARK)[0])


def unguarded(cell: str) -> str:
    """Returns a cell without the `'` that keeps a spreadsheet from running it as a formula."""
    return _GUARDED.sub(r"\1\2", cell)


def _guarded(text: str) -> str:
    """Puts a `'` before anything that a spreadsheet would run as a formula."""
    return _FORMULA.sub(r"\1'\2", text.replace("\x00", ""))
