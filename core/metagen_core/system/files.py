"""Changes a site's files without losing anything: no attribute, and no edit made meanwhile."""

from __future__ import annotations

import os
import shutil
import stat
import time
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from ..errors import DocumentError
from .atomic import TEMPORARY_PREFIX, Chunks, File, staged, temporary_beside, write_all
from .attributes import keep_attributes, keep_owner
from .reading import digest_of

READ_ONLY = 'it is read-only. Make it writable, or add it to "exclude"'
TIME_STEP = 2_000_000_000
"""How many nanoseconds a replaced file's time moves on.

rsync and web servers miss a change unless the time differs, and FAT counts in steps of two seconds.
"""
WRITE_BITS = 0o222
_CHANGED = "it changed while metagen was running. Run metagen again"
_JUNCTION = 0xA0000003
"""The reparse tag of a Windows junction."""


class WriteMode(NamedTuple):
    """How a run treats the files that it replaces."""

    irreplaceable: bool = False
    """Whether the files cannot be built again.

    If so, a read-only file is respected, and a new file reaches the disk before it is renamed.
    """
    time_step: int = 0
    """The nanoseconds that are added to a replaced file's modification time."""
    touch: bool = False
    """Whether a replaced file gets the present time instead."""
    dry_run: bool = False

    @classmethod
    def in_a_folder(cls, *, irreplaceable: bool, touch: bool, dry_run: bool) -> WriteMode:
        """Returns the mode for files whose time must move on, since a deployment compares them with the last run's."""
        return cls(irreplaceable, TIME_STEP, touch, dry_run)

    def time_after(self, before: os.stat_result) -> int:
        """The modification time of a file that replaces another."""
        if self.touch:
            return time.time_ns()
        return before.st_mtime_ns + self.time_step


def read_unchanged(file: File, digest: str) -> tuple[bytes, os.stat_result]:
    """Reads a file again, and makes sure that it is still what was read before."""
    with open(file, "rb", buffering=0) as stream:
        before = os.fstat(stream.fileno())
        data = stream.read()
    if digest_of(data) != digest:
        raise DocumentError(_CHANGED)
    return data, before


class Replacement:
    """A file's new content, waiting beside it with the old file's mode, owner and attributes.

    Writing many before committing any is several times faster than taking them one by one.
    """

    def __init__(self, file: File, chunks: Chunks, before: os.stat_result, write_mode: WriteMode) -> None:
        if write_mode.irreplaceable and not is_writable(file, before):
            raise DocumentError(READ_ONLY)
        self._file = file
        self._before = before
        self._write_mode = write_mode
        with ExitStack() as steps:
            temporary, self._descriptor = steps.enter_context(staged(file))
            keep_owner(self._descriptor, before)
            keep_attributes(file, temporary, self._descriptor)
            write_all(self._descriptor, chunks)
            os.chmod(temporary, stat.S_IMODE(before.st_mode))
            os.utime(temporary, ns=(before.st_atime_ns, write_mode.time_after(before)))
            self._staging = steps.pop_all()  # The rename waits until `commit` leaves this context.

    def commit(self) -> None:
        """Puts the new file in the old one's place, unless that has changed meanwhile."""
        with self._staging:
            if self._write_mode.irreplaceable:
                os.fsync(self._descriptor)
            if _identity(os.lstat(self._file)) != _identity(self._before):
                raise DocumentError(_CHANGED)


def replace_file(file: File, chunks: Chunks, before: os.stat_result, write_mode: WriteMode) -> None:
    """Replaces one file at once. A dry run does nothing."""
    if not write_mode.dry_run:
        Replacement(file, chunks, before, write_mode).commit()


def is_link(status: os.stat_result) -> bool:
    """Whether what `lstat` found is a symbolic link or a Windows junction."""
    return stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", 0) == _JUNCTION


def is_real_folder(path: Path) -> bool:
    """Whether a path is a folder, and no link to one."""
    return os.path.isdir(path) and not is_link(path.lstat())


def delete(file: Path) -> None:
    """Deletes a file, a link, or a folder with all that is in it."""
    if not is_real_folder(file):
        file.unlink(missing_ok=True)
    elif file.name.startswith(TEMPORARY_PREFIX):
        shutil.rmtree(file)
    else:  # Renamed first: were the run killed halfway, the next one would know the rest as a leftover.
        shutil.rmtree(file.rename(temporary_beside(file)))


def is_writable(file: File, status: os.stat_result) -> bool:
    """Whether a file's mode allows writing, and this user may write it."""
    return bool(status.st_mode & WRITE_BITS) and os.access(file, os.W_OK)


def _identity(status: os.stat_result) -> tuple[int, int, int, int]:
    """Returns the parts of a file's status that show whether it has been changed or replaced."""
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_mode
