"""Breaks text into words, as they are spelt, and numbers them."""

from __future__ import annotations

import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import compress

import numpy as np
from icu4py.breakers import WordBreaker
from numpy.typing import NDArray

from ..system.arrays import distinct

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

_PLAIN = re.compile(r"""([("']*+)([A-Za-z0-9]++(?>(?:[-._][A-Za-z0-9]++)*))([.,:;!?)"']*+)""")
"""One word with punctuation around it, which is most of any text in Latin letters."""
_DOTTED_INITIALS = re.compile(r"(?:[A-Z]\.){2,}")
"""In "U.S. Web Design Standards", the last dot parts nothing."""
_CODE = re.compile(r"://|\w=|\w\\\w|/.*/|^\W?(?:--?|[$/~])\w|[{}<>]|\w\(\S*\w\W*$", re.ASCII)
_LONE_OPERATOR = re.compile(rf"\(?(?!--+\W*$){OPERATOR}[),.]*")
_VERB_ENDING = re.compile("[いえきくけげしっみめりれわ]")
_KATAKANA = re.compile("[\u30a1-\u30ff]+")
_HAN_FUNCTION_WORDS = (
    "的了是在和与與或及将將把被对對从從为為向到也都就而并並等中时時"
    "后後上下不可会會能要该該此其有以于於个個这這那你您我它一"
)


class _PackedForms(dict[str, str]):
    """Each spelling's number, packed in a string: those join fastest. Looking up a new spelling adds it to `forms`."""

    def __init__(self, forms: list[str]) -> None:
        self._forms = forms

    def __missing__(self, form: str) -> str:
        packed = len(self._forms).to_bytes(4, sys.byteorder).decode("latin-1")
        self[form] = packed
        self._forms.append(form)
        return packed


class _PackedChunks(dict[str, str]):
    """The packed numbers of each run of characters between spaces. A run is split when it is first looked up."""

    def __init__(self, packed_forms: _PackedForms) -> None:
        self._packed_form = packed_forms.__getitem__

    def __missing__(self, chunk: str) -> str:
        packed = "".join(map(self._packed_form, _split_chunk(chunk)))
        if len(chunk) <= LONGEST_WORD:
            self[chunk] = packed
        return packed


def _unpacked(packed: Iterable[str]) -> NDArray[np.int32]:
    """Packed numbers as an array, which is read-only."""
    return np.frombuffer("".join(packed).encode("latin-1"), np.int32)


class WordTable:
    """Numbers each distinct spelling, so that work on a word is done once and work on a text is done on arrays."""

    def __init__(self) -> None:
        self.forms: list[str] = []
        self._packed_forms = _PackedForms(self.forms)
        self._packed_chunks = _PackedChunks(self._packed_forms)
        self.absorb([_LINE, _BREAK])

    def copy(self) -> WordTable:
        """A table with the same numbers, to which a later stage can add words without changing this one."""
        other = WordTable()
        other.forms[:] = self.forms
        other._packed_forms.update(self._packed_forms)
        other._packed_chunks.update(self._packed_chunks)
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
        return int.from_bytes(self._packed_forms[form].encode("latin-1"), sys.byteorder)

    def encode(self, text: str) -> NDArray[np.int32]:
        """A body's text as numbers, with a line mark after each line."""
        return self.encode_lines(text + "\n" if text else "")

    def encode_lines(self, lines: str) -> NDArray[np.int32]:
        """The same for text in which each line has its own line end."""
        chunks = lines.replace("\n", f" {_LINE} ").split()
        return _unpacked(map(self._packed_chunks.__getitem__, chunks))

    def absorb(self, forms: list[str]) -> NDArray[np.int32]:
        """The numbers of the forms that `extract` gave."""
        return _unpacked(map(self._packed_forms.__getitem__, forms)).copy()

    def extract(self, words: NDArray[np.int32]) -> tuple[list[str], NDArray[np.int32]]:
        """The same words without this table: their distinct forms, and numbers into those.

        With the forms LINE, BREAK, "clay", "kiln", the words [3, 2, 3] give ["clay", "kiln"] and [1, 0, 1].
        """
        used = distinct(words)
        numbers = np.empty(len(self.forms), np.int32)
        numbers[used] = np.arange(len(used))
        return list(map(self.forms.__getitem__, used.tolist())), numbers[words]


