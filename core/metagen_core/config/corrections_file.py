"""Reads and writes the file of corrections: a CSV, as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from ..errors import MetagenError, UsageError, cause_of
from ..language.markup import writable
from ..model import FIELDS
from ..system.atomic import write_whole
from ..system.reading import decode_file

DEFAULT_NAME = "metagen.csv"
NEW = {field: f"new_{field}" for field in FIELDS}
COLUMNS = ("path", *NEW.values(), "by", "digest")
MODEL = "model:"
_DELIMITERS = ",;\t|"
_LINES_ABOVE_THE_HEADER = 20
# Where the list separator is a semicolon, a spreadsheet starts a cell after one.
_FORMULA = re.compile(r"(^|[;\t\r\n])('*\s*[=+\-@＝＋－＠])")
_GUARDED = re.compile(r"(^|[;\t\r\n])'('*\s*[=+\-@＝＋－＠])")


class Row(NamedTuple):
    """One row of the file."""

    path: str
    values: Mapping[str, str]
    """By field, without the empty cells."""
    by: str = ""
    digest: str = ""
    others: Mapping[str, str] = {}
    """The cells of all other columns."""
    line: int = 0
    last_line: int = 0

    @property
    def is_suggestion(self) -> bool:
        """Whether a model wrote it."""
        return self.by.lower().startswith(MODEL)

    @property
    def cells(self) -> dict[str, str]:
        """All its cells, by column."""
        new = {column: self.values.get(field, "") for field, column in NEW.items()}
        return {**self.others, "path": self.path, **new, "by": self.by, "digest": self.digest}


class Sheet(NamedTuple):
    """The whole file."""

    rows: Sequence[Row] = ()
    lines: Sequence[str] = ()
    header: int = 0
    """Its place among the lines."""
    columns: Sequence[str] = ()
    delimiter: str = ","


def read_sheet(file: Path, is_western: bool = False) -> Sheet:
    """The rows that are not empty. A file that cannot be read in one way only is an error."""
    try:
        data = file.read_bytes()
    except OSError as error:
        raise UsageError(f'Option "overrides": {file} cannot be read ({cause_of(error)}).') from None
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise UsageError(f"{file} is a workbook. Save it as CSV.")
    lines = io.StringIO(decode_file(data, is_western).rstrip("\x1a"), newline="").readlines()
    if not "".join(lines).strip():
        return Sheet()
    start, delimiter, columns = _header(lines, file)
    return Sheet(list(_rows(lines, start + 1, delimiter, columns, file)), lines, start, columns, delimiter)


def csv_text(columns: Sequence[str], rows: Iterable[Mapping[str, str]]) -> str:
    """A CSV file whose cells a spreadsheet reads as text. Without the mark, Excel reads UTF-8 as a legacy encoding."""
    return "\ufeff" + _line(columns) + "".join(_line([row.get(column, "") for column in columns]) for row in rows)


def replace_rows(
    file: Path, suggestions: Mapping[str, Row], merged: Callable[[Row, Row], Row], is_western: bool
) -> None:
    """Puts each row in place of the earlier suggestion under that path, or at the end. All other lines stay."""
    sheet = read_sheet(file, is_western) if file.exists() else Sheet()
    lines, waiting = list(sheet.lines or [_line(COLUMNS)]), dict(suggestions)
    end = lines[sheet.header].removeprefix(lines[sheet.header].rstrip("\r\n")) or "\r\n"
    lines[-1] = lines[-1].rstrip("\r\n") + end
    missing = [column for column in COLUMNS if column not in (sheet.columns or COLUMNS)]
    lines[sheet.header] = sheet.delimiter.join([lines[sheet.header].rstrip("\r\n"), *missing]) + end

    def line_for(row: Row) -> str:
        return _line(
            [row.cells.get(name, "") for name in (*(sheet.columns or COLUMNS), *missing)], sheet.delimiter, end
        )

    for old in reversed(sheet.rows):
        if old.is_suggestion and old.path in waiting:
            lines[old.line - 1 : old.last_line] = [line_for(merged(old, waiting.pop(old.path)))]
    try:
        write_whole(
            file.resolve(), "".join(["\ufeff", *lines, *map(line_for, waiting.values())]).encode(errors="replace")
        )
    except OSError as error:
        raise MetagenError(f"{file}: not written: {cause_of(error)}.") from None


def _line(cells: Iterable[str], delimiter: str = ",", end: str = "\r\n") -> str:
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_ALL, delimiter=delimiter, lineterminator=end)
    writer.writerow(_FORMULA.sub(r"\1'\2", cell.replace("\x00", "")) for cell in cells)
    return out.getvalue()


def _header(lines: Sequence[str], file: Path) -> tuple[int, str, list[str]]:
    """The number of the line that has a `path` column, its delimiter, and its columns."""
    for number, line in enumerate(lines[:_LINES_ABOVE_THE_HEADER]):
        for delimiter in _DELIMITERS:
            columns = [_column(cell) for cell in next(csv.reader([line[:10_000]], delimiter=delimiter), ())]
            if "path" in columns and not set(NEW.values()).isdisjoint(columns):
                _check(columns, f"{file}, line {number + 1}")
                return number, delimiter, columns
    raise UsageError(f'{file} needs a first row with the columns "path" and one of {", ".join(NEW.values())}.')


def _check(columns: Sequence[str], place: str) -> None:
    for name in filter(None, columns):
        if columns.count(name) > 1:
            raise UsageError(f'{place}: there are two "{name}" columns. Keep one.')
        meant = get_close_matches(name.lower(), set(NEW.values()).difference(columns), 1, 0.85)
        if meant and name.lower().startswith("new") and name not in COLUMNS:
            raise UsageError(f'{place}: the column "{name}" must be named "{meant[0]}".')


def _column(cell: str) -> str:
    name = re.sub(r"[\s_-]+", "_", cell.strip().strip('"').lower())
    return name if name in COLUMNS else _unguarded(cell.strip())


def _rows(lines: Sequence[str], start: int, delimiter: str, columns: Sequence[str], file: Path) -> Iterator[Row]:
    reader, line = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True), start + 1
    try:
        for cells in reader:
            if "".join(cells[len(columns) :]).strip():
                raise csv.Error(f"more cells than columns. Put quotes around a value that holds {delimiter!r}")
            found = {name: _unguarded(cell) for name, cell in zip(columns, cells, strict=False) if name}
            path, *values, by, digest = (found.pop(name, "").strip() for name in COLUMNS)
            cleaned = (" ".join(writable(text).split()) for text in values)
            new = {field: text for field, text in zip(FIELDS, cleaned, strict=True) if text}
            if "".join(cells).strip() and list(map(_column, cells)) != list(columns):
                yield Row(path, new, by, digest, found, line, start + reader.line_num)
            line = start + reader.line_num + 1
    except csv.Error as error:
        is_of_quotes = "expected" in str(error)
        cause = "a quotation mark is not closed, or not doubled inside a value" if is_of_quotes else error
        raise UsageError(f"{file}, line {line}: {cause}.") from None


def _unguarded(cell: str) -> str:
    return _GUARDED.sub(r"\1\2", cell)
