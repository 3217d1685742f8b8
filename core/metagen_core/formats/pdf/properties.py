"""A PDF's title, subject and keywords, in Info and in XMP, and the marks by which metagen knows its own."""

from __future__ import annotations

import json
import re
import zlib
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple
from xml.dom import minidom

from pypdf import PdfReader
from pypdf.generic import ByteStringObject, DictionaryObject, StreamObject, TextStringObject

from ...errors import DocumentError
from ...model import TITLE
from ..checksum import checksum

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
DC = "http://purl.org/dc/elements/1.1/"
PDF = "http://ns.adobe.com/pdf/1.3/"
OCR_KEY = "/MetagenOCR"
UPDATE_MARK = b"\n%metagen-update "
_UPDATE = re.compile(re.escape(UPDATE_MARK) + rb"(\d{1,12}) ([0-9a-f]{8})\n")


class Field(NamedTuple):
    info: str
    namespace: str
    xmp: str

    @property
    def marker(self) -> str:
        return f"/Metagen{self.info[1:]}"


FIELDS = {
    TITLE: Field("/Title", DC, "dc:title"),
    "description": Field("/Subject", DC, "dc:description"),
    "keywords": Field("/Keywords", PDF, "pdf:Keywords"),
}


class Stored(NamedTuple):
    """One field as the file has it."""

    info: str
    xmp: str
    ours: bool
    """Whether metagen wrote it, and nobody has edited it since."""
    before: tuple[str, str]
    """What Info and XMP held before that."""

    @property
    def original(self) -> tuple[str, str]:
        return self.before if self.ours else (self.info, self.xmp)


def original_length(data: bytes) -> int:
    """Where our update begins, if it is whole and still the last thing in the file. Otherwise the file's length."""
    found = _UPDATE.match(data, max(data.rfind(UPDATE_MARK), 0))
    if found and int(found[1]) == found.start() and int(found[2], 16) == zlib.crc32(data[found.end() :]):
        return found.start()
    return len(data)


def open_pdf(data: bytes, strict: bool = True) -> PdfReader:
    """Strict by default: an update that is chained to a broken cross-reference table could make things worse."""
    if not data.startswith(b"%PDF-"):
        raise DocumentError("it does not begin as a PDF does")
    return PdfReader(BytesIO(data), strict=strict)


def info_of(reader: PdfReader) -> DictionaryObject:
    info = reader.trailer.get("/Info")
    found = info.get_object() if info is not None else None
    return found if isinstance(found, DictionaryObject) else DictionaryObject()


def xmp_of(reader: PdfReader) -> minidom.Document | None:
    entry = reader.root_object.get("/Metadata")
    stream = entry.get_object() if entry is not None else None
    packet = stream.get_data().strip(b"\x00 \r\n\t") if isinstance(stream, StreamObject) else b""
    if b"<!ENTITY" in packet:
        raise DocumentError("its XMP declares entities")
    return minidom.parseString(packet) if packet else None


def read_fields(reader: PdfReader) -> dict[str, Stored]:
    info, xmp = info_of(reader), xmp_of(reader)
    fields = {}
    for name, field in FIELDS.items():
        in_info, in_xmp = text_in(info, field.info), xmp_value(xmp, field) if xmp else ""
        stamp, _, kept = text_in(info, field.marker).partition(" ")
        ours = bool(stamp) and {checksum(value) for value in (in_info, in_xmp) if value} == {stamp}
        if stamp and not ours and checksum(in_info) == stamp:
            in_info = in_xmp  # A program edited the XMP alone, and that edit is the author's value.
        before = json.loads(kept) if ours and kept else ("", "")
        fields[name] = Stored(in_info, in_xmp, ours, (str(before[0]), str(before[1])))
    return fields


def subjects_of(reader: PdfReader) -> str:
    """Some programs keep keywords only as a `dc:subject` list."""
    xmp = xmp_of(reader)
    lists = xmp.getElementsByTagNameNS(DC, "subject") if xmp else []
    return ", ".join(filter(None, (_text(item) for found in lists for item in found.getElementsByTagNameNS(RDF, "li"))))


def text_in(dictionary: DictionaryObject, key: str) -> str:
    value = dictionary[key].get_object() if key in dictionary else None
    if isinstance(value, TextStringObject | ByteStringObject):
        raw = value.original_bytes
        if raw.startswith(b"\xef\xbb\xbf"):  # PDF 2.0 allows UTF-8, which pypdf does not expect.
            return raw[3:].decode("utf-8", "replace").strip("\x00 ")
        return (str(value) if isinstance(value, str) else raw.decode("latin-1")).strip("\x00 ")
    return ""


def descriptions_in(xmp: minidom.Document) -> Iterator[minidom.Element]:
    """The elements that describe the document itself, as opposed to a picture placed in it."""
    for rdf in xmp.getElementsByTagNameNS(RDF, "RDF")[:1]:
        yield from (child for child in rdf.childNodes if isinstance(child, minidom.Element))


def properties_in(description: minidom.Element, field: Field) -> list[minidom.Element]:
    wanted = (field.namespace, field.xmp.partition(":")[2])
    children = (child for child in description.childNodes if isinstance(child, minidom.Element))
    return [child for child in children if (child.namespaceURI, child.localName) == wanted]


def xmp_value(xmp: minidom.Document, field: Field) -> str:
    for description in descriptions_in(xmp):
        if value := description.getAttributeNS(field.namespace, field.xmp.partition(":")[2]).strip():
            return value
        for element in properties_in(description, field):
            items = sorted(
                element.getElementsByTagNameNS(RDF, "li"), key=lambda li: li.getAttribute("xml:lang") != "x-default"
            )
            if value := next(filter(None, map(_text, items or [element])), ""):
                return value
    return ""


def _text(element: minidom.Element) -> str:
    return "".join(child.data for child in element.childNodes if isinstance(child, minidom.Text)).strip()
