"""Writes a PDF's objects and cross-reference sections."""

import struct
from collections.abc import Mapping
from io import BytesIO

from pypdf.generic import ArrayObject, DictionaryObject, NameObject, NumberObject, PdfObject, StreamObject

Reference = tuple[int, int]
"""An object's number and generation."""
OF_THE_SECTION = {"/Size", "/Prev", "/XRefStm", "/Type", "/W", "/Index", "/Length", "/Filter", "/DecodeParms", "/DL"}
"""The entries of a trailer that describe its own cross-reference section."""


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
    """Writes the same as a stream, which is the object with the highest number."""
    table = StreamObject()
    table.update(trailer.items())
    table[NameObject("/Type")] = NameObject("/XRef")
    table[NameObject("/Size")] = NumberObject(size)
    table[NameObject("/W")] = ArrayObject(map(NumberObject, (1, 4, 2)))
    table[NameObject("/Index")] = ArrayObject(NumberObject(n) for number, _ in offsets for n in (number, 1))
    table.set_data(b"".join(struct.pack(">BIH", 1, offset, generation) for (_, generation), offset in offsets.items()))
    write_object(out, (size - 1, 0), table)
