"""Breaks text into words, as they are spelt."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from icu4py.breakers import WordBreaker

LINE = 0
"""The number of the mark after each line."""
LINE_FORM = "\x00"
BREAK = 1
"""The number of the mark that stands for any punctuation."""
BREAK_FORM = ""

LONGEST_WORD = 80
"""The most characters in an ordinary word."""
_LONGEST_FORM_CHARACTERS = 4 * LONGEST_WORD
"""Code that is longer is split into words, and a word that is longer counts as punctuation."""
_LONGEST_CHUNK_CHARACTERS = 1000
_DICTIONARY_BATCH_CHARACTERS = 2000
_WHOLE_KATAKANA_CHARACTERS = 3
"""Katakana that is shorter than this is taken for a piece of a word."""
_LONG_KATAKANA_CHARACTERS = 20
"""Nothing more is joined to a word in katakana of this length."""
WHOLE = "="
"""Opens the form of a path, flag, address or operator. That stays whole: it can be searched for, but is no keyword."""


def _combining_marks() -> Iterator[str]:
    for start, end in ((0x300, 0x2E00), (0xA660, 0xAC00), (0xFB1E, 0xFB1F), (0xFE20, 0xFE30)):
        for character in map(chr, range(start, end)):
            if unicodedata.category(character)[0] == "M":
                yield character


MARKS = "".join(_combining_marks())
"""Combining marks, which Python's `\\w` leaves out although Hindi and Thai words are full of them."""
HAN = "\u3005\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"
UNSPACED = f"\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fa\u30fc-\u30ff{HAN}"
"""The scripts that put no space between words."""
IS_UNSPACED = re.compile(f"[{UNSPACED}]")

OPERATOR = "[-+*/<>=~!@#%^&|?:]{2,}"

_PLAIN = re.compile(r"""([("']*+)([A-Za-z0-9]++(?>(?:[-._][A-Za-z0-9]++)*))([.,:;!?)"']*+)""")
"""One word with punctuation around it, which is most of any text in Latin letters."""
_DOTTED_INITIALS = re.compile(r"(?:[A-Z]\.){2,}")
"""Initials keep their last dot, since in "U.S. Web Design Standards" it does not end a phrase."""
_CODE = re.compile(r"://|\w=|\w\\\w|/.*/|^\W?(?:--?|[$/~])\w|[{}<>]|\w\(\S*\w\W*$", re.ASCII)
_LONE_OPERATOR = re.compile(rf"\(?(?!--+\W*$){OPERATOR}[),.]*")
_VERB_ENDING = re.compile("[いえきくけげしっみめりれわ]")
_KATAKANA = re.compile("[\u30a1-\u30ff]+")
_HAN_FUNCTION_WORDS = (
    "的了是在和与與或及将將把被对對从從为為向到也都就而并並等中时時"
    "后後上下不可会會能要该該此其有以于於个個这這那你您我它一"
)


def words_of(text: str) -> list[str]:
    """Returns a text's words, as they are spelt."""
    words = []
    for chunk in text.split():
        for word in split_chunk(chunk[:_LONGEST_CHUNK_CHARACTERS]):
            if word:
                words.append(word)
    return words


def split_chunk(chunk: str) -> tuple[str, ...]:
    """Splits a run of characters between spaces into words, with `BREAK_FORM` for its punctuation."""
    if chunk.isascii() and len(chunk) <= LONGEST_WORD:
        if chunk.isalnum() or chunk == LINE_FORM:
            return (chunk,)
        if chunk[0].isupper() and _DOTTED_INITIALS.fullmatch(chunk):
            return (chunk,)
        if plain := _PLAIN.fullmatch(chunk):
            opening, word, closing = plain.groups()
            words: tuple[str, ...] = (word,)
            if opening:
                words = (BREAK_FORM, word)
            if closing:
                words = (*words, BREAK_FORM)
            return words
    return tuple(_split(chunk))


def _split(chunk: str) -> Iterator[str]:
    """Splits any chunk, however unusual. Code and operators stay whole."""
    is_ascii = chunk.isascii()
    may_stay_whole = is_ascii and len(chunk) <= _LONGEST_FORM_CHARACTERS
    if may_stay_whole and (_CODE.search(chunk) or _LONE_OPERATOR.fullmatch(chunk)):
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
        elif len(word[0]) <= _LONGEST_FORM_CHARACTERS:
            yield word[0]
        else:
            yield BREAK_FORM
    if position < len(chunk) or "\u0e01" <= chunk[-1] <= "\u0eff":  # In Thai a space ends a phrase.
        yield BREAK_FORM


@cache
def _word_pattern(with_unspaced: bool) -> re.Pattern[str]:
    """Returns the pattern that finds words.

    The scripts without spaces make it slow to compile, so they are left out until a text has them.
    """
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
    """Returns the pattern for one Chinese character that is no function word. It is slow to compile."""
    return re.compile(f"(?![{_HAN_FUNCTION_WORDS}])[{HAN}]")


def _is_katakana_piece(earlier: str, word: str) -> bool:
    """Whether a word in katakana continues the one before it."""
    if len(earlier) >= _LONG_KATAKANA_CHARACTERS:
        return False
    either_is_a_piece = min(len(word), len(earlier)) < _WHOLE_KATAKANA_CHARACTERS
    return either_is_a_piece and _KATAKANA.fullmatch(earlier) is not None


def _by_dictionary(run: str) -> list[str]:
    """Splits text without spaces into words, with ICU's dictionary.

    ICU breaks a word that it does not know into pieces, so lone characters and bits of katakana are joined again.
    """
    words: list[str] = []
    match_lone_han = _lone_han().fullmatch
    is_lone = False
    for start in range(0, len(run), _DICTIONARY_BATCH_CHARACTERS):
        for word in WordBreaker(run[start : start + _DICTIONARY_BATCH_CHARACTERS], "und"):
            follows_lone = is_lone
            is_lone = match_lone_han(word) is not None
            continues_han = follows_lone and (is_lone or _VERB_ENDING.match(word))
            continues_katakana = words and _KATAKANA.fullmatch(word) and _is_katakana_piece(words[-1], word)
            if continues_han or continues_katakana:
                words[-1] += word
                is_lone = False
            else:
                words.append(word)
    return words
