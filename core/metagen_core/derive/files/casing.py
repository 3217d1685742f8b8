"""Puts a heading that is all in capitals into the letter case of a title."""

import re

from ...language.function_words import function_words
from ...language.languages import setting, word_list

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]{1,2}\b)?")
_UNSPEAKABLE = re.compile(r"(?i)[^aeiouyàâäéèêëîïôöùûüа-я]{2,5}|agm|faq")
_SMALL = 4
"""Letters. A longer function word has its capital in a title."""


def in_usual_case(text: str, lang: str, context: str = "") -> str:
    """`context` is text in mixed case, which shows how a name or an acronym is spelt."""
    if not text.isupper() or sum(map(str.isalpha, text)) <= _SMALL:
        return text[:1].upper() + text[1:] if text[:2].islower() else text
    has_capitals = lang == "en" or setting(lang, "nouns_have_capitals")
    small = function_words(lang) if lang != "en" else word_list(lang, "prepositions") | {"a", "an", "and", "or", "the"}

    def cased(found: re.Match[str]) -> str:
        word = found[0].lower()
        is_first = not text[: found.start()].strip()
        if text[: found.start()][-1:].isdigit():
            return word
        if word in small and len(word) <= _SMALL and not is_first:
            return found[0] if word == "a" and _follows_a_label(text, found) else word
        if _UNSPEAKABLE.fullmatch(word) and word not in word_list(lang, "abbreviations"):
            return word.upper()
        if context and (spelt := re.search(rf"(?<=[a-zà-ÿ] ){re.escape(word.upper())}(?=[ ,.][a-zà-ÿ ])", context)):
            return spelt[0] if len(word) <= _SMALL else word.capitalize()
        is_name = f" {word.capitalize()}" in context and f" {word}" not in context
        return word.capitalize() if is_first or has_capitals or is_name else word

    return _WORD.sub(cased, text)


def _follows_a_label(text: str, letter: re.Match[str]) -> bool:
    """As in "TYPE A" and "APPENDIX A", where it is no article."""
    return text[: letter.start()].split()[-1].lower() in ("type", "appendix", "part", "class", "form", "schedule")
