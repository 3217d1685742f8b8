"""A PDF's title, subject and keywords, in Info and in XMP, and the marks by which metagen knows its own."""

from __future__ import annotations

import codecs
import json
from contextlib import suppress
from io import BytesIO
from typing import NamedTuple
from xml.dom import minidom

from pypdf import PdfReader
from pypdf.errors import PdfReadError
from pypdf.generic import ByteStringObject, DictionaryObject, StreamObject, TextStringObject

from ...errors import DocumentError
from ...model import TITLE
from ...system.checksum import checksum
from .appendix import UPDATE
from .xmp import DC, Field, xmp_value

PDF = "http://ns.adobe.com/pdf/1.3/"
PDFA = "http://www.aiim.org/pdfa/ns/id/"
OURS = "urn:metagen:1#"
"""The namespace of our marks, where they must go into XMP."""
OCR_KEY = "/MetagenOCR"
_MOST_REVISIONS = 20
_END_OF_FILE = b"%%EOF"
_PADDING = "\x00 "


FIELDS = {
    TITLE: Field("/Title", DC, "dc:title"),
    "description": Field("/Subject", DC, "dc:description"),
    "keywords": Field("/Keywords", PDF, "pdf:Keywords"),
}
_MARK_KEYS = [field.marker for field in FIELDS.values()] + [OCR_KEY]
MARKS = {key: Field(key, OURS, f"metagen:{key.removeprefix('/Metagen')}") for key in _MARK_KEYS}
"""Where each of our marks is kept, by its key in Info."""


class Stored(NamedTuple):
    """One field as the file has it."""

    info: str
    xmp: str
    ours: bool
    """Whether metagen wrote it, and nobody has edited it since."""
    before: tuple[str, str]
    """What Info and XMP held before metagen wrote it."""
    corrected: bool
    """Whether a program has edited our value in XMP alone, and left it in Info."""

    @property
    def original(self) -> tuple[str, str]:
        """The author's values for Info and for XMP."""
        if self.corrected:
            return self.xmp, self.xmp
        if self.ours:
            return self.before
        return self.info, self.xmp


class PdfProperties(NamedTuple):
    """What a file says about itself. Its XMP is parsed only once."""

    info: DictionaryObject
    xmp: minidom.Document | None
    marks: dict[str, str]
    """Our marks, by their key in Info."""
    fields: dict[str, Stored]
    """The title, subject and keywords, by tag name."""


def open_pdf(data: bytes, strict: bool = True) -> PdfReader:
    """Opens a PDF, by default strictly: an update that is chained to a broken table could make things worse."""
    if not data.startswith(b"%PDF-"):
        raise DocumentError("it does not begin as a PDF does")
    return PdfReader(BytesIO(data), strict=strict)


def properties_of(reader: PdfReader) -> PdfProperties:
    """Reads a file's Info and XMP."""
    info = info_of(reader)
    xmp = _xmp_of(reader)
    marks = _marks_in(info, xmp)
    return PdfProperties(info, xmp, marks, _fields_in(info, xmp, marks))


def info_of(reader: PdfReader) -> DictionaryObject:
    """The Info dictionary, which is empty where the trailer names none or one that is not there."""
    info = _entry(reader.trailer, "/Info")
    if isinstance(info, DictionaryObject):
        return info
    return DictionaryObject()


def _xmp_of(reader: PdfReader) -> minidom.Document | None:
    """The document's XMP packet, if it has one."""
    stream = _entry(reader.root_object, "/Metadata")
    if not isinstance(stream, StreamObject):
        return None
    packet = stream.get_data()
    encoding = json.detect_encoding(packet)  # XMP allows the UTFs that JSON does.
    text = packet.decode(encoding).strip("\x00\ufeff \r\n\t")
    if "<!ENTITY" in text:
        raise DocumentError("its XMP declares entities")
    if not text:
        return None
    return minidom.parseString(text)


def forbids_info(xmp: minidom.Document | None) -> bool:
    """Whether the file claims PDF/A-4, which keeps all properties in XMP."""
    return xmp_value(xmp, Field("", PDFA, "pdfaid:part")) == "4"


def _marks_in(info: DictionaryObject, xmp: minidom.Document | None) -> dict[str, str]:
    """Returns our marks from Info, or else from XMP, by their key in Info."""
    marks = {}
    for key, field in MARKS.items():
        text = text_in(info, key) or xmp_value(xmp, field)
        if text:
            marks[key] = text
    return marks


def _fields_in(info: DictionaryObject, xmp: minidom.Document | None, marks: dict[str, str]) -> dict[str, Stored]:
    """Returns the title, subject and keywords, by tag name."""
    fields = {}
    for name, field in FIELDS.items():
        fields[name] = _stored(text_in(info, field.info), xmp_value(xmp, field), marks.get(field.marker, ""))
    return fields


def _stored(in_info: str, in_xmp: str, mark: str) -> Stored:
    """Tells from a field's mark whose value it holds.

    A mark is the checksum of the value that metagen wrote. Any values that this replaced follow it, as JSON.
    """
    written_checksum, _, replaced = mark.partition(" ")
    checksums = {checksum(value) for value in (in_info, in_xmp) if value}
    ours = checksums == {written_checksum}
    corrected = not ours and bool(in_info) and checksum(in_info) == written_checksum
    before = ("", "")
    if ours and replaced:
        values = json.loads(replaced)
        before = (str(values[0]), str(values[1]))
    return Stored(in_info, in_xmp, ours, before, corrected)


def unremovable_values(original: bytes) -> frozenset[str]:
    """Returns the generated values that another program has saved into a file, so that they cannot be taken out.

    They may be in its present properties, or in an update of ours that later revisions have buried.
    """
    ends = [original.find(_END_OF_FILE, update.end()) + len(_END_OF_FILE) for update in UPDATE.finditer(original)]
    values = set()
    for end in [*ends[-_MOST_REVISIONS:], len(original)]:
        with suppress(Exception):  # pypdf meets a damaged revision with errors of every kind.
            fields = properties_of(open_pdf(original[:end], strict=False)).fields.values()
            values |= {stored.info or stored.xmp for stored in fields if stored.ours or stored.corrected}
    return frozenset(values)


def _entry(dictionary: DictionaryObject, key: str) -> object:
    """Returns an entry's object, or None. A reference to an object that the file lacks counts as no entry."""
    if key not in dictionary:
        return None
    try:
        return dictionary[key].get_object()
    except PdfReadError:
        return None


def text_in(dictionary: DictionaryObject, key: str) -> str:
    """Returns an entry's text, or "" if it is not a string."""
    value = _entry(dictionary, key)
    if not isinstance(value, TextStringObject | ByteStringObject):
        return ""
    raw = value.original_bytes
    if raw.startswith(codecs.BOM_UTF8):  # PDF 2.0 allows UTF-8, which pypdf does not expect.
        text = raw.removeprefix(codecs.BOM_UTF8).decode("utf-8", "replace")
    elif isinstance(value, str):
        text = str(value)
    else:
        text = raw.decode("latin-1")
    return text.strip(_PADDING)
