"""Tells a link that names its target from one that only points at it."""

import re
from functools import lru_cache

from .function_words import function_words
from .languages import ANY, pattern, plain, word_list
from .words import words_of

LANGUAGE_CODE = re.compile(r"(?i)(?:en|fr|de|es|it|pt|nl|pl|sv|da|tr|ru|uk|zh|ja|ko|th|hi|ar)(?:[-_][a-z]{2,4})?")
_FILE = "pdf|doc[xm]?|xls[xmb]?|pp[ts][xm]?|od[tspg]|rtf"
_ADDRESS = re.compile(rf"\w+://\S+|www\.\S+|\S+\.(?:s?html?|xhtml|{_FILE}|md|png|gif|jpe?g|svg)", re.IGNORECASE)
_NUMBERING = re.compile(
    r"^(?:(?:[^\W\d]+ )?(?:\d+|[A-Z]|[IVX]+)(?:\.\d+)*\.|\d+(?:\.\d+){2,}|\d+\)|Step \d+:)\s+(?=\S)"
)
_NUMBER = re.compile(
    r"[\d.,]+[kmg]?b?|[a-z](?:\.\d+)*|[ivx]+|[第一二三四五六七八九十章节節页頁上下]+|[\u3041-\u309f]{1,3}"
)
_ORNAMENT = re.compile(
    rf"""^[\s<>«»‹›←→↑|•·*-]+ | [\s<>«»‹›←→↑|•·*:-]+$ | (?<=\w)\.(?:{_FILE})$
      | \s*[(\[](?:\.?(?:{_FILE}|(?:ms\ )?(?:word|excel|powerpoint))\b|[\d.,]+\s*[km]b)[^()\[\]]*[)\]]$""",
    re.IGNORECASE | re.VERBOSE,
)


@lru_cache(maxsize=1 << 15)
def name_in(texts: str, lang: str) -> tuple[str, ...]:
    """Returns the distinct names that a link gives its target. `texts` has its text, alt text and title as lines."""
    names = []
    for text in texts.split("\n"):
        if _ADDRESS.fullmatch(text):
            continue
        name = _without_ornaments(text)
        if name not in names and _says_something(name, lang):
            names.append(name)
    return tuple(names)


@lru_cache(maxsize=1 << 15)
def without_numbering(title: str) -> str:
    """Returns a title without its numbering: `Chapter 2. The SQL Language` gives `The SQL Language`."""
    return _NUMBERING.sub("", title, count=1)


def without_invitation(text: str, lang: str) -> str:
    """Returns the text of a link to a file without words such as "Download the", in its language or in English."""
    text = pattern("en", "link_to_a_file").sub("", text)
    text = pattern(lang, "link_to_a_file").sub("", text)
    return text.strip(" -–:")


def _without_ornaments(text: str) -> str:
    """Returns a link's text without arrows, the file's size, or an opening such as "Next:"."""
    bare = _ORNAMENT.sub("", text)
    if opening := pattern(ANY, "link_opening").match(bare):
        return bare[opening.end() :].strip()
    return bare


def _says_something(text: str, lang: str) -> bool:
    """Whether a link's text is more than an address, a language's name, a number or words such as "click here"."""
    if _ADDRESS.fullmatch(text) or LANGUAGE_CODE.fullmatch(text):
        return False
    lower = plain(text)
    if pattern(ANY, "names").fullmatch(lower.partition(" (")[0]):
        return False
    pointing_words = word_list(ANY, "pointing")
    grammar = function_words(lang)
    words = words_of(lower)
    telling_words = []
    for word in words:
        if word not in pointing_words and word not in grammar and not _NUMBER.fullmatch(word):
            telling_words.append(word)
    if not telling_words:
        return False
    if pointing_words.isdisjoint(words):
        return True
    # "En savoir plus" may stand on a page that declares no language.
    return not _common_function_words().issuperset(telling_words)


@lru_cache(maxsize=1)
def _common_function_words() -> frozenset[str]:
    return frozenset().union(*map(function_words, ("en", "fr", "de", "es")))
