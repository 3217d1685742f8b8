"""The terms of the browser search. `assets/terms.js` does the same to a query, and a test holds the two together."""

import re
import unicodedata
from collections.abc import Iterator
from enum import IntEnum

from ...language.words import MARKS, OPERATOR, UNSPACED

PAIRED = f"{UNSPACED}\uac00-\ud7a3\uff66-\uff9f"
"""Scripts that are searched by pairs of characters: those without spaces, and Korean, which attaches its particles."""
HAS_PAIRED = re.compile(f"[{PAIRED}]")
LONGEST = 63

_LETTERS = rf"(?>(?:(?![{PAIRED}])(?:[^\W_]|[{MARKS}\u200c\u200d]))+)"
_TOKEN = re.compile(rf"([{PAIRED}]+)|({_LETTERS}(?:(?:\.|_++){_LETTERS})*+(?:(?:\+\+|#)(?![^\W_]))?)|({OPERATOR})")
_HUMP = re.compile("(?<=[a-z0-9ß-ÿа-я])(?=[A-ZÀ-ÞА-Я])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0640\u200c\u200d]")
_SPECIAL = str.maketrans({"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "ς": "σ"})


class Role(IntEnum):
    """What a term is to its text."""

    WORD = 0
    """Phrases are made of these alone."""
    NAME = 1
    """Words that dots or underscores join, or an operator. It has no stem."""
    PIECE = 2
    """A part of a word, as "Tide" is of `HarbourTideGauge`."""


def fold(text: str) -> str:
    """Without case and accents."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).lower())
    return unicodedata.normalize("NFC", bare).translate(_SPECIAL)


def terms_in(text: str) -> Iterator[tuple[str, Role]]:
    """A text's terms as they are spelt, each before its parts.

    `os.getCwd` gives the name os.getCwd, the words os and getCwd, and the pieces get and Cwd.
    """
    for run, name, operator in _TOKEN.findall(text):
        if name:
            yield from _with_parts(name)
        elif operator:
            yield operator, Role.NAME
        else:
            run = unicodedata.normalize("NFKC", run)
            yield from ((run[start : start + 2], Role.WORD) for start in range(max(len(run) - 1, 1)))


def _with_parts(name: str) -> Iterator[tuple[str, Role]]:
    joint = "." if "." in name else "_" if "_" in name else ""
    if len(name) <= LONGEST:
        yield name, Role.NAME if joint else Role.WORD
    if joint:
        for part in filter(None, name.split(joint)):
            yield from _with_parts(part)
    elif len(name) <= LONGEST and not name.islower() and len(pieces := _HUMP.split(name)) > 1:
        yield from ((piece, Role.PIECE) for piece in pieces if len(piece) > 1)


def list_keys(term: str) -> tuple[str, str]:
    """A term is listed by its start and by its end. One typo leaves one of the two intact."""
    size = 1 if HAS_PAIRED.match(term) else 2
    return f"^{term[:size]}", f"{term[-size:]}$"


def hash_of(key: str) -> int:
    """FNV-1a over the code points."""
    total = 0x811C9DC5
    for character in key:
        total = (total ^ ord(character)) * 0x01000193 & 0xFFFFFFFF
    return total
