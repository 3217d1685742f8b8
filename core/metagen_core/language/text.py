"""Text as a reader sees it."""

import re
import unicodedata
from functools import cache

from .words import HAN

SOFT_HYPHEN = "\xad"
_HYPHENATED = re.compile(rf"(?<!\w)\w++(?:{SOFT_HYPHEN}\w++)+")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u2060\ufeff\ue000-\uf8ff¶]")
_WIDE_LINE = re.compile(r"\n[^\S\n]*+[^\x00-\u3000]")
"""A line that may open with a Chinese or Japanese character."""


def clean(text: str) -> str:
    """Returns a text on one line, with single spaces and without invisible characters."""
    if not text.isascii() and _WIDE_LINE.search(text):
        text = _wrapped_cjk().sub("", text)
    line = text.replace("\n", " ").strip()
    if "¶" in line or not line.isprintable():
        line = " ".join(_INVISIBLE.sub("", line).split())
    elif "  " in line:
        line = " ".join(line.split())
    return unicodedata.normalize("NFC", line)


@cache
def _wrapped_cjk() -> re.Pattern[str]:
    """Returns the pattern for a line end between two Chinese or Japanese characters, which stands for no space.

    It is slow to compile, so that waits until a text needs it.
    """
    character = f"[{HAN}\u3001-\u30ff\uff01-\uff60]"
    return re.compile(f"(?<={character})[ \t]*+\n\\s*+(?={character})")


def hyphenated_words(text: str) -> list[str]:
    """Returns the words that have soft hyphens, with those hyphens, which `clean` takes out."""
    if SOFT_HYPHEN not in text:
        return []
    return _HYPHENATED.findall(unicodedata.normalize("NFC", text))
