"""Lists the files of a site."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from stat import S_ISDIR, S_ISREG

from ..errors import cause_of
from ..formats.table import type_of
from ..system.atomic import TEMPORARY_PREFIX
from ..system.files import WRITE_BITS, is_link
from ..system.permissions import Readers
from .own_files import SEARCH_MANIFEST, could_be_output, recorded_path


@dataclass(slots=True)
class Listing:
    """What a site's folder holds. Every path is relative to it, and a folder's ends in a slash."""

    sizes: dict[str, int] = field(default_factory=dict)
    """The size in bytes of every regular file outside dot-folders."""
    readers: dict[str, Readers] = field(default_factory=dict)
    read_only: set[str] = field(default_factory=set)
    aliases: dict[str, str] = field(default_factory=dict)
    """The target of each symbolic link, to a file or a folder, that stays within the site."""
    links_out: list[str] = field(default_factory=list)
    """The symbolic links that lead out of the site, or nowhere."""
    dot_folders: list[str] = field(default_factory=list)
    own_files: dict[str, str] = field(default_factory=dict)
    """What metagen wrote, each with the path that it records. A search folder is not looked into."""
    leftovers: list[str] = field(default_factory=list)
    """Temporary files of a run that was killed."""
    unreadable: dict[str, str] = field(default_factory=dict)
    """For each folder that could not be read: the cause."""


def list_files(root: Path) -> Listing:
    """Walks a site without following any link. A folder that cannot be read costs only itself."""
    listing = Listing()
    real_root = root.resolve()
    folders = [("", Readers())]
    while folders:
        folder, folder_readers = folders.pop()
        try:
            entries = _entries(root / folder)
        except OSError as error:
            listing.unreadable[folder or "./"] = cause_of(error)
            continue
        if folder and SEARCH_MANIFEST in entries:
            recorded = _recorded_search_folder(root / folder)
            if recorded is not None:
                listing.own_files[folder] = recorded
                continue
        for name, status in entries.items():
            path = folder + name
            if name.startswith(TEMPORARY_PREFIX):
                listing.leftovers.append(path)
            elif is_link(status):
                _note_link(real_root, path, listing)
            elif S_ISREG(status.st_mode):
                _note_file(root, path, status, folder_readers, listing)
            elif S_ISDIR(status.st_mode) and name.startswith("."):
                listing.dot_folders.append(path + "/")
            elif S_ISDIR(status.st_mode):
                folders.append((path + "/", Readers.of(status).within(folder_readers)))
    listing.sizes = dict(sorted(listing.sizes.items()))
    listing.own_files = dict(sorted(listing.own_files.items()))
    return listing


def _entries(folder: Path) -> dict[str, os.stat_result]:
    entries = {}
    for entry in list(os.scandir(folder)):
        with suppress(FileNotFoundError):  # It was deleted a moment ago.
            entries[entry.name] = entry.stat(follow_symlinks=False)
    return entries


def _recorded_search_folder(folder: Path) -> str | None:
    """The path that a search folder's manifest records, which may be empty, or None if the folder is not ours."""
    recorded = recorded_path(folder / SEARCH_MANIFEST)
    if recorded is None:
        return None
    if recorded.endswith("/"):  # An index may be named like a manifest, but records no folder.
        return recorded
    if not recorded and (folder / "search.js").exists():
        return recorded
    return None


def _note_link(real_root: Path, path: str, listing: Listing) -> None:
    target = Path(os.path.realpath(real_root / path))
    if target.is_relative_to(real_root) and os.path.exists(target):
        listing.aliases[path] = target.relative_to(real_root).as_posix()
    else:
        listing.links_out.append(path)


def _note_file(root: Path, path: str, status: os.stat_result, folder_readers: Readers, listing: Listing) -> None:
    listing.sizes[path] = status.st_size
    listing.readers[path] = Readers.of(status).within(folder_readers)
    if not status.st_mode & WRITE_BITS:
        listing.read_only.add(path)
    if could_be_output(path) and not type_of(path):
        recorded = recorded_path(root / path)
        if recorded is not None:
            listing.own_files[path] = recorded
