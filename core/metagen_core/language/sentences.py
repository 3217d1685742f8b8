"""Breaks a paragraph into sentences, and measures and shortens them."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from icu4py.breakers import SentenceBreaker, WordBreaker

from .function_words import function_words
from .languages import setting, word_list
from .words import IS_UNSPACED

ELLIPSIS = "…"
_STOPS = tuple(".!?。！？।؟۔")
_INNER_STOP = re.compile(r"[.!?][\"')\]]* ")
_LAST_WORD = re.compile(r"(?:^|[\s(])([^\s(]+)\.\s*$")
_INITIALS = re.compile(r"[^\W\d]|(?:[^\W\d]{1,2}\.){1,3}[^\W\d]")
_ENDS_A_SENTENCE = re.compile(r"(?: no|[a-z]{2} [B-HK-Z])\.\s*$")
_NAME_GOES_ON = re.compile(r"[A-Z](?:\.|[a-z]+\b)")
_ORDINAL = re.compile(r"(?<![\d.,])(?:\d{1,2}\.)?\d{1,3}\.\s*$")
"""A number with a full stop after it: an ordinal, or a day and month as in "am 3.10."."""
# ICU does not break before a small letter, but a sentence may well open with the name of a command.
_BEFORE_A_NAME = re.compile(r" (?<=[a-z)]{5}\. )(?=[a-z][\w-]+ [a-z])")
_THAI_SPACE = re.compile("(?<=[\u0e01-\u0e7f] )(?=[\u0e01-\u0e7f])")
_MAY_BE_WIDE = re.compile("[^\x00-\u10ff]")
_WORD_OR_SPACE = re.compile(r"\S+|\s+")
_CLOSERS = {"(": ")", "（": "）", "“": "”", "「": "」", "«": "»", "[": "]"}

_ENDING_CHARACTERS = 14
"""So much of a sentence's end is searched for an abbreviation or a number."""
_ITEM_NUMBER_CHARACTERS = 5
"""A sentence that ends in a number and is shorter than this is the number of an item, such as "12. "."""
_OPEN_BRACKET_CHARACTERS = 300
"""A sentence of this length ends even if a bracket in it is still open."""
_THAI_CLAUSE_CHARACTERS = 50
"""Thai text of up to this length is taken for a clause, and longer text for a sentence."""
_LOOKAHEAD_CHARACTERS = 40
"""ICU is given so much text beyond a cut, since it needs to see where the last word ends."""


def sentences_of(paragraph: str, lang: str) -> Iterator[str]:
    """Yields a paragraph's sentences."""
    if not setting(lang, "full_stop", "."):
        yield from _thai_sentences(paragraph)
        return
    if paragraph.isascii() and not _INNER_STOP.search(paragraph):
        yield paragraph
        return
    sentence = ""
    for piece in SentenceBreaker(paragraph, "und"):
        if sentence and not _runs_on(sentence, piece, lang):
            yield from map(str.strip, _BEFORE_A_NAME.split(sentence))
            sentence = ""
        sentence += piece
    if sentence:
        yield from map(str.strip, _BEFORE_A_NAME.split(sentence))


def is_finished(sentence: str) -> bool:
    """Whether a text ends as a sentence does. Thai has no mark for that, so any Thai text does."""
    bare = sentence.rstrip("\"'”’»)）」』")
    if bare.endswith(_STOPS) and not bare.endswith("..."):
        return True
    return "\u0e01" <= sentence[-1:] <= "\u0e7f"


def finished(text: str, lang: str) -> str:
    """Ends a text with the full stop of its language, unless it has an ending already."""
    if is_finished(text) or text.endswith(("...", ELLIPSIS)):
        return text
    is_quoted_english = setting(lang, "unspaced") and not IS_UNSPACED.search(text)
    if is_quoted_english:
        full_stop = "."
    else:
        full_stop = str(setting(lang, "full_stop", "."))
    return text.rstrip(" .,;:，、；：") + full_stop


def joined(first: str, second: str) -> str:
    """Joins two sentences, with a space where the script has one."""
    if first[-1] in "。！？":
        return first + second
    return f"{first} {second}"


