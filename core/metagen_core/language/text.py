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
    """The text on one line, with single spaces and without invisible characters."""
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
    """A line end between two Chinese or Japanese characters, which is no space. The pattern is slow to compile."""
    character = f"[{HAN}\u3001-\u30ff\uff01-\uff60]"
    return re.compile(f"(?<={character})[ \t]*+\n\\s*+(?={character})")


def hyphenated_words(text: str) -> list[str]:
    """The words that soft hyphens part, which `clean` takes out."""
    return _HYPHENATED.findall(unicodedata.normalize("NFC", text)) if SOFT_HYPHEN in text else []
