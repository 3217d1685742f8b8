"""Tells the language of a document that declares none."""

from icu4py.locale import Locale
from turbohtml import detect

from .codes import primary
from .function_words import function_words

_SURE = 0.9
_WIDER_LANGUAGES = {"cmn": "zh", "pes": "fa"}


def detected(text: str, assumed: str) -> str:
    """The language of a piece of prose: the assumed one, unless the text is plainly in another."""
    fits = len(function_words(primary(assumed)).intersection(text.split())) > 7
    if fits or len(text) < 40:
        return assumed
    match = detect.detect_language(text)
    if not match.language or match.confidence < _SURE:
        return assumed
    code = _WIDER_LANGUAGES.get(match.language) or Locale(match.language).language  # ICU shortens `deu` to `de`.
    return assumed if primary(code) == primary(assumed) else code
