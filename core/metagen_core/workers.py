"""Helper processes, for speed and to contain a library that hangs or crashes.

`multiprocessing` would either fork a host that has threads running or import the host's main script again.
These helpers are fresh interpreters that import only the function they are sent.
"""

from __future__ import annotations

import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any, Self, TypeVar

from .errors import DocumentError, UsageError, cause_of

Job = TypeVar("Job")
Result = TypeVar("Result")

_MOST_BY_DEFAULT = 8
_START = "import sys; sys.path[:] = sys.argv[1:]; from metagen_core.workers import serve; serve()"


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
        self._helpers = [_Helper() for _ in range(worker_count())]
        self._queues: list[deque[Any]] = []
        self._feeders: list[threading.Thread] = []

    def __enter__(self) -> Self:
        # A run makes millions of objects and next to no cycles, and a feeder must not wait long for its turn.
        self._settings = gc.isenabled(), sys.getswitchinterval()
        gc.disable()
        sys.setswitchinterval(0.0005)
        return self

    def __exit__(self, *_: object) -> None:
        for queue in self._queues:
            queue.clear()
        for feeder in self._feeders:
            feeder.join()
        for helper in self._helpers:
            helper.stop()
        sys.setswitchinterval(self._settings[1])
        if self._settings[0]:
            gc.enable()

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
                while not futures[0].done() and _take_one(waiting, function):
                    pass
                yield futures.popleft().result()

        return results()

    def isolated(
        self, function: Callable[[Job], Result], jobs: Sequence[Job], seconds: float
    ) -> Iterator[Result | DocumentError]:
        """Work that may hang or crash. A job that does so gives an error in place of its result."""
        idle: SimpleQueue[_Helper] = SimpleQueue()
        for helper in self._helpers:
            idle.put(helper)

        def run(job: Job) -> Result | DocumentError:
            helper = idle.get()
            try:
                with helper.turn:
                    return helper.call(function, job, seconds)
            except DocumentError as error:
                return error
            finally:
                idle.put(helper)

        with ThreadPoolExecutor(len(self._helpers)) as threads:
            yield from threads.map(run, jobs)


def _take_one(waiting: deque[tuple[Job, Future[Result]]], run: Callable[[Job], Result]) -> bool:
    try:
        job, future = waiting.popleft()
    except IndexError:
        return False
    try:
        future.set_result(run(job))
    except Exception as error:
        future.set_exception(error)
    return True


def _feed(helper: _Helper, function: Callable[[Job], Result], waiting: deque[tuple[Job, Future[Result]]]) -> None:
    def run(job: Job) -> Result:
        try:
            return helper.call(function, job)
        except DocumentError:  # The helper was lost; the job is not.
            return function(job)

    with helper.turn, suppress(DocumentError):
        if waiting:
            helper.call(callable, function)  # It imports the function's modules before it claims a job.
        while _take_one(waiting, run):
            pass


class _Helper:
    def __init__(self) -> None:
        self.turn = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def call(self, function: Callable[[Any], Result], job: object, seconds: float | None = None) -> Result:
        process = self._process = self._process or self._start()
        assert process.stdin and process.stdout
        timer = threading.Timer(seconds or threading.TIMEOUT_MAX, process.kill)
        timer.start()
        try:
            _send(process.stdin, (function, job))
            result: Result
            result, problem = pickle.loads(_receive(process.stdout))
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            self.stop()
            timer.join(0.05)
            late = not timer.is_alive()
            raise DocumentError(f"it took more than {seconds:g} seconds" if late else "it crashed the reader") from None
        finally:
            timer.cancel()
        if problem:
            raise DocumentError(problem)
        return result

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            with suppress(OSError), process:
                pass

    @staticmethod
    def _start() -> subprocess.Popen[bytes]:
        try:
            process = subprocess.Popen(
                [sys.executable, "-c", _START, *sys.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            )
        except OSError as error:
            raise DocumentError(f"no helper process could be started ({cause_of(error)})") from None
        if sys.platform == "linux":
            import fcntl

            for pipe in filter(None, (process.stdin, process.stdout)):
                with suppress(OSError):  # A batch then crosses in one piece.
                    fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 1 << 20)
        return process


def serve() -> None:
    """A helper's life: answer calls until the parent closes the pipe or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A library that prints must not garble the answers.
    gc.set_threshold(200_000)
    calls: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(calls,), daemon=True).start()
    while True:
        try:
            function, job = pickle.loads(calls.get())
            answer = function(job), ""
        except Exception as error:
            answer = None, cause_of(error)
        _send(answers, answer)


def _listen(calls: SimpleQueue[bytes]) -> None:
    """Once the parent is gone, so is its lock on the site, and the helper must not write another byte."""
    try:
        while True:
            calls.put(_receive(sys.stdin.buffer))
    finally:
        os._exit(0)


def _send(pipe: IO[bytes], value: object) -> None:
    message = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    pipe.write(len(message).to_bytes(8) + message)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes:
    size = int.from_bytes(pipe.read(8))
    message = pipe.read(size)
    if not size or len(message) < size:
        raise EOFError
    return message
