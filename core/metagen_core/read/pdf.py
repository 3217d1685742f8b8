"""Reads one PDF into a Document. It runs in a helper process, since a PDF can hang or crash a reader."""

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pypdfium2
from pypdf import PdfReader
from pypdf.generic import ArrayObject, DictionaryObject

from ..model import Document, Frozen, Head, Tag
from .pdf_layout import Line, body_of
from .pdf_properties import OCR_KEY, info_of, open_pdf, original_length, read_fields, subjects_of, text_in
from .source import PDF_LIMIT, digest_of, read_bytes

MOST_PAGES = 2000
MOST_SCANNED_PAGES = 20
_LINE = re.compile("[^\r\n\x02\ufffe]+[\x02\ufffe]?")
_HAS_TEXT = 40
"""Characters. A scan may bear a typed stamp or page number."""


def read_pdf(root: Path, path: str) -> Document:
    data = read_bytes(root / path, PDF_LIMIT)
    document = Document(path, "pdf", digest_of(data))
    try:
        reader = open_pdf(data)
        if reader.is_encrypted:
            return replace(document, frozen=Frozen.ENCRYPTED)
        original = data[: original_length(data)]
        with pypdfium2.PdfDocument(data) as pdf:
            if len(pdf) != len(reader.pages):
                return replace(document, frozen=Frozen.DAMAGED)
            pages, pictures = _pages(pdf)
        lang = re.match(r"[a-zA-Z]{2,3}(-\w+)*$", text_in(reader.root_object, "/Lang"), re.ASCII)
        return replace(
            document,
            content_id=digest_of(original),
            lang=lang[0] if lang else "",
            head=_head(reader),
            body=body_of(pages),
            frozen=Frozen.SIGNED if is_signed(reader, data) else None,
            unread_pages=tuple(pictures[:MOST_SCANNED_PAGES]),
        )
    except Exception:  # pypdf meets a damaged file with errors of every kind.
        return replace(document, frozen=Frozen.ENCRYPTED if re.search(rb"/Encrypt\s*[\d<]", data) else Frozen.DAMAGED)


def is_signed(reader: PdfReader, data: bytes) -> bool:
    """A signature, a certification or usage rights. A field that awaits a signature is none of these."""
    if "/Perms" in reader.root_object or re.search(rb"/ByteRange\s*\[\s*\d", data):
        return True
    form = reader.root_object["/AcroForm"].get_object() if "/AcroForm" in reader.root_object else None
    return any(field.get("/FT") == "/Sig" and "/V" in field for field in _fields(form, "/Fields"))


def _fields(parent: object, key: str, depth: int = 0) -> Iterator[DictionaryObject]:
    children = (
        parent[key].get_object() if isinstance(parent, DictionaryObject) and key in parent and depth < 10 else None
    )
    for child in children if isinstance(children, ArrayObject) else ():
        if isinstance(field := child.get_object(), DictionaryObject):
            yield field
            yield from _fields(field, "/Kids", depth + 1)


def _head(reader: PdfReader) -> Head:
    fields = read_fields(reader)
    tags = [Tag(name, value) for name, stored in fields.items() for value in dict.fromkeys(stored.original) if value]
    if not fields["keywords"].ours and (subjects := subjects_of(reader)):
        tags.append(Tag("keywords", subjects))
    generated = {name: stored.info or stored.xmp for name, stored in fields.items() if stored.ours}
    if text_in(info_of(reader), OCR_KEY):
        generated["ocr"] = "yes"
    # Of several meta tags the last counts, but of several titles the first. Either way Info goes before XMP.
    ordered = [tag for tag in tags if tag.name == "<title>"] + [tag for tag in reversed(tags) if tag.name != "<title>"]
    return Head(tuple(ordered), generated)


def _pages(pdf: pypdfium2.PdfDocument) -> tuple[dict[int, list[Line]], list[int]]:
    """The lines of each page that has text, and the numbers of the pages that are only a picture."""
    pages, pictures = {}, []
    for number in range(1, min(len(pdf), MOST_PAGES) + 1):
        with closing(pdf[number - 1]) as page, closing(page.get_textpage()) as text:
            lines = list(_lines(text))
            few = sum(len(line.text) for line in lines) < _HAS_TEXT
            if few and any(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE], max_depth=4)):
                pictures.append(number)
            if lines:
                pages[number] = lines
    return pages, pictures


def _lines(page: pypdfium2.PdfTextPage) -> Iterator[Line]:
    raw = pypdfium2.raw
    text, box, matrix = page.get_text_range(), raw.FS_RECTF(), raw.FS_MATRIX()
    surplus = 0  # PDFium counts in UTF-16, where a rare character is two.
    for found in _LINE.finditer(text):
        line = found[0].strip()
        start = found.start() + surplus + len(found[0]) - len(found[0].lstrip())
        extra = len(line.encode("utf-16-le", "replace")) // 2 - len(line)
        surplus += extra
        if not line:
            continue
        sizes = []
        for offset in (0, len(line) // 2, len(line) + extra - 1):
            index = max(
                raw.FPDFText_GetCharIndexFromTextIndex(page, start + (offset - (line[offset - extra] == " "))), 0
            )
            raw.FPDFText_GetMatrix(page, index, matrix)
            sizes.append(raw.FPDFText_GetFontSize(page, index) * abs(complex(matrix.c, matrix.d)))
        raw.FPDFText_GetLooseCharBox(page, index, box)
        yield Line(line, sorted(sizes)[1], -box.bottom, box.right)
