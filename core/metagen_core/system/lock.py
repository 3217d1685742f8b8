"""The lock that lets only one run at a time work on a folder."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import MetagenError

_RETRY_SECONDS = 0.05


@contextmanager
def locked(root: Path, seconds_to_wait: float = 0) -> Iterator[None]:
    """Holds a folder's lock during the block. The system releases it when the process ends, however it ends."""
    deadline = time.monotonic() + seconds_to_wait
    while (descriptor := _try_to_lock(root)) is None:
        if time.monotonic() >= deadline:
            raise MetagenError(f"Another metagen run has the lock on {root}. Wait for it to finish.")
        time.sleep(_RETRY_SECONDS)
    try:
        yield
    finally:
        os.close(descriptor)


def _try_to_lock(root: Path) -> int | None:
    """Takes the lock, and returns the descriptor that holds it. Returns None if another run has the lock."""
    if sys.platform == "win32":
        try:
            return os.open(root / ".metagen-lock", os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)
        except FileExistsError:
            return None
    import fcntl

    descriptor = os.open(root, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        return None
    except OSError:
        pass  # A network share may have no locks. Each file is still checked before it is replaced.
    return descriptor
