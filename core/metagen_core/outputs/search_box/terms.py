"""The terms of the browser search. `assets/terms.js` does the same to a query, and a test holds the two together."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache

import numpy as np

from ...language.words import MARKS, OPERATOR, UNSPACED
from ...system.arrays import Array, starts_of

PAIRED = f"{UNSPACED}\uac00-\ud7a3\uff66-\uff9f"
"""Scripts that are searched by pairs of characters: those without spaces, and Korean, which attaches its particles."""
HAS_PAIRED = re.compile(f"[{PAIRED}]")
LONGEST = 63
FORM_CLASSES = 6

_HUMP = re.compile("(?<=[a-z0-9ß-ÿа-я])(?=[A-ZÀ-ÞА-Я])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0640\u200c\u200d]")
_SPECIAL = str.maketrans({"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "ς": "σ"})


class TermRole(IntEnum):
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


def terms_in(text: str) -> Iterator[tuple[str, TermRole]]:
    """A text's terms as they are spelt, each before its parts.

    `os.getCwd` gives the name os.getCwd, the words os and getCwd, and the pieces get and Cwd.
    """
    for run, name, operator in _token_pattern(text.isascii()).findall(text):
        if name:
            yield from _with_parts(name)
        elif operator:
            yield operator, TermRole.NAME
        else:
            run = unicodedata.normalize("NFKC", run)
            yield from ((run[start : start + 2], TermRole.WORD) for start in range(max(len(run) - 1, 1)))


@cache
def _token_pattern(is_for_ascii: bool) -> re.Pattern[str]:
    """Finds a run of a paired script, a name or an operator. For ASCII it is far quicker to compile and to run."""
    paired = "(?!)" if is_for_ascii else f"[{PAIRED}]+"
    letters = "[A-Za-z0-9]++" if is_for_ascii else rf"(?>(?:(?![{PAIRED}])(?:[^\W_]|[{MARKS}\u200c\u200d]))+)"
    return re.compile(rf"({paired})|({letters}(?:(?:\.|_++){letters})*+(?:(?:\+\+|#)(?![^\W_]))?)|({OPERATOR})")


def _with_parts(name: str) -> Iterator[tuple[str, TermRole]]:
    joint = "." if "." in name else "_" if "_" in name else ""
    if len(name) <= LONGEST:
        yield name, TermRole.NAME if joint else TermRole.WORD
    if joint:
        for part in filter(None, name.split(joint)):
            yield from _with_parts(part)
    elif len(name) <= LONGEST and not name.islower() and len(pieces := _HUMP.split(name)) > 1:
        yield from ((piece, TermRole.PIECE) for piece in pieces if len(piece) > 1)


def is_paired(term: str) -> bool:
    """Whether it is of a script that is searched by pairs of characters."""
    return not term.isascii() and HAS_PAIRED.match(term) is not None


def form_class(term: str) -> int:
    """Tells the forms of one stem apart by their length: train, trains, trained and training are of four classes."""
    return len(term) % FORM_CLASSES


def list_keys(term: str) -> tuple[str, str]:
    """A term is listed by its start and by its end. One typo leaves one of the two intact."""
    size = 1 if is_paired(term) else 2
    return f"^{term[:size]}", f"{term[-size:]}$"


def hashes_of(keys: Sequence[str]) -> Array:
    """For each key, FNV-1a over its code points."""
    points = np.frombuffer("".join(keys).encode("utf-32-le", "surrogatepass"), "<u4")
    sizes = np.fromiter(map(len, keys), np.int64, len(keys))
    starts = starts_of(sizes)
    totals = np.full(len(keys), 0x811C9DC5, np.uint32)
    unfinished = np.arange(len(keys))
    for place in range(sizes.max(initial=0)):
        unfinished = unfinished[sizes[unfinished] > place]
        totals[unfinished] = (totals[unfinished] ^ points[starts[unfinished] + place]) * np.uint32(0x01000193)
    return totals
