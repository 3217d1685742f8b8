"""Reads the file of corrections: a CSV, as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from ..errors import UsageError, cause_of
from ..language.codes import usual_territory
from ..system.reading import decode_as, encoding_of_file
from .sheet import COLUMNS, NEW, REPEAT_MARK, Row, Sheet, unguarded

_DELIMITERS = ",;\t|"
_LINES_ABOVE_THE_HEADER = 20
_LONGEST_HEADER = 10_000
_LIKENESS = 0.88
"""From here on a column's name is a slip of the pen: `new_titel` is one, and `new_data` is not."""
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_sheet(file: Path, language: str = "en") -> Sheet:
    """The file as a sheet. `language` is the site's main one, and hints at an encoding that is not Unicode."""
    try:
        return parse_sheet(file.read_bytes(), file, language)
    except OSError as error:
        raise UsageError(f'Option "overrides": {file} cannot be read ({cause_of(error)}).') from None


def parse_sheet(data: bytes, file: Path, language: str) -> Sheet:
    """The same for a file's content. One that cannot be read in one way only is an error."""
    if data.startswith(_WORKBOOKS):
        raise UsageError(f"{file} is a workbook. Save it as CSV.")
    encoding = encoding_of_file(data, usual_territory(language))
    text = decode_as(data, encoding).rstrip("\x1a")
    if not text.strip():
        return Sheet()
    lines = io.StringIO(text, newline="").readlines()
    sheet = _without_rows(lines, file)
    is_guessed = not (data.isascii() or encoding.startswith("UTF"))
    return replace(sheet, rows=list(_rows(lines, sheet, file)), guessed_encoding=encoding if is_guessed else "")


def holds_corrections(data: bytes) -> bool:
    """Whether a file has their columns, whatever faults it may have besides."""
    start = data[: _LINES_ABOVE_THE_HEADER * _LONGEST_HEADER].replace(b"\x00", b"").decode("ascii", "ignore")
    return _find_header(start.splitlines()) is not None


def doubtful_word(sheet: Sheet) -> str:
    """The first word that another encoding would spell otherwise, or nothing for a file in Unicode."""
    if not sheet.guessed_encoding:
        return ""
    words = re.findall(rf'[^ \t\r\n"{re.escape(sheet.delimiter)}]+', sheet.as_text())
    return next((word[:40] for word in words if not word.isascii()), "")


def _without_rows(lines: Sequence[str], file: Path) -> Sheet:
    found = _find_header(lines)
    if found is None:
        raise UsageError(f'{file} needs a first row with the columns "path" and one of {", ".join(NEW.values())}.')
    number, delimiter, names = found
    _check(names, f"{file}, line {number + 1}")
    columns = []
    for place, name in enumerate(names):
        is_own_name = name and name not in names[:place]
        columns.append(name if is_own_name else f"{name}{REPEAT_MARK}{names[:place].count(name)}")
    header = lines[number].rstrip("\r\n")
    line_end = lines[number].removeprefix(header) or "\r\n"
    return Sheet(columns=columns, header=header, title="".join(lines[:number]), delimiter=delimiter, line_end=line_end)


def _find_header(lines: Sequence[str]) -> tuple[int, str, list[str]] | None:
    """The number of the line that has a `path` column, its delimiter, and the names of its columns."""
    for number, line in enumerate(lines[:_LINES_ABOVE_THE_HEADER]):
        for delimiter in _DELIMITERS:
            cells = next(csv.reader([line[:_LONGEST_HEADER]], delimiter=delimiter, skipinitialspace=True), ())
            names = [_name_in(cell) for cell in cells]
            if "path" in names and not set(NEW.values()).isdisjoint(names):
                return number, delimiter, names
    return None


def _check(names: Sequence[str], place: str) -> None:
    for name in names:
        if name in COLUMNS and names.count(name) > 1:
            raise UsageError(f'{place}: there are two "{name}" columns. Keep one.')
        meant = get_close_matches(name.lower(), set(NEW.values()).difference(names), 1, _LIKENESS)
        if meant and name.lower().startswith("new") and name not in COLUMNS:
            raise UsageError(f'{place}: the column "{name}" must be named "{meant[0]}".')


def _name_in(cell: str) -> str:
    name = re.sub(r"[\s_-]+", "_", cell.strip().strip('"').lower())
    return name if name in COLUMNS else unguarded(cell.strip())


def _rows(lines: Sequence[str], sheet: Sheet, file: Path) -> Iterator[Row]:
    above = len(io.StringIO(sheet.title, newline="").readlines()) + 1
    reader = csv.reader(lines[above:], delimiter=sheet.delimiter, skipinitialspace=True, strict=True)
    start = above
    try:
        for cells in reader:
            if "".join(cells[len(sheet.columns) :]).strip():
                raise csv.Error(f"more cells than columns. Put quotes around a value that holds {sheet.delimiter!r}")
            end = above + reader.line_num
            by_column = dict(zip(sheet.columns, cells, strict=False))
            yield Row({} if _is_header(by_column) else by_column, start + 1, "".join(lines[start:end]))
            start = end
    except csv.Error as error:
        is_of_quotes = "expected" in str(error)
        cause = "a quotation mark is not closed, or not doubled inside a value" if is_of_quotes else error
        raise UsageError(f"{file}, line {start + 1}: {cause}.") from None


def _is_header(cells: dict[str, str]) -> bool:
    """Two files that were joined have a second header among their rows."""
    if cells.get("path", "").strip('\ufeff" ').lower() != "path":
        return False
    return any(_name_in(cells.get(column, "")) == column for column in NEW.values())
