"""Tells the language of a text. A detector proposes one, and the text's small words must bear it out.

The detector alone is sure that an English table of names and figures is French, or Catalan.
"""

import re
import string
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from icu4py.locale import Locale
from turbohtml import detect

from .codes import primary
from .function_words import function_words, own_function_words
from .languages import setting

_OPENING_CHARACTERS = 600
"""So much of a text is enough to tell its language."""
_VOTING_CHARACTERS = 300
"""So much of each paragraph is read when the paragraphs vote on the language."""
_FEWEST_CHARACTERS = 40
"""A shorter text does not show its language."""
_ASCII_OPENING_CHARACTERS = 40
"""A sentence is taken for English only if so much of it is ASCII."""
_LEAST_CONFIDENCE = 0.9

# So many distinct function words of a language hint at it, prove it, and leave no doubt.
_WORDS_FOR_A_HINT = 2
_WORDS_FOR_PROOF = 3
_WORDS_BEYOND_DOUBT = 8
_ENGLISH_LEAD_WORDS = 2
"""An untranslated sentence has more function words of English than of its page's language, by more than this."""
_WORDS_OF_PROSE = 10
"""So many plain words in a text should include a function word of its language."""
_WORDS_PER_FUNCTION_WORD = 20
"""Each function word of the assumed language calls for so many more plain words, if the text is to count as foreign."""
_NEARLY_ALL_SHARE = 0.8

_WIDER_LANGUAGES = {"cmn": "zh", "pes": "fa"}
_PUNCTUATION = string.punctuation + "«»“”„‘’…¿¡"
_FOREIGN_LETTER = re.compile(r"[^\x00-\xbf\u2000-\u206f]")
_NOT_LATIN = re.compile(r"[^\W\d\x00-\u024f\u1e00-\u1eff]")


class _Guess(NamedTuple):
    """What the detector makes of a text."""

    code: str
    """The language, or an empty string if it is not sure."""
    script: str


def language_of(paragraphs: Sequence[str], expected: str, usual: str) -> str:
    """Returns the language of a document's first paragraphs, or an empty string if they do not show it.

    It is another than the expected one if a third of them are plainly in that. So a translation that still has
    paragraphs in the original counts as translated. The site's usual language needs less proof than any other.
    """
    opening = " ".join(paragraphs)[:_OPENING_CHARACTERS]
    if _is_plainly_in(opening, expected, usual):
        return expected
    lang = _other_language_by_vote(paragraphs, expected) or detected(opening, expected)
    if lang != expected:
        return lang

    # Nothing speaks for another language, but the expected one still needs a sign.
    if _has_another_script(opening):
        if _guess(opening).code == primary(expected) or _is_beyond_doubt(opening, expected):
            return expected
        return ""
    words = _words_in(opening)
    if _native_words(expected) and _outweighs(words, usual, expected, _WORDS_FOR_A_HINT):
        return usual
    if len(words & _native_words(expected)) >= _WORDS_FOR_A_HINT:
        return expected
    return ""


def wholly_in(paragraphs: Sequence[str], assumed: str) -> str:
    """Returns the assumed language, unless nearly all of a document's first paragraphs are plainly in one other."""
    lang = detected(" ".join(paragraphs)[:_OPENING_CHARACTERS], assumed)
    if lang == assumed:
        return assumed
    agreeing_length = sum(len(text) for text in paragraphs if detected(text[:_OPENING_CHARACTERS], lang) == lang)
    if agreeing_length >= _NEARLY_ALL_SHARE * sum(map(len, paragraphs)):
        return lang
    return assumed


def is_in_another_language(sentence: str, lang: str) -> bool:
    """Whether one sentence is plainly not in a language."""
    return is_untranslated(sentence, lang) or primary(detected(sentence, lang)) != primary(lang)


def is_untranslated(sentence: str, lang: str) -> bool:
    """Whether a sentence is in English, on a page that is not. This is quicker than detection and needs fewer words."""
    if lang == "en" or not sentence[:_ASCII_OPENING_CHARACTERS].isascii():
        return False
    words = set(sentence.lower().split())
    english_count = len(words & function_words("en"))
    if setting(lang, "quotes_english"):  # Its function words include the English ones.
        return sentence.isascii() and english_count >= _WORDS_FOR_A_HINT
    return english_count > len(words & function_words(lang)) + _ENGLISH_LEAD_WORDS


