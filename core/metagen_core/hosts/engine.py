"""Runs the engine for a build. A helper process loads it and reads pages while the host is still rendering others."""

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

_WORTH_A_HELPER = 50
"""Files. A host is done with fewer before a helper has started."""
_BATCH = 25

_prepared: list[tuple[Workers, Cache]] = []
"""In a helper, which serves one build: its own helpers, and the cache that it has read pages into."""


class Place(NamedTuple):
    """Which build it is."""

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
    """The host's end. The run checks what was read ahead against the finished page, so nothing depends on timing."""

    def __init__(self) -> None:
        self._helper = Worker(has_terminal=sys.stderr.isatty())
        self._calls = ThreadPoolExecutor(1)
        self._waiting: list[str] = []

    def warm_up(self, files: Iterable[object]) -> None:
        """Starts the helper, if there are enough files and a core to spare."""
        if worker_count() > 1 and len(list(islice(files, _WORTH_A_HELPER))) == _WORTH_A_HELPER:
            self._helper.start("metagen_core.pipeline")

    def add(self, place: Place, path: str) -> None:
        """Notes a page that the host has written, or writes before it names the next."""
        if len(self._waiting) == _BATCH:
            if self._helper.is_running:
                self._calls.submit(self._helper.call, _read_ahead, (place, self._waiting))
            self._waiting = []
        self._waiting.append(path)

    def finish(self, place: Place, host: Host) -> Messages:
        """Runs the engine over the finished output. What fails in the helper is done again here, and says why."""
        self._calls.shutdown(cancel_futures=True)
        try:
            if self._helper.is_running:
                with suppress(DocumentError):
                    return cast(Messages, self._helper.call(_finish, (place, host)))
        finally:
            self.close()
        return _finish((place, host))

    def close(self) -> None:
        """Ends the helper."""
        self._calls.shutdown(cancel_futures=True)
        self._helper.stop()


@cache
def load_engine() -> None:
    """Late, so that a build which fails early pays nothing, and without a search of the host's objects for garbage."""
    with tuned():
        load_numpy()
        import_module("metagen_core.pipeline")


def _opened(place: Place) -> tuple[Workers, Cache]:
    return Workers(), cache_for(place.output, place.config, place.folder, place.base)


def _read_ahead(job: tuple[Place, Sequence[str]]) -> None:
    from ..formats.reading import read_into

    place, paths = job
    if not _prepared:
        _prepared.append(_opened(place))
    workers, store = _prepared[0]
    read_into(store, place.output, paths, place.config)
    workers.start()


def _finish(job: tuple[Place, Host]) -> Messages:
    load_engine()
    from ..pipeline import finish_build

    place, host = job
    workers, store = _prepared.pop() if _prepared else _opened(place)
    report = finish_build(place.output, place.config, host, workers, store)
    notes = [report.summary, *report.notes]
    return Messages(report.details, notes, report.warnings, report.errors, report.private, report.advice)
