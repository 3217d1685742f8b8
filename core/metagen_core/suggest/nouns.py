"""Tells ordinary nouns from names in a language that gives both a capital, as German does."""

from collections.abc import Sequence
from functools import cache

from ..language.function_words import function_words
from ..language.languages import pattern, plain, word_list
from ..language.stemming import stemmer

_SHORTEST_PART = 4
"""The fewest letters in a part of a compound."""


class Nouns:
    """Recognises ordinary nouns, with the help of the words that one site uses."""

    def __init__(self, forms: Sequence[str]) -> None:
        self._forms = forms
        self._stems = cache(self._stems_in)

    def is_noun(self, word: str, before: str, lang: str) -> bool:
        """Returns whether a word with a capital is an ordinary noun.

        It is if it follows an article or an adjective, has a noun's ending, or is made from a word that the site uses.
        """
        if plain(before) in word_list(lang, "before_noun"):
            return True
        has_adjective_ending = before.islower() and before.endswith(("e", "em", "en", "er", "es"))
        if has_adjective_ending and before not in function_words(lang):
            return True
        bare = plain(word)
        if pattern(lang, "noun").fullmatch(bare):
            return True
        last_cut = len(bare) - _SHORTEST_PART
        ends = [bare[cut:] for cut in range(last_cut + 1)]
        starts = [bare[:cut] for cut in range(_SHORTEST_PART + 1, last_cut + 1)]
        stems = self._stems(lang)
        return any(stemmer(lang)(part) in stems for part in (bare, *ends, *starts))

    def _stems_in(self, lang: str) -> set[str]:
        """Returns the stems of the site's words that are long enough to be part of a compound."""
        words = set()
        for form in self._forms:
            words.update(plain(form).split("-"))
        return {stemmer(lang)(word) for word in words if len(word) >= _SHORTEST_PART and word.isalpha()}
