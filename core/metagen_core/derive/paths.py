"""The words in a document's path."""

import posixpath
import re
from functools import lru_cache

from ..site.addresses import is_folder_index


@lru_cache(maxsize=1 << 16)
def _words_in(name: str) -> str:
    """Without a number that only sets the order, as in `03-firing`."""
    return re.sub(r"(?:[-_\s\x00-\x1f]|%20)+", " ", re.sub(r"^\d{1,3}[-_](?=\D)", "", name)).strip()


def name_and_folders(path: str) -> tuple[str, list[str]]:
    """The words of a document's file name, and of each folder. A folder's index goes by the folder's name."""
    parts = path.encode("utf-8", "surrogateescape").decode("utf-8", "replace").split("/")
    name = parts.pop()
    if not is_folder_index(path):
        parts.append(posixpath.splitext(name)[0])
    words = list(map(_words_in, parts))
    return (words[-1] if words else ""), words[:-1]
