"""Reads a site's files into Documents, in parallel."""

import threading
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..config.options import Config
from ..errors import DocumentError, cause_of
from ..language.words import WordTable
from ..model import Document
from ..site.folder import type_of
from ..system.reading import PDF_LIMIT, require_size
from ..system.workers import Workers
from .html.read import read_page

PDF_SECONDS = 120
_BATCH_BYTES = (400_000, 2_000_000)
"""The least and the most. Large batches cost less to hand over; small ones share out more evenly."""
_MOST_REMEMBERED = 300_000
_this_thread = threading.local()
"""Keeps a word table from batch to batch, so that a process breaks each distinct word once."""


@dataclass(slots=True)
class Reading:
    table: WordTable = field(default_factory=WordTable)
    documents: dict[str, Document] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)
    """The cause, by path."""
    not_pages: list[str] = field(default_factory=list)


class _Batch(NamedTuple):
    root: Path
    paths: list[str]
    config: Config


class _BatchRead(NamedTuple):
    documents: list[tuple[Document, int]]
    """Each with its number of words."""
    forms: list[str]
    words: NDArray[np.int32]
    skipped: dict[str, str]
    not_pages: list[str]


def read_documents(
    root: Path, sizes: Mapping[str, int], config: Config, workers: Workers, advance: Callable[[int], None]
) -> Reading:
    reading = Reading()
    pages = {path: size for path, size in sizes.items() if type_of(path) == "html"}
    batches = [_Batch(root, paths, config) for paths in _batches(pages)]
    for batch, read in zip(batches, workers.shared(_read_batch, batches), strict=True):
        words, start = reading.table.absorb(read.forms)[read.words], 0
        for document, count in read.documents:
            reading.documents[document.path] = replace(document, words=words[start : start + count])
            start += count
        reading.skipped |= read.skipped
        reading.not_pages += read.not_pages
        advance(len(batch.paths))
    _read_pdfs(root, {path: size for path, size in sizes.items() if path not in pages}, reading, workers, advance)
    reading.documents = dict(sorted(reading.documents.items()))
    return reading


def _batches(sizes: Mapping[str, int]) -> Iterator[list[str]]:
    batch: list[str] = []
    total, full = 0, min(max(sum(sizes.values()) // 40, _BATCH_BYTES[0]), _BATCH_BYTES[1])
    for path, size in sizes.items():
        batch.append(path)
        total += size + 2000
        if total >= full:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def _read_batch(batch: _Batch) -> _BatchRead:
    if not hasattr(_this_thread, "table") or len(_this_thread.table.forms) > _MOST_REMEMBERED:
        _this_thread.table = WordTable()
    documents, words, skipped, not_pages = [], [np.zeros(0, np.int32)], {}, []
    for path in batch.paths:
        try:
            if document := read_page(batch.root, path, batch.config):
                words.append(_this_thread.table.encode(document.body.text))
                documents.append((document, len(words[-1])))
            else:
                not_pages.append(path)
        except Exception as error:  # Whatever one page does to a parser, the other pages are still worth reading.
            skipped[path] = cause_of(error)
    forms, numbers = _this_thread.table.extract(np.concatenate(words))
    return _BatchRead(documents, forms, numbers, skipped, not_pages)


def _read_pdfs(
    root: Path, sizes: Mapping[str, int], reading: Reading, workers: Workers, advance: Callable[[int], None]
) -> None:
    jobs = []
    for path, size in sizes.items():
        try:
            require_size(size, PDF_LIMIT)
            jobs.append((root, path))
        except DocumentError as error:
            reading.skipped[path] = str(error)
    for (_, path), result in zip(jobs, workers.isolated(_read_pdf, jobs, PDF_SECONDS), strict=True):
        if isinstance(result, DocumentError):
            reading.skipped[path] = str(result)
        else:
            reading.documents[path] = replace(result, words=reading.table.encode(result.body.text))
        advance(1)


def _read_pdf(job: tuple[Path, str]) -> Document:
    from .pdf.read import read_pdf  # Only the helper processes load the PDF libraries.

    return read_pdf(*job)
