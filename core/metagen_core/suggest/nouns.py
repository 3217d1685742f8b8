"""Tells ordinary nouns from names in a language that gives both a capital, as German does."""

from collections.abc import Sequence
from functools import cache

from ..language.function_words import function_words
from ..language.languages import pattern, plain, word_list
from ..language.stemming import stemmer

_SHORTEST_PART = 4
"""Letters, of a compound."""


class Nouns:
    """Knows the words that one site uses."""

    def __init__(self, forms: Sequence[str]) -> None:
        self._forms = forms
        self._stems = cache(self._stems_in)

    def is_noun(self, word: str, before: str, lang: str) -> bool:
        """Whether it has an article, an adjective or a noun's ending, or is made from a word that the site uses."""
        is_adjective = before.islower() and before.endswith(("e", "em", "en", "er", "es"))
        if plain(before) in word_list(lang, "before_noun") or (is_adjective and before not in function_words(lang)):
            return True
        bare = plain(word)
        if pattern(lang, "noun").fullmatch(bare):
            return True
        ends = (bare[start:] for start in range(len(bare) - _SHORTEST_PART + 1))
        starts = (bare[:end] for end in range(_SHORTEST_PART + 1, len(bare) - _SHORTEST_PART + 1))
        stems = self._stems(lang)
        return any(stemmer(lang)(part) in stems for part in (bare, *ends, *starts))

    def _stems_in(self, lang: str) -> set[str]:
        words = {part for form in self._forms for part in plain(form).split("-")}
        return {stemmer(lang)(word) for word in words if len(word) >= _SHORTEST_PART and word.isalpha()}
