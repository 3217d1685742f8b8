"""The words of the browser search. `assets/terms.js` does the same to a query, and a test holds the two together."""

import re
import unicodedata

from ...language.words import MARKS, UNSPACED

PAIRED = f"{UNSPACED}\uac00-\ud7a3"
"""Scripts that are searched by pairs of characters: those without spaces, and Korean, which attaches its particles."""
HAS_PAIRED = re.compile(f"[{PAIRED}\uff66-\uff9f]")
LONGEST = 40

_TERM = re.compile(rf"([{PAIRED}]+)|((?>(?:(?![{PAIRED}])(?:[^\W_]|[{MARKS}]))+)(?:\+\+(?![^\W_])|#(?![^\W_]))?)")
_ASCII_TERM = re.compile(r"[a-z0-9]++(?:\+\+(?![a-z0-9])|#(?![a-z0-9]))?")
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0640\u200c\u200d]")
_LETTERS = str.maketrans({"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "ς": "σ"})


def fold(text: str) -> str:
    """Without case and accents."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).lower())
    return unicodedata.normalize("NFC", bare).translate(_LETTERS)


def terms_of(text: str, pairs: bool = True) -> list[str]:
    """A text's search terms, folded. A script without spaces gives pairs of characters, if `pairs` are wanted."""
    if text.isascii():
        return [term for term in _ASCII_TERM.findall(text.lower()) if len(term) <= LONGEST]
    terms = []
    for run, word in _TERM.findall(fold(text)):
        if word and len(word) <= LONGEST:
            terms.append(word)
        elif run and pairs:
            terms += [run[start : start + 2] for start in range(max(len(run) - 1, 1))]
    return terms


def list_keys(term: str) -> tuple[str, str]:
    """A term is listed by its start and by its end. One typo leaves one of the two intact."""
    size = 1 if HAS_PAIRED.match(term) else 2
    return f"^{term[:size]}", f"{term[-size:]}$"


def shard_of(key: str, shards: int) -> int:
    """FNV-1a over the code points."""
    total = 0x811C9DC5
    for character in key:
        total = (total ^ ord(character)) * 0x01000193 & 0xFFFFFFFF
    return total % shards
