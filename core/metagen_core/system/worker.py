"""A worker process, from both ends of its pipe.

`multiprocessing` would either fork a host that has threads running or import the host's main script again.
A worker is a fresh interpreter that imports only the function it is sent.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from queue import SimpleQueue
from typing import IO, Any

from ..errors import DocumentError, cause_of, lacks_handles
from .interpreter import RECURSION_LIMIT, WITHOUT_NUMPY_THREADS

_MOST_MEMORY = 4 << 30
_START = "import sys; sys.path[:] = sys.argv[2:]; from metagen_core.system.worker import serve; serve(sys.argv[1])"


class Worker:
    """One process. It starts when it is first called, and again after it was lost."""

    def __init__(self, has_terminal: bool = False) -> None:
        """With `has_terminal`, it may show its progress where this process would."""
        self._errors = None if has_terminal else subprocess.DEVNULL
        self.turn = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def is_running(self) -> bool:
        """Whether it has been started, so that a job does not have to wait for that."""
        return self._process is not None

    def call(self, function: Callable[[Any], object], job: object, seconds: float = threading.TIMEOUT_MAX) -> Any:
        """Runs one job there. A job that fails, crashes or takes too long raises `DocumentError`."""
        late = threading.Event()

        def give_up() -> None:
            late.set()
            process.kill()

        process = self._process = self._process or _start(__name__, self._errors)
        timer = threading.Timer(seconds, give_up)
        timer.start()
        try:
            self.send(function, job)
            return self.receive()
        except (EOFError, OSError):
            self.stop()
            cause = f"it took more than {seconds:g} seconds" if late.is_set() else "it crashed the reader"
            raise DocumentError(cause) from None
        finally:
            timer.cancel()

    def start(self, module: str) -> None:
        """Starts now, and imports a module while it waits."""
        with suppress(DocumentError, OSError):
            self._process = self._process or _start(module, self._errors)

    def send(self, function: Callable[[Any], object], job: object) -> None:
        """Hands a job over, without waiting for it."""
        assert self._process and self._process.stdin
        _send(self._process.stdin, (function, job))

    def receive(self) -> Any:
        """Waits for the result of the oldest job."""
        assert self._process and self._process.stdout
        result, problem = pickle.loads(_receive(self._process.stdout))
        if problem:
            raise DocumentError(problem)
        return result

    def stop(self) -> None:
        """Ends the process, whatever it is doing."""
        process, self._process = self._process, None
        if process:
            process.kill()
            with suppress(OSError), process:
                pass


def _start(module: str, errors: int | None) -> subprocess.Popen[bytes]:
    try:
        process = subprocess.Popen(
            [sys.executable, "-c", _START, module, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            env=os.environ | WITHOUT_NUMPY_THREADS,
        )
    except OSError as error:
        if lacks_handles(error):
            raise
        raise DocumentError(f"no worker process could be started ({cause_of(error)})") from None
    if sys.platform == "linux":
        import fcntl

        for pipe in filter(None, (process.stdin, process.stdout)):
            with suppress(OSError):  # A batch then crosses in one piece.
                fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 1 << 20)
    return process


def serve(module: str) -> None:
    """A worker's life: answer calls until the parent closes the pipe or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    incoming, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # On Windows, loading NumPy hangs while a thread waits on standard input (numpy#24290).
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # A library that prints must not garble the answers.
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # A PDF that inflates without end must not take the machine's memory with it.
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    gc.set_threshold(200_000)
    sys.setrecursionlimit(RECURSION_LIMIT)
    calls: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, calls), daemon=True).start()
    import_module(module)
    while True:
        try:
            function, job = pickle.loads(calls.get())
            answer = function(job), ""
        except Exception as error:
            answer = None, cause_of(error)
        _send(answers, answer)


def _listen(incoming: IO[bytes], calls: SimpleQueue[bytes]) -> None:
    """Queues the calls. Once the parent is gone, so is its lock on the site, and the worker must end at once."""
    try:
        while True:
            calls.put(_receive(incoming))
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
