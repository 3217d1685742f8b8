"""Tells the language of a text. A detector proposes one, and the text's small words must bear it out.

The detector alone is sure that an English table of names and figures is French, or Catalan.
"""

import re
import string
from collections import Counter
from collections.abc import Sequence
from functools import cache

from icu4py.locale import Locale
from turbohtml import detect

from .codes import primary
from .function_words import function_words, own_function_words
from .languages import setting

_OPENING = 600
"""So many characters are enough to tell."""
_SURE, _SHORTEST = 0.9, 40
_A_SIGN, _PROOF, _BEYOND_DOUBT = 2, 3, 8
"""Numbers of distinct function words."""
_WORDS_OF_PROSE = 10
_NEARLY_ALL = 0.8
_WIDER_LANGUAGES = {"cmn": "zh", "pes": "fa"}
_PUNCTUATION = string.punctuation + "«»“”„‘’…¿¡"
_FOREIGN_LETTER = re.compile(r"[^\x00-\xbf\u2000-\u206f]")
_NOT_LATIN = re.compile(r"[^\W\d\x00-\u024f\u1e00-\u1eff]")


def language_of(paragraphs: Sequence[str], expected: str, usual: str) -> str:
    """The language of a document's first paragraphs, or nothing if they do not tell.

    It is another than the expected one if a third of them are plainly in that. So a translation that still has
    paragraphs in the original counts as translated. The site's usual language needs less proof than any other.
    """
    whole = " ".join(paragraphs)[:_OPENING]
    if _is_plainly_in(whole, expected, usual):
        return expected
    votes = Counter(detected(text[:300], expected) for text in paragraphs if len(text) >= _SHORTEST)
    others = (lang for lang, count in votes.most_common() if lang != expected and 3 * count >= votes.total())
    found = next(others, "") or detected(whole, expected)
    if found != expected:
        return found
    if not whole.isascii() and 10 * len(_NOT_LATIN.findall(whole)) > len(whole):
        return expected if _guess(whole)[0] == primary(expected) or _fits(whole, expected) else ""
    words = _words_in(whole)
    if _own_words(expected) and _outweighs(words, usual, expected, _A_SIGN):
        return usual
    return expected if len(words & _own_words(expected)) >= _A_SIGN else ""


def wholly_in(paragraphs: Sequence[str], assumed: str) -> str:
    """The assumed language, unless nearly all of a document's first paragraphs are plainly in one other."""
    found = detected(" ".join(paragraphs)[:_OPENING], assumed)
    if found == assumed:
        return assumed
    agreeing = sum(len(text) for text in paragraphs if detected(text[:_OPENING], found) == found)
    return found if agreeing >= _NEARLY_ALL * sum(map(len, paragraphs)) else assumed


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
    code, script = _guess(text)
    if not code or primary(code) == primary(assumed):
        return assumed
    words = _words_in(text)
    if script not in ("Latin", _script_of(assumed)):
        return assumed if _outweighs(words, assumed, code, _A_SIGN) else code
    return code if _outweighs(words, code, assumed, _PROOF) or _is_foreign_prose(text, code, assumed) else assumed


def _is_plainly_in(text: str, expected: str, usual: str) -> bool:
    """A quick answer for most documents. An accent may belong to a translated paragraph, so it needs a closer look."""
    if not text.isascii() and _FOREIGN_LETTER.search(text):
        return False
    count = _count(text, expected)
    return count >= _BEYOND_DOUBT or (count >= _PROOF and expected == usual == _guess(text)[0])


def _guess(text: str) -> tuple[str, str]:
    """The detector's language, if it is sure, and the script."""
    match = detect.detect_language(text)
    if not match.language or match.confidence < _SURE:
        return "", match.script or ""
    code = _WIDER_LANGUAGES.get(match.language) or Locale(match.language).language  # ICU shortens `deu` to `de`.
    return code, match.script or ""


@cache
def _script_of(lang: str) -> str:
    return _guess(" ".join(sorted(_own_words(lang))))[1]


@cache
def _own_words(lang: str) -> frozenset[str]:
    return own_function_words(primary(lang))


def _words_in(text: str) -> set[str]:
    """A single letter may be an initial, or number an item."""
    bare = (word.strip(_PUNCTUATION) for word in text.lower().split())
    return {word for word in bare if len(word) > 1}


def _fits(text: str, lang: str) -> bool:
    return _count(text, lang) >= _BEYOND_DOUBT


def _count(text: str, lang: str) -> int:
    """How many distinct function words a text has. English ones count where the language quotes English."""
    listed = function_words(primary(lang)) if setting(primary(lang), "quotes_english") else _own_words(lang)
    return len(listed.intersection(text.split()))


def _outweighs(words: set[str], lang: str, rival: str, fewest: int) -> bool:
    """Whether enough of the words are a language's function words, and more than are its rival's."""
    count = len(words & _own_words(lang))
    return count >= fewest and count > len(words & _own_words(rival))


def _is_foreign_prose(text: str, lang: str, assumed: str) -> bool:
    """Whether a run of plain words does without the assumed language's function words.

    This is the proof for a language that uses few of its own, or whose list we lack.
    """
    plain = [word for word in text.split() if len(word) > 1 and word.isalpha() and word.islower()]
    of_assumed = sum(word in _own_words(assumed) for word in plain)
    has_own = not _own_words(lang) or _outweighs(set(plain), lang, assumed, 1)
    return has_own and len(plain) >= _WORDS_OF_PROSE * (1 + 2 * of_assumed)
