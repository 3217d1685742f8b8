"""Reads each language's words and patterns from its file in `data/`, which is named after its code.

docs/adding-a-language.md lists the keys. All are optional.
"""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from typing import Any

ANY = "*"
"""Stands for all the languages that have a file, in place of a code. It serves where a page's is not known yet."""
_MATCHES_NOTHING = "(?!)"
_OPENER = re.compile(r'[(\["“‘«—–/]')


def plain(word: str) -> str:
    """Returns the spelling under which a word is looked up: normalised, in lower case, with a straight apostrophe."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFKC", word).lower().replace("’", "'")


def setting(lang: str, name: str, default: Any = "") -> Any:
    """Returns one of a language's plain values, such as its full stop."""
    return _data(lang).get(name, default)


@cache
def word_list(lang: str, name: str) -> frozenset[str]:
    """Returns one of a language's lists of words."""
    words: list[str] = []
    for code in _codes(lang):
        words += _data(code).get(name, "").split()
    return frozenset(map(plain, words))


@cache
def pattern(lang: str, name: str) -> re.Pattern[str]:
    """Returns one of a language's patterns, which ignores letter case. Each line in the file is an alternative."""
    return re.compile(_either(_lines(lang, name)), re.IGNORECASE)


@cache
def word_pattern(lang: str, name: str) -> re.Pattern[str]:
    """Returns one of a language's patterns, made for searching the text that `spaced` returns.

    It only tries to match after a space, which makes it five times as fast as `pattern`.
    """
    alternatives = []
    for line in _lines(lang, name):
        line = re.sub(r"(^|\|)\\b", r"\1 ", line)  # The start of a word becomes a space.
        line = re.sub(r"(^|\|)\^", r"\1 (?<=^ )", line)  # The start of the text becomes its first space.
        alternatives.append(line)
    return re.compile(_either(alternatives))


def spaced(text: str) -> str:
    """Returns a text in lower case, with a space before its first word and in place of each opening bracket or such."""
    return _OPENER.sub(" ", f" {text.lower()}")


def _lines(lang: str, name: str) -> Iterator[str]:
    """Yields the lines of a pattern, from one language's file or from all."""
    for code in _codes(lang):
        patterns = _data(code).get("patterns", {})
        yield from patterns.get(name, "").splitlines()


def _either(lines: Iterable[str]) -> str:
    """Joins alternatives into one pattern."""
    return "|".join(line for line in lines if line) or _MATCHES_NOTHING


def _codes(lang: str) -> Iterable[str]:
    return known_languages() if lang == ANY else (lang,)


@cache
def known_languages() -> tuple[str, ...]:
    """Returns the codes of the languages that have a file."""
    folder = files(__package__) / "data"
    return tuple(sorted(file.name.removesuffix(".toml") for file in folder.iterdir()))


@cache
def _data(lang: str) -> dict[str, Any]:
    if lang not in known_languages():
        return {}
    return tomllib.loads((files(__package__) / "data" / f"{lang}.toml").read_text("utf-8"))
