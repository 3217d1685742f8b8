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
_MOST_LINES_TO_THE_HEADER = 20
_LONGEST_HEADER = 10_000
_TYPO_LIKENESS = 0.88
"""A column's name at least this similar to one of ours is a typo: `new_titel` is one, and `new_data` is not."""
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_LONGEST_QUOTED_WORD = 40


def read_sheet(file: Path, language: str = "en") -> Sheet:
    """Reads the file as a sheet. `language` is the site's main one, and hints at an encoding that is not Unicode."""
    try:
        return parse_sheet(file.read_bytes(), file, language)
    except OSError as error:
        raise UsageError(f'Option "overrides": {file} cannot be read ({cause_of(error)}).') from None


def parse_sheet(data: bytes, file: Path, language: str) -> Sheet:
    """Parses a file's content as a sheet. Raises `UsageError` if it is malformed or ambiguous."""
    if data.startswith(_WORKBOOK_SIGNATURES):
        raise UsageError(f"{file} is a workbook. Save it as CSV.")
    encoding = encoding_of_file(data, usual_territory(language))
    text = decode_as(data, encoding).rstrip("\x1a")  # DOS ended a file with this character.
    if not text.strip():
        return Sheet()
    lines = io.StringIO(text, newline="").readlines()
    sheet = _sheet_without_rows(lines, file)
    sheet = replace(sheet, rows=list(_rows(lines, sheet, file)))
    if data.isascii() or encoding.startswith("UTF"):
        return sheet
    return replace(sheet, guessed_encoding=encoding)


def holds_corrections(data: bytes) -> bool:
    """Returns whether a file has the columns of corrections, whatever faults it may have besides."""
    start = data[: _MOST_LINES_TO_THE_HEADER * _LONGEST_HEADER].replace(b"\x00", b"").decode("ascii", "ignore")
    return _find_header(start.splitlines()) is not None


def doubtful_word(sheet: Sheet) -> str:
    """Returns the first word that another encoding would spell differently, or "" for a file in Unicode."""
    if not sheet.guessed_encoding:
        return ""
    words = re.findall(rf'[^ \t\r\n"{re.escape(sheet.delimiter)}]+', sheet.as_text())
    for word in words:
        if not word.isascii():
            return str(word[:_LONGEST_QUOTED_WORD])
    return ""


def _sheet_without_rows(lines: Sequence[str], file: Path) -> Sheet:
    """Reads the header, and returns a sheet with its columns and its layout."""
    header_row = _find_header(lines)
    if header_row is None:
        raise UsageError(f'{file} needs a first row with the columns "path" and one of {", ".join(NEW.values())}.')
    number, delimiter, names = header_row
    _check_column_names(names, f"{file}, line {number + 1}")
    columns = []
    for position, name in enumerate(names):
        repeats = names[:position].count(name)
        if name and not repeats:
            columns.append(name)
        else:
            columns.append(f"{name}{REPEAT_MARK}{repeats}")
    header = lines[number].rstrip("\r\n")
    line_end = lines[number].removeprefix(header) or "\r\n"
    return Sheet(columns=columns, header=header, title="".join(lines[:number]), delimiter=delimiter, line_end=line_end)


def _find_header(lines: Sequence[str]) -> tuple[int, str, list[str]] | None:
    """Finds the header, and returns its line's index, its delimiter, and the names of its columns.

    The header is the first line with a `path` column and one of the `new_` columns.
    """
    for number, line in enumerate(lines[:_MOST_LINES_TO_THE_HEADER]):
        for delimiter in _DELIMITERS:
            cells = next(csv.reader([line[:_LONGEST_HEADER]], delimiter=delimiter, skipinitialspace=True), ())
            names = [_column_name_in(cell) for cell in cells]
            if "path" in names and any(column in names for column in NEW.values()):
                return number, delimiter, names
    return None


def _check_column_names(names: Sequence[str], place: str) -> None:
    """Raises `UsageError` if one of our columns is there twice, or is misspelt."""
    for name in names:
        if name in COLUMNS and names.count(name) > 1:
            raise UsageError(f'{place}: there are two "{name}" columns. Keep one.')
        missing_columns = set(NEW.values()).difference(names)
        meant = get_close_matches(name.lower(), missing_columns, n=1, cutoff=_TYPO_LIKENESS)
        if meant and name.lower().startswith("new") and name not in COLUMNS:
            raise UsageError(f'{place}: the column "{name}" must be named "{meant[0]}".')


def _column_name_in(cell: str) -> str:
    """Returns the name of a column. One of ours is recognised in any letter case, and with spaces or hyphens."""
    name = re.sub(r"[\s_-]+", "_", cell.strip().strip('"').lower())
    if name in COLUMNS:
        return name
    return unguarded(cell.strip())


def _rows(lines: Sequence[str], sheet: Sheet, file: Path) -> Iterator[Row]:
    """Yields the rows under the header, each with its lines as they are in the file."""
    lines_before_rows = len(io.StringIO(sheet.title, newline="").readlines()) + 1
    reader = csv.reader(lines[lines_before_rows:], delimiter=sheet.delimiter, skipinitialspace=True, strict=True)
    start = lines_before_rows
    try:
        for cells in reader:
            if "".join(cells[len(sheet.columns) :]).strip():
                raise csv.Error(f"more cells than columns. Put quotes around a value that holds {sheet.delimiter!r}")
            end = lines_before_rows + reader.line_num
            by_column = dict(zip(sheet.columns, cells, strict=False))
            if _is_header(by_column):
                by_column = {}
            yield Row(by_column, line=start + 1, written="".join(lines[start:end]))
            start = end
    except csv.Error as error:
        cause = str(error)
        if "expected" in cause:
            cause = "a quotation mark is not closed, or not doubled inside a value"
        raise UsageError(f"{file}, line {start + 1}: {cause}.") from None


def _is_header(cells: dict[str, str]) -> bool:
    """Returns whether a row repeats the header, as happens where two files were joined."""
    if cells.get("path", "").strip('\ufeff" ').lower() != "path":
        return False
    return any(_column_name_in(cells.get(column, "")) == column for column in NEW.values())
