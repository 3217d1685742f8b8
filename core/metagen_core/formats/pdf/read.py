"""Reads one PDF into a Document. It runs in a worker process, since a PDF can hang or crash a reader."""

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

import pypdfium2
from pypdf import PdfReader
from pypdf.generic import ArrayObject, DictionaryObject

from ...language.codes import normalised
from ...model import TITLE, Document, Head, ReadOnlyReason, Tag
from ...system.reading import PDF_LIMIT, digest_of, read_bytes
from . import FROM_OCR
from .appendix import UPDATE_MARK, original_length
from .layout import body_of
from .lines import lines_of
from .paragraphs import Line
from .properties import (
    FIELDS,
    OCR_KEY,
    PdfProperties,
    open_pdf,
    properties_of,
    subjects_in,
    text_in,
    unremovable_values,
)
from .repair import open_for_update

MOST_PAGES = 2000
MOST_SCANNED_PAGES = 20
_BYTE_RANGE = re.compile(rb"/ByteRange\s*\[\s*\d")
_MAY_COPY = 16
_HAS_TEXT = 40
"""Characters. A scan may bear a typed stamp or page number."""
_BOX, _OUTLINED_TEXT = 5, 300
"""Numbers of segments in paths. A letter that is drawn as an outline has about twenty."""


def read_pdf(root: Path, path: str) -> Document:
    """Reads the text with PDFium, which forgives much, and the properties with pypdf, which must if we are to write."""
    data = read_bytes(root / path, PDF_LIMIT)
    original = data[: original_length(data)]
    document = Document(path, "pdf", digest_of(data), content_id=digest_of(original))
    try:
        with pypdfium2.PdfDocument(data) as pdf:
            encrypted = pypdfium2.raw.FPDF_GetSecurityHandlerRevision(pdf) >= 0
            if encrypted and not pypdfium2.raw.FPDF_GetDocPermissions(pdf) & _MAY_COPY:
                return replace(document, read_only=ReadOnlyReason.ENCRYPTED)
            (pages, pictures), page_count = _pages(pdf), len(pdf)
            tags = tuple(Tag(name, pdf.get_metadata_value(field.info[1:])) for name, field in FIELDS.items())
    except (pypdfium2.PdfiumError, UnicodeError):
        locked = re.search(rb"/Encrypt\s*[\d<]", data)
        return replace(document, read_only=ReadOnlyReason.ENCRYPTED if locked else ReadOnlyReason.DAMAGED)
    document = replace(
        document,
        head=Head(tuple(tag for tag in tags if tag.value)),
        body=body_of(pages),
        unread_pages=tuple(pictures[:MOST_SCANNED_PAGES]),
    )
    if encrypted:
        return replace(document, read_only=ReadOnlyReason.ENCRYPTED)
    return _with_properties(document, data, original, page_count)


def _with_properties(document: Document, data: bytes, original: bytes, page_count: int) -> Document:
    if not data.startswith(b"%PDF-"):
        return replace(document, read_only=ReadOnlyReason.IRREGULAR)
    try:
        # Signing tools are often careless with the tables, and a signed file is never written to.
        reader = open_pdf(data, strict=False) if _BYTE_RANGE.search(data) else open_for_update(data).reader
        if len(reader.pages) != page_count:
            return replace(document, read_only=ReadOnlyReason.DAMAGED)
        document = replace(document, lang=normalised(text_in(reader.root_object, "/Lang")))
        read_only = ReadOnlyReason.SIGNED if is_signed(reader, data) else None
    except Exception:  # pypdf meets a damaged file with errors of every kind.
        return replace(document, read_only=ReadOnlyReason.DAMAGED)
    try:
        head = _head(properties_of(reader))
    except Exception:  # XMP that is not well formed cannot be edited without losing some of it.
        return replace(document, read_only=read_only or ReadOnlyReason.IRREGULAR)
    was_tagged = head.generated or UPDATE_MARK in original
    return replace(
        document,
        head=head,
        read_only=read_only,
        unremovable=unremovable_values(original) if was_tagged else frozenset(),
    )


def is_signed(reader: PdfReader, data: bytes) -> bool:
    """Whether it has a signature, a certification or usage rights. A field that awaits a signature is none of these."""
    if "/Perms" in reader.root_object or _BYTE_RANGE.search(data):
        return True
    form = reader.root_object["/AcroForm"].get_object() if "/AcroForm" in reader.root_object else None
    return any(field.get("/FT") == "/Sig" and "/V" in field for field in _fields(form, "/Fields"))


def _fields(parent: object, key: str, depth: int = 0) -> Iterator[DictionaryObject]:
    if not isinstance(parent, DictionaryObject) or key not in parent or depth >= 10:
        return
    children = parent[key].get_object()
    if not isinstance(children, ArrayObject):
        return
    for child in children:
        if isinstance(field := child.get_object(), DictionaryObject):
            yield field
            yield from _fields(field, "/Kids", depth + 1)


def _head(properties: PdfProperties) -> Head:
    fields = properties.fields
    tags = [Tag(name, value) for name, stored in fields.items() for value in dict.fromkeys(stored.original) if value]
    if not fields["keywords"].ours and (subjects := subjects_in(properties.xmp)):
        tags.append(Tag("keywords", subjects))
    generated = {name: stored.info or stored.xmp for name, stored in fields.items() if stored.ours}
    if OCR_KEY in properties.marks:
        generated[FROM_OCR] = "yes"
    # Of several meta tags the last counts, but of several titles the first. Either way Info goes before XMP.
    ordered = [tag for tag in tags if tag.name == TITLE] + [tag for tag in reversed(tags) if tag.name != TITLE]
    return Head(tuple(ordered), generated)


def _pages(pdf: pypdfium2.PdfDocument) -> tuple[dict[int, list[Line]], list[int]]:
    """The lines of each page that has text, and the numbers of the pages that are only a picture or a drawing."""
    pages, pictures = {}, []
    for number in range(1, min(len(pdf), MOST_PAGES) + 1):
        with closing(pdf[number - 1]) as page, closing(page.get_textpage()) as text:
            lines = list(lines_of(text))
            few = sum(len(line.text) for line in lines) < _HAS_TEXT
            if few and _may_show_text(page):
                pictures.append(number)
            if lines:
                pages[number] = lines
    return pages, pictures


def _may_show_text(page: pypdfium2.PdfPage) -> bool:
    """Whether a page has a picture, or enough curves to be text that is drawn as outlines."""
    if any(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE], max_depth=4)):
        return True
    paths = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH], max_depth=4)
    segments = map(pypdfium2.raw.FPDFPath_CountSegments, paths)
    return any(total >= _OUTLINED_TEXT for total in accumulate(count for count in segments if count > _BOX))
