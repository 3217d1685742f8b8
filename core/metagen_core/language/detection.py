"""Tells the language of a document that declares none."""

from collections import Counter
from collections.abc import Sequence

from icu4py.locale import Locale
from turbohtml import detect

from .codes import primary
from .function_words import function_words, own_function_words
from .languages import setting

_SURE, _SHORTEST = 0.9, 40
_WIDER_LANGUAGES = {"cmn": "zh", "pes": "fa"}


def language_of(paragraphs: Sequence[str], assumed: str) -> str:
    """The language of a document's first paragraphs: the assumed one, unless a third of them are plainly in another.

    So a translation that still has paragraphs in the original counts as translated.
    """
    whole = " ".join(paragraphs)[:600]
    if whole.isascii() and _fits(whole, assumed):
        return assumed
    votes = Counter(detected(text[:300], assumed) for text in paragraphs if len(text) >= _SHORTEST)
    others = (lang for lang, count in votes.most_common() if lang != assumed and 3 * count >= votes.total())
    return next(others, "") or detected(whole, assumed)


def is_in_another_language(sentence: str, lang: str) -> bool:
    """Whether one sentence is plainly not in a language."""
    return is_untranslated(sentence, lang) or primary(detected(sentence, lang)) != primary(lang)


def is_untranslated(sentence: str, lang: str) -> bool:
    """Whether it is in English, on a page that is not. This is quicker than detection, and needs fewer words."""
    if lang == "en" or not sentence[:40].isascii():
        return False
    words = set(sentence.lower().split())
    english, own = function_words("en"), function_words(lang)
    if setting(lang, "quotes_english"):  # Its function words include the English ones.
        return sentence.isascii() and len(words & english) > 1
    return len(words & english) > len(words & own) + 2


def detected(text: str, assumed: str) -> str:
    """The language of a piece of prose: the assumed one, unless the text is plainly in another."""
    if len(text) < _SHORTEST or _fits(text, assumed):
        return assumed
    match = detect.detect_language(text)
    if not match.language or match.confidence < _SURE:
        return assumed
    code = _WIDER_LANGUAGES.get(match.language) or Locale(match.language).language  # ICU shortens `deu` to `de`.
    # Names and figures mislead the detector, so the small words have the last say.
    words = set(text.lower().split())
    of_assumed = len(words & own_function_words(primary(assumed)))
    if primary(code) == primary(assumed) or of_assumed > max(len(words & own_function_words(primary(code))), 1):
        return assumed
    return code


def _fits(text: str, lang: str) -> bool:
    return len(function_words(primary(lang)).intersection(text.split())) > 7