def words_of(text: str) -> list[str]:
    """A text's words, as they are spelt."""
    return [word for chunk in text.split() for word in _split_chunk(chunk[:1000]) if word]


def _split_chunk(chunk: str) -> tuple[str, ...]:
    if chunk.isascii() and len(chunk) <= LONGEST_WORD:
        if chunk.isalnum() or chunk == _LINE:
            return (chunk,)
        if chunk[0].isupper() and _DOTTED_INITIALS.fullmatch(chunk):
            return (chunk,)
        if plain := _PLAIN.fullmatch(chunk):
            opening, word, closing = plain.groups()
            words = (_BREAK, word) if opening else (word,)
            return (*words, _BREAK) if closing else words
    return tuple(_split(chunk))


def _split(chunk: str) -> Iterator[str]:
    is_ascii = chunk.isascii()
    if len(chunk) <= 4 * LONGEST_WORD and is_ascii and (_CODE.search(chunk) or _LONE_OPERATOR.fullmatch(chunk)):
        yield WHOLE + chunk
        return
    position = 0
    has_unspaced = not is_ascii and IS_UNSPACED.search(chunk) is not None
    for word in _word_pattern(has_unspaced).finditer(chunk):
        if word.start() > position:
            yield _BREAK
        position = word.end()
        if word.lastgroup == "unspaced":
            yield from _by_dictionary(word[0])
        else:
            yield word[0] if len(word[0]) <= 4 * LONGEST_WORD else _BREAK
    if position < len(chunk) or "\u0e01" <= chunk[-1] <= "\u0eff":  # In Thai a space ends a phrase.
        yield _BREAK


@cache
def _word_pattern(with_unspaced: bool) -> re.Pattern[str]:
    """Finds words. The scripts without spaces make it slow to compile, so they are left out until a text has them."""
    letter = r"[^\W_]"
    mark = rf"[{MARKS}\u200c\u200d]"
    unspaced_run = ""
    if with_unspaced:
        letter = rf"[^\W_{UNSPACED}]"
        mark = IS_UNSPACED.sub("", mark)
        unspaced_run = f"(?P<unspaced>[{UNSPACED}]++) |"
    letters = f"(?>(?:{letter}++|{mark})+)"
    return re.compile(
        rf"""{unspaced_run}
            (?<![\w])(?:[A-Z]{{1,5}}/[a-z]{{0,2}}[A-Z0-9][A-Za-z0-9]{{0,6}}(?:\.\d+|\+\+)?(?![\w/]))
          | (?:(?<![\w.])\.(?=[A-Za-z]{{2}}))?
            {letters} (?>(?:(?:[-.'’&@]|_++){letters})*) (?:\+\+(?!\w)|\#(?!\w))?""",
        re.VERBOSE,
    )


@cache
def _lone_han() -> re.Pattern[str]:
    """A Chinese character that is no function word. The pattern is slow to compile."""
    return re.compile(f"(?![{_HAN_FUNCTION_WORDS}])[{HAN}]")


def _is_katakana_piece(earlier: str, word: str) -> bool:
    """Whether a word in katakana continues the one before it."""
    is_short = min(len(word), len(earlier)) < 3 and len(earlier) < 20
    return is_short and _KATAKANA.fullmatch(earlier) is not None


def _by_dictionary(run: str) -> list[str]:
    """ICU's words. It spells out a word it does not know, so lone characters and katakana pieces are joined again."""
    words: list[str] = []
    is_lone_han = _lone_han().fullmatch
    lone = False
    for start in range(0, len(run), 2000):
        for word in WordBreaker(run[start : start + 2000], "und"):
            was_lone = lone
            lone = is_lone_han(word) is not None
            continues_han = was_lone and (lone or _VERB_ENDING.match(word))
            if continues_han or (words and _KATAKANA.fullmatch(word) and _is_katakana_piece(words[-1], word)):
                words[-1] += word
                lone = False
            else:
                words.append(word)
    return words
