"""Reads one PDF into a Document. It runs in a worker process, since a PDF can hang or crash a reader."""

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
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
from .properties import FIELDS, OCR_KEY, PdfProperties, open_pdf, properties_of, text_in, unremovable_values
from .repair import open_for_update
from .xmp import subjects_in

MOST_PAGES = 2000
MOST_SCANNED_PAGES = 20
_BYTE_RANGE = re.compile(rb"/ByteRange\s*\[\s*\d")
_ENCRYPT_ENTRY = re.compile(rb"/Encrypt\s*[\d<]")
_MAY_COPY_BIT = 16
_FEWEST_TEXT_CHARACTERS = 40
"""A page with fewer may be a scan that bears a typed stamp or page number."""
_BOX_SEGMENTS = 5
_OUTLINED_TEXT_SEGMENTS = 300
"""Paths with this many segments in all may be text. A letter that is drawn as an outline has about twenty."""
_MOST_OBJECT_DEPTH = 4
_MOST_FIELD_DEPTH = 10


def read_pdf(root: Path, path: str) -> Document:
    """Reads a PDF's text and properties, and finds out whether it may be changed.

    PDFium reads the text, since it forgives much. pypdf reads the properties, since it must if they are to be written.
    """
    data = read_bytes(root / path, PDF_LIMIT)
    original = data[: original_length(data)]
    document = Document(path, "pdf", digest_of(data), content_id=digest_of(original))
    try:
        with pypdfium2.PdfDocument(data) as pdf:
            encrypted = pypdfium2.raw.FPDF_GetSecurityHandlerRevision(pdf) >= 0
            if encrypted and not pypdfium2.raw.FPDF_GetDocPermissions(pdf) & _MAY_COPY_BIT:
                return replace(document, read_only=ReadOnlyReason.ENCRYPTED)
            pages, picture_pages = _read_pages(pdf)
            page_count = len(pdf)
            head = _head_by_pdfium(pdf)
    except (pypdfium2.PdfiumError, UnicodeError):
        if _ENCRYPT_ENTRY.search(data):
            return replace(document, read_only=ReadOnlyReason.ENCRYPTED)
        return replace(document, read_only=ReadOnlyReason.DAMAGED)
    document = replace(
        document,
        head=head,
        body=body_of(pages),
        unread_pages=tuple(picture_pages[:MOST_SCANNED_PAGES]),
    )
    if encrypted:
        return replace(document, read_only=ReadOnlyReason.ENCRYPTED)
    return _with_properties(document, data, original, page_count)


def _head_by_pdfium(pdf: pypdfium2.PdfDocument) -> Head:
    """Returns the properties in Info, which stand if pypdf cannot read the file."""
    tags = []
    for name, field in FIELDS.items():
        if value := pdf.get_metadata_value(field.info.removeprefix("/")):
            tags.append(Tag(name, value))
    return Head(tuple(tags))


def _with_properties(document: Document, data: bytes, original: bytes, page_count: int) -> Document:
    """Adds what pypdf finds: the language, the properties, and any reason why the file must not be changed."""
    if not data.startswith(b"%PDF-"):
        return replace(document, read_only=ReadOnlyReason.IRREGULAR)
    try:
        if _BYTE_RANGE.search(data):
            # Signing tools are often careless with the tables, and a signed file is never written to.
            reader = open_pdf(data, strict=False)
        else:
            reader = open_for_update(data).reader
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
    unremovable: frozenset[str] = frozenset()
    was_tagged = head.generated or UPDATE_MARK in original
    if was_tagged:
        unremovable = unremovable_values(original)
    return replace(document, head=head, read_only=read_only, unremovable=unremovable)


def is_signed(reader: PdfReader, data: bytes) -> bool:
    """Whether a file has a signature, a certification or usage rights. A field that awaits a signature is not one."""
    if "/Perms" in reader.root_object or _BYTE_RANGE.search(data):
        return True
    if "/AcroForm" not in reader.root_object:
        return False
    form = reader.root_object["/AcroForm"].get_object()
    return any(field.get("/FT") == "/Sig" and "/V" in field for field in _form_fields(form, "/Fields"))


def _form_fields(parent: object, key: str, depth: int = 0) -> Iterator[DictionaryObject]:
    """Yields the fields that `parent` lists under `key`, and all the fields below them."""
    if not isinstance(parent, DictionaryObject) or key not in parent or depth >= _MOST_FIELD_DEPTH:
        return
    children = parent[key].get_object()
    if not isinstance(children, ArrayObject):
        return
    for child in children:
        field = child.get_object()
        if isinstance(field, DictionaryObject):
            yield field
            yield from _form_fields(field, "/Kids", depth + 1)


def _head(properties: PdfProperties) -> Head:
    """Returns the author's values as tags, with the generated values beside them."""
    tags = []
    generated = {}
    for name, stored in properties.fields.items():
        in_info, in_xmp = stored.original
        if in_info:
            tags.append(Tag(name, in_info))
        if in_xmp and in_xmp != in_info:
            tags.append(Tag(name, in_xmp))
        if stored.ours:
            generated[name] = stored.info or stored.xmp
    if not properties.fields["keywords"].ours:
        subjects = subjects_in(properties.xmp)
        if subjects:
            tags.append(Tag("keywords", subjects))
    if OCR_KEY in properties.marks:
        generated[FROM_OCR] = "yes"
    # Of several meta tags the last counts, but of several titles the first. Either way Info goes before XMP.
    titles = [tag for tag in tags if tag.name == TITLE]
    others = [tag for tag in reversed(tags) if tag.name != TITLE]
    return Head((*titles, *others), generated)


def _read_pages(pdf: pypdfium2.PdfDocument) -> tuple[dict[int, list[Line]], list[int]]:
    """The lines of each page that has text, and the numbers of the pages that are only a picture or a drawing."""
    pages = {}
    picture_pages = []
    for number in range(1, min(len(pdf), MOST_PAGES) + 1):
        with closing(pdf[number - 1]) as page, closing(page.get_textpage()) as text:
            lines = list(lines_of(text))
            characters = sum(len(line.text) for line in lines)
            if characters < _FEWEST_TEXT_CHARACTERS and _may_show_text(page):
                picture_pages.append(number)
            if lines:
                pages[number] = lines
    return pages, picture_pages


def _may_show_text(page: pypdfium2.PdfPage) -> bool:
    """Whether a page has a picture, or enough curves to be text that is drawn as outlines."""
    if any(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE], max_depth=_MOST_OBJECT_DEPTH)):
        return True
    paths = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH], max_depth=_MOST_OBJECT_DEPTH)
    total = 0
    for segments in map(pypdfium2.raw.FPDFPath_CountSegments, paths):
        if segments > _BOX_SEGMENTS:
            total += segments
            if total >= _OUTLINED_TEXT_SEGMENTS:
                return True
    return False
