"""Finds the names and numbers of an answer that its document does not have."""

import re
from collections.abc import Iterator
from functools import cached_property

from ..corrections.grounds import Grounds, Use, words_in
from ..language.function_words import function_words
from ..language.languages import plain, setting, word_list
from ..language.sentences import sentences_of
from .nouns import Nouns

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_THOUSANDS = re.compile(r"[.,](?=\d{3}(?!\d))")
_SHORT_END_YEAR = re.compile(r"\b(\d\d)(\d\d)[-–/](\d\d)\b")
_WORD = re.compile(r"[^\W_]+(?:[._][^\W_]+)*")
_LATIN_WORD = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:[._][A-Za-z0-9]+)*")
_SAYING_VERBS = {"provide", "describe", "explain", "let", "make", "use"}


class Claims:
    """Checks answers against one document."""

    def __init__(self, grounds: Grounds, nouns: Nouns) -> None:
        self._nouns = nouns
        self._grounds = grounds
        self._lang = grounds.lang
        self._spelt_numbers = dict(entry.split(":") for entry in word_list(self._lang, "numbers"))
        self._short_forms = [entry.split(":") for entry in word_list(self._lang, "short_forms")]
        self._common = function_words(self._lang) | word_list(self._lang, "vague") | word_list(self._lang, "verbs")

    def unfounded(self, text: str) -> Iterator[str]:
        """Each number and name of a text that the document lacks."""
        for number in _NUMBER.findall(_SHORT_END_YEAR.sub(self._with_end_year, text)):
            if _digits(number) not in self._numbers:
                yield number
        for word in plain(text).replace("-", " ").split():
            if word in self._spelt_numbers and self._spelt_numbers[word] not in self._numbers:
                yield word
        for word in self._names_in(text):
            if not self._has(word):
                yield word

    def share_found(self, text: str) -> float:
        """The share of a text's content words that the document has, in some form."""
        words = [word for word in words_in(text) if plain(word) not in function_words(self._lang)]
        return sum(self._grounds.has(word, Use.IN_SOME_FORM) for word in words) / max(len(words), 1)

    @cached_property
    def _numbers(self) -> set[str]:
        """The document's numbers in figures, however it writes them."""
        numbers = {_digits(part) for number in _NUMBER.findall(self._grounds.text) for part in _parts_of(number)}
        spelt = self._spelt_numbers.items()
        return numbers | {figures for word, figures in spelt if self._grounds.has(word, Use.IN_SOME_FORM)}

    def _with_end_year(self, years: re.Match[str]) -> str:
        """An answer may write 2011-12 of a document that has 2011 and 2012."""
        century, first, last = years.groups()
        return f"{century}{first} {century}{last}" if century + last in self._numbers else years[0]

    def _names_in(self, text: str) -> Iterator[str]:
        """A sentence's first word has a capital anyway, so it counts as a name only where it is a subject."""
        is_unspaced = setting(self._lang, "unspaced")
        for sentence in sentences_of(text, self._lang):
            words = (_LATIN_WORD if is_unspaced else _WORD).findall(sentence)
            for number, word in enumerate(words):
                is_opening = number == 0 and sentence.startswith(word) and not is_unspaced
                is_capital = word[0].isupper() and (not is_opening or _is_subject(words))
                if is_capital and setting(self._lang, "nouns_have_capitals"):
                    is_capital = not self._nouns.is_noun(word, words[number - 1] if number else "", self._lang)
                if (_is_shaped(word) or is_capital) and not word[0].isdigit() and plain(word) not in self._common:
                    yield word

    def _has(self, word: str) -> bool:
        """Whether the document has the word, give or take an ending."""
        bare = plain(word)
        if "." in bare or "_" in bare:
            return bool(re.search(rf"(?<![^\W_]){re.escape(bare)}(?![^\W_])", self._grounds.text))
        forms = (bare.removesuffix("s"), f"{bare}s", *(short for full, short in self._short_forms if full == bare))
        if self._grounds.has(bare, Use.IN_SOME_FORM) or any(self._grounds.has(form, Use.EXACTLY) for form in forms):
            return True
        return len(bare) > 5 and bare.isalpha() and any(self._grounds.words_that_open_with(bare[:-2]))


def _is_shaped(word: str) -> bool:
    """Whether it is spelt as only names are, like `iOS`, `NASA` or `cloud.gov`."""
    return word[1:] != word[1:].lower() or "." in word or "_" in word


def _is_subject(words: list[str]) -> bool:
    """Whether the first word is followed by a verb."""
    following = words[1] if words[1:] else ""
    is_verb = following.endswith("s") and following[:-1] in word_list("en", "verbs") | _SAYING_VERBS
    return is_verb or following in ("is", "has", "was", "s")


def _digits(number: str) -> str:
    """Languages differ in what parts thousands, and in what comes before decimals."""
    return _THOUSANDS.sub("", number).replace(",", ".").lstrip("0")


def _parts_of(number: str) -> list[str]:
    """A page about 3.11.2 is about 3.11 and 3 too."""
    return [number, *(number[: dot.start()] for dot in re.finditer(r"\.", number))]
