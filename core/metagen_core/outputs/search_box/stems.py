"""Numbers the stems of a site's words."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ...language.function_words import function_words
from ...language.lexicon import stemmer
from ...language.words import WHOLE
from ...system.arrays import Array, places_in_runs, starts_of
from .terms import HAS_PAIRED, LONGEST, Role, fold, hash_of, terms_in

LITERAL = "="
"""Opens the stem under which a function word is listed in full. Its plain stem has only its uses in titles."""


@dataclass(slots=True)
class Vocabulary:
    """The stems of all the site's languages."""

    stems: dict[str, int] = field(default_factory=dict)
    forms: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """The stems of each written form. A form has several where languages differ over it."""

    def number(self, form: str, stem: str) -> int:
        """Records a written form, and gives its stem's number."""
        self.forms[form].add(stem)
        return self.stems.setdefault(stem, len(self.stems))


class Terms(NamedTuple):
    """Columns with an entry for each term."""

    stem: Array
    title_stem: Array
    """The same, except for a function word."""
    hash: Array
    role: Array
    is_in_capitals: Array


class Stems:
    """The terms in each word of one language, worked out once a word."""

    def __init__(
        self, lang: str, forms: Sequence[str], compounds: Mapping[str, Sequence[str]], vocabulary: Vocabulary
    ) -> None:
        self._forms, self._compounds, self._vocabulary, self._stem = forms, compounds, vocabulary, stemmer(lang)
        self._function_words = {fold(word) for word in function_words(lang)}
        self._known: dict[str, tuple[int, int, int]] = {}
        # The terms of all words so far lie end to end. A word that has not been seen starts at -1.
        self._start, self._size = np.full(len(forms), -1), np.zeros(len(forms), np.int64)
        self._terms = np.zeros((len(Terms._fields), 0), np.uint32)

    def of_words(self, words: Array) -> tuple[Array, Terms]:
        """The place of each term's word, and the terms.

        The words "the", "kilns" and "kiln-oven" give the places [0, 1, 2, 2] and the stems of the, kiln, kiln and oven.
        """
        new = np.unique(words[self._start[words] < 0])
        analysed = [list(self._analysed(self._forms[word])) for word in new.tolist()]
        self._size[new] = list(map(len, analysed))
        self._start[new] = self._terms.shape[1] + starts_of(self._size[new])
        rows = np.array([term for terms in analysed for term in terms], np.uint32).reshape(-1, len(Terms._fields))
        self._terms = np.hstack([self._terms, rows.T])
        sizes = self._size[words]
        places = np.repeat(np.arange(len(words)), sizes)
        at = self._start[words][places] + places_in_runs(sizes)
        return places, Terms(*(column[at] for column in self._terms))

    def _analysed(self, form: str) -> Iterator[tuple[int, ...]]:
        is_plain = form.isascii() and form.isalpha() and form[1:].islower() and len(form) <= LONGEST
        for spelt, role in [(form, Role.WORD)] if is_plain else terms_in(form.removeprefix(WHOLE)):
            yield *self._numbers(spelt.lower(), role), role, len(spelt) > 1 and spelt.isupper()
            for piece in self._compounds.get(spelt, ()):
                yield *self._numbers(piece.lower(), Role.PIECE), Role.PIECE, False

    def _numbers(self, spelt: str, role: Role) -> tuple[int, int, int]:
        """The first three columns of a term. A stemmer needs the accents that folding takes."""
        if spelt not in self._known:
            term, number = fold(spelt), self._vocabulary.number
            if term in self._function_words and not HAS_PAIRED.match(term):
                stem, title_stem = number(term, LITERAL + term), number(term, term)
            else:
                has_stem = role is not Role.NAME and not HAS_PAIRED.match(term)
                stem = title_stem = number(term, (has_stem and fold(self._stem(spelt))) or term)
            self._known[spelt] = stem, title_stem, hash_of(term)
        return self._known[spelt]
