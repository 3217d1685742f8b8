"""The words that carry no topic, by language.

The `stopwords` package is the base. A language's file completes its list, and takes real topics out of it.
"""

from functools import cache

import stopwords

from .languages import plain, setting, word_list

_ENGLISH_ANYWHERE = {"the", "and", "with", "from", "for", "this", "that", "of"}
"""File names and quoted terms bring these into pages of any language."""


@cache
def function_words(lang: str) -> frozenset[str]:
    """Returns a language's function words, with the commonest English ones.

    Text in another script often quotes English and cannot mistake it for its own, so it gets all the English ones.
    """
    if setting(lang, "quotes_english"):
        return own_function_words(lang) | function_words("en")
    return own_function_words(lang) | _ENGLISH_ANYWHERE


@cache
def own_function_words(lang: str) -> frozenset[str]:
    """Returns a language's function words without any that it only quotes. They show that a text is in it."""
    listed = {plain(word) for word in stopwords.safe_get_stopwords(lang) if word}
    return frozenset((listed | word_list(lang, "add")) - word_list(lang, "keep"))
