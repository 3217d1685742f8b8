"""Builds the incremental update that carries a PDF's properties. The original bytes stay as they are.

pypdf reads the file and writes each object. Its own incremental mode is not used: it loads every object, gives a
wrong /Size, and always ends in a cross-reference stream, which PDF 1.4 and PDF/A-1 do not allow.
"""

import json
import re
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
    StreamObject,
)

from ...errors import DocumentError
from ...model import Change
from ...system.checksum import checksum
from ..format import Edit
from . import FROM_OCR
from .appendix import UPDATE_MARK, original_length
from .properties import (
    FIELDS,
    MARKS,
    OCR_KEY,
    PdfProperties,
    forbids_info,
    info_of,
    open_pdf,
    properties_of,
    text_in,
    unremovable_values,
)
from .read import is_signed
from .repair import OpenedPdf, open_for_update
from .tables import OF_THE_SECTION, Reference, write_object, write_table, write_table_stream
from .xmp import packet_with

Values = dict[str, tuple[str, str]]
"""By tag name: a field's value in Info, and in XMP."""
_OBJECT_HEADER = re.compile(rb"\s*\d+\s+\d+\s+obj\s*(?=<<)")
_SHORT_ROWS = re.compile(rb" [nf][\r\n]\d")


def checked_update(data: bytes, changes: Sequence[Change]) -> Edit:
    """How much of the file to keep, and what to append. With no changes, that undoes what metagen wrote."""
    original = data[: original_length(data)]
    shows_marks = b"/Metagen" in original
    if not changes and not shows_marks and not unremovable_values(original):
        return Edit(len(original), b"")
    opened = open_for_update(original)
    reader = opened.reader
    if reader.is_encrypted or is_signed(reader, original):
        raise DocumentError("it is signed or encrypted")
    old = properties_of(reader)
    unremovable: frozenset[str] = frozenset()
    if not changes or shows_marks or old.marks or UPDATE_MARK in original:
        unremovable = unremovable_values(original)
    values, marks = _planned(old, changes)
    # Another program may have saved the file after us, so that our values are part of it now.
    if _values_in(old) == values and old.marks == marks:
        return Edit(len(original), b"", unremovable)
    in_xmp = {FIELDS[name]: pair[1] for name, pair in values.items()}
    if forbids_info(old.xmp):
        info, in_xmp = None, in_xmp | {field: marks.get(key, "") for key, field in MARKS.items()}
    else:
        info = _info_with(old.info, values, marks)
    update = _update(original, opened, info, packet_with(old.xmp, in_xmp))
    if update != data[len(original) :]:
        _check(original + update, reader, values)
    return Edit(len(original), update, unremovable)


def _planned(old: PdfProperties, changes: Sequence[Change]) -> tuple[Values, dict[str, str]]:
    """Each field's new values, and our new marks."""
    wanted = {change.name: change for change in changes}
    xmp_only = forbids_info(old.xmp)
    values, marks = {}, {}
    for name, stored in old.fields.items():
        change, (in_info, in_xmp) = wanted.get(name), stored.original
        if change and change.marked:
            kept = f" {json.dumps(stored.original)}" if in_info or in_xmp else ""
            marks[FIELDS[name].marker] = checksum(change.text) + kept
        if change:
            in_info = in_xmp = change.text.replace("\r", "\n").strip()
        values[name] = (stored.info if xmp_only else in_info), in_xmp
    if FROM_OCR in wanted:
        marks[OCR_KEY] = "yes"
    return values, marks


def _values_in(properties: PdfProperties) -> Values:
    return {name: (stored.info, stored.xmp) for name, stored in properties.fields.items()}


def _info_with(old: DictionaryObject, values: Values, marks: Mapping[str, str]) -> DictionaryObject:
    info = DictionaryObject({key: value for key, value in old.items() if key not in MARKS})
    for name, (text, _) in values.items():
        field = FIELDS[name]
        if field.marker in marks:
            info[NameObject(field.marker)] = _text(marks[field.marker])
        if text != text_in(old, field.info):
            info.pop(field.info, None)
            if text:
                info[NameObject(field.info)] = _text(text)
    if OCR_KEY in marks:
        info[NameObject(OCR_KEY)] = _text(marks[OCR_KEY])
    return info


def _text(value: str) -> ByteStringObject:
    return ByteStringObject(value.encode() if value.isascii() else b"\xfe\xff" + value.encode("utf-16-be"))


