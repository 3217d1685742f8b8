"""Reads one Office file into a Document. It runs in a worker process, since a file can hang or crash a reader."""

from dataclasses import replace
from pathlib import Path

import anydoc
import olefile

from ...errors import lacks_handles
from ...language.codes import normalised
from ...language.text import clean
from ...model import TITLE, Document, Head, ReadOnlyReason, Tag
from ...system.reading import PDF_LIMIT, digest_of, read_bytes
from . import compound, opendocument, openxml, rtf
from .body import body_of
from .package import Package
from .visible import EncryptedError, OfficeProperties, TooLargeError, Visible

_SPREADSHEETS = ("xlsx", "ods")
"""anydoc's names for the formats of spreadsheets. The first covers all of Excel's."""


def read_office(root: Path, path: str) -> Document:
    """Reads an Office file's text and properties. For one that cannot be read, the document has only the reason."""
    data = read_bytes(root / path, PDF_LIMIT)
    document = Document(path, "office", digest_of(data), read_only=ReadOnlyReason.OFFICE)
    try:
        visible = _visible_part(data)
        # Unlike `to_markdown`, which can be told to use a hosted service, this is compiled code without a network.
        content = anydoc.to_document(visible.data)
    except (EncryptedError, anydoc.EncryptedError):
        return replace(document, read_only=ReadOnlyReason.ENCRYPTED)
    except (TooLargeError, anydoc.ResourceLimitError):
        return replace(document, read_only=ReadOnlyReason.IRREGULAR)
    except Exception as error:  # The readers meet a damaged file with errors of every kind.
        if isinstance(error, MemoryError) or lacks_handles(error):
            raise
        return replace(document, read_only=ReadOnlyReason.DAMAGED)
    is_spreadsheet = anydoc.format_from_bytes(visible.data) in _SPREADSHEETS
    return replace(
        document,
        content_id=document.digest,
        lang=normalised(visible.properties.language),
        head=_head(visible.properties),
        body=body_of(content, visible.text_boxes, is_spreadsheet),
    )


def _visible_part(data: bytes) -> Visible:
    """Returns the file without what is hidden. The content tells the format, since many a `.doc` is RTF."""
    if data.startswith(b"{\\rtf"):
        return rtf.visible_part(data)
    if data.startswith(olefile.MAGIC):
        return compound.visible_part(data)
    package = Package(data)
    if "content.xml" in package.parts:
        return opendocument.visible_part(package)
    return openxml.visible_part(package)


def _head(properties: OfficeProperties) -> Head:
    values = {TITLE: properties.title, "description": properties.subject, "keywords": properties.keywords}
    tags = []
    for name, value in values.items():
        if text := clean(value):
            tags.append(Tag(name, text))
    return Head(tuple(tags))
