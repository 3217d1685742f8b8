"""A sentence's words, as the weights know them. They tell "In this post I show" from "I have been guilty of this"."""

import re
from functools import lru_cache

from .features import Analysis, term_finder

LANGUAGE = "en"
"""The only one with enough labelled pages."""
_TOKEN = re.compile(r"[a-z]+(?:'[a-z]+)?|\d+|[^\w\s]")
_OF_THE_TITLE = "TITLE"
_NUMBER = "0"


def words_in(text: str, page: Analysis) -> list[str]:
    """Each distinct word and mark, then the first one, the first two and the last two.

    On a page titled "Kilns", "Kilns get hot." gives TITLE, get, hot, ., ^TITLE, ^TITLE get, and hot .$
    """
    if page.opening.lang != LANGUAGE:
        return []
    title = page.title_terms
    words = []
    for word, terms in map(_word_and_terms, _TOKEN.findall(text.lower().replace("’", "'"))):
        words.append(word if title.isdisjoint(terms) else _OF_THE_TITLE)
    if len(words) < 2:
        return words
    return [*dict.fromkeys(words), f"^{words[0]}", f"^{words[0]} {words[1]}", f"{words[-2]} {words[-1]}$"]


@lru_cache(maxsize=1 << 14)
def _word_and_terms(token: str) -> tuple[str, tuple[str, ...]]:
    word = _NUMBER if token.isdigit() else token
    return word, term_finder(LANGUAGE)(token)
