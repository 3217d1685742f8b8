"""Tells one state of metagen's code and libraries from another, for the cache."""

import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from .cache import key_of

_LIBRARIES = (
    "beautifulsoup4",
    "firecrawl_anydoc",
    "icu4py",
    "lxml",
    "numpy",
    "olefile",
    "pypdf",
    "pystemmer",
    "stopwords",
    "turbohtml",
)
_CODE_AND_DATA = (".py", ".json", ".toml")
_VERSION_BYTES = 8


@cache
def exact_version() -> bytes:
    """Returns a digest of metagen's own files, and of the versions of Python and the libraries.

    An install from a git URL keeps its version number from commit to commit, so the files themselves count.
    """
    parts: list[str | bytes] = [sys.version, *sorted(_installed_libraries())]
    for folder, folders, names in os.walk(Path(__file__).parent.parent):
        folders[:] = sorted(set(folders) - {"__pycache__"})
        for name in sorted(names):
            if name.endswith(_CODE_AND_DATA):
                with open(os.path.join(folder, name), "rb", buffering=0) as stream:
                    parts.append(stream.read())
    return key_of(*parts)[:_VERSION_BYTES]


def _installed_libraries() -> set[str]:
    """Returns the names of the libraries' `.dist-info` folders, which hold their versions.

    `importlib.metadata` would tell the same, but is slow to load.
    """
    names = set()
    for folder in sys.path:
        if folder.endswith("-packages"):
            with suppress(OSError):
                names.update(os.listdir(folder))
    return {name for name in names if name.endswith(".dist-info") and name.lower().startswith(_LIBRARIES)}
