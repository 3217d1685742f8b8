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
"""The most characters that a term may have."""
FORM_CLASSES = 6

_FNV_OFFSET_BASIS = 0x811C9DC5
_FNV_PRIME = 0x01000193

_HUMP = re.compile("(?<=[a-z0-9ß-ÿа-я])(?=[A-ZÀ-ÞА-Я])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
"""Matches between the pieces of a word in camel case."""
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0640\u200c\u200d]")
_SPECIAL = str.maketrans({"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "ς": "σ"})


class TermRole(IntEnum):
    """Whether a term is a word, a compound name, or a piece of a word."""

    WORD = 0
    """An ordinary word. Phrases are made of these alone."""
    NAME = 1
    """Words that dots or underscores join, or an operator. It has no stem."""
    PIECE = 2
    """A part of a word, as "Tide" is of `HarbourTideGauge`."""


def fold(text: str) -> str:
    """Returns the text in lower case and without accents."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).lower())
    return unicodedata.normalize("NFC", bare).translate(_SPECIAL)


def terms_in(text: str) -> Iterator[tuple[str, TermRole]]:
    """Yields a text's terms as they are spelt, with their roles. A term comes before its parts.

    `os.getCwd` gives the name os.getCwd, the words os and getCwd, and the pieces get and Cwd.
    """
    for run, name, operator in _token_pattern(text.isascii()).findall(text):
        if name:
            yield from _name_and_parts(name)
        elif operator:
            yield operator, TermRole.NAME
        else:
            run = unicodedata.normalize("NFKC", run)
            for start in range(max(len(run) - 1, 1)):  # Overlapping pairs, or a lone character.
                yield run[start : start + 2], TermRole.WORD


@cache
def _token_pattern(is_for_ascii: bool) -> re.Pattern[str]:
    """Returns a pattern with three groups: a run of a paired script, a name, and an operator.

    The pattern for ASCII text is far quicker to compile and to run.
    """
    if is_for_ascii:
        paired = "(?!)"  # Never matches.
        letters = "[A-Za-z0-9]++"
    else:
        paired = f"[{PAIRED}]+"
        letters = rf"(?>(?:(?![{PAIRED}])(?:[^\W_]|[{MARKS}\u200c\u200d]))+)"
    return re.compile(rf"({paired})|({letters}(?:(?:\.|_++){letters})*+(?:(?:\+\+|#)(?![^\W_]))?)|({OPERATOR})")


def _name_and_parts(name: str) -> Iterator[tuple[str, TermRole]]:
    """Yields a name unless it is too long, and then its parts: split at dots, then at underscores, then at capitals."""
    if "." in name or "_" in name:
        if len(name) <= LONGEST:
            yield name, TermRole.NAME
        separator = "." if "." in name else "_"
        for part in filter(None, name.split(separator)):
            yield from _name_and_parts(part)
    elif len(name) <= LONGEST:
        yield name, TermRole.WORD
        if not name.islower() and len(pieces := _HUMP.split(name)) > 1:
            for piece in pieces:
                if len(piece) > 1:
                    yield piece, TermRole.PIECE


def is_paired(term: str) -> bool:
    """Returns whether a term is in a script that is searched by pairs of characters."""
    return not term.isascii() and HAS_PAIRED.match(term) is not None


def form_class(term: str) -> int:
    """Tells the forms of one stem apart by their length: train, trains, trained and training are of four classes."""
    return len(term) % FORM_CLASSES


def list_keys(term: str) -> tuple[str, str]:
    """Returns the two keys under which a term is listed: its start and its end. One typo leaves one of them intact."""
    size = 1 if is_paired(term) else 2
    return f"^{term[:size]}", f"{term[-size:]}$"


def hashes_of(keys: Sequence[str]) -> Array:
    """Returns an array with the 32-bit FNV-1a hash of each key's code points."""
    code_points = np.frombuffer("".join(keys).encode("utf-32-le", "surrogatepass"), "<u4")  # All keys, end to end.
    # For each key: its length, where it starts in `code_points`, and its hash so far.
    lengths = np.fromiter(map(len, keys), np.int64, len(keys))
    starts = starts_of(lengths)
    hashes = np.full(len(keys), _FNV_OFFSET_BASIS, np.uint32)
    # Each round takes one more character of every key that has one left.
    unfinished = np.arange(len(keys))
    for position in range(lengths.max(initial=0)):
        unfinished = unfinished[lengths[unfinished] > position]
        hashes[unfinished] = (hashes[unfinished] ^ code_points[starts[unfinished] + position]) * np.uint32(_FNV_PRIME)
    return hashes
