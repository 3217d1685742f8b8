"""Breaks text into words, as they are spelt."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from icu4py.breakers import WordBreaker

LINE, BREAK = 0, 1
"""The numbers of the mark after each line, and of punctuation."""

LINE_FORM, BREAK_FORM = "\x00", ""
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


def words_of(text: str) -> list[str]:
    """A text's words, as they are spelt."""
    return [word for chunk in text.split() for word in split_chunk(chunk[:1000]) if word]


def split_chunk(chunk: str) -> tuple[str, ...]:
    """The words in a run of characters between spaces, with an empty one for its punctuation."""
    if chunk.isascii() and len(chunk) <= LONGEST_WORD:
        if chunk.isalnum() or chunk == LINE_FORM:
            return (chunk,)
        if chunk[0].isupper() and _DOTTED_INITIALS.fullmatch(chunk):
            return (chunk,)
        if plain := _PLAIN.fullmatch(chunk):
            opening, word, closing = plain.groups()
            words = (BREAK_FORM, word) if opening else (word,)
            return (*words, BREAK_FORM) if closing else words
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
            yield BREAK_FORM
        position = word.end()
        if word.lastgroup == "unspaced":
            yield from _by_dictionary(word[0])
        else:
            yield word[0] if len(word[0]) <= 4 * LONGEST_WORD else BREAK_FORM
    if position < len(chunk) or "\u0e01" <= chunk[-1] <= "\u0eff":  # In Thai a space ends a phrase.
        yield BREAK_FORM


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
