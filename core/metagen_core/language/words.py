"""Breaks text into words, as they are spelt, and numbers them."""

from __future__ import annotations

import re
import unicodedata
from array import array
from collections.abc import Iterable, Iterator
from itertools import compress
from operator import not_
from typing import cast

import numpy as np
from icu4py.breakers import WordBreaker
from numpy.typing import NDArray

LINE, BREAK = 0, 1
"""The numbers of the mark after each line, and of punctuation."""

_LINE, _BREAK = "\x00", ""
LONGEST_WORD = 80
WHOLE = "="
"""Opens the form of a path, flag, address or operator. That stays whole: it can be searched for, but is no keyword."""

MARKS = "".join(
    chr(code)
    for start, end in ((0x300, 0x2E00), (0xA660, 0xAC00), (0xFB1E, 0xFB1F), (0xFE20, 0xFE30))
    for code in range(start, end)
    if unicodedata.category(chr(code))[0] == "M"
)
"""Combining marks, which Python's `\\w` leaves out although Hindi and Thai words are full of them."""
HAN = "\u3005\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"
UNSPACED = f"\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fa\u30fc-\u30ff{HAN}"
"""The scripts that put no space between words."""
IS_UNSPACED = re.compile(f"[{UNSPACED}]")

OPERATOR = "[-+*/<>=~!@#%^&|?:]{2,}"

_LETTERS = rf"(?>(?:[^\W_{UNSPACED}]++|(?![{UNSPACED}])[{MARKS}\u200c\u200d])+)"
_WORD = re.compile(
    rf"""(?P<unspaced>[{UNSPACED}]++)
       | (?<![\w])(?:[A-Z]{{1,5}}/[a-z]{{0,2}}[A-Z0-9][A-Za-z0-9]{{0,6}}(?:\.\d+|\+\+)?(?![\w/]))
       | (?:(?<![\w.])\.(?=[A-Za-z]{{2}}))? {_LETTERS} (?>(?:(?:[-.'’&@]|_++){_LETTERS})*) (?:\+\+(?!\w)|\#(?!\w))?""",
    re.VERBOSE,
)
_PLAIN = re.compile(r"""([("']*+)([A-Za-z0-9]++(?>(?:[-._][A-Za-z0-9]++)*))([.,:;!?)"']*+)""")
"""One word with punctuation around it, which is most of any text in Latin letters."""
_DOTTED_INITIALS = re.compile(r"(?:[A-Z]\.){2,}")
"""In "U.S. Web Design Standards", the last dot parts nothing."""
_CODE = re.compile(r"://|\w=|\w\\\w|/.*/|^\W?(?:--?|[$/~])\w|[{}<>]|\w\(\S*\w\W*$", re.ASCII)
_LONE_OPERATOR = re.compile(rf"\(?(?!--+\W*$){OPERATOR}[),.]*")
_VERB_ENDING = re.compile("[いえきくけげしっみめりれわ]")
_KATAKANA = re.compile("[\u30a1-\u30ff]+")
_LONE_HAN = re.compile(
    f"(?![的了是在和与與或及将將把被对對从從为為向到也都就而并並等中时時后後上下不可会會能要该該此其有以于於个個这這那你您我它一])[{HAN}]"
)


