"""Which words a suggested value has taken from its document, and whether they are still there."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cached_property
from itertools import pairwise

from ..language.function_words import function_words
from ..language.languages import plain
from ..language.stemming import stemmer
from ..language.words import MARKS, UNSPACED

_WITHOUT_WORD_ENDS = f"{UNSPACED}\uac00-\ud7a3"
"""The scripts that do not show where a word ends. Korean has spaces, but its particles are attached to words."""
_IS_WITHOUT_WORD_ENDS = re.compile(f"[{_WITHOUT_WORD_ENDS}]")
_WORD = re.compile(rf"(?:[^\W_{_WITHOUT_WORD_ENDS}]|(?![{UNSPACED}])[{MARKS}])+")
_PIECE = re.compile(rf"[{_WITHOUT_WORD_ENDS}]+|{_WORD.pattern}")
_LETTERS_SHARED_BY_FORMS = 3
"""How many letters at its start all forms of a word are taken to share."""
_LOOK_BACK_CHARACTERS = 100


class Use(IntEnum):
    """How closely a document has one word of a value. The digests store these numbers."""

    NOT_TAKEN = 0
    IN_SOME_FORM = 1
    EXACTLY = 2
    AFTER_THE_WORD_BEFORE = 3
    """Exactly, and as the next part of a name or number, such as the "Smith" of "Ada Smith"."""


def words_in(value: str) -> list[str]:
    """Splits a value into words, or into pairs of characters in a script that does not show words.

    Stored digests depend on exactly this split.
    """
    words = []
    for piece in _PIECE.findall(value):
        if _IS_WITHOUT_WORD_ENDS.match(piece):
            words += [piece[start : start + 2] for start in range(max(len(piece) - 1, 1))]
        else:
            words.append(piece)
    return words


class Grounds:
    """The text that a suggestion must rest on: all that a document and the links to it say."""

    def __init__(self, text: str, lang: str) -> None:
        self._as_written = text
        self.lang = lang

    @cached_property
    def text(self) -> str:
        """The text in lower case."""
        return plain(self._as_written)

    def uses_by(self, value: str) -> list[Use]:
        """Returns, for each word of a value, how closely the text has it."""
        words = words_in(value)
        return [self._closest_use(word, before) for before, word in pairwise(["", *words])]

    def _closest_use(self, word: str, before: str) -> Use:
        """Returns how closely the text has a word after `before`. Only names and numbers must keep their form."""
        is_name_within_the_value = before and _is_name(word)
        if plain(word) in function_words(self.lang) and not is_name_within_the_value:
            return Use.NOT_TAKEN
        if _is_name(word):
            if _is_name(before) and self.has(word, Use.AFTER_THE_WORD_BEFORE, before):
                return Use.AFTER_THE_WORD_BEFORE
            if self.has(word, Use.EXACTLY):
                return Use.EXACTLY
        if self.has(word, Use.IN_SOME_FORM):
            return Use.IN_SOME_FORM
        return Use.NOT_TAKEN

    def bears_out(self, value: str, uses: Sequence[Use]) -> bool:
        """Returns whether the text still has each word of a value as closely as `uses` says that it did."""
        pairs = pairwise(["", *words_in(value)])
        return all(self.has(word, use, before) for (before, word), use in zip(pairs, uses, strict=False))

    def has(self, word: str, use: Use, before: str = "") -> bool:
        """Returns whether the text has a word at least as closely as `use`. `before` precedes it in the value."""
        word = plain(word)
        if use is Use.NOT_TAKEN:
            return True
        if _IS_WITHOUT_WORD_ENDS.match(word):
            return word in self.text
        for start, candidate in self.words_that_open_with(word):
            if candidate != word:
                continue
            if use is not Use.AFTER_THE_WORD_BEFORE or self._word_before(start) == plain(before):
                return True
        if use is not Use.IN_SOME_FORM:
            return False
        stem = stemmer(self.lang)
        forms = {form for _, form in self.words_that_open_with(word[:_LETTERS_SHARED_BY_FORMS])}
        return stem(word) in map(stem, forms)

    def words_that_open_with(self, letters: str) -> Iterator[tuple[int, str]]:
        """Yields the position and text of each word that starts with these letters.

        A plain search is far faster than splitting the text into words.
        """
        start = self.text.find(letters)
        while start >= 0:
            is_word_start = start == 0 or not _WORD.match(self.text[start - 1])
            if is_word_start and (word := _WORD.match(self.text, start)):
                yield start, word[0]
            start = self.text.find(letters, start + 1)

    def _word_before(self, position: int) -> str:
        words = words_in(self.text[max(position - _LOOK_BACK_CHARACTERS, 0) : position])
        return words[-1] if words else ""


def _is_name(word: str) -> bool:
    """Returns whether a word looks like a name or a number: whether it has a capital or a digit."""
    return word != word.lower() or any(map(str.isdigit, word))
