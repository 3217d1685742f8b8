"""Which words a suggested value has taken from its document, and whether they are still there."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cached_property

from ..language.function_words import function_words
from ..language.languages import plain
from ..language.stemming import stemmer
from ..language.words import MARKS, UNSPACED

_WITHOUT_WORD_ENDS = f"{UNSPACED}\uac00-\ud7a3"
"""Korean has spaces, but its particles hide where a word ends."""
_IS_WITHOUT_WORD_ENDS = re.compile(f"[{_WITHOUT_WORD_ENDS}]")
_WORD = re.compile(rf"(?:[^\W_{_WITHOUT_WORD_ENDS}]|(?![{UNSPACED}])[{MARKS}])+")
_PIECE = re.compile(rf"[{_WITHOUT_WORD_ENDS}]+|{_WORD.pattern}")
_SHARED_BY_FORMS = 3
"""Letters at the start of a word."""
_LOOK_BACK = 100


class Use(IntEnum):
    """How closely a document has one word of a value. The digests store these numbers."""

    NOT_TAKEN = 0
    IN_SOME_FORM = 1
    EXACTLY = 2
    AFTER_THE_WORD_BEFORE = 3
    """Exactly, and as the next part of a name or number, such as the "Smith" of "Ada Smith"."""


def words_in(value: str) -> list[str]:
    """A value's words, or its pairs of characters where the script does not show words. The digests rely on this."""
    words = []
    for piece in _PIECE.findall(value):
        if _IS_WITHOUT_WORD_ENDS.match(piece):
            words += [piece[start : start + 2] for start in range(max(len(piece) - 1, 1))]
        else:
            words.append(piece)
    return words


class Grounds:
    """All that a document and the links to it say."""

    def __init__(self, text: str, lang: str) -> None:
        self._as_written = text
        self.lang = lang

    @cached_property
    def text(self) -> str:
        """In lower case."""
        return plain(self._as_written)

    def uses_by(self, value: str) -> list[Use]:
        """For each word of a value, how closely it stands here. Only names and numbers must keep their form."""
        words = words_in(value)
        uses = []
        for before, word in zip(["", *words], words, strict=False):
            if plain(word) in function_words(self.lang) and not (before and _is_name(word)):
                candidates = []
            elif _is_name(word) and _is_name(before):
                candidates = [Use.AFTER_THE_WORD_BEFORE, Use.EXACTLY, Use.IN_SOME_FORM]
            elif _is_name(word):
                candidates = [Use.EXACTLY, Use.IN_SOME_FORM]
            else:
                candidates = [Use.IN_SOME_FORM]
            uses.append(next((use for use in candidates if self.has(word, use, before)), Use.NOT_TAKEN))
        return uses

    def bears_out(self, value: str, uses: Sequence[Use]) -> bool:
        """Whether each word of a value still stands here as closely as it did."""
        words = words_in(value)
        return all(self.has(word, use, before) for before, word, use in zip(["", *words], words, uses, strict=False))

    def has(self, word: str, use: Use, before: str = "") -> bool:
        """Whether a word stands here at least so closely."""
        word = plain(word)
        if use is Use.NOT_TAKEN:
            return True
        if _IS_WITHOUT_WORD_ENDS.match(word):
            return word in self.text
        for start, found in self.words_that_open_with(word):
            if found == word and (use is not Use.AFTER_THE_WORD_BEFORE or self._word_before(start) == plain(before)):
                return True
        if use is not Use.IN_SOME_FORM:
            return False
        stem = stemmer(self.lang)
        forms = {found for _, found in self.words_that_open_with(word[:_SHARED_BY_FORMS])}
        return stem(word) in map(stem, forms)

    def words_that_open_with(self, letters: str) -> Iterator[tuple[int, str]]:
        """The place and the whole of each such word. A plain search is far faster than breaking up the text."""
        start = self.text.find(letters)
        while start >= 0:
            is_word_start = not (start and _WORD.match(self.text[start - 1]))
            if is_word_start and (word := _WORD.match(self.text, start)):
                yield start, word[0]
            start = self.text.find(letters, start + 1)

    def _word_before(self, place: int) -> str:
        words = words_in(self.text[max(place - _LOOK_BACK, 0) : place])
        return words[-1] if words else ""


def _is_name(word: str) -> bool:
    """Whether it has a capital or a figure."""
    return word != word.lower() or any(map(str.isdigit, word))
