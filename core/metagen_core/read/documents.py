"""Reads a site's files into Documents, in parallel."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from ..config import Config
from ..errors import DocumentError, UsageError, cause_of
from ..language.words import WordTable
from ..model import Document
from ..workers import Workers
from .dom import selector_fault
from .folder import type_of
from .page import read_page
from .source import PDF_LIMIT, require_size

PDF_SECONDS = 120
_BATCH_BYTES = 700_000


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


def check_selectors(config: Config) -> None:
    for name, selectors in (
        ("content_selector", [config.content_selector]),
        ("ignore_selectors", config.ignore_selectors),
    ):
        for selector in filter(None, selectors):
            if fault := selector_fault(selector):
                raise UsageError(f'Option "{name}": "{selector}" is not a CSS selector ({fault}).')


def read_documents(
    root: Path, sizes: Mapping[str, int], config: Config, workers: Workers, advance: Callable[[int], None]
) -> Reading:
    reading = Reading()
    pages = {path: size for path, size in sizes.items() if type_of(path) == "html"}
    batches = [_Batch(root, paths, config) for paths in _batches(pages)]
    for batch, read in zip(batches, workers.shared(_read_batch, batches), strict=True):
        renumber = reading.table.absorb(read.table)
        for path, document in read.documents.items():
            reading.documents[path] = replace(document, words=renumber[document.words])
        reading.skipped |= read.skipped
        reading.not_pages += read.not_pages
        advance(len(batch.paths))
    _read_pdfs(root, {path: size for path, size in sizes.items() if path not in pages}, reading, workers, advance)
    reading.documents = dict(sorted(reading.documents.items()))
    return reading


def _batches(sizes: Mapping[str, int]) -> Iterator[list[str]]:
    batch: list[str] = []
    total = 0
    for path, size in sizes.items():
        batch.append(path)
        total += size + 2000
        if total >= _BATCH_BYTES:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def _read_batch(batch: _Batch) -> Reading:
    reading = Reading()
    for path in batch.paths:
        try:
            if document := read_page(batch.root, path, batch.config):
                reading.documents[path] = replace(document, words=reading.table.encode(document.body.text))
            else:
                reading.not_pages.append(path)
        except Exception as error:  # Whatever one page does to a parser, the other pages are still worth reading.
            reading.skipped[path] = cause_of(error)
    return reading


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
    from .pdf import read_pdf  # Only the helper processes load the PDF libraries.

    return read_pdf(*job)
