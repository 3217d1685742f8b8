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
from ..language.word_table import WordTable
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

_CACHE_KIND = "scan"
"""The kind of cache entry that says which readings are a document's. The readings are files, to outlast a version."""
_SPARE_SECONDS = 30
"""How much longer than Tesseract's own limit a worker may take over a page."""


def with_scans_read(site: Site, run: Run) -> Site:
    """The site with the text of its scans, as far as the cache has it or the run may start Tesseract."""
    scans = [document for document in site.documents.values() if document.unread_pages]
    _forget_others(site, scans, run)
    if not (scans and site.config.ocr):
        return site

    cache = site.config.cache_outside(site.root) / "ocr"
    pages: Pages = {}
    wanted = []
    for scan in scans:
        for page in scan.unread_pages:
            pages[scan.path, page] = _cached(_entry(cache, scan, page))
            if pages[scan.path, page] is None:
                wanted.append((scan, page))

    notes = list(site.notes)
    if wanted and run.mode.reads_scans:
        pages |= _recognise(site.root, wanted, cache, run.workers, notes)
    elif wanted:
        notes.append(f"{_count_of_scans(wanted)} not read yet. A build or `metagen apply` reads them.")

    documents = dict(site.documents)
    table = site.table.copy()
    for scan in scans:
        documents[scan.path] = _with_text(scan, pages, table)
    return replace(site, documents=documents, table=table, notes=tuple(notes))


def _with_text(scan: Document, pages: Pages, table: WordTable) -> Document:
    """The scan with the text of those of its pages that have been read. New words are added to `table`."""
    from ..formats.pdf.layout import with_pages

    read = {}
    unread = []
    for page in scan.unread_pages:
        lines = pages[scan.path, page]
        if lines is None:
            unread.append(page)
        else:
            read[page] = lines
    body = with_pages(scan.body, read)
    words = table.encode(body.text)
    return replace(scan, body=body, words=words, unread_pages=tuple(unread), recognised=body != scan.body)


def _count_of_scans(pages: Sequence[tuple[Document, int]]) -> str:
    """How many documents these pages belong to, in words such as "2 scans"."""
    return plural(len({scan.path for scan, _ in pages}), "scan")


def _forget_others(site: Site, scans: Sequence[Document], run: Run) -> None:
    """Deletes the readings of scans that have changed, gone or turned private."""
    present_ids = {scan.content_id for scan in scans}
    cached_ids = {key.decode(errors="replace") for key in run.cache.keys_of(_CACHE_KIND)}
    for content_id in cached_ids - present_ids:
        with suppress(OSError):
            folder = site.config.cache_outside(site.root) / "ocr"
            for reading in list(folder.glob(f"{glob.escape(content_id)}-*")):
                reading.unlink()
    for scan in scans:
        run.cache.put(_CACHE_KIND, scan.path, scan.content_id.encode(), b"")


def _recognise(
    root: Path, wanted: list[tuple[Document, int]], cache: Path, workers: Workers, notes: list[str]
) -> Pages:
    """Runs Tesseract on the pages, and adds a note on any that it cannot read."""
    installed = ocr.installed_languages()
    if installed is None:
        count = _count_of_scans(wanted)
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
        results = workers.isolated(ocr.read_page, jobs, ocr.SECONDS + _SPARE_SECONDS)
        for (scan, page), lines in zip(wanted, results, strict=True):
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
    """The file in which the reading of one page is kept."""
    return cache / f"{scan.content_id}-{page}-{ocr.language_pack(scan.lang)}-{ocr.METHOD}.json"


def _cached(entry: Path) -> list[Line] | None:
    try:
        return [Line(*line) for line in json.loads(entry.read_bytes())]
    except (OSError, ValueError, TypeError):
        return None
