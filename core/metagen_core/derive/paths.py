"""The words in a document's path."""

import posixpath
import re
from functools import lru_cache

from ..site.addresses import is_folder_index

_ORDERING_NUMBER = re.compile(r"^\d{1,3}[-_](?=\D)")
_BETWEEN_WORDS = re.compile(r"(?:[-_\s\x00-\x1f]|%20)+")


@lru_cache(maxsize=1 << 16)
def _words_in(name: str) -> str:
    """Returns a name with spaces between its words, and without a number that only sets the order (`03-firing`)."""
    unnumbered = _ORDERING_NUMBER.sub("", name)
    return _BETWEEN_WORDS.sub(" ", unnumbered).strip()


def name_and_folders(path: str) -> tuple[str, list[str]]:
    """Returns the words of a document's file name, and of each folder. A folder's index goes by the folder's name."""
    parts = path.encode("utf-8", "surrogateescape").decode("utf-8", "replace").split("/")
    name = parts.pop()
    if not is_folder_index(path):
        parts.append(posixpath.splitext(name)[0])
    words = list(map(_words_in, parts))
    if not words:
        return "", []
    return words[-1], words[:-1]