def detected(text: str, assumed: str) -> str:
    """Returns the language of a piece of prose: the assumed one, unless the text is plainly in another."""
    if len(text) < _FEWEST_CHARACTERS or _is_beyond_doubt(text, assumed):
        return assumed
    code, script = _guess(text)
    if not code or primary(code) == primary(assumed):
        return assumed
    words = _words_in(text)
    if script not in ("Latin", _script_of(assumed)):  # Another script is proof, unless the words speak against it.
        if _outweighs(words, assumed, code, _WORDS_FOR_A_HINT):
            return assumed
        return code
    if _outweighs(words, code, assumed, _WORDS_FOR_PROOF) or _is_foreign_prose(text, code, assumed):
        return code
    return assumed


def _other_language_by_vote(paragraphs: Sequence[str], expected: str) -> str:
    """Returns the commonest unexpected language, if a third of the paragraphs are in it, or else an empty string."""
    votes: Counter[str] = Counter()
    for text in paragraphs:
        if len(text) >= _FEWEST_CHARACTERS:
            votes[detected(text[:_VOTING_CHARACTERS], expected)] += 1
    for lang, count in votes.most_common():
        if lang != expected and 3 * count >= votes.total():
            return lang
    return ""


def _has_another_script(text: str) -> bool:
    """Whether more than a tenth of a text is letters that are not Latin."""
    return not text.isascii() and 10 * len(_NOT_LATIN.findall(text)) > len(text)


def _is_plainly_in(text: str, expected: str, usual: str) -> bool:
    """Whether a text is in the expected language at first sight, as most are.

    An accent may belong to a translated paragraph, so a text that has one needs a closer look.
    """
    if not text.isascii() and _FOREIGN_LETTER.search(text):
        return False
    count = _count_function_words(text, expected)
    if count >= _WORDS_BEYOND_DOUBT:
        return True
    return count >= _WORDS_FOR_PROOF and expected == usual and _guess(text).code == expected


def _guess(text: str) -> _Guess:
    """Asks the detector for a text's language and script."""
    match = detect.detect_language(text)
    script = match.script or ""
    if not match.language or match.confidence < _LEAST_CONFIDENCE:
        return _Guess("", script)
    code = _WIDER_LANGUAGES.get(match.language) or Locale(match.language).language  # ICU shortens `deu` to `de`.
    return _Guess(code, script)


@cache
def _script_of(lang: str) -> str:
    """Returns the script in which a language's function words are written."""
    return _guess(" ".join(sorted(_native_words(lang)))).script


@cache
def _native_words(lang: str) -> frozenset[str]:
    """Returns a language's function words, without the English ones that it may quote."""
    return own_function_words(primary(lang))


def _words_in(text: str) -> set[str]:
    """Returns a text's distinct words in lower case, apart from single letters, which may be initials or numbering."""
    bare = (word.strip(_PUNCTUATION) for word in text.lower().split())
    return {word for word in bare if len(word) > 1}


def _is_beyond_doubt(text: str, lang: str) -> bool:
    """Whether a text has so many of a language's function words that it must be in that language."""
    return _count_function_words(text, lang) >= _WORDS_BEYOND_DOUBT


def _count_function_words(text: str, lang: str) -> int:
    """Counts the distinct function words in a text. English ones count where the language quotes English."""
    if setting(primary(lang), "quotes_english"):
        listed = function_words(primary(lang))
    else:
        listed = _native_words(lang)
    return len(listed.intersection(text.split()))


def _outweighs(words: set[str], lang: str, rival: str, fewest: int) -> bool:
    """Whether enough of the words are a language's function words, and more than are its rival's."""
    count = len(words & _native_words(lang))
    return count >= fewest and count > len(words & _native_words(rival))


def _is_foreign_prose(text: str, lang: str, assumed: str) -> bool:
    """Whether a run of plain words does without the assumed language's function words.

    This is the proof for a language that uses few of its own, or whose list we lack.
    """
    plain_words = [word for word in text.split() if len(word) > 1 and word.isalpha() and word.islower()]
    if _native_words(lang) and not _outweighs(set(plain_words), lang, assumed, fewest=1):
        return False
    assumed_words = [word for word in plain_words if word in _native_words(assumed)]
    return len(plain_words) >= _WORDS_OF_PROSE + _WORDS_PER_FUNCTION_WORD * len(assumed_words)
