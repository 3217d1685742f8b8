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
    """Of a link's text, alt text and title, one to a line, those that say something about the target."""
    names = (_without_ornaments(text) for text in texts.split("\n") if not _ADDRESS.fullmatch(text))
    return tuple(dict.fromkeys(name for name in names if _says_something(name, lang)))


@lru_cache(maxsize=1 << 15)
def without_numbering(title: str) -> str:
    """`Chapter 2. The SQL Language` without its first two words."""
    return _NUMBERING.sub("", title, count=1)


def without_invitation(text: str, lang: str) -> str:
    """A link to a file without words such as "Download the"."""
    return pattern(lang, "link_to_a_file").sub("", pattern("en", "link_to_a_file").sub("", text)).strip(" -–:")


def _without_ornaments(text: str) -> str:
    """Without arrows, the file's size, or an opening such as "Next:"."""
    bare = _ORNAMENT.sub("", text)
    opening = pattern(ANY, "link_opening").match(bare)
    return bare[opening.end() :].strip() if opening else bare


def _says_something(text: str, lang: str) -> bool:
    lower = plain(text)
    if (
        _ADDRESS.fullmatch(text)
        or LANGUAGE_CODE.fullmatch(text)
        or pattern(ANY, "names").fullmatch(lower.partition(" (")[0])
    ):
        return False
    pointing, empty = word_list(ANY, "pointing"), function_words(lang)
    words = words_of(lower)
    telling = [word for word in words if word not in pointing and word not in empty and not _NUMBER.fullmatch(word)]
    # "En savoir plus" may stand on a page that declares no language.
    return bool(telling) and (pointing.isdisjoint(words) or not _common_function_words().issuperset(telling))


@lru_cache(maxsize=1)
def _common_function_words() -> frozenset[str]:
    return frozenset().union(*map(function_words, ("en", "fr", "de", "es")))
