"""Lists the files of a site."""

from __future__ import annotations

import os
import posixpath
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import cause_of
from ..system.atomic import TEMPORARY_PREFIX

PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml")
SEARCH_FOLDER = "metagen"
SEARCH_MANIFEST = "manifest.json"
JSON_SIGNATURE = b'{"generator": "metagen",'


@dataclass(slots=True)
class Listing:
    sizes: dict[str, int] = field(default_factory=dict)
    """Every regular file outside dot-folders, by path."""
    aliases: dict[str, str] = field(default_factory=dict)
    """Symbolic links, to files or folders, that stay within the site."""
    dot_folders: int = 0
    search_folders: list[str] = field(default_factory=list)
    """The `metagen/` folders that metagen wrote. They are not looked into."""
    leftovers: list[str] = field(default_factory=list)
    """Temporary files of a run that was killed."""
    unreadable: dict[str, str] = field(default_factory=dict)


def type_of(path: str) -> str:
    name = posixpath.basename(path).lower()
    if name.startswith("."):  # Such as the `._page.html` that macOS leaves beside a page.
        return ""
    return "html" if name.endswith(PAGE_SUFFIXES) else "pdf" if name.endswith(".pdf") else ""


def list_files(root: Path) -> Listing:
    listing, real_root, folders = Listing(), root.resolve(), [""]
    while folders:
        folder = folders.pop()
        try:
            entries = list(os.scandir(root / folder))
        except OSError as error:
            listing.unreadable[folder or "."] = cause_of(error)
            continue
        for entry in entries:
            path = folder + entry.name
            if entry.name.startswith(TEMPORARY_PREFIX):
                listing.leftovers.append(path)
            elif entry.is_symlink():
                target = Path(os.path.realpath(entry))
                if target.is_relative_to(real_root) and os.path.exists(target):
                    listing.aliases[path] = target.relative_to(real_root).as_posix()
            elif entry.is_file():
                listing.sizes[path] = entry.stat().st_size
            elif entry.is_dir() and entry.name.startswith("."):
                listing.dot_folders += 1
            elif entry.name == SEARCH_FOLDER and is_search_folder(root / path):
                listing.search_folders.append(path)
            elif entry.is_dir():
                folders.append(path + "/")
    listing.sizes = dict(sorted(listing.sizes.items()))
    return listing


def is_search_folder(folder: Path) -> bool:
    return not folder.is_symlink() and starts_with(folder / SEARCH_MANIFEST, JSON_SIGNATURE)


def starts_with(file: Path, signature: bytes) -> bool:
    """Whether a regular file opens with the words by which metagen knows its own."""
    if file.is_symlink() or not file.is_file():
        return False
    with open(file, "rb") as stream:
        return stream.read(len(signature)) == signature
