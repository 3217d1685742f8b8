"""Prepares the sheets of an `.xlsx` file. They may be huge, so they are searched as bytes before any is parsed."""

import re
from itertools import islice

from .body import MOST_BLOCKS
from .package import Package

_END_OF_CELL = re.compile(rb"</(?:\w+:)?c>")
_END_OF_ROW = re.compile(rb"</(?:\w+:)?row>")
_END_OF_ROWS = re.compile(rb"</(?:\w+:)?sheetData>")
_SIZE_OF_ZERO = re.compile(rb""" (?:ht|width)=["']0[0.]*["']""")


def prepare(package: Package) -> None:
    """Shortens each sheet, and marks its rows and columns without height or width as hidden."""
    sheet_names = [name for name, part in package.parts.items() if _END_OF_ROWS.search(part)]
    for name in sheet_names:
        package.parts[name] = _shortened(package.parts[name])
        if _SIZE_OF_ZERO.search(package.parts[name]):
            for row_or_column in package.tree(name).iter("{*}row", "{*}col"):
                size = row_or_column.get("ht") or row_or_column.get("width")
                if size and float(size) == 0:
                    row_or_column.set("hidden", "1")


def _shortened(sheet: bytes) -> bytes:
    """Returns a sheet without the rows past the limit on cells, for whose sake anydoc might refuse the whole file."""
    cells_past_the_limit = islice(_END_OF_CELL.finditer(sheet), MOST_BLOCKS, None)
    cell = next(cells_past_the_limit, None)
    if not cell:
        return sheet
    end_of_row = _END_OF_ROW.search(sheet, cell.end())
    if not end_of_row:
        return sheet
    end_of_rows = _END_OF_ROWS.search(sheet, end_of_row.end())
    if not end_of_rows:
        return sheet
    return sheet[: end_of_row.end()] + sheet[end_of_rows.start() :]
