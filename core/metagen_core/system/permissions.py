"""Who may read a file, and how a new file gets the same readers."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from .atomic import File
from .attributes import ACCESS_LIST, copy_windows_access_list, extended_attributes

_READ_BITS = 0o444
_OWNER_READS_AND_WRITES = 0o600
_SEARCH_TO_READ_SHIFT = 2
"""How far each x bit of a mode lies from its r bit."""
_ACCESS_LIST_HEADER_BYTES = 4
_ACCESS_LIST_ENTRY_BYTES = 8
_RWX_OFFSET_IN_ENTRY = 2


class Readers(NamedTuple):
    """A file's read bits, owner and group. The bits of those who cannot reach its folder are off."""

    bits: int = _READ_BITS
    owner: int = -1
    group: int = -1

    @classmethod
    def of(cls, status: os.stat_result) -> "Readers":
        """Who may read a file, or go through a folder."""
        mode = status.st_mode
        if stat.S_ISDIR(mode):
            mode <<= _SEARCH_TO_READ_SHIFT  # For a folder, x counts as r.
        return cls(mode & _READ_BITS, status.st_uid, status.st_gid)

    def within(self, folder: "Readers") -> "Readers":
        """Returns the readers that are left when the file lies in this folder, which they must be able to enter."""
        if folder.bits == _READ_BITS:
            return self
        has_same_group = self.group == folder.group
        if folder.bits & stat.S_IROTH:  # All may enter, except the folder's group.
            if has_same_group:
                return self._replace(bits=self.bits & ~stat.S_IRGRP)
            return self
        if has_same_group:
            folders_group_reads = self.bits & stat.S_IRGRP
        else:
            folders_group_reads = self.bits & stat.S_IROTH
        bits = self.bits & stat.S_IRUSR
        if folder.bits & stat.S_IRGRP and folders_group_reads:
            bits |= stat.S_IRGRP
        return Readers(bits, self.owner, folder.group)

    def covers(self, other: "Readers") -> bool:
        """Whether all who can read the other file can read this one."""
        everyone_reads = bool(self.bits & stat.S_IROTH)
        if other.bits & stat.S_IROTH and not everyone_reads:
            return False
        if other.bits & stat.S_IRGRP:
            if self.group == other.group:
                return bool(self.bits & stat.S_IRGRP)
            return everyone_reads
        return everyone_reads or (self.owner == other.owner and bool(self.bits))


class Grant:
    """The read permissions, owner, group and access list of a model file, to give to new files and folders."""

    def __init__(self, model: Path | None) -> None:
        """Reads the model's permissions. Without a model, new files stay as the system makes them."""
        self._model = model
        self._readers = Readers()
        self._group_write_bit = 0
        self._access_list: bytes | None = None
        if model:
            self._readers = Readers.of(model.stat())
            self._group_write_bit = model.stat().st_mode & stat.S_IWGRP
            self._access_list = extended_attributes(model).get(ACCESS_LIST)

    @property
    def first_mode(self) -> int:
        """The mode to create a file with, so that nobody else can open it before it has its readers."""
        if self._model is None:
            return 0o666
        return _OWNER_READS_AND_WRITES

    def give(self, file: File) -> bool:
        """Gives a file or folder the model's readers, and returns whether it had other readers before.

        Its owner may write it. So may the group, if it may write the model: a team that shares a site must be able to
        run metagen again.
        """
        if self._model is None:
            return False
        status = os.stat(file)
        bits, owner, group = self._readers
        if (status.st_uid, status.st_gid) != (owner, group):
            _try_to_change_owner(file, owner, group)
            if os.stat(file).st_gid != group and not bits & stat.S_IROTH:
                bits &= ~stat.S_IRGRP  # Another group must not read it in that one's place.
        mode = bits | _OWNER_READS_AND_WRITES
        access_list = self._access_list
        if stat.S_ISDIR(status.st_mode):
            mode |= (bits >> _SEARCH_TO_READ_SHIFT) | stat.S_IXUSR  # Whoever may read a folder may enter it.
            mode |= status.st_mode & stat.S_ISGID
            if access_list:
                access_list = _with_search_bits(access_list)
        if bits & stat.S_IRGRP:
            mode |= self._group_write_bit
        if access_list and sys.platform == "linux":
            os.setxattr(file, ACCESS_LIST, access_list)
        if access_list or stat.S_IMODE(status.st_mode) != mode:
            with suppress(PermissionError):  # Someone else's unchanged file, or a file system without modes.
                os.chmod(file, mode)
        copy_windows_access_list(self._model, file)
        return (stat.S_IMODE(status.st_mode), status.st_gid) != (mode, group)


def _try_to_change_owner(file: File, owner: int, group: int) -> None:
    """Sets a file's owner and group, or else its group alone, or else neither. Only root can give a file away."""
    try:
        os.chown(file, owner, group)
    except OSError:
        with suppress(OSError):
            os.chown(file, -1, group)


def _with_search_bits(access_list: bytes) -> bytes:
    """Turns a file's access list into a folder's, in which each entry that has the r bit also has the x bit."""
    entries = bytearray(access_list)
    first_rwx = _ACCESS_LIST_HEADER_BYTES + _RWX_OFFSET_IN_ENTRY
    for position in range(first_rwx, len(entries), _ACCESS_LIST_ENTRY_BYTES):
        entries[position] |= entries[position] >> _SEARCH_TO_READ_SHIFT
    return bytes(entries)
