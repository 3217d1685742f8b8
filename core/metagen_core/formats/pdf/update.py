"""Builds the incremental update that carries a PDF's properties. The original bytes stay as they are.

pypdf reads the file and writes each object. Its own incremental mode is not used: it loads every object, gives a
wrong /Size, and always ends in a cross-reference stream, which PDF 1.4 and PDF/A-1 do not allow.
"""

import json
import re
import struct
import zlib
from collections.abc import Mapping, Sequence
from io import BytesIO

import pypdfium2
from pypdf import PdfReader
from pypdf.generic import (
    ArrayObject,
    ByteStringObject,
    DictionaryObject,
    IndirectObject,
    NameObject,
    NumberObject,
    PdfObject,
    StreamObject,
)

from ...errors import DocumentError
from ...model import Change
from ..checksum import checksum
from .properties import (
    FIELDS,
    OCR_KEY,
    UPDATE_MARK,
    info_of,
    open_pdf,
    original_length,
    read_fields,
    xmp_of,
)
from .read import is_signed
from .xmp import packet_with

Reference = tuple[int, int]
_SHORT_ROWS = re.compile(rb" [nf][\r\n]\d")


def checked_update(data: bytes, changes: Sequence[Change]) -> tuple[int, bytes]:
    """How much of the file to keep, and what to append. With no changes, that undoes what metagen wrote."""
    original = data[: original_length(data)]
    reader = open_pdf(original)
    if not changes and not any(key.startswith("/Metagen") for key in info_of(reader)):
        return len(original), b""
    if reader.is_encrypted or is_signed(reader, original):
        raise DocumentError("it is signed or encrypted")
    info, values = _planned(reader, changes)
    # Another program may have saved the file after us, so that our values are part of it now.
    stored = read_fields(reader)
    if info.keys() == info_of(reader).keys() and all(
        (stored[n].info, stored[n].xmp) == pair for n, pair in values.items()
    ):
        return len(original), b""
    update = _update(
        original, reader, info, packet_with(xmp_of(reader), {name: pair[1] for name, pair in values.items()})
    )
    if update != data[len(original) :]:
        _check(original + update, reader, values)
    return len(original), update


def _planned(reader: PdfReader, changes: Sequence[Change]) -> tuple[DictionaryObject, dict[str, tuple[str, str]]]:
    """The new Info dictionary, and each field's value for Info and for XMP."""
    info = DictionaryObject({key: value for key, value in info_of(reader).items() if not key.startswith("/Metagen")})
    wanted, values = {change.name: change for change in changes}, {}
    for name, stored in read_fields(reader).items():
        field, change, (in_info, in_xmp) = FIELDS[name], wanted.get(name), stored.original
        if change and change.marked:
            kept = f" {json.dumps(stored.original)}" if in_info or in_xmp else ""
            info[NameObject(field.marker)] = _text(checksum(change.text) + kept)
        text = change.text.replace("\r", "\n").strip() if change else ""
        values[name] = (text, text) if change else (in_info, in_xmp)
        if values[name][0] != stored.info or (change and field.info not in info):
            info.pop(field.info, None)
            if values[name][0]:
                info[NameObject(field.info)] = _text(values[name][0])
    if "ocr" in wanted:
        info[NameObject(OCR_KEY)] = _text("yes")
    return info, values


def _text(value: str) -> ByteStringObject:
    return ByteStringObject(value.encode() if value.isascii() else b"\xfe\xff" + value.encode("utf-16-be"))


