"""Writes a PDF's objects and cross-reference sections."""

import struct
from collections.abc import Mapping
from io import BytesIO
from typing import Any

from pypdf.generic import ArrayObject, DictionaryObject, NameObject, NumberObject, PdfObject, StreamObject

Reference = tuple[int, int]
"""An object's number and generation."""
_SECTION_KEYS = {"/Size", "/Prev", "/XRefStm", "/Type", "/W", "/Index", "/Length", "/Filter", "/DecodeParms", "/DL"}
_ROW_FORMAT = ">BIH"
"""A row of a cross-reference stream: its type, the object's offset, and its generation."""
_ROW_FIELD_BYTES = (1, 4, 2)
_IN_USE = 1


def trailer_to_carry_over(entries: Mapping[Any, Any]) -> DictionaryObject:
    """Returns a trailer's entries, except those that describe its own cross-reference section."""
    return DictionaryObject({key: value for key, value in entries.items() if key not in _SECTION_KEYS})


def write_object(out: BytesIO, reference: Reference, content: PdfObject) -> None:
    """Writes one numbered object."""
    out.write(b"%d %d obj\n" % reference)
    content.write_to_stream(out)
    out.write(b"\nendobj\n")


def write_table(out: BytesIO, offsets: Mapping[Reference, int], trailer: DictionaryObject, size: int) -> None:
    """Writes a cross-reference table and its trailer."""
    out.write(b"xref\n0 1\n0000000000 65535 f \n")
    for (number, generation), offset in sorted(offsets.items()):
        out.write(b"%d 1\n%010d %05d n \n" % (number, offset, generation))
    trailer[NameObject("/Size")] = NumberObject(size)
    out.write(b"trailer\n")
    trailer.write_to_stream(out)
    out.write(b"\n")


def write_table_stream(out: BytesIO, offsets: Mapping[Reference, int], trailer: DictionaryObject, size: int) -> None:
    """Writes a cross-reference stream, which also holds the trailer. It is the object with the highest number."""
    subsections = ArrayObject()
    rows = []
    for (number, generation), offset in offsets.items():
        subsections.extend([NumberObject(number), NumberObject(1)])  # Each object is a subsection of one row.
        rows.append(struct.pack(_ROW_FORMAT, _IN_USE, offset, generation))
    table = StreamObject()
    table.update(trailer.items())
    table[NameObject("/Type")] = NameObject("/XRef")
    table[NameObject("/Size")] = NumberObject(size)
    table[NameObject("/W")] = ArrayObject(map(NumberObject, _ROW_FIELD_BYTES))
    table[NameObject("/Index")] = subsections
    table.set_data(b"".join(rows))
    write_object(out, (size - 1, 0), table)
