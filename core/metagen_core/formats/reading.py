"""Reads a site's files into Documents, in parallel."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..config.options import Config
from ..errors import DocumentError, cause_of, lacks_handles
from ..language.words import WordTable
from ..model import Document
from ..system.reading import require_size
from ..system.workers import Workers
from .office import office_document
from .table import format_of

PATIENCE = 120
"""Seconds for one job on a file that may hang its library."""
_LEAST_BATCH, _MOST_BATCH = 400_000, 2_000_000
"""Bytes. Large batches cost less to hand over, and small ones share out more evenly."""
_MOST_REMEMBERED = 300_000
_this_thread = threading.local()
"""Keeps a word table from batch to batch, so that a process breaks each distinct word once."""


@dataclass(slots=True)
class Reading:
    """The documents that were read, private ones too."""

    table: WordTable = field(default_factory=WordTable)
    documents: dict[str, Document] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)
    """Why a file could not be read, by path."""


class Batch(NamedTuple):
    """One job for a worker."""

    root: Path
    paths: list[str]
    config: Config


class BatchRead(NamedTuple):
    """Its result. The words of all its documents lie end to end, as numbers into `forms`."""

    documents: list[tuple[Document, int]]
    """Each with its number of words."""
    forms: list[str]
    words: NDArray[np.int32]
    skipped: dict[str, str]


def read_documents(
    root: Path, sizes: Mapping[str, int], config: Config, workers: Workers, advance: Callable[[int], None]
) -> Reading:
    """Reads the files that `sizes` names. `advance` is told how many more are done."""
    reading = Reading()
    safe, risky = {}, []
    for path, size in sizes.items():
        format = format_of(path)
        if not format:
            reading.documents[path] = office_document(path)
            advance(1)
            continue
        try:
            require_size(size, format.size_limit)
        except DocumentError as error:
            reading.skipped[path] = str(error)
            advance(1)
            continue
        if format.may_hang:
            risky.append(Batch(root, [path], config))
        else:
            safe[path] = size
    batches = [Batch(root, paths, config) for paths in _batches(safe)]
    for batch, read in zip(batches, workers.shared(read_batch, batches), strict=True):
        add_batch(read, reading)
        advance(len(batch.paths))
    for batch, result in zip(risky, workers.isolated(read_batch, risky, PATIENCE), strict=True):
        if isinstance(result, DocumentError):
            reading.skipped[batch.paths[0]] = str(result)
        else:
            add_batch(result, reading)
        advance(1)
    reading.documents = dict(sorted(reading.documents.items()))
    return reading


def in_reading_order(paths: Iterable[str]) -> list[str]:
    """The order in which `read_documents` numbers the documents' words."""
    return sorted(paths, key=lambda path: bool((format := format_of(path)) and format.may_hang))


def add_batch(read: BatchRead, reading: Reading) -> None:
    """Adds a batch's documents, with their words numbered in the reading's table."""
    words, start = reading.table.absorb(read.forms)[read.words], 0
    for document, count in read.documents:
        reading.documents[document.path] = replace(document, words=words[start : start + count])
        start += count
    reading.skipped |= read.skipped


def _batches(sizes: Mapping[str, int]) -> Iterator[list[str]]:
    batch: list[str] = []
    total, full = 0, min(max(sum(sizes.values()) // 40, _LEAST_BATCH), _MOST_BATCH)
    for path, size in sizes.items():
        batch.append(path)
        total += size + 2000
        if total >= full:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def read_batch(batch: Batch) -> BatchRead:
    """Reads files of any format that has a reader."""
    if not hasattr(_this_thread, "table") or len(_this_thread.table.forms) > _MOST_REMEMBERED:
        _this_thread.table = WordTable()
    documents, words, skipped = [], [np.zeros(0, np.int32)], {}
    for path in batch.paths:
        format = format_of(path)
        assert format
        try:
            document = format.read(batch.root, path, batch.config)
            words.append(_this_thread.table.encode(document.body.text))
            documents.append((document, len(words[-1])))
        except Exception as error:  # Whatever one file does to a parser, the others are still worth reading.
            if lacks_handles(error):
                raise
            skipped[path] = cause_of(error)
    forms, numbers = _this_thread.table.extract(np.concatenate(words))
    return BatchRead(documents, forms, numbers, skipped)
