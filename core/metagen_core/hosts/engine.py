"""Runs the engine for a build. A worker process loads it and reads pages while the host is still rendering others."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import NamedTuple, cast

from ..config.options import Config
from ..errors import DocumentError
from ..model import Host, Reason
from ..run import cache_for
from ..system.cache import Cache
from ..system.interpreter import load_numpy, tuned
from ..system.worker import Worker
from ..system.workers import Workers, worker_count

_FEWEST_FILES_FOR_A_WORKER = 50
"""A host is done with fewer files before a worker has started."""
_PAGES_PER_BATCH = 25

_prepared: list[tuple[Workers, Cache]] = []
"""In a worker, which serves one build: its own workers, and the cache that it has read pages into."""


class Place(NamedTuple):
    """What identifies a build: its output, its options, its project's folder, and its folder in a main build."""

    output: Path
    config: Config
    folder: Path
    base: str


class Messages(NamedTuple):
    """What a host needs of a run's report, in a form that it can load without the engine."""

    details: list[str]
    notes: list[str]
    warnings: list[str]
    errors: list[str]
    private: Mapping[str, Reason]
    advice: str


class Engine:
    """Runs the engine from the host's process, in a worker where there is one.

    The run checks what was read ahead against the finished page, so nothing depends on timing.
    """

    def __init__(self) -> None:
        self._worker = Worker(has_terminal=sys.stderr.isatty())
        self._calls = ThreadPoolExecutor(1)
        self._waiting: list[str] = []

    def warm_up(self, files: Iterable[object]) -> None:
        """Starts the worker, if there are enough files and a core to spare."""
        if worker_count() <= 1:
            return
        first_files = list(islice(files, _FEWEST_FILES_FOR_A_WORKER))
        if len(first_files) == _FEWEST_FILES_FOR_A_WORKER:
            self._worker.start("metagen_core.pipeline")

    def add(self, place: Place, path: str) -> None:
        """Queues a page for the worker to read ahead. The host must have written it before it adds the next."""
        if len(self._waiting) == _PAGES_PER_BATCH:
            if self._worker.is_running:
                self._calls.submit(self._worker.call, _read_ahead, (place, self._waiting))
            self._waiting = []
        self._waiting.append(path)

    def finish(self, place: Place, host: Host) -> Messages:
        """Runs the engine over the finished output. What fails in the worker is done again here, and says why."""
        self._calls.shutdown(cancel_futures=True)
        try:
            if self._worker.is_running:
                with suppress(DocumentError):
                    return cast(Messages, self._worker.call(_finish, (place, host)))
        finally:
            self.close()
        return _finish((place, host))

    def close(self) -> None:
        """Ends the worker."""
        self._calls.shutdown(cancel_futures=True)
        self._worker.stop()


@cache
def load_engine() -> None:
    """Imports the engine, without a search of the host's objects for garbage.

    This is done late, so that a build which fails early pays nothing.
    """
    with tuned():
        load_numpy()
        import_module("metagen_core.pipeline")


def _workers_and_cache(place: Place) -> tuple[Workers, Cache]:
    return Workers(), cache_for(place.output, place.config, place.folder, place.base)


def _read_ahead(job: tuple[Place, Sequence[str]]) -> None:
    """In the worker: reads some pages into the cache, where the run will find them."""
    from ..derive.keywords.word_records import shipped_records
    from ..formats.reading import read_into

    place, paths = job
    if not _prepared:
        _prepared.append(_workers_and_cache(place))
        shipped_records()  # Loaded now, while the host is busy and this process has time.
    workers, store = _prepared[0]
    read_into(store, place.output, paths, place.config)
    workers.start()


def _finish(job: tuple[Place, Host]) -> Messages:
    """Runs the engine over a finished build, in the worker or in the host's process."""
    load_engine()
    from ..pipeline import finish_build

    place, host = job
    if _prepared:
        workers, store = _prepared.pop()
    else:
        workers, store = _workers_and_cache(place)
    report = finish_build(place.output, place.config, host, workers, store)
    notes = [report.summary, *report.notes]
    return Messages(report.details, notes, report.warnings, report.errors, report.private, report.advice)
