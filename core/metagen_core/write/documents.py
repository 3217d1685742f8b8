"""Rewrites pages and PDFs, and their compressed copies."""

import os
from collections.abc import Container, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..config.options import Config
from ..errors import DocumentError
from ..formats.format import Edit, Format
from ..formats.reading import PATIENCE
from ..formats.table import format_of
from ..system import twins
from ..system.files import Care, Replacement, read_unchanged, replace_file
from ..system.progress import progress
from ..system.workers import Workers
from .outcome import Outcome, attempt
from .plan import Rewrite

_BATCH, _SYNCING_AT_ONCE = 100, 4


class Run(NamedTuple):
    """What all the rewrites of one run share."""

    root: Path
    config: Config
    care: Care
    restoring: bool = False
    """Every trace of metagen goes, and not only its unedited values."""


def rewrite_documents(run: Run, rewrites: Sequence[Rewrite], workers: Workers, shown: bool) -> Iterator[Outcome]:
    """Starts workers on the rewrites at once. The work is finished as the outcomes are taken."""
    safe = [rewrite for rewrite in rewrites if not _format(rewrite.path).may_hang]
    risky = [rewrite for rewrite in rewrites if _format(rewrite.path).may_hang]
    size = _batch_size()
    batches = workers.shared(_rewrite_batch, [(run, safe[at : at + size]) for at in range(0, len(safe), size)])

    def outcomes() -> Iterator[Outcome]:
        with progress("Writing", len(rewrites), shown) as advance:
            for batch in batches:
                yield from batch
                advance(len(batch))
            edits = workers.isolated(_read_and_edit, [(run, rewrite) for rewrite in risky], PATIENCE)
            for rewrite, edit in zip(risky, edits, strict=True):
                if isinstance(edit, DocumentError):
                    yield Outcome(rewrite.path, refusal=str(edit))
                else:
                    yield attempt(rewrite.path, partial(_apply_edit, run, rewrite, edit))
                advance(1)

    return outcomes()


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


def _format(path: str) -> Format:
    format = format_of(path)
    assert format
    return format


def _edit(run: Run, rewrite: Rewrite, data: bytes) -> Edit:
    format = _format(rewrite.path)
    return format.restore(data) if run.restoring else format.rewrite(data, rewrite.head, rewrite.changes, run.config)


def _rewrite_batch(job: tuple[Run, list[Rewrite]]) -> list[Outcome]:
    run, rewrites = job
    waiting: dict[str, Replacement] = {}

    def stage(rewrite: Rewrite) -> Outcome:
        file = f"{run.root}/{rewrite.path}"  # A Path costs as much to make as the file does to read.
        data, before = read_unchanged(file, rewrite.digest)
        edit = _edit(run, rewrite, data)
        if edit.changes(data) and not run.care.dry_run:
            waiting[rewrite.path] = Replacement(file, [edit.result(data)], before, run.care)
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


def _read_and_edit(job: tuple[Run, Rewrite]) -> Edit:
    run, rewrite = job
    return _edit(run, rewrite, read_unchanged(run.root / rewrite.path, rewrite.digest)[0])


def _apply_edit(run: Run, rewrite: Rewrite, edit: Edit) -> Outcome:
    data, before = read_unchanged(run.root / rewrite.path, rewrite.digest)
    if edit.changes(data):
        replace_file(run.root / rewrite.path, [data[: edit.keep], edit.tail], before, run.care)
    return Outcome(rewrite.path, edit.changes(data), buried=edit.buried)


def _refresh_twin(run: Run, document: Outcome, suffix: str) -> Outcome:
    path, content = document.path + suffix, (run.root / document.path).read_bytes()
    as_authored = _format(document.path).as_authored
    changed = twins.refresh(run.root / path, content, lambda old: as_authored(old) == as_authored(content), run.care)
    if changed is None:
        return Outcome(path, refusal=f"it is not a copy of {document.path}" if document.changed else "")
    return Outcome(path, changed or (run.care.dry_run and document.changed))
