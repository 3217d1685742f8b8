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
_Task = tuple[int, Future[Result]]
"""A job's number, and the future that gets its result."""

_MOST_WORKERS_BY_DEFAULT = 8
_FILES_WORTH_WORKERS = 200
_MOST_JOBS_SENT = 2
"""A worker is sent one job ahead, so that it never waits for this process."""
_LAST_JOBS = 3
"""The last few jobs are not sent ahead, but are left for whoever is free."""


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
    """Splits the items into batches of this size. The last batch may be shorter."""
    return [items[start : start + size] for start in range(0, len(items), size)]


def worker_count() -> int:
    """How many processes share the work, this one included."""
    if setting := os.environ.get("METAGEN_WORKERS"):
        if not setting.isdecimal() or not int(setting):
            raise UsageError(f"METAGEN_WORKERS must be a number from 1 up, not {setting!r}.")
        return int(setting)
    if hasattr(os, "sched_getaffinity"):
        cores = len(os.sched_getaffinity(0))
    else:
        cores = os.cpu_count() or 1
    return min(cores, _MOST_WORKERS_BY_DEFAULT)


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
        """Starts the workers if there are enough files to share out."""
        if len(list(islice(files, _FILES_WORTH_WORKERS))) == _FILES_WORTH_WORKERS:
            self.start()

    def start(self) -> None:
        """Starts the workers, so that they load their code while this process is still busy."""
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
            is_worth_starting = number < len(jobs) // 2
            if not is_worth_starting and not worker.is_running:
                break
            feeder = threading.Thread(target=_feed, args=(worker, function, jobs, waiting))
            feeder.start()
            self._feeders.append(feeder)

        def results() -> Iterator[Result]:
            while futures:
                while not futures[0].done():
                    task = _claim(waiting)
                    if task is None:
                        break
                    _run_here(function, jobs, task)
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


def _claim(waiting: deque[_Task[Result]]) -> _Task[Result] | None:
    """Takes the next waiting task, or returns None. Another thread may take the last one at any moment."""
    try:
        return waiting.popleft()
    except IndexError:
        return None


def _run_here(function: Callable[[Job], Result], jobs: Sequence[Job], task: _Task[Result]) -> None:
    """Runs a job in this process, and gives its result or its error to the task's future."""
    number, future = task
    try:
        future.set_result(function(jobs[number]))
    except Exception as error:
        future.set_exception(error)


def _feed(
    worker: Worker, function: Callable[[Job], Result], jobs: Sequence[Job], waiting: deque[_Task[Result]]
) -> None:
    """Runs in a thread: sends waiting jobs to one worker, and collects the results, until no job is left."""
    sent: deque[_Task[Result]] = deque()
    with worker.turn:
        try:
            if waiting:
                worker.call(callable, function)  # It imports the function's modules before it claims a job.
            while True:
                while _needs_a_job(len(sent), len(waiting)):
                    task = _claim(waiting)
                    if task is None:
                        break
                    sent.append(task)
                    number, _ = task
                    worker.send(function, jobs[number])
                if not sent:
                    return
                _, oldest_future = sent[0]
                oldest_future.set_result(worker.receive())
                sent.popleft()
        except Exception:  # The worker is lost, but not its jobs. A job that is itself at fault fails again here.
            worker.stop()
            for task in sent:
                _run_here(function, jobs, task)


def _needs_a_job(sent_count: int, waiting_count: int) -> bool:
    """Whether a worker should be sent another job now."""
    if not sent_count:
        return True
    return sent_count < _MOST_JOBS_SENT and waiting_count > _LAST_JOBS
