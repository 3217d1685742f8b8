"""Reads each language's words and patterns from its file in `data/`, which is named after its code.

docs/languages.md lists the keys. All are optional.
"""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from typing import Any

ANY = "*"
"""In place of a language's code: all the languages that have a file. A page's language may not be known yet."""
_NEVER = "(?!)"
_OPENER = re.compile(r'[(\["“‘«—–/]')


def plain(word: str) -> str:
    """The spelling under which a word is looked up."""
    return word.lower() if word.isascii() else unicodedata.normalize("NFKC", word).lower().replace("’", "'")


def setting(lang: str, name: str, default: Any = "") -> Any:
    """One of a language's plain values, such as its full stop."""
    return _data(lang).get(name, default)


@cache
def word_list(lang: str, name: str) -> frozenset[str]:
    """One of a language's lists of words."""
    return frozenset(plain(word) for code in _codes(lang) for word in _data(code).get(name, "").split())


@cache
def pattern(lang: str, name: str) -> re.Pattern[str]:
    """One of a language's patterns, in which letter case is ignored. Each line in the file is an alternative."""
    return re.compile(_either(_lines(lang, name)), re.IGNORECASE)


@cache
def word_pattern(lang: str, name: str) -> re.Pattern[str]:
    """The same, to be searched for in what `spaced` gives. It only looks after spaces, so it is five times as fast."""
    lines = (re.sub(r"(^|\|)\\b", r"\1 ", line) for line in _lines(lang, name))
    return re.compile(_either(re.sub(r"(^|\|)\^", r"\1 (?<=^ )", line) for line in lines))


def spaced(text: str) -> str:
    """The text in lower case, with a space before its first word, and in place of an opening bracket or the like."""
    return _OPENER.sub(" ", f" {text.lower()}")


def _lines(lang: str, name: str) -> Iterator[str]:
    return (line for code in _codes(lang) for line in _data(code).get("patterns", {}).get(name, "").splitlines())


def _either(lines: Iterable[str]) -> str:
    return "|".join(line for line in lines if line) or _NEVER


def _codes(lang: str) -> Iterable[str]:
    return known_languages() if lang == ANY else (lang,)


@cache
def known_languages() -> tuple[str, ...]:
    """The codes of the languages that have a file."""
    return tuple(sorted(file.name.removesuffix(".toml") for file in (files(__package__) / "data").iterdir()))


@cache
def _data(lang: str) -> dict[str, Any]:
    if lang not in known_languages():
        return {}
    return tomllib.loads((files(__package__) / "data" / f"{lang}.toml").read_text("utf-8"))
