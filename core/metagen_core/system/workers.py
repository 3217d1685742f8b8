"""Shares work between this process and helper processes, and contains work that may hang or crash."""

from __future__ import annotations

import gc
import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from queue import SimpleQueue
from typing import Any, Self, TypeVar, cast

from ..errors import DocumentError, UsageError
from .worker import Helper

Job = TypeVar("Job")
Result = TypeVar("Result")

_MOST_BY_DEFAULT, _WORTH_HELPERS = 8, 200


def worker_count() -> int:
    if setting := os.environ.get("METAGEN_WORKERS"):
        if not setting.isdecimal() or not int(setting):
            raise UsageError(f"METAGEN_WORKERS must be a number from 1 up, not {setting!r}.")
        return int(setting)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_BY_DEFAULT)


class Workers:
    """A pool whose processes start when first needed. Results come in the order of their jobs."""

    def __init__(self) -> None:
        self._helpers = [Helper() for _ in range(worker_count())]
        self._queues: list[deque[Any]] = []
        self._feeders: list[threading.Thread] = []

    def __enter__(self) -> Self:
        # A run makes millions of objects and next to no cycles, and a feeder must not wait long for its turn.
        self._settings = gc.isenabled(), sys.getswitchinterval()
        gc.disable()
        sys.setswitchinterval(0.0005)
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
        sys.setswitchinterval(self._settings[1])
        if self._settings[0]:
            gc.freeze()  # Freezing and thawing counts all that the run made as old, so it is not scanned at once.
            gc.unfreeze()
            gc.enable()

    def close(self) -> None:
        for queue in self._queues:
            queue.clear()
        for feeder in self._feeders:
            feeder.join()
        for helper in self._helpers:
            helper.stop()

    def warm_up(self, files: Iterable[object]) -> None:
        """If there are enough files to share out, helpers load the page reader while this process is still busy."""
        if len(list(islice(files, _WORTH_HELPERS))) == _WORTH_HELPERS:
            for helper in self._helpers[1:]:
                helper.start("metagen_core.formats.reading")

    def shared(self, function: Callable[[Job], Result], jobs: Sequence[Job]) -> Iterator[Result]:
        """Work that is safe to run here, and to run twice.

        Helpers start on it at once. This process joins in when it asks for the results, so it can do something else
        first, and a small site starts no helper.
        """
        waiting = deque((job, Future[Result]()) for job in jobs)
        futures = deque(future for _, future in waiting)
        self._queues.append(waiting)
        for helper in self._helpers[1 : len(jobs) // 2]:
            self._feeders.append(threading.Thread(target=_feed, args=(helper, function, waiting)))
            self._feeders[-1].start()

        def results() -> Iterator[Result]:
            while futures:
                while not futures[0].done() and (claim := _claim(waiting)):
                    _run_here(function, *claim)
                yield futures.popleft().result()

        return results()

    def isolated(
        self, function: Callable[[Job], Result], jobs: Sequence[Job], seconds: float
    ) -> Iterator[Result | DocumentError]:
        """Work that may hang or crash. A job that does so gives an error in place of its result."""
        idle: SimpleQueue[Helper] = SimpleQueue()
        for helper in self._helpers:
            idle.put(helper)

        def run(job: Job) -> Result | DocumentError:
            helper = idle.get()
            try:
                with helper.turn:
                    return cast(Result, helper.call(function, job, seconds))
            except DocumentError as error:
                return error
            finally:
                idle.put(helper)

        with ThreadPoolExecutor(len(self._helpers)) as threads:
            yield from threads.map(run, jobs)


def _claim(waiting: deque[tuple[Job, Future[Result]]]) -> tuple[Job, Future[Result]] | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None


def _run_here(function: Callable[[Job], Result], job: Job, future: Future[Result]) -> None:
    try:
        future.set_result(function(job))
    except Exception as error:
        future.set_exception(error)


def _feed(helper: Helper, function: Callable[[Job], Result], waiting: deque[tuple[Job, Future[Result]]]) -> None:
    sent: deque[tuple[Job, Future[Result]]] = deque()
    with helper.turn:
        try:
            if waiting:
                helper.call(callable, function)  # It imports the function's modules before it claims a job.
            while True:
                # One job ahead, so that it never waits for us; but the last few are for whoever is free.
                while (not sent or (len(sent) < 2 and len(waiting) > 3)) and (claim := _claim(waiting)):
                    sent.append(claim)
                    helper.send(function, claim[0])
                if not sent:
                    return
                sent[0][1].set_result(helper.receive())
                sent.popleft()
        except Exception:  # The helper is lost, but not its jobs. A job that is itself at fault fails again here.
            helper.stop()
            for claim in sent:
                _run_here(function, *claim)
