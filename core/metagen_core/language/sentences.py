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
"""Or a day and month, as in "am 3.10."."""
# ICU does not break before a small letter, but a sentence may well open with the name of a command.
_BEFORE_A_NAME = re.compile(r" (?<=[a-z)]{5}\. )(?=[a-z][\w-]+ [a-z])")
_THAI_SPACE = re.compile("(?<=[\u0e01-\u0e7f] )(?=[\u0e01-\u0e7f])")
_MAY_BE_WIDE = re.compile("[^\x00-\u10ff]")
_WORD_OR_SPACE = re.compile(r"\S+|\s+")
_CLOSERS = {"(": ")", "（": "）", "“": "”", "「": "」", "«": "»", "[": "]"}


def sentences_of(paragraph: str, lang: str) -> Iterator[str]:
    """A paragraph's sentences."""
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
    """Whether it ends as a sentence does. Thai has no mark for that."""
    bare = sentence.rstrip("\"'”’»)）」』")
    return (bare.endswith(_STOPS) and not bare.endswith("...")) or "\u0e01" <= sentence[-1:] <= "\u0e7f"


def finished(text: str, lang: str) -> str:
    """The text with the full stop of its language."""
    if is_finished(text) or text.endswith(("...", ELLIPSIS)):
        return text
    is_quoted_english = setting(lang, "unspaced") and not IS_UNSPACED.search(text)
    return text.rstrip(" .,;:，、；：") + ("." if is_quoted_english else str(setting(lang, "full_stop", ".")))


def joined(first: str, second: str) -> str:
    """Two sentences, with a space where the script has one."""
    return first + second if first[-1] in "。！？" else f"{first} {second}"


def is_balanced(text: str) -> bool:
    """Whether every bracket and quotation that opens also closes."""
    return text.count('"') % 2 == 0 and all(text.count(a) <= text.count(b) for a, b in _CLOSERS.items() if a in text)


def width(text: str) -> int:
    """A text's length, in which a wide character counts two."""
    if text.isascii():
        return len(text)
    classes = list(map(unicodedata.east_asian_width, _MAY_BE_WIDE.findall(text)))
    return len(text) + classes.count("W") + classes.count("F")


def shortened(text: str, columns: int, dangling: frozenset[str] = frozenset()) -> str:
    """The text if it fits, else its first words and an ellipsis. The last word is none of the `dangling` ones."""
    if width(text[: columns + 1]) <= columns:
        return text
    if IS_UNSPACED.search(text[:columns]):
        words = list(WordBreaker(text[: columns + 40], "und"))
    else:
        words = _WORD_OR_SPACE.findall(text[: columns + 1])
    used = width("".join(words))
    while words and used >= columns:
        used -= width(words.pop())
    whole = "".join(words)
    if (bracket := whole.rfind(" (")) > max(whole.rfind(")"), columns // 2):  # It would stay open.
        words = _WORD_OR_SPACE.findall(whole[:bracket])
    while len(words) > 1 and (words[-1].lower() in dangling or not any(map(str.isalnum, words[-1]))):
        words.pop()
    return ("".join(words) or text[: (columns - 1) // (1 if text.isascii() else 2)]).rstrip(" ,;:，、；：") + ELLIPSIS


def _runs_on(sentence: str, rest: str, lang: str) -> bool:
    """Whether ICU broke after an abbreviation, inside `.NET` or inside brackets."""
    last = sentence[-1]
    if not last.isspace() and last.isascii() and not IS_UNSPACED.match(rest):
        return True
    end = sentence[-14:]
    word = _LAST_WORD.search(end)
    if word and (_INITIALS.fullmatch(word[1]) or word[1].lower() in _abbreviations(lang)):
        is_name = (
            len(word[1]) == 1 and _NAME_GOES_ON.match(rest) and rest.split()[0].lower() not in function_words(lang)
        )
        return bool(is_name or rest[0].isdigit() or not _ENDS_A_SENTENCE.search(end))
    if _ORDINAL.search(end):
        opens_a_sentence = rest[0].isupper() and rest.split()[0].lower() in function_words(lang)
        if len(sentence) < 5 or (setting(lang, "ordinals_have_stops") and not opens_a_sentence):
            return True
    if end.rstrip(' "”’)')[-1:] in "!?" and rest[0].islower():
        return True
    return len(sentence) < 300 and sentence.count("(") > sentence.count(")") and ")" in rest


@cache
def _abbreviations(lang: str) -> frozenset[str]:
    return word_list(lang, "abbreviations") | word_list("en", "abbreviations")


def _thai_sentences(paragraph: str) -> Iterator[str]:
    """Thai marks clauses and sentences alike with a space, so a short piece is taken to run on."""
    sentence = ""
    for piece in _THAI_SPACE.split(paragraph):
        sentence += piece
        if len(sentence) > 50:
            yield sentence.strip()
            sentence = ""
    if sentence:
        yield sentence.strip()
