"""The interpreter's settings for a run."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

RECURSION_LIMIT = 2500
"""The HTML parser allows 512 levels, and reading one takes up to four calls."""
WITHOUT_NUMPY_THREADS = {"OPENBLAS_NUM_THREADS": "1"}
"""For the environment. NumPy's pool of threads takes longer to start and to feed than our sums take."""
_SWITCH_INTERVAL = 0.0005
"""Seconds. A thread that feeds a worker process must not wait long for its turn."""


@contextmanager
def tuned() -> Iterator[None]:
    """Tunes the interpreter for a run, and leaves it to the host program as it was."""
    collecting, interval, depth = gc.isenabled(), sys.getswitchinterval(), sys.getrecursionlimit()
    gc.disable()  # A run makes millions of objects and next to no cycles.
    sys.setswitchinterval(_SWITCH_INTERVAL)
    sys.setrecursionlimit(max(depth, RECURSION_LIMIT))
    try:
        yield
    finally:
        sys.setrecursionlimit(depth)
        sys.setswitchinterval(interval + 1e-9)  # It is stored in whole microseconds, rounded down.
        if collecting:
            if not gc.get_freeze_count():
                gc.freeze()  # Freezing and thawing counts all that the run made as old, so it is not scanned at once.
                gc.unfreeze()
            gc.enable()


def load_numpy() -> None:
    """Loads NumPy without its pool of threads, and leaves the environment as it was."""
    if "numpy" in sys.modules or not WITHOUT_NUMPY_THREADS.keys().isdisjoint(os.environ):
        return
    os.environ.update(WITHOUT_NUMPY_THREADS)
    try:
        import_module("numpy")
    finally:
        for name in WITHOUT_NUMPY_THREADS:
            del os.environ[name]
