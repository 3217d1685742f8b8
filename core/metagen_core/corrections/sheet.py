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
"""Parts the name of a column from a number, where it has no name or shares it with another."""

# Where the list separator is a semicolon, a spreadsheet starts a cell after one.
_FORMULA = re.compile(r"(^|[;\t\r\n])('*\s*[=+\-@＝＋－＠])")
_GUARDED = re.compile(r"(^|[;\t\r\n])'('*\s*[=+\-@＝＋－＠])")


@dataclass(frozen=True)
class Row:
    """One row of the file."""

    cells: Mapping[str, str]
    """By column, as the file has them."""
    line: int = 0
    """Where it begins in the file, or 0 for a new row."""
    written: str = ""
    """Its lines in the file, for as long as no cell has changed."""

    def text(self, column: str) -> str:
        """What a cell says."""
        return unguarded(self.cells.get(column, "")).strip()

    @property
    def path(self) -> str:
        """The name of its document, as it was typed."""
        return self.text("path")

    @cached_property
    def values(self) -> dict[str, str]:
        """Its title, description and keywords, without the empty cells."""
        return {field: text for field in FIELDS if (text := self._value(field))}

    @cached_property
    def date(self) -> str:
        """As it was typed. No model gives one, so it is a person's in any row."""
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
        """The row with these texts in their columns, in a form that a spreadsheet does not run."""
        changed = {column: _guarded(text) for column, text in texts.items() if text.strip() != self.text(column)}
        if not changed:
            return self
        return Row({**self.cells, **changed}, self.line)

    def without(self, columns: Iterable[str]) -> Row:
        """The row with these cells emptied."""
        return self.with_texts(dict.fromkeys(columns, ""))

    def _value(self, field: str) -> str:
        return " ".join(writable(self.text(NEW[field])).split())


@dataclass(frozen=True)
class Sheet:
    """The whole file."""

    rows: Sequence[Row] = ()
    columns: Sequence[str] = ()
    header: str = ""
    """The line that names the columns."""
    title: str = ""
    """The lines above it."""
    delimiter: str = ","
    line_end: str = "\r\n"
    guessed_encoding: str = ""
    """For a file that is not Unicode: the encoding that it was taken to have."""

    def with_columns(self, wanted: Iterable[str]) -> Sheet:
        """The sheet with those of these columns that it lacks, at the end."""
        missing = [column for column in dict.fromkeys(wanted) if column not in self.columns]
        if not missing:
            return self
        names = self._line(name_of(column) for column in missing)
        header = self.header + self.delimiter + names if self.header else names
        columns = [*self.columns, *missing]
        return replace(self, columns=columns, header=header, rows=[self._padded(row, columns) for row in self.rows])

    def as_text(self) -> str:
        """The content of the file. A row that has not changed keeps its lines."""
        lines = [self.title + self.header]
        for row in self.rows:
            lines.append(row.written or self._line(row.cells.get(column, "") for column in self.columns))
        return "".join(line if line.endswith(("\r", "\n")) else line + self.line_end for line in lines)

    def _padded(self, row: Row, columns: Sequence[str]) -> Row:
        """A row's own lines, with an empty cell for each column that it lacks."""
        if not (row.written and row.cells):
            return row
        text = row.written.rstrip("\r\n")
        written = text + self.delimiter * (len(columns) - len(row.cells)) + row.written.removeprefix(text)
        return Row({**dict.fromkeys(columns, ""), **row.cells}, row.line, written)

    def _line(self, cells: Iterable[str]) -> str:
        line = io.StringIO()
        csv.writer(line, quoting=csv.QUOTE_ALL, delimiter=self.delimiter, lineterminator="").writerow(cells)
        return line.getvalue()


def name_of(column: str) -> str:
    """What the header says above a column."""
    return _guarded(column.partition(REPEAT_MARK)[0])


def unguarded(cell: str) -> str:
    """A cell without the `'` that keeps a spreadsheet from running it."""
    return _GUARDED.sub(r"\1\2", cell)


def _guarded(text: str) -> str:
    return _FORMULA.sub(r"\1'\2", text.replace("\x00", ""))
