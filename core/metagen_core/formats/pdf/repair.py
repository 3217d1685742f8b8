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
from .tables import OF_THE_SECTION, Reference, write_table

_OBJECT_HEADER = re.compile(rb"\s*(\d+)\s+(\d+)\s+obj")


class Opened(NamedTuple):
    """A PDF that an update can be added to."""

    reader: PdfReader
    offsets: dict[Reference, int]
    """Where each object truly is, if the file's own table is faulty. Otherwise empty."""


def open_for_update(data: bytes) -> Opened:
    """Opens a sound file, or one that two readers find unchanged once it has a new table. Any other is an error."""
    with suppress(Exception):  # pypdf meets a faulty table with errors of every kind.
        reader = open_pdf(data)
        if reader.is_encrypted or (_points_at_its_objects(data, reader) and len(reader.pages)):
            return Opened(reader, {})
    reader = open_pdf(data, strict=False)
    if reader.is_encrypted or reader.xref_objStm:
        raise DocumentError("its cross-reference table is damaged")
    offsets = _true_offsets(data, reader)
    mended = _with_table(data, reader, offsets)
    strict = open_pdf(mended)
    if _true_offsets(mended, strict) != offsets or _pages_seen(mended) != _pages_seen(data):
        raise DocumentError("readers disagree about its damaged cross-reference table")
    return Opened(reader, offsets)


def _points_at_its_objects(data: bytes, reader: PdfReader) -> bool:
    """Even a strict pypdf mends a wrong row in passing, which other readers may not. Offset 0 marks an unused one."""
    rows = ((number, generation, at) for generation, table in reader.xref.items() for number, at in table.items())
    used = (row for row in rows if row[2] and not reader.xref_free_entry.get(row[1], {}).get(row[0]))
    return bool(reader.xref_objStm) or all(_start_of(data, (number, gen), at) for number, gen, at in used)


def _start_of(data: bytes, reference: Reference, offset: int) -> int:
    """Where an object's header begins, if it stands at an offset. Otherwise 0."""
    header = _OBJECT_HEADER.match(data, offset)
    return header.start(1) if header and (int(header[1]), int(header[2])) == reference else 0


def _true_offsets(data: bytes, reader: PdfReader) -> dict[Reference, int]:
    """The place of each object that the document uses. pypdf corrects its table as it is asked for them."""
    offsets = {}
    seen: set[Reference] = set()
    waiting: list[object] = [value for key, value in reader.trailer.items() if key not in OF_THE_SECTION]
    while waiting:
        item = waiting.pop()
        if isinstance(item, DictionaryObject):
            waiting += item.values()
        elif isinstance(item, ArrayObject):
            waiting += item
        elif isinstance(item, IndirectObject) and (reference := (item.idnum, item.generation)) not in seen:
            seen.add(reference)
            waiting.append(item.get_object())
            offsets[reference] = _start_of(data, reference, reader.xref[item.generation][item.idnum])
            if not offsets[reference]:
                raise DocumentError(f"its object {item.idnum} cannot be found")
    return offsets


def _with_table(data: bytes, reader: PdfReader, offsets: dict[Reference, int]) -> bytes:
    trailer = DictionaryObject({key: value for key, value in reader.trailer.items() if key not in OF_THE_SECTION})
    table = BytesIO()
    write_table(table, offsets, trailer, max(offsets)[0] + 1)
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
