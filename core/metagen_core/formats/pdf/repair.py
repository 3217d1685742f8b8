"""Opens a PDF whose cross-reference table is faulty, as those of some scanners are.

Viewers find the objects all the same. An update must not be chained to such a table, so it brings a whole one.
"""

import re
from contextlib import closing, suppress
from io import BytesIO
from typing import NamedTuple

import pypdfium2
from pypdf import PdfReader
from pypdf.generic import ArrayObject, DictionaryObject, IndirectObject

from ...errors import DocumentError
from .properties import open_pdf
from .tables import Reference, trailer_to_carry_over, write_table

_OBJECT_HEADER = re.compile(rb"\s*(\d+)\s+(\d+)\s+obj")


class OpenedPdf(NamedTuple):
    """A PDF that an update can be added to."""

    reader: PdfReader
    offsets: dict[Reference, int]
    """Where each object truly is, if the file's own table is faulty. Otherwise empty."""


def open_for_update(data: bytes) -> OpenedPdf:
    """Opens a sound file, or one that two readers find unchanged once it has a new table. Any other is an error."""
    with suppress(Exception):  # pypdf meets a faulty table with errors of every kind.
        reader = open_pdf(data)
        if reader.is_encrypted or (_points_at_its_objects(data, reader) and len(reader.pages)):
            return OpenedPdf(reader, {})
    return _open_with_faulty_table(data)


def _open_with_faulty_table(data: bytes) -> OpenedPdf:
    """Finds where the objects truly are, and checks with pypdf and PDFium that a table of those places is right."""
    reader = open_pdf(data, strict=False)
    if reader.is_encrypted or reader.xref_objStm:
        raise DocumentError("its cross-reference table is damaged")
    offsets = _true_offsets(data, reader)
    mended = _with_table(data, reader, offsets)
    strict_reader = open_pdf(mended)
    if _true_offsets(mended, strict_reader) != offsets or _pages_seen(mended) != _pages_seen(data):
        raise DocumentError("readers disagree about its damaged cross-reference table")
    return OpenedPdf(reader, offsets)


def _points_at_its_objects(data: bytes, reader: PdfReader) -> bool:
    """Whether each row of the table leads to its object. A file with object streams is taken on trust.

    Even a strict pypdf mends a wrong row in passing, which other readers may not.
    """
    return bool(reader.xref_objStm) or all(_starts(data, reader).values())


def _starts(data: bytes, reader: PdfReader) -> dict[Reference, int]:
    """Returns where the object of each row in use begins, or 0 for a row that is wrong."""
    starts = {}
    for generation, rows in reader.xref.items():
        free = reader.xref_free_entry.get(generation, {})
        for number, offset in rows.items():
            if not offset or free.get(number):
                continue
            header = _OBJECT_HEADER.match(data, offset)
            if header and (int(header[1]), int(header[2])) == (number, generation):
                starts[number, generation] = header.start(1)
            else:
                starts[number, generation] = 0
    return starts


def _true_offsets(data: bytes, reader: PdfReader) -> dict[Reference, int]:
    """Returns where each object begins. It is an error if one that the document uses cannot be found."""
    used = _read_all(reader)
    offsets = {reference: start for reference, start in _starts(data, reader).items() if start}
    if not used <= offsets.keys():
        raise DocumentError("some of its objects cannot be found")
    return offsets


def _read_all(reader: PdfReader) -> set[Reference]:
    """Reads each object that the document uses, so that pypdf corrects its table. Returns their references."""
    used: set[Reference] = set()
    waiting: list[object] = list(trailer_to_carry_over(reader.trailer).values())
    while waiting:
        item = waiting.pop()
        if isinstance(item, DictionaryObject):
            waiting += item.values()
        elif isinstance(item, ArrayObject):
            waiting += item
        elif isinstance(item, IndirectObject) and (item.idnum, item.generation) not in used:
            used.add((item.idnum, item.generation))
            waiting.append(item.get_object())
    return used


def _with_table(data: bytes, reader: PdfReader, offsets: dict[Reference, int]) -> bytes:
    """Returns the file with a whole new cross-reference table at its end."""
    highest_number, _ = max(offsets)
    table = BytesIO()
    write_table(table, offsets, trailer_to_carry_over(reader.trailer), highest_number + 1)
    return b"%s\n%sstartxref\n%d\n%%%%EOF\n" % (data, table.getvalue(), len(data) + 1)


def _pages_seen(data: bytes) -> list[object]:
    """What PDFium finds on each page: its size, its text, and where each thing is drawn."""
    pages: list[object] = []
    with pypdfium2.PdfDocument(data) as pdf:
        for number in range(len(pdf)):
            with closing(pdf[number]) as page, closing(page.get_textpage()) as text:
                drawn = [(thing.type, thing.get_bounds()) for thing in page.get_objects()]
                pages.append((page.get_size(), text.get_text_range(), drawn))
    return pages
