"""Writes metagen's own files into a site, with the home page's permissions, and never over anyone else's files."""

import os
import time
from collections.abc import Callable
from pathlib import Path

from ..errors import DocumentError
from ..site.own_files import is_our_content, recorded_path
from ..system import twins
from ..system.atomic import Chunks, staged, write_all
from ..system.files import WriteMode
from ..system.permissions import Grant

NOT_OURS = "something that metagen did not write is there already. Move it, or choose another name"


class Publisher:
    """Writes the files of the outputs. `grant` has the permissions that they get."""

    def __init__(self, root: Path, grant: Grant, write_mode: WriteMode) -> None:
        self.root = root
        self.grant = grant
        self.write_mode = write_mode

    def write(self, path: str, chunks: Chunks) -> bool:
        """Writes a file unless it is up to date, and returns whether it differed.

        Raises `DocumentError` if something is there already that lacks metagen's signature.
        """
        if os.path.lexists(self.root / path) and recorded_path(self.root / path) is None:
            raise DocumentError(NOT_OURS)
        return self.overwrite(path, chunks, is_our_content)

    def overwrite(self, path: str, chunks: Chunks, is_twin: Callable[[bytes], bool] = lambda old: True) -> bool:
        """Writes a file like `write`, but without looking for the signature: for a path that is known to be ours.

        `is_twin` is given the content of each compressed copy beside the file, and says whether to update that too.
        """
        file = self.root / path
        chunks = list(chunks)
        if file.parent.resolve() != (self.root.resolve() / path).parent:
            raise DocumentError("its folder is a link, and metagen does not write through links")
        changed = not _holds(file, chunks)
        if self.write_mode.dry_run:
            return changed
        if changed:
            self.make_folder(file.parent)
            self._replace(file, chunks)
        else:
            self.grant.give(file)
        twin_mode = self.write_mode._replace(irreplaceable=False)
        for twin in twins.twins_of(file):
            if twins.refresh(twin, b"".join(chunks), is_twin, twin_mode) is not None:
                self.grant.give(twin)
        return changed

    def make_folder(self, folder: Path) -> None:
        """Makes a folder and those above it, where they are missing."""
        if not folder.is_dir():
            self.make_folder(folder.parent)
            folder.mkdir()
            self.grant.give(folder)

    def _replace(self, file: Path, chunks: Chunks) -> None:
        """Replaces a file atomically. The new file's time is later than the old one's."""
        with staged(file, self.grant.first_mode) as (temporary, descriptor):
            self.grant.give(temporary)
            write_all(descriptor, chunks)
            if file.exists() and not self.write_mode.touch:
                later = max(time.time_ns(), self.write_mode.time_after(file.stat()))
                os.utime(temporary, ns=(later, later))


def _holds(file: Path, chunks: list[bytes]) -> bool:
    """Returns whether a regular file has exactly this content."""
    if file.is_symlink() or not file.is_file() or file.stat().st_size != sum(map(len, chunks)):
        return False
    with open(file, "rb") as old:
        return all(old.read(len(chunk)) == chunk for chunk in chunks)
