"""Finds the terms in a site's words, and their stems."""

import threading
from array import array
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...language.function_words import function_words
from ...language.stemming import stemmer
from ...language.words import WHOLE
from ...system.arrays import Array, places_in_runs
from .terms import LONGEST, TermRole, fold, form_class, hashes_of, is_paired, terms_in

LITERAL = "="
"""The prefix of the stem that lists every use of a function word. Its plain stem lists only the uses in titles."""
SEPARATOR = "\x00"
"""Stands between a written form and each of its stems."""
Compounds = Mapping[str, Sequence[str]]
"""The pieces of each word that the site writes with soft hyphens."""

_MOST_REMEMBERED_WORDS = 200_000
_NUMBERS_PER_USE = 3
"""A term's number, its role, and whether it is in capitals."""
_this_thread = threading.local()


class Terms(NamedTuple):
    """Arrays with an entry for each use of a term, in the order of the text."""

    stem: Array
    """The number of its stem, which is an index into `Stems.names`."""
    title_stem: Array
    """The number of the stem under which it counts in a title. That differs from `stem` only for a function word."""
    hash: Array
    """The hash of the folded term."""
    form_class: Array
    """What `form_class` gives for it."""
    role: Array
    """Its `TermRole`."""
    is_in_capitals: Array
    """1 if it is written in capitals and is more than one letter, and otherwise 0."""


class Found(NamedTuple):
    """The terms that were found in a sequence of words."""

    places: Array
    """For each use of a term, the position of its word in the sequence."""
    terms: Terms
    spellings: list[str]
    """Each distinct written form, joined to its stems by `SEPARATOR`."""


class Stems:
    """Splits the words of one language into terms and stems them. Each distinct word is analysed only once."""

    def __init__(self, lang: str, compounds: Compounds) -> None:
        self.lang = lang
        self.compounds = compounds
        self.names: list[str] = []
        """Each stem, by its number."""
        self._stem = stemmer(lang)
        self._function_words = {fold(word) for word in function_words(lang) if not is_paired(fold(word))}
        self._stem_numbers: dict[str, int] = {}
        # These have an entry for each distinct term.
        self._term_numbers: dict[str, int] = {}
        self._stems = array("I")
        self._title_stems = array("I")
        self._hashes = array("I")
        self._form_classes = array("B")
        self._spellings: list[str] = []
        self._unhashed: list[str] = []
        # `_uses` has the terms of all words so far, end to end, each as `_NUMBERS_PER_USE` numbers.
        # Those of the word with the number n go from `_bounds[n]` to `_bounds[n + 1]`, counted in terms.
        self._word_numbers: dict[str, int] = {}
        self._uses = array("I")
        self._bounds = array("I", [0])

    def __len__(self) -> int:
        return len(self._word_numbers)

    def of_words(self, forms: Sequence[str], words: Array) -> Found:
        """Finds the terms in a text. `words` has an index into `forms` for each of the text's words.

        The words "the", "kilns" and "kiln-oven" give the places [0, 1, 2, 2] and the stems of the, kiln, kiln and oven.
        """
        for form in forms:
            if form not in self._word_numbers:
                self._add_word(form)
        self._hashes.frombytes(hashes_of(self._unhashed).tobytes())
        self._unhashed.clear()

        # For each of `forms`: its number among the words that have been analysed.
        word_numbers = np.fromiter(map(self._word_numbers.__getitem__, forms), np.int64, len(forms))
        # For each word of the text: where its terms start in `_uses`, and how many it has.
        bounds = np.array(self._bounds, np.int64)
        starts = bounds[word_numbers][words]
        term_counts = np.diff(bounds)[word_numbers][words]
        # For each use of a term in the text: the position of its word, and its row in `_uses`.
        places = np.repeat(np.arange(len(words)), term_counts)
        rows = starts[places] + places_in_runs(term_counts)
        term, role, is_in_capitals = np.array(self._uses).reshape(-1, _NUMBERS_PER_USE)[rows].T
        terms = Terms(
            stem=np.array(self._stems)[term],
            title_stem=np.array(self._title_stems)[term],
            hash=np.array(self._hashes)[term],
            form_class=np.array(self._form_classes)[term],
            role=role,
            is_in_capitals=is_in_capitals,
        )
        distinct_terms = np.flatnonzero(np.bincount(term)).tolist()
        spellings = list(map(self._spellings.__getitem__, distinct_terms))
        return Found(places, terms, spellings)

    def _add_word(self, form: str) -> None:
        """Splits a new word into its terms, and stores them."""
        is_plain = form.isascii() and form.isalpha() and form[1:].islower() and len(form) <= LONGEST
        terms: Iterable[tuple[str, TermRole]]
        if is_plain:  # Most words are, and need no pattern.
            terms = [(form, TermRole.WORD)]
        else:
            terms = terms_in(form.removeprefix(WHOLE))
        for spelt, role in terms:
            is_in_capitals = len(spelt) > 1 and spelt.isupper()
            self._uses.extend((self._term_number(spelt.lower(), role), role, is_in_capitals))
            for piece in self.compounds.get(spelt, ()):
                self._uses.extend((self._term_number(piece.lower(), TermRole.PIECE), TermRole.PIECE, False))
        self._word_numbers[form] = len(self._bounds) - 1
        self._bounds.append(len(self._uses) // _NUMBERS_PER_USE)

    def _term_number(self, spelt: str, role: TermRole) -> int:
        """Returns a term's number, and stores the term if it is new. `spelt` keeps its accents, which stemmers need."""
        if spelt in self._term_numbers:
            return self._term_numbers[spelt]
        term = fold(spelt)
        if term in self._function_words:
            stems = [LITERAL + term, term]
        elif role is TermRole.NAME or is_paired(term):
            stems = [term]
        else:
            stems = [fold(self._stem(spelt)) or term]
        stem_number = self._stem_number(stems[0])
        self._stems.append(stem_number)
        if len(stems) == 1:
            self._title_stems.append(stem_number)
        else:
            self._title_stems.append(self._stem_number(term))
        self._spellings.append(SEPARATOR.join([term, *stems]))
        self._form_classes.append(form_class(term))
        self._unhashed.append(term)
        return self._term_numbers.setdefault(spelt, len(self._term_numbers))

    def _stem_number(self, stem: str) -> int:
        """Returns a stem's number, and gives a new stem the next one."""
        number = self._stem_numbers.setdefault(stem, len(self.names))
        if number == len(self.names):
            self.names.append(stem)
        return number


def stems_for(lang: str, compounds: Compounds) -> Stems:
    """Returns this thread's `Stems`. It is kept from batch to batch, so that each distinct word is analysed once."""
    stems: Stems | None = getattr(_this_thread, "stems", None)
    if stems is None or (stems.lang, stems.compounds) != (lang, compounds) or len(stems) > _MOST_REMEMBERED_WORDS:
        stems = Stems(lang, compounds)
        _this_thread.stems = stems
    return stems