class WordTable:
    """Numbers each distinct spelling, so that work on a word is done once and work on a text is done on arrays."""

    def __init__(self) -> None:
        self.forms = [_LINE, _BREAK]
        self._numbers = {_LINE: LINE, _BREAK: BREAK}
        self._packed: dict[str, str] = {}
        """The numbers of each run of characters between spaces, packed in a string: those join fastest."""

    def copy(self) -> WordTable:
        """A table with the same numbers, to which a later stage can add words without changing this one."""
        other = WordTable()
        other.forms, other._numbers, other._packed = list(self.forms), dict(self._numbers), dict(self._packed)
        return other

    def restricted_to(self, texts: Iterable[NDArray[np.int32]]) -> tuple[WordTable, NDArray[np.int32]]:
        """A table of only the words that these texts use, and each old number's new one.

        With the forms LINE, BREAK, "pay", "kiln" and the one text [3, 0], the new numbers are [0, 1, 1, 2]: "kiln"
        becomes 2, and what stands for "pay" is of no use.
        """
        used = np.zeros(len(self.forms), bool)
        used[[LINE, BREAK]] = True
        for words in texts:
            used[words] = True
        other = WordTable()
        other.absorb(list(compress(self.forms, used.tolist())))
        return other, (np.cumsum(used) - 1).astype(np.int32)

    def number(self, form: str) -> int:
        """A spelling's number, which is new if the spelling is."""
        number = self._numbers.setdefault(form, len(self.forms))
        if number == len(self.forms):
            self.forms.append(form)
        return number

    def encode(self, text: str) -> NDArray[np.int32]:
        """A body's text as numbers, with a line mark after each line."""
        return self.encode_lines(text + "\n" if text else "")

    def encode_lines(self, lines: str) -> NDArray[np.int32]:
        """The same for text in which each line has its own line end."""
        chunks = lines.replace("\n", f" {_LINE} ").split()
        packed = list(map(self._packed.get, chunks))
        if not all(packed):
            for at in compress(range(len(packed)), map(not_, packed)):
                packed[at] = self._packed.get(chunks[at]) or self._pack(chunks[at])
        return np.frombuffer("".join(cast(list[str], packed)).encode("latin-1"), np.int32)

    def absorb(self, forms: list[str]) -> NDArray[np.int32]:
        """The numbers of the forms that `extract` gave."""
        known = self._numbers.get
        return np.array([known(form) or self.number(form) for form in forms], np.int32)

    def extract(self, words: NDArray[np.int32]) -> tuple[list[str], NDArray[np.int32]]:
        """The same words without this table: their forms in order of appearance, and numbers into those.

        With the forms LINE, BREAK, "clay", "kiln", the words [3, 2, 3] give ["kiln", "clay"] and [0, 1, 0].
        """
        first = np.full(len(self.forms), len(words))
        np.minimum.at(first, words, np.arange(len(words)))
        used = words[np.sort(first[first < len(words)])]
        first[used] = np.arange(len(used))
        return [self.forms[number] for number in used.tolist()], first[words].astype(np.int32)

    def _pack(self, chunk: str) -> str:
        packed = array("i", map(self.number, _split_chunk(chunk))).tobytes().decode("latin-1")
        if len(chunk) <= LONGEST_WORD:
            self._packed[chunk] = packed
        return packed


def words_of(text: str) -> list[str]:
    """A text's words, as they are spelt."""
    return [word for chunk in text.split() for word in _split_chunk(chunk[:1000]) if word]


def _split_chunk(chunk: str) -> tuple[str, ...]:
    if chunk.isascii() and len(chunk) <= LONGEST_WORD:
        if chunk.isalnum() or chunk == _LINE:
            return (chunk,)
        if _DOTTED_INITIALS.fullmatch(chunk):
            return (chunk,)
        if plain := _PLAIN.fullmatch(chunk):
            words = (_BREAK, plain[2]) if plain[1] else (plain[2],)
            return (*words, _BREAK) if plain[3] else words
    return tuple(_split(chunk))


def _split(chunk: str) -> Iterator[str]:
    if len(chunk) <= 4 * LONGEST_WORD and chunk.isascii() and (_CODE.search(chunk) or _LONE_OPERATOR.fullmatch(chunk)):
        yield WHOLE + chunk
        return
    position = 0
    for word in _WORD.finditer(chunk):
        if word.start() > position:
            yield _BREAK
        position = word.end()
        if word["unspaced"]:
            yield from _by_dictionary(word[0])
        else:
            yield word[0] if len(word[0]) <= 4 * LONGEST_WORD else _BREAK
    if position < len(chunk) or "\u0e01" <= chunk[-1] <= "\u0eff":  # In Thai a space ends a phrase.
        yield _BREAK


def _by_dictionary(run: str) -> list[str]:
    """ICU's words. It spells out a word it does not know, so lone characters and katakana pieces are joined again."""
    words: list[str] = []
    lone = False
    for start in range(0, len(run), 2000):
        for word in WordBreaker(run[start : start + 2000], "und"):
            was_lone, lone = lone, bool(_LONE_HAN.fullmatch(word))
            short = bool(words) and min(len(word), len(words[-1])) < 3 and len(words[-1]) < 20
            if (was_lone and (lone or _VERB_ENDING.match(word))) or (short and _KATAKANA.fullmatch(words[-1] + word)):
                words[-1] += word
                lone = False
            else:
                words.append(word)
    return words
