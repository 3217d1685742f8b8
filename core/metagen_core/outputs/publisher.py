"""Writes metagen's own files into a site, for the home page's readers, and never over anyone else's."""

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
    """The one way by which outputs reach the disk."""

    def __init__(self, root: Path, grant: Grant, write_mode: WriteMode) -> None:
        self.root, self.grant, self.write_mode = root, grant, write_mode

    def write(self, path: str, chunks: Chunks) -> bool:
        """Writes a file that says it is ours, unless it is up to date. Returns whether it differed."""
        if os.path.lexists(self.root / path) and recorded_path(self.root / path) is None:
            raise DocumentError(NOT_OURS)
        return self.overwrite(path, chunks, is_our_content)

    def overwrite(self, path: str, chunks: Chunks, is_twin: Callable[[bytes], bool] = lambda old: True) -> bool:
        """The same for a path that is known to be ours, such as one in our own folder."""
        file, chunks = self.root / path, list(chunks)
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
        for twin in twins.twins_of(file):
            if (
                twins.refresh(twin, b"".join(chunks), is_twin, self.write_mode._replace(irreplaceable=False))
                is not None
            ):
                self.grant.give(twin)
        return changed

    def make_folder(self, folder: Path) -> None:
        """Makes a folder and those above it, where they are missing."""
        if not folder.is_dir():
            self.make_folder(folder.parent)
            folder.mkdir()
            self.grant.give(folder)

    def _replace(self, file: Path, chunks: Chunks) -> None:
        with staged(file, self.grant.first_mode) as (temporary, descriptor):
            self.grant.give(temporary)
            write_all(descriptor, chunks)
            if file.exists() and not self.write_mode.touch:
                later = max(time.time_ns(), self.write_mode.time_after(file.stat()))
                os.utime(temporary, ns=(later, later))


def _holds(file: Path, chunks: list[bytes]) -> bool:
    if file.is_symlink() or not file.is_file() or file.stat().st_size != sum(map(len, chunks)):
        return False
    with open(file, "rb") as old:
        return all(old.read(len(chunk)) == chunk for chunk in chunks)
