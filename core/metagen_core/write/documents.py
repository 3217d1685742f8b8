"""Rewrites pages and PDFs, and their compressed copies."""

import os
from collections.abc import Container, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from ..config.options import Config
from ..errors import DocumentError
from ..formats.format import Edit
from ..formats.reading import PATIENCE
from ..formats.table import format_at, writer_at
from ..run import Run
from ..system import twins
from ..system.cache import key_of
from ..system.files import Replacement, WriteMode, read_unchanged, replace_file
from ..system.progress import progress
from ..system.workers import in_batches
from .outcome import Outcome, attempt
from .plan import Rewrite

_MOST_FILES_A_BATCH = 100
_HANDLES_FOR_EACH_FILE = 8
"""A batch uses at most one in so many of the file handles that the system allows."""
_SYNCING_THREADS = 4
_CACHE_KIND = "edit"


class Rewriting(NamedTuple):
    """What all the rewrites of one run share."""

    root: Path
    config: Config
    write_mode: WriteMode
    restoring: bool = False
    """Whether every trace of metagen goes, and not only its unedited values."""


def rewrite_documents(run: Run, rewrites: Sequence[Rewrite], restoring: bool = False) -> Iterator[Outcome]:
    """Starts workers on the rewrites at once. The work is finished as the outcomes are taken."""
    rewriting = Rewriting(run.root, run.config, run.write_mode, restoring)
    safe = [rewrite for rewrite in rewrites if not format_at(rewrite.path).may_hang]
    risky = [rewrite for rewrite in rewrites if format_at(rewrite.path).may_hang]
    jobs = [(rewriting, batch) for batch in in_batches(safe, _batch_size())]
    batches = run.workers.shared(_rewrite_batch, jobs)

    def outcomes() -> Iterator[Outcome]:
        with progress("Writing", len(rewrites), shown=not run.host) as advance:
            for batch in batches:
                yield from batch
                advance(len(batch))
            for rewrite, edit in zip(risky, _risky_edits(run, rewriting, risky), strict=True):
                if isinstance(edit, DocumentError):
                    yield Outcome(rewrite.path, refusal=str(edit))
                else:
                    yield attempt(rewrite.path, partial(_apply_edit, rewriting, rewrite, edit))
                advance(1)

    return outcomes()


def _risky_edits(run: Run, rewriting: Rewriting, rewrites: Sequence[Rewrite]) -> Iterator[Edit | DocumentError]:
    """Yields the edit of each file that may hang its library, from the cache or from a worker, which also checks it."""
    keys = {rewrite.path: key_of(rewrite.digest, repr((rewrite.changes, rewriting.restoring))) for rewrite in rewrites}
    cached = {path: run.cache.get(_CACHE_KIND, path, key) for path, key in keys.items()}
    jobs = [(rewriting, rewrite) for rewrite in rewrites if not cached[rewrite.path]]
    fresh_edits = run.workers.isolated(_read_and_edit, jobs, PATIENCE)
    for path, entry in cached.items():
        if entry:
            yield msgspec.msgpack.decode(entry, type=Edit)
            continue
        edit = next(fresh_edits)
        if not isinstance(edit, DocumentError):
            with suppress(UnicodeError):
                run.cache.put(_CACHE_KIND, path, keys[path], msgspec.msgpack.encode(edit))
        yield edit


def refresh_twins(run: Run, outcomes: Sequence[Outcome], files: Container[str]) -> Iterator[Outcome]:
    """Brings the `.gz` and `.br` copies of these documents into step."""
    for outcome in outcomes:
        for suffix in twins.SUFFIXES:
            if outcome.path + suffix in files and not outcome.failure:
                yield attempt(outcome.path + suffix, partial(_refresh_twin, run, outcome, suffix))


def _batch_size() -> int:
    """Returns how many files to write in one batch. Each is open until the batch is done, so handles set a limit."""
    if not hasattr(os, "sysconf"):
        return _MOST_FILES_A_BATCH
    handles = os.sysconf("SC_OPEN_MAX")
    if handles < 0:  # There is no limit.
        return _MOST_FILES_A_BATCH
    return max(min(_MOST_FILES_A_BATCH, handles // _HANDLES_FOR_EACH_FILE), 1)


def _edit(rewriting: Rewriting, rewrite: Rewrite, data: bytes) -> Edit:
    """Works out a document's new content from its present bytes."""
    writer = writer_at(rewrite.path)
    if rewriting.restoring:
        return writer.restore(data)
    return writer.rewrite(data, rewrite.head, rewrite.changes, rewriting.config)


def _rewrite_batch(job: tuple[Rewriting, Sequence[Rewrite]]) -> list[Outcome]:
    """Writes each new file beside its old one, and then puts them all in place. Returns the outcomes in path order."""
    rewriting, rewrites = job
    waiting: dict[str, Replacement] = {}

    def stage(rewrite: Rewrite) -> Outcome:
        file = f"{rewriting.root}/{rewrite.path}"  # A Path costs as much to make as the file does to read.
        data, before = read_unchanged(file, rewrite.digest)
        edit = _edit(rewriting, rewrite, data)
        if edit.changes(data) and not rewriting.write_mode.dry_run:
            waiting[rewrite.path] = Replacement(file, [edit.result(data)], before, rewriting.write_mode)
        return Outcome(rewrite.path, edit.changes(data))

    def commit(outcome: Outcome) -> Outcome:
        if outcome.path in waiting:
            waiting[outcome.path].commit()
        return outcome

    def commit_all(share: list[Outcome]) -> list[Outcome]:
        return [attempt(outcome.path, partial(commit, outcome)) for outcome in share]

    staged = [attempt(rewrite.path, partial(stage, rewrite)) for rewrite in rewrites]
    shares = [staged[start::_SYNCING_THREADS] for start in range(_SYNCING_THREADS)]
    outcomes = []
    with ThreadPoolExecutor(_SYNCING_THREADS) as threads:
        for committed in threads.map(commit_all, shares):
            outcomes += committed
    return sorted(outcomes, key=lambda outcome: outcome.path)


def _read_and_edit(job: tuple[Rewriting, Rewrite]) -> Edit:
    rewriting, rewrite = job
    data, _ = read_unchanged(rewriting.root / rewrite.path, rewrite.digest)
    return _edit(rewriting, rewrite, data)


def _apply_edit(rewriting: Rewriting, rewrite: Rewrite, edit: Edit) -> Outcome:
    """Writes an edit that a worker or the cache gave, unless the file has changed since it was read."""
    data, before = read_unchanged(rewriting.root / rewrite.path, rewrite.digest)
    if edit.changes(data):
        replace_file(rewriting.root / rewrite.path, [data[: edit.keep], edit.tail], before, rewriting.write_mode)
    return Outcome(rewrite.path, edit.changes(data), unremovable=edit.unremovable)


def _refresh_twin(run: Run, document: Outcome, suffix: str) -> Outcome:
    """Brings one compressed copy of a document up to date, unless it holds some other file."""
    path = document.path + suffix
    content = (run.root / document.path).read_bytes()
    as_authored = writer_at(document.path).as_authored

    def is_same_file(old: bytes) -> bool:
        return as_authored(old) == as_authored(content)

    changed = twins.refresh(run.root / path, content, is_same_file, run.write_mode)
    if changed is None:
        if document.changed:
            return Outcome(path, refusal=f"it is not a copy of {document.path}")
        return Outcome(path)
    would_change = run.write_mode.dry_run and document.changed  # A dry run has left the document as it was.
    return Outcome(path, changed or would_change)