def _update(original: bytes, opened: OpenedPdf, info: DictionaryObject | None, packet: bytes) -> bytes:
    """The bytes to append: a new catalog, XMP stream and Info dictionary, and their cross-reference section."""
    reader = opened.reader
    known = [*reader.xref_objStm, *(number for table in reader.xref.values() for number in table)]
    size = max(int(reader.trailer.get("/Size", 0)), max(known) + 1)
    root = reader.trailer.raw_get("/Root")
    xmp = StreamObject()
    xmp.update({NameObject("/Type"): NameObject("/Metadata"), NameObject("/Subtype"): NameObject("/XML")})
    xmp.set_data(packet)
    catalog = DictionaryObject(reader.root_object.items())
    catalog[NameObject("/Metadata")] = IndirectObject(size, 0, reader)
    placed = {(root.idnum, root.generation): catalog, (size, 0): xmp}

    previous = 0 if opened.offsets else _last_section(original)
    trailer = _trailer(original, reader, previous)
    if info is not None:
        place = trailer.get("/Info")
        # Some tools report both dictionaries unless the new Info takes the old one's number.
        if not isinstance(place, IndirectObject) or not info_of(reader) or place.idnum == root.idnum:
            place = IndirectObject(size + 1, 0, reader)
        trailer[NameObject("/Info")], placed[place.idnum, place.generation] = place, info
    objects, size = dict(sorted(placed.items())), max(placed)[0] + 1

    mark = UPDATE_MARK + b"%d " % len(original)
    base, out, offsets = len(original) + len(mark) + 9, BytesIO(), {}
    for reference, content in objects.items():
        offsets[reference] = base + out.tell()
        write_object(out, reference, content)
    start = base + out.tell()
    if earlier := opened.offsets or _offsets_in_short_rows(original, reader, previous):
        del trailer["/Prev"]  # The new table stands in for the whole of the old one.
        write_table(out, earlier | offsets, trailer, size)
    elif _is_table(original, previous):
        write_table(out, offsets, trailer, size)
    else:
        write_table_stream(out, offsets | {(size, 0): start}, trailer, size + 1)
    out.write(b"startxref\n%d\n%%%%EOF\n" % start)
    return mark + b"%08x\n" % zlib.crc32(out.getvalue()) + out.getvalue()


def _last_section(original: bytes) -> int:
    return int(re.findall(rb"startxref\s*(\d+)", original[original.rindex(b"startxref") :])[0])


def _is_table(original: bytes, section: int) -> bool:
    return original[section : section + 20].lstrip().startswith(b"xref")


def _offsets_in_short_rows(original: bytes, reader: PdfReader, section: int) -> dict[Reference, int]:
    """All the offsets, if the last table has rows of 19 bytes, at which some readers give up."""
    if (
        not _is_table(original, section)
        or not _SHORT_ROWS.search(original, section, section + 100)
        or reader.xref_objStm
    ):
        return {}
    return {(n, gen): at for gen, table in reader.xref.items() for n, at in table.items() if n}


def _trailer(original: bytes, reader: PdfReader, previous: int) -> DictionaryObject:
    """The entries of the last trailer, apart from those that describe its own cross-reference section."""
    entries = dict(reader.trailer.items())
    if header := _OBJECT_HEADER.match(original, previous):  # Of a stream's entries, pypdf passes on only the usual.
        table = BytesIO(original)
        table.seek(header.end())
        entries = dict(DictionaryObject.read_from_stream(table, reader).items()) | entries
    trailer = DictionaryObject({key: value for key, value in entries.items() if key not in OF_THE_SECTION})
    trailer[NameObject("/Prev")] = NumberObject(previous)
    if "/ID" in trailer and isinstance(identifiers := trailer["/ID"], ArrayObject):
        parts = (ByteStringObject(part.get_object().original_bytes) for part in identifiers)
        trailer[NameObject("/ID")] = ArrayObject(parts)
    return trailer


def _check(data: bytes, before: PdfReader, values: Values) -> None:
    """Two readers must find the same pages in the result, and the new values."""
    after = open_pdf(data)
    with pypdfium2.PdfDocument(data) as pdf:
        same = len(pdf) == len(after.pages) == len(before.pages)
        same &= not values["description"][0] or bool(pdf.get_metadata_value("Subject"))
    same &= {*after.root_object} == {*before.root_object, "/Metadata"}
    if not same or _values_in(properties_of(after)) != values:
        raise DocumentError("the result did not read back as it was written")
