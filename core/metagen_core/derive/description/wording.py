"""Splits a sentence into the words that have weights.

The weights of words tell "In this post I show" from "I have been guilty of this".
"""

import re
from functools import lru_cache

from .features import Analysis, term_finder

LANGUAGE = "en"
"""The only language with enough labelled pages to give words weights."""
_TOKEN = re.compile(r"[a-z]+(?:'[a-z]+)?|\d+|[^\w\s]")
_TITLE_WORD = "TITLE"
"""Stands for any word of the page's title."""
_NUMBER = "0"
"""Stands for any number."""


def words_in(text: str, page: Analysis) -> list[str]:
    """Returns each distinct word and punctuation mark, then the first one, the first two and the last two.

    On a page titled "Kilns", "Kilns get hot." gives TITLE, get, hot, ., ^TITLE, ^TITLE get, and hot .$
    """
    if page.opening.lang != LANGUAGE:
        return []
    title_terms = page.title_terms
    tokens = _TOKEN.findall(text.lower().replace("’", "'"))
    words = []
    for word, terms in map(_word_and_terms, tokens):
        if title_terms.isdisjoint(terms):
            words.append(word)
        else:
            words.append(_TITLE_WORD)
    if len(words) < 2:
        return words
    first = f"^{words[0]}"
    first_two = f"^{words[0]} {words[1]}"
    last_two = f"{words[-2]} {words[-1]}$"
    return [*dict.fromkeys(words), first, first_two, last_two]


@lru_cache(maxsize=1 << 14)
def _word_and_terms(token: str) -> tuple[str, tuple[str, ...]]:
    """Returns a token as the weights spell it, and its terms, which are compared with the title's."""
    word = _NUMBER if token.isdigit() else token
    return word, term_finder(LANGUAGE)(token)
