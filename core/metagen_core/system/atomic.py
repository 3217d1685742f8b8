"""Writes a file under a temporary name and renames it, so that it is always wholly old or wholly new."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

TEMPORARY_PREFIX = ".metagen-tmp-"
Chunks = Iterable[bytes]
File = Path | str
_FOR_WRITING = os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0)


def temporary_beside(file: File) -> str:
    """Returns a new temporary name in the file's folder. A later run knows such a name as a leftover."""
    return os.path.join(os.path.dirname(file), TEMPORARY_PREFIX + os.urandom(6).hex())


@contextmanager
def staged(file: File, mode: int = 0o600) -> Iterator[tuple[str, int]]:
    """Yields a new temporary file's name and descriptor. That file replaces `file`, unless the block fails."""
    temporary = temporary_beside(file)
    descriptor = os.open(temporary, _FOR_WRITING | os.O_EXCL, mode)
    try:
        try:
            yield temporary, descriptor
        finally:
            os.close(descriptor)
        os.replace(temporary, file)
    except BaseException:
        Path(temporary).unlink(missing_ok=True)
        raise


def write_all(descriptor: int, chunks: Chunks) -> None:
    """Writes every byte, however few the system takes at a time."""
    for chunk in chunks:
        rest = memoryview(chunk)
        while rest:
            rest = rest[os.write(descriptor, rest) :]


def write_whole(file: Path, content: bytes, mode: int = 0o666) -> None:
    """Writes a file outside the site, such as a report or a note in the cache."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with staged(file, mode) as (temporary, descriptor):
        with suppress(FileNotFoundError):
            shutil.copymode(file, temporary)
        write_all(descriptor, [content])


def create(file: str, content: bytes, mode: int) -> None:
    """Writes a file directly, with no temporary name. Safe only inside a staging folder."""
    descriptor = os.open(file, _FOR_WRITING | os.O_TRUNC, mode)
    try:
        write_all(descriptor, [content])
    finally:
        os.close(descriptor)


def clear_leftovers(folder: Path) -> None:
    """Deletes the temporary files that a killed run has left in a folder. The caller holds the folder's lock."""
    for leftover in folder.glob(f"{TEMPORARY_PREFIX}*"):
        with suppress(OSError):
            leftover.unlink()
