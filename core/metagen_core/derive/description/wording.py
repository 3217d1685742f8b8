"""A sentence's words, as the weights know them. They tell "In this post I show" from "I have been guilty of this"."""

import re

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
    terms_of_word = term_finder(LANGUAGE)
    words = []
    for token in _TOKEN.findall(text.lower().replace("’", "'")):
        if not page.title_terms.isdisjoint(terms_of_word(token)):
            words.append(_OF_THE_TITLE)
        elif token.isdigit():
            words.append(_NUMBER)
        else:
            words.append(token)
    if len(words) < 2:
        return words
    return [*dict.fromkeys(words), f"^{words[0]}", f"^{words[0]} {words[1]}", f"{words[-2]} {words[-1]}$"]
