"""The forms that a value takes in a tag: with stray HTML, as a list of keywords, as a yes or no."""

import re

MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>")
LONGEST_KEYWORD_LIST = 255
"""Characters. Several indexers and PDF viewers cut a longer list."""
_UNSAFE = dict.fromkeys((*range(9), 11, 12, *range(14, 32), *range(127, 160), 65534, 65535), " ")


def split_keywords(text: str) -> list[str]:
    """The keywords of a list, which commas or semicolons of any script part."""
    parts = re.split("[,;，、；،]", " ".join(text.split()))
    return [part.strip() for part in parts if part.strip()]


def is_false(value: object) -> bool:
    """Whether a tag or a front matter key says no."""
    return str(value).strip().lower() in ("false", "no", "off")


def says_noindex(directives: str) -> bool:
    """Whether a `robots` tag or an `X-Robots-Tag` header keeps a document out of search engines."""
    return bool(re.search(r"\bnoindex\b|(?:^|,)\s*none\b", directives.lower()))


def writable(text: str) -> str:
    """The text without the control characters that a document cannot hold."""
    return text if text.isprintable() else text.translate(_UNSAFE).encode("utf-8", "replace").decode()
