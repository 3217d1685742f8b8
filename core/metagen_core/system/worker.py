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

_MOST_MEMORY_BYTES = 4 << 30
_PIPE_BYTES = 1 << 20
_LENGTH_BYTES = 8
"""The size of the number that opens each message and gives its length."""
_ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000
_STARTUP_CODE = (
    "import sys; sys.path[:] = sys.argv[2:]; from metagen_core.system.worker import serve; serve(sys.argv[1])"
)


class Worker:
    """One process. It starts when it is first called, and again after it was lost."""

    def __init__(self, has_terminal: bool = False) -> None:
        """Sets up a worker. With `has_terminal`, it may show its progress where this process would."""
        self._stderr = None if has_terminal else subprocess.DEVNULL
        self.turn = threading.Lock()
        """Held by the thread that is using the worker."""
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def is_running(self) -> bool:
        """Whether it has been started, so that a job does not have to wait for that."""
        return self._process is not None

    def call(self, function: Callable[[Any], object], job: object, seconds: float = threading.TIMEOUT_MAX) -> Any:
        """Runs one job in the worker. A job that fails, crashes or takes too long raises `DocumentError`."""
        timed_out = threading.Event()

        def give_up() -> None:
            timed_out.set()
            process.kill()

        process = self._running_process(__name__)
        timer = threading.Timer(seconds, give_up)
        timer.start()
        try:
            self.send(function, job)
            return self.receive()
        except (EOFError, OSError):
            self.stop()
            if timed_out.is_set():
                raise DocumentError(f"it took more than {seconds:g} seconds") from None
            raise DocumentError("it crashed the reader") from None
        finally:
            timer.cancel()

    def start(self, module: str) -> None:
        """Starts the process now, and has it import a module while it waits for its first job."""
        with suppress(DocumentError, OSError):
            self._running_process(module)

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
        process = self._process
        self._process = None
        if process:
            process.kill()
            with suppress(OSError), process:  # Leaving the block closes the pipes, and waits for the process to end.
                pass

    def _running_process(self, module: str) -> subprocess.Popen[bytes]:
        """Returns the process. If there is none yet, it starts one that imports `module`."""
        if self._process is None:
            self._process = _start(module, self._stderr)
        return self._process


def _start(module: str, stderr: int | None) -> subprocess.Popen[bytes]:
    """Starts a fresh interpreter that runs `serve`, with this process's import path."""
    try:
        process = subprocess.Popen(
            [sys.executable, "-c", _STARTUP_CODE, module, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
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
                fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
    return process


def serve(module: str) -> None:
    """Runs in the worker, and answers calls until the parent closes the pipe or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    incoming, answers = _take_over_standard_streams()
    _limit_memory()
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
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


def _take_over_standard_streams() -> tuple[IO[bytes], IO[bytes]]:
    """Returns the pipes from and to the parent, after moving them away from standard input and output."""
    incoming = os.fdopen(os.dup(0), "rb")
    answers = os.fdopen(os.dup(1), "wb")
    # On Windows, loading NumPy hangs while a thread waits on standard input (numpy#24290).
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # A library that prints must not garble the answers.
    return incoming, answers


def _limit_memory() -> None:
    """Caps this process's memory on Linux, so that a PDF which inflates without end cannot use up the machine's."""
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY_BYTES, _MOST_MEMORY_BYTES))


def _listen(incoming: IO[bytes], calls: SimpleQueue[bytes]) -> None:
    """Queues the calls. Once the parent is gone, so is its lock on the site, and the worker must end at once."""
    try:
        while True:
            calls.put(_receive(incoming))
    finally:
        os._exit(0)


def _send(pipe: IO[bytes], value: object) -> None:
    message = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    pipe.write(len(message).to_bytes(_LENGTH_BYTES) + message)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes:
    """Reads one message, still pickled. Raises `EOFError` if the other end has gone."""
    size = int.from_bytes(pipe.read(_LENGTH_BYTES))
    message = pipe.read(size)
    if not size or len(message) < size:
        raise EOFError
    return message