def is_balanced(text: str) -> bool:
    """Whether every bracket and quotation that opens also closes."""
    if text.count('"') % 2:
        return False
    return all(text.count(opener) <= text.count(closer) for opener, closer in _CLOSERS.items() if opener in text)


def width(text: str) -> int:
    """Returns a text's length in columns, of which a wide character takes two."""
    if text.isascii():
        return len(text)
    classes = list(map(unicodedata.east_asian_width, _MAY_BE_WIDE.findall(text)))
    return len(text) + classes.count("W") + classes.count("F")


def shortened(text: str, columns: int, dangling: frozenset[str] = frozenset()) -> str:
    """Returns a text if it fits, or else its first words and an ellipsis. The last word is not one of `dangling`."""
    if width(text[: columns + 1]) <= columns:
        return text
    words = _words_that_fit(text, columns)

    kept = "".join(words)
    bracket_start = kept.rfind(" (")
    if bracket_start > kept.rfind(")") and bracket_start > columns // 2:  # A late bracket would stay open.
        words = _WORD_OR_SPACE.findall(kept[:bracket_start])
    while len(words) > 1 and (words[-1].lower() in dangling or not any(map(str.isalnum, words[-1]))):
        words.pop()

    kept = "".join(words)
    if not kept:  # Not even the first word fits.
        character_width = 1 if text.isascii() else 2
        kept = text[: (columns - 1) // character_width]
    return kept.rstrip(" ,;:，、；：") + ELLIPSIS


def _words_that_fit(text: str, columns: int) -> list[str]:
    """Returns as many of a text's first words and spaces as leave a column for an ellipsis."""
    if IS_UNSPACED.search(text[:columns]):
        words = list(WordBreaker(text[: columns + _LOOKAHEAD_CHARACTERS], "und"))  # Undetermined language.
    else:
        words = _WORD_OR_SPACE.findall(text[: columns + 1])
    used_columns = width("".join(words))
    while words and used_columns >= columns:
        used_columns -= width(words.pop())
    return words


def _runs_on(sentence: str, rest: str, lang: str) -> bool:
    """Whether a sentence goes on where ICU broke it: after an abbreviation, inside `.NET` or inside brackets."""
    last_character = sentence[-1]
    is_inside_a_word = not last_character.isspace() and last_character.isascii() and not IS_UNSPACED.match(rest)
    if is_inside_a_word:
        return True

    ending = sentence[-_ENDING_CHARACTERS:]
    if last_word := _LAST_WORD.search(ending):
        word = last_word[1]
        if _INITIALS.fullmatch(word) or word.lower() in _abbreviations(lang):
            is_an_initial = len(word) == 1 and _NAME_GOES_ON.match(rest) and not _opens_with_function_word(rest, lang)
            return bool(is_an_initial or rest[0].isdigit() or not _ENDS_A_SENTENCE.search(ending))

    if _ORDINAL.search(ending):
        if len(sentence) < _ITEM_NUMBER_CHARACTERS:
            return True
        opens_a_sentence = rest[0].isupper() and _opens_with_function_word(rest, lang)
        if setting(lang, "ordinals_have_stops") and not opens_a_sentence:
            return True

    if ending.rstrip(' "”’)')[-1:] in "!?" and rest[0].islower():
        return True
    if len(sentence) >= _OPEN_BRACKET_CHARACTERS:
        return False
    return sentence.count("(") > sentence.count(")") and ")" in rest


def _opens_with_function_word(text: str, lang: str) -> bool:
    return text.split()[0].lower() in function_words(lang)


@cache
def _abbreviations(lang: str) -> frozenset[str]:
    return word_list(lang, "abbreviations") | word_list("en", "abbreviations")


def _thai_sentences(paragraph: str) -> Iterator[str]:
    """Yields the sentences of Thai text. A space ends clauses and sentences alike, so a short piece runs on."""
    sentence = ""
    for piece in _THAI_SPACE.split(paragraph):
        sentence += piece
        if len(sentence) > _THAI_CLAUSE_CHARACTERS:
            yield sentence.strip()
            sentence = ""
    if sentence:
        yield sentence.strip()
