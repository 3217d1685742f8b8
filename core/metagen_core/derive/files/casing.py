"""Puts a heading that is all in capitals into the letter case of a title."""

import re

from ...language.function_words import function_words
from ...language.languages import setting, word_list

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]{1,2}\b)?")
_UNSPEAKABLE = re.compile(r"(?i)[^aeiouyàâäéèêëîïôöùûüа-я]{2,5}|agm|faq")
"""An acronym: a short word without vowels, or one of a few common others."""
_SHORT_WORD_LETTERS = 4
"""A longer word is not taken for an acronym, and has its capital in a title even if it is a function word."""
_SMALL_ENGLISH_WORDS = frozenset(("a", "an", "and", "or", "the"))
"""These and the prepositions stay in lower case in an English title."""
_LABELS = ("type", "appendix", "part", "class", "form", "schedule")


def in_usual_case(text: str, lang: str, context: str = "") -> str:
    """Puts a text that is all in capitals into the case of a title. Any other text only gets a first capital.

    `context` is text in mixed case, which shows how a name or an acronym is spelt.
    """
    letters = list(filter(str.isalpha, text))
    if text.isupper() and len(letters) > _SHORT_WORD_LETTERS:
        return _WORD.sub(lambda match: _cased(match[0], text[: match.start()], lang, context), text)
    if text[:2].islower():  # Not a name such as "iPhone".
        return text[:1].upper() + text[1:]
    return text


def _cased(capitals: str, before: str, lang: str, context: str) -> str:
    """Returns a word in capitals as a title spells it. `before` is the part of the title that precedes it."""
    word = capitals.lower()
    is_first = not before.strip()
    is_short = len(word) <= _SHORT_WORD_LETTERS
    if before[-1:].isdigit():  # As in "4TH".
        return word
    if is_short and not is_first and _is_a_small_word(word, lang):
        is_a_letter = word == "a" and before.split()[-1].lower() in _LABELS  # In "APPENDIX A", it is no article.
        return capitals if is_a_letter else word
    if _UNSPEAKABLE.fullmatch(word) and word not in word_list(lang, "abbreviations"):
        return word.upper()
    if context and _is_in_capitals_mid_sentence(word, context):
        return word.upper() if is_short else word.capitalize()
    titles_have_capitals = lang == "en" or setting(lang, "nouns_have_capitals")
    is_name = f" {word.capitalize()}" in context and f" {word}" not in context
    if is_first or titles_have_capitals or is_name:
        return word.capitalize()
    return word


def _is_a_small_word(word: str, lang: str) -> bool:
    """Whether a word is of a kind that stays in lower case inside a title."""
    if lang == "en":
        return word in _SMALL_ENGLISH_WORDS or word in word_list(lang, "prepositions")
    return word in function_words(lang)


def _is_in_capitals_mid_sentence(word: str, context: str) -> bool:
    """Whether `context` has the word in capitals among words in lower case, as it would an acronym or a name."""
    return bool(re.search(rf"(?<=[a-zà-ÿ] ){re.escape(word.upper())}(?=[ ,.][a-zà-ÿ ])", context))
