"""Lays out the bytes of an incremental update: its objects, and the cross-reference section that leads to them.

pypdf reads the file and writes each object. Its own incremental mode is not used: it loads every object, gives a
wrong /Size, and always ends in a cross-reference stream, which PDF 1.4 and PDF/A-1 do not allow.
"""

import re
import zlib
from io import BytesIO

from pypdf import PdfReader
from pypdf.generic import (
    ArrayObject,
    ByteStringObject,
    DictionaryObject,
    IndirectObject,
    NameObject,
    NumberObject,
    StreamObject,
)

from .appendix import UPDATE_MARK
from .properties import info_of
from .repair import OpenedPdf
from .tables import Reference, trailer_to_carry_over, write_object, write_table, write_table_stream

_OBJECT_HEADER = re.compile(rb"\s*\d+\s+\d+\s+obj\s*(?=<<)")
_SHORT_ROWS = re.compile(rb" [nf][\r\n]\d")
_KEYWORD_SEARCH_BYTES = 20
_ROW_SEARCH_BYTES = 100
_CHECKSUM_BYTES = len(b"00000000\n")


def increment(original: bytes, opened: OpenedPdf, info: DictionaryObject | None, packet: bytes) -> bytes:
    """Returns the bytes to append: a new catalog, XMP stream and Info dictionary, and their cross-reference section."""
    reader = opened.reader
    xmp_number = _first_free_number(reader)
    root = reader.trailer.raw_get("/Root")
    catalog = DictionaryObject(reader.root_object.items())
    catalog[NameObject("/Metadata")] = IndirectObject(xmp_number, 0, reader)
    objects = {(root.idnum, root.generation): catalog, (xmp_number, 0): _xmp_stream(packet)}

    previous = 0  # Nothing is chained to a faulty table.
    if not opened.offsets:
        previous = _last_section(original)
    trailer = _trailer(original, reader, previous)
    if info is not None:
        place = _place_for_info(reader, trailer, root, xmp_number + 1)
        trailer[NameObject("/Info")] = place
        objects[place.idnum, place.generation] = info
    highest_number, _ = max(objects)
    size = highest_number + 1

    mark = UPDATE_MARK + b"%d " % len(original)
    start_of_objects = len(original) + len(mark) + _CHECKSUM_BYTES
    out = BytesIO()
    offsets = {}
    for reference in sorted(objects):
        offsets[reference] = start_of_objects + out.tell()
        write_object(out, reference, objects[reference])

    start_of_section = start_of_objects + out.tell()
    earlier_offsets = opened.offsets or _offsets_in_short_rows(original, reader, previous)
    if earlier_offsets:
        del trailer["/Prev"]  # The new table stands in for the whole of the old one.
        write_table(out, earlier_offsets | offsets, trailer, size)
    elif _is_table(original, previous):
        write_table(out, offsets, trailer, size)
    else:
        write_table_stream(out, offsets | {(size, 0): start_of_section}, trailer, size + 1)
    out.write(b"startxref\n%d\n%%%%EOF\n" % start_of_section)
    content = out.getvalue()
    return mark + b"%08x\n" % zlib.crc32(content) + content


def _first_free_number(reader: PdfReader) -> int:
    """Returns an object number above all those in the file, even if its trailer gives too small a size."""
    numbers = list(reader.xref_objStm)
    for rows in reader.xref.values():
        numbers.extend(rows)
    return max(int(reader.trailer.get("/Size", 0)), max(numbers) + 1)


def _xmp_stream(packet: bytes) -> StreamObject:
    stream = StreamObject()
    stream.update({NameObject("/Type"): NameObject("/Metadata"), NameObject("/Subtype"): NameObject("/XML")})
    stream.set_data(packet)
    return stream


def _place_for_info(
    reader: PdfReader, trailer: DictionaryObject, root: IndirectObject, free_number: int
) -> IndirectObject:
    """Returns the reference for the new Info: the old one's if possible, or some tools would report both."""
    old = trailer.get("/Info")
    if isinstance(old, IndirectObject) and info_of(reader) and old.idnum != root.idnum:
        return old
    return IndirectObject(free_number, 0, reader)


def _last_section(original: bytes) -> int:
    """Returns the offset of the file's last cross-reference section."""
    tail = original[original.rindex(b"startxref") :]
    return int(re.findall(rb"startxref\s*(\d+)", tail)[0])


def _is_table(original: bytes, section: int) -> bool:
    """Whether the cross-reference section at this offset is a table, and not a stream."""
    return original[section : section + _KEYWORD_SEARCH_BYTES].lstrip().startswith(b"xref")


def _offsets_in_short_rows(original: bytes, reader: PdfReader, section: int) -> dict[Reference, int]:
    """Returns all the offsets if the last table has rows of 19 bytes, at which some readers give up. Otherwise none."""
    if not _is_table(original, section):
        return {}
    has_short_rows = _SHORT_ROWS.search(original, section, section + _ROW_SEARCH_BYTES)
    if not has_short_rows or reader.xref_objStm:
        return {}
    offsets = {}
    for generation, rows in reader.xref.items():
        for number, offset in rows.items():
            if number:
                offsets[number, generation] = offset
    return offsets


def _trailer(original: bytes, reader: PdfReader, previous: int) -> DictionaryObject:
    """Returns the new trailer, which has the last one's entries and points at the section at `previous`."""
    entries = dict(reader.trailer.items())
    if header := _OBJECT_HEADER.match(original, previous):  # Of a stream's entries, pypdf passes on only the usual.
        table = BytesIO(original)
        table.seek(header.end())
        entries = dict(DictionaryObject.read_from_stream(table, reader).items()) | entries
    trailer = trailer_to_carry_over(entries)
    trailer[NameObject("/Prev")] = NumberObject(previous)
    if "/ID" in trailer:
        identifiers = trailer["/ID"]
        if isinstance(identifiers, ArrayObject):
            parts = [ByteStringObject(part.get_object().original_bytes) for part in identifiers]
            trailer[NameObject("/ID")] = ArrayObject(parts)
    return trailer
