"""Gives scanned PDFs their text, from the cache or from Tesseract."""

from __future__ import annotations

import glob
import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..errors import DocumentError
from ..formats.pdf import ocr
from ..formats.pdf.paragraphs import Line
from ..model import Document
from ..run import Run
from ..system.atomic import write_whole
from ..system.cache import private_folder
from ..system.progress import progress
from ..system.terminal import plural
from ..system.workers import Workers
from .site import Site

Pages = dict[tuple[str, int], list[Line] | None]
"""The lines by path and page number, or None for a page that has not been read."""


_KIND = "scan"
"""Of the cache's entries that say which readings are a document's. Those are files, since they outlast a version."""


def with_scans_read(site: Site, run: Run) -> Site:
    """The site with the text of its scans, as far as the cache has it or the run may start Tesseract."""
    scans = [document for document in site.documents.values() if document.unread_pages]
    _forget_others(site, scans, run)
    if not (scans and site.config.ocr):
        return site
    from ..formats.pdf.layout import with_pages

    workers = run.workers
    cache = site.config.cache_outside(site.root) / "ocr"
    pages = {(scan.path, page): _cached(_entry(cache, scan, page)) for scan in scans for page in scan.unread_pages}
    wanted = [(site.documents[path], page) for (path, page), lines in pages.items() if lines is None]
    notes = list(site.notes)
    if wanted and run.mode.reads_scans:
        pages |= _recognise(site.root, wanted, cache, workers, notes)
    elif wanted:
        count = plural(len({scan.path for scan, _ in wanted}), "scan")
        notes.append(f"{count} not read yet. A build or `metagen apply` reads them.")
    documents, table = dict(site.documents), site.table.copy()
    for scan in scans:
        read = {page: lines for page in scan.unread_pages if (lines := pages[scan.path, page]) is not None}
        body = with_pages(scan.body, read)
        unread = tuple(page for page in scan.unread_pages if page not in read)
        words = table.encode(body.text)
        documents[scan.path] = replace(scan, body=body, words=words, unread_pages=unread, recognised=body != scan.body)
    return replace(site, documents=documents, table=table, notes=tuple(notes))


def _forget_others(site: Site, scans: Sequence[Document], run: Run) -> None:
    """Deletes the readings of scans that have changed, gone or turned private."""
    wanted = {scan.content_id for scan in scans}
    for content_id in {key.decode(errors="replace") for key in run.cache.keys_of(_KIND)} - wanted:
        with suppress(OSError):
            for reading in list((site.config.cache_outside(site.root) / "ocr").glob(f"{glob.escape(content_id)}-*")):
                reading.unlink()
    for scan in scans:
        run.cache.put(_KIND, scan.path, scan.content_id.encode(), b"")


def _recognise(
    root: Path, wanted: list[tuple[Document, int]], cache: Path, workers: Workers, notes: list[str]
) -> Pages:
    """Runs Tesseract on the pages, and adds a note on any that it cannot read."""
    installed = ocr.installed_languages()
    if installed is None:
        count = plural(len({scan.path for scan, _ in wanted}), "scan")
        notes.append(f"{count} went unread, because Tesseract is not installed. {ocr.HOW_TO_INSTALL}")
        return {}
    packs = {scan.path: ocr.language_pack(scan.lang) for scan, _ in wanted}
    for pack, total in sorted(Counter(packs.values()).items()):
        if pack not in installed:
            package = f"tesseract-ocr-{pack.replace('_', '-')}"
            notes.append(f'{plural(total, "scan")} went unread, because Tesseract lacks "{pack}". Install {package}.')
    wanted = [(scan, page) for scan, page in wanted if packs[scan.path] in installed]
    jobs = [(root / scan.path, page, packs[scan.path]) for scan, page in wanted]
    pages: Pages = {}
    with progress("Reading scans", len(jobs)) as advance:
        for (scan, page), lines in zip(wanted, workers.isolated(ocr.read_page, jobs, ocr.SECONDS + 30), strict=True):
            if isinstance(lines, DocumentError):
                notes.append(f"{scan.path}: page {page} went unread: {lines}.")
            else:
                pages[scan.path, page] = lines
                with suppress(OSError):  # Without a cache, the next run is only slower.
                    private_folder(cache.parent)
                    write_whole(_entry(cache, scan, page), json.dumps(lines).encode(), 0o600)
            advance(1)
    return pages


def _entry(cache: Path, scan: Document, page: int) -> Path:
    return cache / f"{scan.content_id}-{page}-{ocr.language_pack(scan.lang)}-{ocr.METHOD}.json"


def _cached(entry: Path) -> list[Line] | None:
    try:
        return [Line(*line) for line in json.loads(entry.read_bytes())]
    except (OSError, ValueError, TypeError):
        return None
