"""The words that carry no topic, by language.

The `stopwords` package is the base. A language's file completes its list and takes real topics out of it.
"""

import unicodedata
from functools import cache

import stopwords

from .languages import data_of, known_languages

_OTHER_SCRIPTS = {"ar", "bg", "el", "fa", "he", "hi", "hy", "ja", "ko", "mr", "ru", "th", "uk", "ur", "zh"}
_ENGLISH_ANYWHERE = {"the", "and", "with", "from", "for", "this", "that", "of"}
"""File names and quoted terms bring these into pages of any language."""
_CODES_BY_NAME = {name: code for code, name in stopwords.LANGUAGE_MAPPING.items()} | {
    "mandarin": "zh",
    "ukrainian": "uk",
}


def code_named(name: str) -> str:
    return str(_CODES_BY_NAME.get(name, ""))


def plain(word: str) -> str:
    """The spelling under which a word is looked up."""
    return word.lower() if word.isascii() else unicodedata.normalize("NFKC", word).lower().replace("’", "'")


@cache
def function_words(lang: str) -> frozenset[str]:
    listed = {plain(word) for word in stopwords.safe_get_stopwords(lang) if word}
    found = (listed | word_list(lang, "add")) - word_list(lang, "keep")
    # Text in another script often quotes English, and cannot mistake an English word for its own.
    return frozenset(found | function_words("en") if lang in _OTHER_SCRIPTS else found | _ENGLISH_ANYWHERE)


@cache
def word_list(lang: str, name: str) -> frozenset[str]:
    return frozenset(plain(word) for word in data_of(lang).get(name, "").split())


@cache
def every_language(name: str) -> frozenset[str]:
    return frozenset(word for lang in known_languages() for word in word_list(lang, name))
