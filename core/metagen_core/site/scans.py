"""Gives scanned PDFs their text, from the cache or from Tesseract."""

from __future__ import annotations

import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..errors import DocumentError
from ..formats.pdf import ocr
from ..formats.pdf.layout import Line, with_pages
from ..model import Document
from ..system.atomic import write_whole
from ..system.progress import progress
from ..system.terminal import plural
from ..system.workers import Workers
from .survey import Site


def with_scans_read(site: Site, workers: Workers, start_ocr: bool) -> Site:
    scans = [document for document in site.documents.values() if document.unread_pages]
    if not scans or not site.config.ocr:
        return site
    cache = site.config.cache_outside(site.root) / "ocr"
    pages = {(scan.path, page): _cached(_entry(cache, scan, page)) for scan in scans for page in scan.unread_pages}
    wanted = [(site.documents[path], page) for (path, page), lines in pages.items() if lines is None]
    if wanted and start_ocr:
        pages |= _recognise(site, wanted, cache, workers)
    elif wanted:
        count = plural(len({scan.path for scan, _ in wanted}), "scan")
        site.notes.append(f"{count} not read yet. A build or `metagen apply` reads them.")
    documents = dict(site.documents)
    for scan in scans:
        read = {page: lines for page in scan.unread_pages if (lines := pages[scan.path, page]) is not None}
        body = with_pages(scan.body, read)
        unread = tuple(page for page in scan.unread_pages if page not in read)
        words = site.table.encode(body.text)
        documents[scan.path] = replace(scan, body=body, words=words, unread_pages=unread, recognised=body != scan.body)
    return replace(site, documents=documents)


def _recognise(
    site: Site, wanted: list[tuple[Document, int]], cache: Path, workers: Workers
) -> dict[tuple[str, int], list[Line] | None]:
    installed = ocr.installed_languages()
    if installed is None:
        count = plural(len({scan.path for scan, _ in wanted}), "scan")
        site.notes.append(f"{count} went unread, because Tesseract is not installed. {ocr.HOW_TO_INSTALL}")
        return {}
    packs = {scan.path: ocr.language_pack(scan.lang) for scan, _ in wanted}
    for pack, total in sorted(Counter(packs.values()).items()):
        if pack not in installed:
            package = f"tesseract-ocr-{pack.replace('_', '-')}"
            site.notes.append(
                f'{plural(total, "scan")} went unread, because Tesseract lacks "{pack}". Install {package}.'
            )
    wanted = [(scan, page) for scan, page in wanted if packs[scan.path] in installed]
    jobs = [(site.root / scan.path, page, packs[scan.path]) for scan, page in wanted]
    pages: dict[tuple[str, int], list[Line] | None] = {}
    with progress("Reading scans", len(jobs)) as advance:
        for (scan, page), lines in zip(wanted, workers.isolated(ocr.read_page, jobs, ocr.SECONDS + 30), strict=True):
            if isinstance(lines, DocumentError):
                site.notes.append(f"{scan.path}: page {page} went unread: {lines}.")
            else:
                pages[scan.path, page] = lines
                with suppress(OSError):  # Without a cache, the next run is only slower.
                    write_whole(_entry(cache, scan, page), json.dumps(lines).encode())
            advance(1)
    return pages


def _entry(cache: Path, scan: Document, page: int) -> Path:
    return cache / f"{scan.content_id}-{page}-{ocr.language_pack(scan.lang)}.json"


def _cached(entry: Path) -> list[Line] | None:
    try:
        return [Line(*line) for line in json.loads(entry.read_bytes())]
    except (OSError, ValueError, TypeError):
        return None
