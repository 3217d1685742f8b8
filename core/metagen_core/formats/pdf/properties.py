"""A PDF's title, subject and keywords, in Info and in XMP, and the marks by which metagen knows its own."""

from __future__ import annotations

import json
from collections.abc import Iterator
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

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
DC = "http://purl.org/dc/elements/1.1/"
PDF = "http://ns.adobe.com/pdf/1.3/"
PDFA = "http://www.aiim.org/pdfa/ns/id/"
OURS = "urn:metagen:1#"
"""The namespace of our marks, where they must go into XMP."""
OCR_KEY = "/MetagenOCR"
_MOST_REVISIONS = 20


class Field(NamedTuple):
    """A property's key in Info, and its namespace and name in XMP."""

    info: str
    namespace: str
    xmp: str

    @property
    def marker(self) -> str:
        """The key of the mark which says that the value is ours."""
        return f"/Metagen{self.info[1:]}"


FIELDS = {
    TITLE: Field("/Title", DC, "dc:title"),
    "description": Field("/Subject", DC, "dc:description"),
    "keywords": Field("/Keywords", PDF, "pdf:Keywords"),
}
MARKS = {
    key: Field(key, OURS, f"metagen:{key.removeprefix('/Metagen')}")
    for key in (*(field.marker for field in FIELDS.values()), OCR_KEY)
}


class Stored(NamedTuple):
    """One field as the file has it."""

    info: str
    xmp: str
    ours: bool
    """Whether metagen wrote it, and nobody has edited it since."""
    before: tuple[str, str]
    """What Info and XMP held before that."""

    corrected: bool
    """Whether a program has edited our value in XMP alone, and left it in Info."""

    @property
    def original(self) -> tuple[str, str]:
        """The author's values for Info and for XMP."""
        if self.corrected:
            return self.xmp, self.xmp
        return self.before if self.ours else (self.info, self.xmp)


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
    found = _entry(reader.trailer, "/Info")
    return found if isinstance(found, DictionaryObject) else DictionaryObject()


def _xmp_of(reader: PdfReader) -> minidom.Document | None:
    """The document's XMP packet, if it has one."""
    stream = _entry(reader.root_object, "/Metadata")
    packet = stream.get_data() if isinstance(stream, StreamObject) else b""
    text = packet.decode(json.detect_encoding(packet)).strip("\x00\ufeff \r\n\t")  # XMP allows the UTFs that JSON does.
    if "<!ENTITY" in text:
        raise DocumentError("its XMP declares entities")
    return minidom.parseString(text) if text else None


def forbids_info(xmp: minidom.Document | None) -> bool:
    """Whether the file claims PDF/A-4, which keeps all properties in XMP."""
    return xmp is not None and xmp_value(xmp, Field("", PDFA, "pdfaid:part")) == "4"


def _marks_in(info: DictionaryObject, xmp: minidom.Document | None) -> dict[str, str]:
    """Our marks, by their key in Info."""
    marks = {key: text_in(info, key) or (xmp_value(xmp, field) if xmp else "") for key, field in MARKS.items()}
    return {key: text for key, text in marks.items() if text}


def _fields_in(info: DictionaryObject, xmp: minidom.Document | None, marks: dict[str, str]) -> dict[str, Stored]:
    """The title, subject and keywords, by tag name."""
    fields = {}
    for name, field in FIELDS.items():
        in_info, in_xmp = text_in(info, field.info), xmp_value(xmp, field) if xmp else ""
        stamp, _, kept = marks.get(field.marker, "").partition(" ")
        ours = bool(stamp) and {checksum(value) for value in (in_info, in_xmp) if value} == {stamp}
        corrected = not ours and bool(in_info) and checksum(in_info) == stamp
        before = json.loads(kept) if ours and kept else ("", "")
        fields[name] = Stored(in_info, in_xmp, ours, (str(before[0]), str(before[1])), corrected)
    return fields


def unremovable_values(original: bytes) -> frozenset[str]:
    """The values of ours in bytes that another program has saved: in its own properties, or in an update under it."""
    ends = [original.find(b"%%EOF", update.end()) + len(b"%%EOF") for update in UPDATE.finditer(original)]
    values = set()
    for end in [*ends[-_MOST_REVISIONS:], len(original)]:
        with suppress(Exception):  # pypdf meets a damaged revision with errors of every kind.
            fields = properties_of(open_pdf(original[:end], strict=False)).fields.values()
            values |= {stored.info or stored.xmp for stored in fields if stored.ours or stored.corrected}
    return frozenset(values)


def _entry(dictionary: DictionaryObject, key: str) -> object:
    """A reference to an object that the file lacks counts as no entry."""
    try:
        return dictionary[key].get_object() if key in dictionary else None
    except PdfReadError:
        return None


def subjects_in(xmp: minidom.Document | None) -> str:
    """The `dc:subject` list, which is the only place where some programs keep keywords."""
    lists = xmp.getElementsByTagNameNS(DC, "subject") if xmp else []
    return ", ".join(
        filter(None, (text_of(item) for found in lists for item in found.getElementsByTagNameNS(RDF, "li")))
    )


def text_in(dictionary: DictionaryObject, key: str) -> str:
    """An entry's text, or nothing if it is no string."""
    value = _entry(dictionary, key)
    if isinstance(value, TextStringObject | ByteStringObject):
        raw = value.original_bytes
        if raw.startswith(b"\xef\xbb\xbf"):  # PDF 2.0 allows UTF-8, which pypdf does not expect.
            return raw[3:].decode("utf-8", "replace").strip("\x00 ")
        return (str(value) if isinstance(value, str) else raw.decode("latin-1")).strip("\x00 ")
    return ""


def descriptions_in(xmp: minidom.Document) -> Iterator[minidom.Element]:
    """The elements that describe the document itself, as opposed to a picture placed in it."""
    if rdf := rdf_in(xmp):
        yield from (child for child in rdf.childNodes if isinstance(child, minidom.Element))


def rdf_in(parent: minidom.Document | minidom.Element) -> minidom.Element | None:
    """The first `rdf:RDF` element. Unlike minidom's own search, this does not go on through the whole packet."""
    for child in parent.childNodes:
        if not isinstance(child, minidom.Element):
            continue
        if child.namespaceURI == RDF and child.localName == "RDF":
            return child
        if rdf := rdf_in(child):
            return rdf
    return None


def properties_in(description: minidom.Element, field: Field) -> list[minidom.Element]:
    """The children of a description that hold a field."""
    wanted = (field.namespace, field.xmp.partition(":")[2])
    children = (child for child in description.childNodes if isinstance(child, minidom.Element))
    return [child for child in children if (child.namespaceURI, child.localName) == wanted]


def xmp_value(xmp: minidom.Document, field: Field) -> str:
    """A field's value in XMP, in the default language if it has several."""
    for description in descriptions_in(xmp):
        if value := description.getAttributeNS(field.namespace, field.xmp.partition(":")[2]).strip():
            return value
        for element in properties_in(description, field):
            items = sorted(
                element.getElementsByTagNameNS(RDF, "li"), key=lambda li: li.getAttribute("xml:lang") != "x-default"
            )
            if value := next(filter(None, map(text_of, items or [element])), ""):
                return value
    return ""


def text_of(element: minidom.Element) -> str:
    """The text directly in an element."""
    return "".join(child.data for child in element.childNodes if isinstance(child, minidom.Text)).strip()