def _update(original: bytes, reader: PdfReader, info: DictionaryObject, packet: bytes) -> bytes:
    known = [*reader.xref_objStm, *(number for table in reader.xref.values() for number in table)]
    size = max(int(reader.trailer.get("/Size", 0)), max(known) + 1)
    root = reader.trailer.raw_get("/Root")
    xmp = StreamObject()
    xmp.update({NameObject("/Type"): NameObject("/Metadata"), NameObject("/Subtype"): NameObject("/XML")})
    xmp.set_data(packet)
    catalog = DictionaryObject(reader.root_object.items())
    catalog[NameObject("/Metadata")] = IndirectObject(size, 0, reader)
    old_info = reader.trailer.raw_get("/Info") if "/Info" in reader.trailer else None
    # Some tools report both dictionaries unless the new Info takes the old one's number.
    reused = isinstance(old_info, IndirectObject) and old_info.idnum in known and old_info.idnum != root.idnum
    info_at = old_info if reused and isinstance(old_info, IndirectObject) else IndirectObject(size + 1, 0, reader)
    placed = {(root.idnum, root.generation): catalog, (info_at.idnum, info_at.generation): info, (size, 0): xmp}
    objects, size = dict(sorted(placed.items())), max(placed)[0] + 1

    previous = int(re.findall(rb"startxref\s*(\d+)", original[original.rindex(b"startxref") :])[0])
    trailer = DictionaryObject({NameObject("/Root"): root, NameObject("/Info"): info_at})
    trailer[NameObject("/Prev")] = NumberObject(previous)
    if "/ID" in reader.trailer and isinstance(identifiers := reader.trailer["/ID"], ArrayObject):
        trailer[NameObject("/ID")] = ArrayObject(
            ByteStringObject(part.get_object().original_bytes) for part in identifiers
        )

    mark = UPDATE_MARK + b"%d " % len(original)
    base, out, offsets = len(original) + len(mark) + 9, BytesIO(), {}
    for reference, content in objects.items():
        offsets[reference] = base + out.tell()
        _write_object(out, reference, content)
    start = base + out.tell()
    if original[previous : previous + 20].lstrip().startswith(b"xref"):
        if _SHORT_ROWS.search(original, previous, previous + 100) and not reader.xref_objStm:
            # Some readers give up at rows of 19 bytes, so the new table stands in for the whole of the old one.
            offsets = {(n, gen): at for gen, table in reader.xref.items() for n, at in table.items() if n} | offsets
            del trailer["/Prev"]
        _write_table(out, offsets, trailer, size)
    else:
        _write_table_stream(out, offsets | {(size, 0): start}, trailer, size + 1)
    out.write(b"startxref\n%d\n%%%%EOF\n" % start)
    return mark + b"%08x\n" % zlib.crc32(out.getvalue()) + out.getvalue()


def _write_object(out: BytesIO, reference: Reference, content: PdfObject) -> None:
    out.write(b"%d %d obj\n" % reference)
    content.write_to_stream(out)
    out.write(b"\nendobj\n")


def _write_table(out: BytesIO, offsets: Mapping[Reference, int], trailer: DictionaryObject, size: int) -> None:
    out.write(b"xref\n0 1\n0000000000 65535 f \n")
    for (number, generation), offset in sorted(offsets.items()):
        out.write(b"%d 1\n%010d %05d n \n" % (number, offset, generation))
    trailer[NameObject("/Size")] = NumberObject(size)
    out.write(b"trailer\n")
    trailer.write_to_stream(out)
    out.write(b"\n")


def _write_table_stream(out: BytesIO, offsets: Mapping[Reference, int], trailer: DictionaryObject, size: int) -> None:
    table = StreamObject()
    table.update(trailer.items())
    table[NameObject("/Type")] = NameObject("/XRef")
    table[NameObject("/Size")] = NumberObject(size)
    table[NameObject("/W")] = ArrayObject(map(NumberObject, (1, 4, 2)))
    table[NameObject("/Index")] = ArrayObject(NumberObject(n) for number, _ in offsets for n in (number, 1))
    table.set_data(b"".join(struct.pack(">BIH", 1, offset, generation) for (_, generation), offset in offsets.items()))
    _write_object(out, (size - 1, 0), table)


def _check(data: bytes, before: PdfReader, values: Mapping[str, tuple[str, str]]) -> None:
    """Two readers must find the same pages in the result, and the new values."""
    after = open_pdf(data)
    with pypdfium2.PdfDocument(data) as pdf:
        same = len(pdf) == len(after.pages) == len(before.pages)
        same &= not values["description"][0] or bool(pdf.get_metadata_value("Subject"))
    same &= {*after.root_object} == {*before.root_object, "/Metadata"}
    if not same or {name: (stored.info, stored.xmp) for name, stored in read_fields(after).items()} != values:
        raise DocumentError("the result did not read back as it was written")
