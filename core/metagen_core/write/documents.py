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
from .outcome import Outcome, attempt
from .plan import Rewrite

_BATCH = 100
_SYNCING_AT_ONCE = 4
_KIND = "edit"


class Rewriting(NamedTuple):
    """What all the rewrites of one run share."""

    root: Path
    config: Config
    write_mode: WriteMode
    restoring: bool = False
    """Every trace of metagen goes, and not only its unedited values."""


def rewrite_documents(run: Run, rewrites: Sequence[Rewrite], restoring: bool = False) -> Iterator[Outcome]:
    """Starts workers on the rewrites at once. The work is finished as the outcomes are taken."""
    rewriting = Rewriting(run.root, run.config, run.write_mode, restoring)
    safe = [rewrite for rewrite in rewrites if not format_at(rewrite.path).may_hang]
    risky = [rewrite for rewrite in rewrites if format_at(rewrite.path).may_hang]
    size = _batch_size()
    batches = run.workers.shared(
        _rewrite_batch, [(rewriting, safe[at : at + size]) for at in range(0, len(safe), size)]
    )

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
    """The edit of each file that may hang its library: from the cache, or else from a worker, which also checks it."""
    keys = {one.path: key_of(one.digest, repr((one.changes, rewriting.restoring))) for one in rewrites}
    known = {path: run.cache.get(_KIND, path, key) for path, key in keys.items()}
    jobs = [(rewriting, rewrite) for rewrite in rewrites if not known[rewrite.path]]
    fresh = run.workers.isolated(_read_and_edit, jobs, PATIENCE)
    for path, entry in known.items():
        edit = msgspec.msgpack.decode(entry, type=Edit) if entry else next(fresh)
        if not entry and not isinstance(edit, DocumentError):
            with suppress(UnicodeError):
                run.cache.put(_KIND, path, keys[path], msgspec.msgpack.encode(edit))
        yield edit


def refresh_twins(run: Run, outcomes: Sequence[Outcome], files: Container[str]) -> Iterator[Outcome]:
    """Brings the `.gz` and `.br` copies of these documents into step."""
    for outcome in outcomes:
        for suffix in twins.SUFFIXES:
            if outcome.path + suffix in files and not outcome.failure:
                yield attempt(outcome.path + suffix, partial(_refresh_twin, run, outcome, suffix))


def _batch_size() -> int:
    """Each file of a batch is open until the batch is done."""
    handles = os.sysconf("SC_OPEN_MAX") if hasattr(os, "sysconf") else -1
    return _BATCH if handles < 0 else max(min(_BATCH, handles // 8), 1)


def _edit(rewriting: Rewriting, rewrite: Rewrite, data: bytes) -> Edit:
    writer = writer_at(rewrite.path)
    if rewriting.restoring:
        return writer.restore(data)
    return writer.rewrite(data, rewrite.head, rewrite.changes, rewriting.config)


def _rewrite_batch(job: tuple[Rewriting, list[Rewrite]]) -> list[Outcome]:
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
    with ThreadPoolExecutor(_SYNCING_AT_ONCE) as threads:
        shares = threads.map(commit_all, (staged[start::_SYNCING_AT_ONCE] for start in range(_SYNCING_AT_ONCE)))
        return sorted((outcome for share in shares for outcome in share), key=lambda outcome: outcome.path)


def _read_and_edit(job: tuple[Rewriting, Rewrite]) -> Edit:
    rewriting, rewrite = job
    return _edit(rewriting, rewrite, read_unchanged(rewriting.root / rewrite.path, rewrite.digest)[0])


def _apply_edit(rewriting: Rewriting, rewrite: Rewrite, edit: Edit) -> Outcome:
    data, before = read_unchanged(rewriting.root / rewrite.path, rewrite.digest)
    if edit.changes(data):
        replace_file(rewriting.root / rewrite.path, [data[: edit.keep], edit.tail], before, rewriting.write_mode)
    return Outcome(rewrite.path, edit.changes(data), unremovable=edit.unremovable)


def _refresh_twin(run: Run, document: Outcome, suffix: str) -> Outcome:
    path, content = document.path + suffix, (run.root / document.path).read_bytes()
    as_authored = writer_at(document.path).as_authored
    changed = twins.refresh(
        run.root / path, content, lambda old: as_authored(old) == as_authored(content), run.write_mode
    )
    if changed is None:
        return Outcome(path, refusal=f"it is not a copy of {document.path}" if document.changed else "")
    return Outcome(path, changed or (run.write_mode.dry_run and document.changed))
