"""Reading, writing and restoring PDFs. The PDF libraries are imported late, so that only worker processes load them."""

from collections.abc import Sequence
from pathlib import Path

from ...config.options import Config
from ...language.markup import writable
from ...model import Change, Document, Head, Metadata, PageFacts
from ...system.reading import PDF_LIMIT
from ..format import Edit, Format, Writer
from .appendix import original_length

FROM_OCR = "ocr"
"""The name of the mark which says that a PDF's values came from reading a scan."""
BURIED = (
    "another program saved it with values that metagen wrote earlier, and those stay in its bytes. "
    "If they are confidential, clean it with `qpdf --replace-input FILE`"
)


def _mode(config: Config) -> str:
    """Returns what to do with PDFs. A run that writes sidecars changes no document, so it only indexes them."""
    if config.sidecar and config.pdf == "tag":
        return "index"
    return config.pdf


def _read(root: Path, path: str, config: Config) -> Document:
    from .read import read_pdf

    return read_pdf(root, path)


def _changes(document: Document, metadata: Metadata, facts: PageFacts) -> list[Change]:
    """Returns the values to write, or none if all are the author's.

    The author's values are written along with ours, so that Info and XMP end in agreement.
    """
    values = {name: value for name, value in metadata.fields.items() if value.text}
    if all(value.authored for value in values.values()):
        return []
    changes = [Change(name, writable(value.text), marked=not value.authored) for name, value in values.items()]
    if _is_from_ocr(document):
        changes.append(Change(FROM_OCR, "yes"))
    return changes


def _is_from_ocr(document: Document) -> bool:
    """Whether the values come from reading a scan. While scanned pages are unread, an earlier run's mark decides."""
    if document.unread_pages:
        return FROM_OCR in document.head.generated
    return document.recognised


def _rewrite(data: bytes, head: Head, changes: Sequence[Change], config: Config) -> Edit:
    from .update import checked_update

    return checked_update(data, changes)


def _restore(data: bytes) -> Edit:
    from .update import checked_update

    return checked_update(data, [])


def _may_hold_ours(data: bytes) -> bool:
    """Whether the file shows our marks, or has a compressed stream into which another program may have packed them."""
    return any(sign in data for sign in (b"/Metagen", b"metagen", b"/ObjStm"))


PDF = Format(
    name="pdf",
    suffixes=(".pdf",),
    size_limit=PDF_LIMIT,
    may_hang=True,
    mode=_mode,
    read=_read,
    writer=Writer(
        changes=_changes,
        rewrite=_rewrite,
        restore=_restore,
        as_authored=lambda data: data[: original_length(data)],
        may_hold_ours=_may_hold_ours,
    ),
)
