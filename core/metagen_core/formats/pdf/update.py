"""Decides what the update that carries a PDF's properties holds, and checks it. The original bytes stay as they are.

`increment.py` lays out the update's bytes, and says why pypdf's incremental mode is not used.
"""

import codecs
import json
from collections.abc import Mapping, Sequence

import pypdfium2
from pypdf import PdfReader
from pypdf.generic import ByteStringObject, DictionaryObject, NameObject

from ...errors import DocumentError
from ...model import Change
from ...system.checksum import checksum
from ..format import Edit
from . import FROM_OCR
from .appendix import UPDATE_MARK, original_length
from .increment import increment
from .properties import (
    FIELDS,
    MARKS,
    OCR_KEY,
    PdfProperties,
    forbids_info,
    open_pdf,
    properties_of,
    text_in,
    unremovable_values,
)
from .read import is_signed
from .repair import open_for_update
from .xmp import packet_with

Values = dict[str, tuple[str, str]]
"""By tag name: a field's value in Info, and in XMP."""


def checked_update(data: bytes, changes: Sequence[Change]) -> Edit:
    """Returns how much of the file to keep, and what to append. With no changes, that undoes what metagen wrote."""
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
    xmp_values = {FIELDS[name]: in_xmp for name, (_, in_xmp) in values.items()}
    if forbids_info(old.xmp):
        info = None
        xmp_values |= {field: marks.get(key, "") for key, field in MARKS.items()}
    else:
        info = _info_with(old.info, values, marks)
    update = increment(original, opened, info, packet_with(old.xmp, xmp_values))
    if update != data[len(original) :]:
        _check(original + update, reader, values)
    return Edit(len(original), update, unremovable)


def _planned(old: PdfProperties, changes: Sequence[Change]) -> tuple[Values, dict[str, str]]:
    """Each field's new values, and our new marks."""
    wanted = {change.name: change for change in changes}
    xmp_only = forbids_info(old.xmp)
    values = {}
    marks = {}
    for name, stored in old.fields.items():
        in_info, in_xmp = stored.original
        if change := wanted.get(name):
            if change.marked:
                marks[FIELDS[name].marker] = _mark_for(change.text, stored.original)
            in_info = in_xmp = change.text.replace("\r", "\n").strip()
        if xmp_only:
            in_info = stored.info
        values[name] = (in_info, in_xmp)
    if FROM_OCR in wanted:
        marks[OCR_KEY] = "yes"
    return values, marks


def _mark_for(text: str, replaced: tuple[str, str]) -> str:
    """Returns the mark of a generated value: its checksum, and any values that it replaces, so they can be restored."""
    if any(replaced):
        return f"{checksum(text)} {json.dumps(replaced)}"
    return checksum(text)


def _values_in(properties: PdfProperties) -> Values:
    return {name: (stored.info, stored.xmp) for name, stored in properties.fields.items()}


def _info_with(old: DictionaryObject, values: Values, marks: Mapping[str, str]) -> DictionaryObject:
    """Returns a copy of the Info dictionary with these values and marks. Its other entries stay as they are."""
    info = DictionaryObject({key: value for key, value in old.items() if key not in MARKS})
    for name, (text, _) in values.items():
        field = FIELDS[name]
        if field.marker in marks:
            info[NameObject(field.marker)] = _pdf_string(marks[field.marker])
        if text != text_in(old, field.info):
            info.pop(field.info, None)
            if text:
                info[NameObject(field.info)] = _pdf_string(text)
    if OCR_KEY in marks:
        info[NameObject(OCR_KEY)] = _pdf_string(marks[OCR_KEY])
    return info


def _pdf_string(value: str) -> ByteStringObject:
    if value.isascii():
        return ByteStringObject(value.encode())
    return ByteStringObject(codecs.BOM_UTF16_BE + value.encode("utf-16-be"))


def _check(data: bytes, before: PdfReader, values: Values) -> None:
    """Raises `DocumentError` unless two readers find the same pages in the result, and the new values."""
    after = open_pdf(data)
    subject, _ = values["description"]
    with pypdfium2.PdfDocument(data) as pdf:
        has_same_pages = len(pdf) == len(after.pages) == len(before.pages)
        shows_subject = not subject or bool(pdf.get_metadata_value("Subject"))
    has_same_catalog = {*after.root_object} == {*before.root_object, "/Metadata"}
    is_intact = has_same_pages and shows_subject and has_same_catalog
    if not is_intact or _values_in(properties_of(after)) != values:
        raise DocumentError("the result did not read back as it was written")
