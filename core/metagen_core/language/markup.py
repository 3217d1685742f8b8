"""The forms that a value takes in a tag: with stray HTML, as a list of keywords, as a yes or no."""

import re

MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>")
LONGEST_KEYWORD_LIST = 255
"""The most characters in a list of keywords. Several indexers and PDF viewers cut a longer one."""
_UNSAFE = dict.fromkeys((*range(9), 11, 12, *range(14, 32), *range(127, 160), 65534, 65535), " ")
"""Turns control characters, apart from tabs and line ends, and the two non-characters into spaces."""


def split_keywords(text: str) -> list[str]:
    """Splits a list of keywords at the commas and semicolons of any script."""
    parts = re.split("[,;，、；،]", " ".join(text.split()))
    return [part.strip() for part in parts if part.strip()]


def is_false(value: object) -> bool:
    """Whether a tag or a front matter key says no."""
    return str(value).strip().lower() in ("false", "no", "off")


def says_noindex(directives: str) -> bool:
    """Whether a `robots` tag or an `X-Robots-Tag` header keeps a document out of search engines."""
    return bool(re.search(r"\bnoindex\b|(?:^|,)\s*none\b", directives.lower()))


def writable(text: str) -> str:
    """Returns a text without the control characters and lone surrogates that a document cannot hold."""
    if text.isprintable():
        return text
    return text.translate(_UNSAFE).encode("utf-8", "replace").decode()
