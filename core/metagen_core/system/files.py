"""Changes a site's files without losing anything: no attribute, no edit made meanwhile, no file of someone else's."""

from __future__ import annotations

import errno
import os
import shutil
import stat
import sys
from contextlib import ExitStack
from pathlib import Path

from ..errors import DocumentError
from ..site.folder import starts_with
from .atomic import TEMPORARY_PREFIX, Chunks, File, staged, temporary_beside, write_all
from .reading import digest_of

_CHANGED = "it changed while metagen was running. Run metagen again"


def read_unchanged(file: File, digest: str) -> tuple[bytes, os.stat_result]:
    with open(file, "rb", buffering=0) as stream:
        before = os.fstat(stream.fileno())
        data = stream.read()
    if digest_of(data) != digest:
        raise DocumentError(_CHANGED)
    return data, before


class Replacement:
    """A document's new content, waiting beside it. It has the old file's mode, owner, attributes and times.

    Writing many before committing any is several times faster than taking them one by one.
    """

    def __init__(self, file: File, chunks: Chunks, before: os.stat_result, only_copy: bool) -> None:
        if only_copy and not (before.st_mode & 0o222 and os.access(file, os.W_OK)):
            raise DocumentError('it is read-only. Make it writable, or add it to "exclude"')
        self._file, self._before, self._only_copy = file, before, only_copy
        with ExitStack() as steps:
            temporary, self._descriptor = steps.enter_context(staged(file))
            _keep_owner(self._descriptor, before)
            write_all(self._descriptor, chunks)
            _keep_attributes(file, self._descriptor)
            os.chmod(temporary, stat.S_IMODE(before.st_mode))
            os.utime(temporary, ns=(before.st_atime_ns, before.st_mtime_ns))
            self._staging = steps.pop_all()

    def commit(self) -> None:
        with self._staging:
            if self._only_copy:  # A build's output can be made again, so it need not be on the disk first.
                os.fsync(self._descriptor)
            if _identity(os.lstat(self._file)) != _identity(self._before):
                raise DocumentError(_CHANGED)


def replace_document(file: Path, chunks: Chunks, before: os.stat_result, only_copy: bool) -> None:
    Replacement(file, chunks, before, only_copy).commit()


def replace_tail(
    file: Path, data: bytes, before: os.stat_result, length: int, tail: bytes, only_copy: bool, dry_run: bool
) -> bool:
    """Keeps the first `length` bytes of a file's data, and ends it with `tail`. Returns whether that differs."""
    changed = data[length:] != tail
    if changed and not dry_run:
        replace_document(file, [data[:length], tail], before, only_copy)
    return changed


def write_own(root: Path, path: str, chunks: Chunks, signature: bytes, dry_run: bool = False) -> bool:
    """Writes a file of metagen's own, unless it is up to date. Returns whether it differed."""
    file = root / path
    require_ours(root, path, signature)
    chunks = list(chunks)
    exists = file.exists()
    if exists and file.stat().st_size == sum(map(len, chunks)):
        with open(file, "rb") as old:
            if all(old.read(len(chunk)) == chunk for chunk in chunks):
                return False
    if not dry_run:
        file.parent.mkdir(parents=True, exist_ok=True)
        with staged(file, 0o666) as (temporary, descriptor):
            write_all(descriptor, chunks)
            if exists:
                shutil.copymode(file, temporary)
    return True


def require_ours(root: Path, path: str, signature: bytes) -> None:
    file = root / path
    if file.parent.resolve() != (root.resolve() / path).parent:
        raise DocumentError("its folder is a symbolic link, and metagen does not write through links")
    if os.path.lexists(file) and not starts_with(file, signature):
        raise DocumentError("something that metagen did not write is there already. Move it, or choose another name")


def delete(file: Path) -> None:
    if file.is_dir() and not file.is_symlink():
        # Renamed first: were the run killed halfway, the next one would know the rest as a leftover.
        shutil.rmtree(file if file.name.startswith(TEMPORARY_PREFIX) else file.rename(temporary_beside(file)))
    else:
        file.unlink(missing_ok=True)


def _keep_owner(descriptor: int, before: os.stat_result) -> None:
    now = os.fstat(descriptor)
    if (now.st_uid, now.st_gid) != (before.st_uid, before.st_gid):
        try:
            os.fchown(descriptor, before.st_uid, before.st_gid)
        except PermissionError:
            raise DocumentError("its owner or group could not be kept. Run metagen as the file's owner") from None


def _keep_attributes(file: File, descriptor: int) -> None:
    if sys.platform == "darwin":
        import posix

        with open(file, "rb") as source:  # Python has no calls for attributes on macOS, but it has copyfile(3).
            posix._fcopyfile(source.fileno(), descriptor, posix._COPYFILE_ACL | posix._COPYFILE_XATTR)
    elif sys.platform == "linux":
        try:
            names, inherited = os.listxattr(file), os.listxattr(descriptor)
        except OSError as error:
            if error.errno in (errno.ENOTSUP, errno.ENOSYS):
                return
            raise
        try:
            for name in names:
                value = os.getxattr(file, name)
                if name not in inherited or os.getxattr(descriptor, name) != value:
                    os.setxattr(descriptor, name, value)
            if "system.posix_acl_access" in inherited and "system.posix_acl_access" not in names:
                os.removexattr(descriptor, "system.posix_acl_access")
        except PermissionError:
            raise DocumentError("its extended attributes could not be kept. Run metagen as the file's owner") from None


def _identity(status: os.stat_result) -> tuple[int, int, int, int]:
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_mode
