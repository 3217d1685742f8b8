"""Reads a site's files into Documents: from the cache where they have not changed, and else in parallel."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from ..config.options import Config
from ..errors import DocumentError, cause_of, lacks_handles
from ..language.word_table import WordTable
from ..model import Document
from ..run import Run
from ..system.cache import Cache
from ..system.reading import digest_of, read_bytes, require_size
from .entries import KIND, Unpacker, entry_of, key_for
from .table import format_at

PATIENCE = 120
"""Seconds for one job on a file that may hang its library."""
# Large batches cost less to hand over, and small ones share out more evenly.
_WANTED_BATCHES = 40
_LEAST_BATCH_BYTES = 400_000
_MOST_BATCH_BYTES = 2_000_000
_OVERHEAD_BYTES_PER_FILE = 2000
_MOST_REMEMBERED_WORDS = 300_000
_this_thread = threading.local()
"""Keeps a word table from batch to batch, so that a process breaks each distinct word once."""


@dataclass(slots=True)
class Reading:
    """The documents that were read, private ones too."""

    table: WordTable = field(default_factory=WordTable)
    documents: dict[str, Document] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)
    """Why a file could not be read, by path."""

    def note_failure(self, path: str, cause: str) -> None:
        """Skips a file, unless its format has a document to stand in for it."""
        if stand_in := format_at(path).stand_in:
            self.documents[path] = stand_in(path)
        else:
            self.skipped[path] = cause


class ReadingJob(NamedTuple):
    """One job for a worker."""

    root: Path
    paths: list[str]
    config: Config


class Read(NamedTuple):
    """What came of one file: an entry and its key, a document that no entry can hold, or the cause of a failure."""

    path: str
    key: bytes = b""
    entry: bytes = b""
    document: Document | None = None
    failure: str = ""


def read_documents(
    run: Run, sizes: Mapping[str, int], on_read: Callable[[Document], None] = lambda document: None
) -> Reading:
    """Reads the files that `sizes` names. `on_read` is given each document as it comes."""
    reading = Reading()
    unpacker = Unpacker(run.root, reading.table)
    readable = _readable(sizes, reading)
    for path in readable:
        if document := _recalled(run, path, unpacker):
            reading.documents[path] = document
            on_read(document)
    unread = {path: sizes[path] for path in readable if path not in reading.documents}
    for read in _read_afresh(run, unread):
        if not (read.entry or read.document):
            reading.note_failure(read.path, read.failure)
            continue
        document = _document_in(read, reading.table, unpacker)
        reading.documents[read.path] = document
        on_read(document)
        if read.entry:
            run.cache.put(KIND, read.path, read.key, read.entry)
    reading.documents = dict(sorted(reading.documents.items()))
    return reading


def read_into(cache: Cache, root: Path, paths: Iterable[str], config: Config) -> None:
    """Reads some untagged pages into the cache, apart from those that it has already."""
    missing = [path for path in paths if not _is_cached(cache, root, path, config)]
    for read in read_batch(ReadingJob(root, missing, config)):
        if read.entry:
            cache.put(KIND, read.path, read.key, read.entry)


def _is_cached(cache: Cache, root: Path, path: str, config: Config) -> bool:
    """Whether the cache has an entry for an untagged page as it is now."""
    if not cache.has_any(KIND, path):
        return False
    try:
        data = read_bytes(root / path, format_at(path).size_limit)
        return cache.has(KIND, path, key_for(digest_of(data), config))
    except (OSError, DocumentError):
        return False


def read_batch(batch: ReadingJob) -> list[Read]:
    """Reads files of any format that has a reader."""
    if not hasattr(_this_thread, "table") or len(_this_thread.table.forms) > _MOST_REMEMBERED_WORDS:
        _this_thread.table = WordTable()
    reads = []
    for path in batch.paths:
        try:
            reads.append(_read(batch.root, path, batch.config))
        except Exception as error:  # Whatever one file does to a parser, the others are still worth reading.
            if lacks_handles(error):
                raise
            reads.append(Read(path, failure=cause_of(error)))
    return reads


def _read(root: Path, path: str, config: Config) -> Read:
    """Reads one file, and packs it into an entry under the key of its author's bytes."""
    format = format_at(path)
    document = format.read(root, path, config)
    digest = document.digest
    if document.head.generated:
        data = read_bytes(root / path, format.size_limit)
        if digest_of(data) == digest:  # The file has not changed since it was read.
            digest = digest_of(format.split(data).authors)
    try:
        return Read(path, key_for(digest, config), entry_of(document, _this_thread.table, root))
    except UnicodeError:  # Such as the name of an included file that is not valid in the system's encoding.
        return Read(path, document=document)


def _readable(sizes: Mapping[str, int], reading: Reading) -> list[str]:
    """Returns the files that are small enough to open, and notes each of the others in `reading` as a failure."""
    readable = []
    for path, size in sizes.items():
        try:
            require_size(size, format_at(path).size_limit)
        except DocumentError as error:
            reading.note_failure(path, str(error))
        else:
            readable.append(path)
    return readable


def _recalled(run: Run, path: str, unpacker: Unpacker) -> Document | None:
    """Returns a file's document from the cache, or None if it has to be read."""
    if not run.cache.has_any(KIND, path):
        return None
    format = format_at(path)
    try:
        data = read_bytes(f"{run.root}/{path}", format.size_limit)
        authors, generated = format.split(data)
    except Exception:  # Reading it afresh will say why.
        return None
    digest = digest_of(data)
    authors_digest = digest if authors is data else digest_of(authors)
    entry = run.cache.get(KIND, path, key_for(authors_digest, run.config))
    if not entry:
        return None
    return unpacker.recalled(path, entry, digest, generated)


def _read_afresh(run: Run, sizes: Mapping[str, int]) -> Iterator[Read]:
    """Reads files without the cache. Each one that may hang its library is a job of its own, which can be killed."""
    safe_sizes = {path: size for path, size in sizes.items() if not format_at(path).may_hang}
    safe_jobs = [ReadingJob(run.root, paths, run.config) for paths in _batches(safe_sizes)]
    for reads in run.workers.shared(read_batch, safe_jobs):
        yield from reads
    vars(_this_thread).clear()  # Frees the word table.

    risky_jobs = [ReadingJob(run.root, [path], run.config) for path in sizes if path not in safe_sizes]
    results = run.workers.isolated(read_batch, risky_jobs, PATIENCE)
    for job, result in zip(risky_jobs, results, strict=True):
        if isinstance(result, DocumentError):
            yield Read(job.paths[0], failure=str(result))
        else:
            yield result[0]


def _document_in(read: Read, table: WordTable, unpacker: Unpacker) -> Document:
    """Returns the document that was read, with its words numbered in `table`."""
    if read.document:
        return replace(read.document, words=table.encode(read.document.body.text))
    return unpacker.document(read.path, read.entry)


def _batches(sizes: Mapping[str, int]) -> Iterable[list[str]]:
    """Groups the paths into batches of about the same number of bytes."""
    even_share = sum(sizes.values()) // _WANTED_BATCHES
    full_bytes = min(max(even_share, _LEAST_BATCH_BYTES), _MOST_BATCH_BYTES)
    batch: list[str] = []
    batch_bytes = 0
    for path, size in sizes.items():
        batch.append(path)
        batch_bytes += size + _OVERHEAD_BYTES_PER_FILE
        if batch_bytes >= full_bytes:
            yield batch
            batch = []
            batch_bytes = 0
    if batch:
        yield batch
