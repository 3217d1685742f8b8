"""Shares work between this process and worker processes, and contains work that may hang or crash."""

from __future__ import annotations

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from queue import SimpleQueue
from typing import Any, TypeVar, cast

from ..errors import DocumentError, UsageError
from .worker import Worker

Job = TypeVar("Job")
Result = TypeVar("Result")


class Jobs(Sequence[Job]):
    """Jobs that are made only when their turn comes, so that they are never all in memory."""

    def __init__(self, make: Callable[[Any], Job], items: Sequence[Any]) -> None:
        self._make = make
        self._items = items

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, number: Any) -> Any:
        return self._make(self._items[number])


def in_batches(items: Sequence[Job], size: int) -> list[Sequence[Job]]:
    """The items in runs of this size, and the rest."""
    return [items[start : start + size] for start in range(0, len(items), size)]


_MOST_BY_DEFAULT, _WORTH_WORKERS = 8, 200


def worker_count() -> int:
    """How many processes share the work, this one included."""
    if setting := os.environ.get("METAGEN_WORKERS"):
        if not setting.isdecimal() or not int(setting):
            raise UsageError(f"METAGEN_WORKERS must be a number from 1 up, not {setting!r}.")
        return int(setting)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_BY_DEFAULT)


class Workers:
    """A pool whose processes start when first needed. Results come in the order of their jobs."""

    def __init__(self) -> None:
        self._workers = [Worker() for _ in range(worker_count())]
        self._queues: list[deque[Any]] = []
        self._feeders: list[threading.Thread] = []

    def close(self) -> None:
        """Drops the jobs that have not begun, and ends the processes."""
        for queue in self._queues:
            queue.clear()
        for feeder in self._feeders:
            feeder.join()
        for worker in self._workers:
            worker.stop()

    def warm_up(self, files: Iterable[object]) -> None:
        """If there are enough files to share out, workers load their code while this process is still busy."""
        if len(list(islice(files, _WORTH_WORKERS))) == _WORTH_WORKERS:
            self.start()

    def start(self) -> None:
        """The same, however many files there are."""
        for worker in self._workers[1:]:
            worker.start("metagen_core.formats.reading")

    def shared(self, function: Callable[[Job], Result], jobs: Sequence[Job]) -> Iterator[Result]:
        """Maps a function over jobs that are safe to run here, and to run twice.

        Workers start on it at once. This process joins in when it asks for the results, so it can do something else
        first, and a small site starts no worker.
        """
        waiting = deque((number, Future[Result]()) for number in range(len(jobs)))
        futures = deque(future for _, future in waiting)
        self._queues.append(waiting)
        for number, worker in enumerate(self._workers[1 : len(jobs) + 1], 1):
            if number >= len(jobs) // 2 and not worker.is_running:
                break
            feeder = threading.Thread(target=_feed, args=(worker, function, jobs, waiting))
            feeder.start()
            self._feeders.append(feeder)

        def results() -> Iterator[Result]:
            while futures:
                while not futures[0].done() and (claim := _claim(waiting)):
                    _run_here(function, jobs, *claim)
                yield futures.popleft().result()

        return results()

    def isolated(
        self, function: Callable[[Job], Result], jobs: Sequence[Job], seconds: float
    ) -> Iterator[Result | DocumentError]:
        """Maps a function over jobs that may hang or crash. One that does gives an error in place of its result."""
        idle: SimpleQueue[Worker] = SimpleQueue()
        for worker in self._workers:
            idle.put(worker)

        def run(job: Job) -> Result | DocumentError:
            worker = idle.get()
            try:
                with worker.turn:
                    return cast(Result, worker.call(function, job, seconds))
            except DocumentError as error:
                return error
            finally:
                idle.put(worker)

        with ThreadPoolExecutor(len(self._workers)) as threads:
            yield from threads.map(run, jobs)


def _claim(waiting: deque[tuple[int, Future[Result]]]) -> tuple[int, Future[Result]] | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None


def _run_here(function: Callable[[Job], Result], jobs: Sequence[Job], number: int, future: Future[Result]) -> None:
    try:
        future.set_result(function(jobs[number]))
    except Exception as error:
        future.set_exception(error)


def _feed(
    worker: Worker, function: Callable[[Job], Result], jobs: Sequence[Job], waiting: deque[tuple[int, Future[Result]]]
) -> None:
    sent: deque[tuple[int, Future[Result]]] = deque()
    with worker.turn:
        try:
            if waiting:
                worker.call(callable, function)  # It imports the function's modules before it claims a job.
            while True:
                # One job ahead, so that it never waits for us; but the last few are for whoever is free.
                while (not sent or (len(sent) < 2 and len(waiting) > 3)) and (claim := _claim(waiting)):
                    sent.append(claim)
                    worker.send(function, jobs[claim[0]])
                if not sent:
                    return
                sent[0][1].set_result(worker.receive())
                sent.popleft()
        except Exception:  # The worker is lost, but not its jobs. A job that is itself at fault fails again here.
            worker.stop()
            for claim in sent:
                _run_here(function, jobs, *claim)
