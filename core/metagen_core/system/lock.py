"""One run a folder."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import MetagenError


@contextmanager
def locked(root: Path) -> Iterator[None]:
    """The system lets go of the lock when the process ends, however it ends."""
    try:
        if sys.platform == "win32":
            descriptor = os.open(root / ".metagen-lock", os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)
        else:
            import fcntl

            descriptor = os.open(root, os.O_RDONLY)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                os.close(descriptor)
                raise
            except OSError:
                pass  # A network share may have no locks. Each file is still checked before it is replaced.
    except (BlockingIOError, FileExistsError):
        raise MetagenError(f"Another metagen run has the lock on {root}. Wait for it to finish.") from None
    try:
        yield
    finally:
        os.close(descriptor)
