"""Breaks a paragraph into sentences, and measures and shortens them."""

import re
import unicodedata
from collections.abc import Iterator

from icu4py.breakers import SentenceBreaker, WordBreaker

from .words import IS_UNSPACED

ELLIPSIS = "…"
_STOPS = tuple(".!?。！？।؟۔")
_INNER_STOP = re.compile(r"[.!?][\"')\]]* ")
_ABBREVIATION = re.compile(
    r"""(?:^|[\s(])(?:[^\W\d]|(?:[^\W\d]{1,2}\.){1,3}[^\W\d]|mrs?|ms|dr|prof|st|mt|jr|sr|sra|srta|dra|mme|mlle|vs|cf|al
        |figs?|nos?|nr|vol|pp|pt|ch|sec|eq|approx|dept|rev|gen|col|capt|lt|sgt|ibid|incl|bzw|ca|ggf|vgl|evtl|inkl|hr|fr|abs
        |núm|pág|ej|env|jan|feb|aug|sept?|oct|nov|dec|им|ул|см|стр|рис|проф|डॉ)\.\s*$""",
    re.IGNORECASE | re.VERBOSE,
)
_ENDS_A_SENTENCE = re.compile(r"(?: no|[a-z] [CRX])\.\s*$")
_ORDINAL = re.compile(r"(?:^|\s)\d{1,2}\.\s*$")
# ICU does not break before a small letter, but a sentence may well open with the name of a command.
_BEFORE_A_NAME = re.compile(r"(?<=[a-z)]{5}\. )(?=[a-z][\w-]+ [a-z])")
_THAI_SPACE = re.compile("(?<=[\u0e01-\u0e7f] )(?=[\u0e01-\u0e7f])")
_CLOSERS = {"(": ")", "（": "）", "“": "”", "「": "」", "«": "»", "[": "]"}
_FULL_STOPS = {"zh": "。", "ja": "。", "hi": "।", "th": ""}


def sentences_of(paragraph: str, lang: str) -> Iterator[str]:
    if lang == "th":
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
    bare = sentence.rstrip("\"'”’»)）」』")
    return (bare.endswith(_STOPS) and not bare.endswith("...")) or "\u0e01" <= sentence[-1:] <= "\u0e7f"


def finished(text: str, lang: str) -> str:
    """The text with the full stop of its language."""
    if is_finished(text) or text.endswith(("...", ELLIPSIS)):
        return text
    native = lang not in ("zh", "ja") or IS_UNSPACED.search(text)
    return text.rstrip(" .,;:，、；：") + (_FULL_STOPS.get(lang, ".") if native else ".")


def joined(first: str, second: str) -> str:
    return first + second if first[-1] in "。！？" else f"{first} {second}"


def is_balanced(text: str) -> bool:
    return text.count('"') % 2 == 0 and all(text.count(a) <= text.count(b) for a, b in _CLOSERS.items() if a in text)


def width(text: str) -> int:
    """In columns: a wide character counts two."""
    if text.isascii():
        return len(text)
    return len(text) + sum(unicodedata.east_asian_width(c) in "WF" for c in text if c >= "\u1100")


def shortened(text: str, columns: int, function_words: frozenset[str] = frozenset()) -> str:
    """The text if it fits, else its first words and an ellipsis."""
    if width(text[: columns + 1]) <= columns:
        return text
    words, used = [], 0
    for word in (
        WordBreaker(text[: columns + 40], "und")
        if IS_UNSPACED.search(text[:columns])
        else re.findall(r"\S+|\s+", text[: columns + 1])
    ):
        used += width(word)
        if used >= columns:
            break
        words.append(word)
    while len(words) > 1 and (words[-1].lower() in function_words or not any(map(str.isalnum, words[-1]))):
        words.pop()
    return ("".join(words) or text[: (columns - 1) // (1 if text.isascii() else 2)]).rstrip(" ,;:，、；：") + ELLIPSIS


def _runs_on(sentence: str, rest: str, lang: str) -> bool:
    """Whether ICU broke after an abbreviation, inside `.NET` or inside brackets."""
    last = sentence[-1]
    if not last.isspace() and last.isascii() and not IS_UNSPACED.match(rest):
        return True
    end = sentence[-14:]
    if _ABBREVIATION.search(end) and not (_ENDS_A_SENTENCE.search(end) and not rest[0].isdigit()):
        return True
    if _ORDINAL.search(end) and (lang in ("de", "da", "no", "fi", "cs", "tr") or len(sentence) < 5):
        return True
    if end.rstrip(' "”’)')[-1:] in "!?" and rest[0].islower():
        return True
    return len(sentence) < 300 and sentence.count("(") > sentence.count(")") and ")" in rest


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
