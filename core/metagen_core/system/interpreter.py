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
"""The environment that turns off NumPy's pool of threads, which takes longer to start and feed than our sums take."""
_SWITCH_INTERVAL_SECONDS = 0.0005
"""A thread that feeds a worker process must not wait long for its turn."""


@contextmanager
def tuned() -> Iterator[None]:
    """Tunes the interpreter for a run, and leaves it to the host program as it was."""
    was_collecting = gc.isenabled()
    old_interval = sys.getswitchinterval()
    old_recursion_limit = sys.getrecursionlimit()
    gc.disable()  # A run makes millions of objects and next to no cycles.
    sys.setswitchinterval(_SWITCH_INTERVAL_SECONDS)
    sys.setrecursionlimit(max(old_recursion_limit, RECURSION_LIMIT))
    try:
        yield
    finally:
        sys.setrecursionlimit(old_recursion_limit)
        sys.setswitchinterval(old_interval + 1e-9)  # It is stored in whole microseconds, rounded down.
        if was_collecting:
            if not gc.get_freeze_count():
                gc.freeze()  # Freezing and thawing counts all that the run made as old, so it is not scanned at once.
                gc.unfreeze()
            gc.enable()


def load_numpy() -> None:
    """Loads NumPy without its pool of threads, and leaves the environment as it was."""
    is_set_by_user = not WITHOUT_NUMPY_THREADS.keys().isdisjoint(os.environ)
    if "numpy" in sys.modules or is_set_by_user:
        return
    os.environ.update(WITHOUT_NUMPY_THREADS)
    try:
        import_module("numpy")
    finally:
        for name in WITHOUT_NUMPY_THREADS:
            del os.environ[name]
