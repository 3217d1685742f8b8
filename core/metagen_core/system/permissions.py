"""Who may read a file, and how a new file gets the same readers."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from .atomic import File
from .attributes import ACCESS_LIST, copy_windows_access_list, extended_attributes


class Readers(NamedTuple):
    """A file's read bits, owner and group. The bits of those who cannot reach its folder are off."""

    bits: int = 0o444
    owner: int = -1
    group: int = -1

    @classmethod
    def of(cls, status: os.stat_result) -> "Readers":
        """Who may read a file, or go through a folder."""
        mode = status.st_mode << 2 if stat.S_ISDIR(status.st_mode) else status.st_mode  # For a folder, x counts as r.
        return cls(mode & 0o444, status.st_uid, status.st_gid)

    def within(self, folder: "Readers") -> "Readers":
        """Those of the readers who can also go through a folder."""
        if folder.bits == 0o444:
            return self
        if folder.bits & stat.S_IROTH:  # All but the folder's group.
            return self._replace(bits=self.bits & ~stat.S_IRGRP) if self.group == folder.group else self
        for_group = self.bits & (stat.S_IRGRP if self.group == folder.group else stat.S_IROTH)
        group_bit = stat.S_IRGRP if folder.bits & stat.S_IRGRP and for_group else 0
        return Readers(self.bits & stat.S_IRUSR | group_bit, self.owner, folder.group)

    def covers(self, other: "Readers") -> bool:
        """Whether all who can read the other file can read this one."""
        everyone = bool(self.bits & stat.S_IROTH)
        if other.bits & stat.S_IROTH and not everyone:
            return False
        if other.bits & stat.S_IRGRP:
            return bool(self.bits & stat.S_IRGRP) if self.group == other.group else everyone
        return everyone or (self.owner == other.owner and bool(self.bits))


class Grant:
    """The read permissions, owner, group and access list of a model file, to give to new files and folders."""

    def __init__(self, model: Path | None) -> None:
        """Without a model, new files stay as the system makes them."""
        self._model = model
        self._readers = Readers.of(model.stat()) if model else Readers()
        self._group_writes = model.stat().st_mode & stat.S_IWGRP if model else 0
        self._access_list = extended_attributes(model).get(ACCESS_LIST) if model else None

    @property
    def first_mode(self) -> int:
        """The mode to create a file with, so that nobody else can open it before it has its readers."""
        return 0o666 if self._model is None else 0o600

    def give(self, file: File) -> bool:
        """Gives a file or folder the model's readers, and returns whether it had others. Its owner may write it.

        So may the group, if it may write the model: a team that shares a site must be able to run metagen again.
        """
        if self._model is None:
            return False
        status, (bits, owner, group) = os.stat(file), self._readers
        if (status.st_uid, status.st_gid) != (owner, group):
            for new_owner in owner, -1:  # Only root can give a file away.
                with suppress(OSError):
                    os.chown(file, new_owner, group)
                    break
            if os.stat(file).st_gid != group and not bits & stat.S_IROTH:
                bits &= ~stat.S_IRGRP  # Another group must not read it in that one's place.
        mode, access_list = bits | 0o600, self._access_list
        if stat.S_ISDIR(status.st_mode):
            mode |= bits >> 2 | 0o100 | status.st_mode & stat.S_ISGID
            access_list = access_list and _with_search_bits(access_list)
        if bits & stat.S_IRGRP:
            mode |= self._group_writes
        if access_list and sys.platform == "linux":
            os.setxattr(file, ACCESS_LIST, access_list)
        if access_list or stat.S_IMODE(status.st_mode) != mode:
            with suppress(PermissionError):  # Someone else's unchanged file, or a file system without modes.
                os.chmod(file, mode)
        copy_windows_access_list(self._model, file)
        return (stat.S_IMODE(status.st_mode), status.st_gid) != (mode, group)


def _with_search_bits(access_list: bytes) -> bytes:
    """The list for a folder. After a header of 4 bytes each entry has 8, and the third holds its rwx bits."""
    entries = bytearray(access_list)
    for position in range(6, len(entries), 8):
        entries[position] |= entries[position] >> 2
    return bytes(entries)
