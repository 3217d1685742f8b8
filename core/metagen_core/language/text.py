"""Text as a reader sees it."""

import re
import unicodedata

from .words import HAN

SOFT_HYPHEN = "\xad"
_HYPHENATED = re.compile(rf"(?<!\w)\w++(?:{SOFT_HYPHEN}\w++)+")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u2060\ufeff\ue000-\uf8ff¶]")
# A line end between two Chinese or Japanese characters is no space.
_WRAPPED_CJK = re.compile(f"(?<=[{HAN}\u3001-\u30ff\uff01-\uff60])[ \t]*+\n\\s*+(?=[{HAN}\u3001-\u30ff\uff01-\uff60])")


def clean(text: str) -> str:
    """The text on one line, with single spaces and without invisible characters."""
    if text.isascii():
        line = text.replace("\n", " ").strip()
        line = " ".join(line.split()) if "  " in line else line
        if line.isprintable():
            return line
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", _WRAPPED_CJK.sub("", text)).split()))


def hyphenated_words(text: str) -> list[str]:
    """The words that soft hyphens part, which `clean` takes out."""
    return _HYPHENATED.findall(unicodedata.normalize("NFC", text)) if SOFT_HYPHEN in text else []
