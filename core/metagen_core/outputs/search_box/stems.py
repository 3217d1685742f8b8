"""Numbers the stems of a site's words."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from ...language.function_words import function_words
from ...language.lexicon import stemmer
from ...system.arrays import Array, places_in_runs
from .terms import HAS_PAIRED, LONGEST, fold, terms_of


@dataclass(slots=True)
class Vocabulary:
    """The stems of all the site's languages."""

    stems: dict[str, int] = field(default_factory=dict)
    forms: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """The stems of each written form. A form has several where languages differ over it."""
    function_stems: set[int] = field(default_factory=set)

    def number(self, form: str, stem: str) -> int:
        """Records a written form, and gives its stem's number."""
        self.forms[form].add(stem)
        return self.stems.setdefault(stem, len(self.stems))


class Stems:
    """The stems in each word of one language, worked out once a word."""

    def __init__(self, lang: str, forms: Sequence[str], vocabulary: Vocabulary) -> None:
        self._forms, self._vocabulary, self._stem = forms, vocabulary, stemmer(lang)
        self._function_words = {fold(word) for word in function_words(lang)}
        self._known: dict[str, tuple[int, bool]] = {}
        # The terms of all words so far lie end to end. A word that has not been seen starts at -1.
        self._start, self._size = np.full(len(forms), -1), np.zeros(len(forms), np.int64)
        self._stems, self._is_function = array("i"), array("b")

    def of_words(self, words: Array) -> tuple[Array, Array, Array]:
        """For each term: the place of its word, its stem's number, and whether it is a function word.

        The words "the", "kilns" and "kiln-oven" give the places [0, 1, 2, 2] and the stems of the, kiln, kiln and oven.
        """
        for word in np.unique(words[self._start[words] < 0]).tolist():
            self._start[word] = len(self._stems)
            for stem, is_function in self._analysed(self._forms[word]):
                self._stems.append(stem)
                self._is_function.append(is_function)
            self._size[word] = len(self._stems) - self._start[word]
        sizes = self._size[words]
        places = np.repeat(np.arange(len(words)), sizes)
        at = self._start[words][places] + places_in_runs(sizes)
        return places, np.frombuffer(self._stems, np.int32)[at], np.frombuffer(self._is_function, bool)[at]

    def of_pairs(self, text: str) -> Iterator[tuple[int, int]]:
        """The line and the stem's number of each pair of characters, in a script that is searched by pairs."""
        for number, line in enumerate(text.split("\n")):
            if not line.isascii():
                for term in filter(HAS_PAIRED.match, terms_of(line)):
                    if term not in self._known:
                        self._known[term] = self._vocabulary.number(term, term), False
                    yield number, self._known[term][0]

    def _analysed(self, form: str) -> Iterator[tuple[int, bool]]:
        is_plain = form.isascii() and form.isalnum() and len(form) <= LONGEST
        terms = [form.lower()] if is_plain else terms_of(form, pairs=False)
        # A stemmer needs the accents that the term has lost.
        keeps_accents = not is_plain and len(terms) == 1 and form.isalpha() and not HAS_PAIRED.search(form)
        for term in terms:
            spelt = form.lower() if keeps_accents else term
            if spelt not in self._known:
                is_function = term in self._function_words
                number = self._vocabulary.number(term, term if is_function else fold(self._stem(spelt)) or term)
                self._known[spelt] = number, is_function
                if is_function:
                    self._vocabulary.function_stems.add(number)
            yield self._known[spelt]
