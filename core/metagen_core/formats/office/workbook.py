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
    for name in [name for name, part in package.parts.items() if _END_OF_ROWS.search(part)]:
        package.parts[name] = _shortened(package.parts[name])
        if _SIZE_OF_ZERO.search(package.parts[name]):
            for line in package.tree(name).iter("{*}row", "{*}col"):
                if float(line.get("ht") or line.get("width") or 1) == 0:
                    line.set("hidden", "1")


def _shortened(sheet: bytes) -> bytes:
    """Without the rows that come after the limit, for whose sake anydoc might refuse the whole file."""
    cell = next(islice(_END_OF_CELL.finditer(sheet), MOST_BLOCKS, None), None)
    row = _END_OF_ROW.search(sheet, cell.end()) if cell else None
    rows = _END_OF_ROWS.search(sheet, row.end()) if row else None
    return sheet[: row.end()] + sheet[rows.start() :] if row and rows else sheet
