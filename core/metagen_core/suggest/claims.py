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
_SHORTEST_INFLECTED_NAME = 6
_ENDING_LETTERS = 2
"""A name of at least that length may differ from the document's in this many letters at its end."""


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
        """Yields each number and name of a text that the document lacks."""
        for number in _NUMBER.findall(_SHORT_END_YEAR.sub(self._with_end_year, text)):
            if _normalised_number(number) not in self._numbers:
                yield number
        for word in plain(text).replace("-", " ").split():
            if word in self._spelt_numbers and self._spelt_numbers[word] not in self._numbers:
                yield word
        for word in self._names_in(text):
            if not self._has(word):
                yield word

    def share_found(self, text: str) -> float:
        """Returns the share of a text's content words that the document has, in some form."""
        words = [word for word in words_in(text) if plain(word) not in function_words(self._lang)]
        found_count = sum(1 for word in words if self._grounds.has(word, Use.IN_SOME_FORM))
        return found_count / max(len(words), 1)

    @cached_property
    def _numbers(self) -> set[str]:
        """The document's numbers in figures, however it writes them."""
        numbers: set[str] = set()
        for number in _NUMBER.findall(self._grounds.text):
            numbers.update(map(_normalised_number, _parts_of(number)))
        for word, figures in self._spelt_numbers.items():
            if self._grounds.has(word, Use.IN_SOME_FORM):
                numbers.add(figures)
        return numbers

    def _with_end_year(self, years: re.Match[str]) -> str:
        """Rewrites a span such as 2011-12 as two full years, if the document has the second of them."""
        century, first, last = years.groups()
        if century + last in self._numbers:
            return f"{century}{first} {century}{last}"
        return years[0]

    def _names_in(self, text: str) -> Iterator[str]:
        """Yields the words of a text that look like names."""
        is_unspaced = setting(self._lang, "unspaced")
        word_pattern = _LATIN_WORD if is_unspaced else _WORD
        for sentence in sentences_of(text, self._lang):
            words = word_pattern.findall(sentence)
            for position, word in enumerate(words):
                if word[0].isdigit() or plain(word) in self._common:
                    continue
                opens_the_sentence = position == 0 and sentence.startswith(word) and not is_unspaced
                if _is_spelt_as_a_name(word) or self._has_capital_of_a_name(words, position, opens_the_sentence):
                    yield word

    def _has_capital_of_a_name(self, words: list[str], position: int, opens_the_sentence: bool) -> bool:
        """Returns whether a word of a sentence starts with a capital that grammar does not explain."""
        word = words[position]
        if not word[0].isupper():
            return False
        if opens_the_sentence and not _opens_with_its_subject(words):  # A first word has a capital anyway.
            return False
        if setting(self._lang, "nouns_have_capitals"):
            before = words[position - 1] if position else ""
            return not self._nouns.is_noun(word, before, self._lang)
        return True

    def _has(self, word: str) -> bool:
        """Returns whether the document has a name, give or take an ending, or has its short form."""
        bare = plain(word)
        if "." in bare or "_" in bare:
            return bool(re.search(rf"(?<![^\W_]){re.escape(bare)}(?![^\W_])", self._grounds.text))
        if self._grounds.has(bare, Use.IN_SOME_FORM):
            return True
        short_forms = [short for full, short in self._short_forms if full == bare]
        other_forms = [bare.removesuffix("s"), f"{bare}s", *short_forms]
        if any(self._grounds.has(form, Use.EXACTLY) for form in other_forms):
            return True
        if len(bare) < _SHORTEST_INFLECTED_NAME or not bare.isalpha():
            return False
        return any(self._grounds.words_that_open_with(bare[:-_ENDING_LETTERS]))


def _is_spelt_as_a_name(word: str) -> bool:
    """Returns whether a word is spelt as only names are, like `iOS`, `NASA` or `cloud.gov`."""
    return word[1:] != word[1:].lower() or "." in word or "_" in word


def _opens_with_its_subject(words: list[str]) -> bool:
    """Returns whether a sentence's first word is followed by an English verb, or by the "s" of an apostrophe."""
    if len(words) < 2:
        return False
    second = words[1]
    if second in ("is", "has", "was", "s"):
        return True
    return second.endswith("s") and second[:-1] in word_list("en", "verbs") | _SAYING_VERBS


def _normalised_number(number: str) -> str:
    """Writes a number without separators of thousands or leading zeros, and with a dot before its decimals."""
    return _THOUSANDS.sub("", number).replace(",", ".").lstrip("0")


def _parts_of(number: str) -> list[str]:
    """Returns a number and each start of it that ends at a dot: a page about 3.11.2 is about 3.11 and 3 too."""
    return [number, *(number[: dot.start()] for dot in re.finditer(r"\.", number))]
