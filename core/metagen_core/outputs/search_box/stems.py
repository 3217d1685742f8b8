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
"""Opens the stem under which a function word is listed in full. Its plain stem has only its uses in titles."""
SEPARATOR = "\x00"
"""Stands between a written form and each of its stems."""
Compounds = Mapping[str, Sequence[str]]

_MOST_REMEMBERED = 200_000
_this_thread = threading.local()


class Terms(NamedTuple):
    """Columns with an entry for each use of a term."""

    stem: Array
    title_stem: Array
    """The same, except for a function word."""
    hash: Array
    form_class: Array
    role: Array
    is_in_capitals: Array


class Found(NamedTuple):
    """The terms of some running words."""

    places: Array
    """Of each term's word."""
    terms: Terms
    spellings: list[str]
    """Each distinct written form with its stems."""


class Stems:
    """The terms in each word of one language, worked out once a word."""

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
        # The terms of all words so far lie end to end, each as its number, its role and whether it is in capitals.
        self._word_numbers: dict[str, int] = {}
        self._uses, self._bounds = array("I"), array("I", [0])

    def __len__(self) -> int:
        return len(self._word_numbers)

    def of_words(self, forms: Sequence[str], words: Array) -> Found:
        """The terms of running words, which are numbers into `forms`.

        The words "the", "kilns" and "kiln-oven" give the places [0, 1, 2, 2] and the stems of the, kiln, kiln and oven.
        """
        for form in forms:
            if form not in self._word_numbers:
                self._add_word(form)
        self._hashes.frombytes(hashes_of(self._unhashed).tobytes())
        self._unhashed.clear()

        numbers = np.fromiter(map(self._word_numbers.__getitem__, forms), np.int64, len(forms))
        bounds = np.array(self._bounds, np.int64)
        starts, sizes = bounds[numbers][words], np.diff(bounds)[numbers][words]
        places = np.repeat(np.arange(len(words)), sizes)
        term, role, is_in_capitals = np.array(self._uses).reshape(-1, 3)[starts[places] + places_in_runs(sizes)].T
        terms = Terms(
            stem=np.array(self._stems)[term],
            title_stem=np.array(self._title_stems)[term],
            hash=np.array(self._hashes)[term],
            form_class=np.array(self._form_classes)[term],
            role=role,
            is_in_capitals=is_in_capitals,
        )
        spellings = list(map(self._spellings.__getitem__, np.flatnonzero(np.bincount(term)).tolist()))
        return Found(places, terms, spellings)

    def _add_word(self, form: str) -> None:
        is_plain = form.isascii() and form.isalpha() and form[1:].islower() and len(form) <= LONGEST
        terms: Iterable[tuple[str, TermRole]] = (
            [(form, TermRole.WORD)] if is_plain else terms_in(form.removeprefix(WHOLE))
        )
        for spelt, role in terms:
            self._uses.extend((self._term_number(spelt.lower(), role), role, len(spelt) > 1 and spelt.isupper()))
            for piece in self.compounds.get(spelt, ()):
                self._uses.extend((self._term_number(piece.lower(), TermRole.PIECE), TermRole.PIECE, False))
        self._word_numbers[form] = len(self._bounds) - 1
        self._bounds.append(len(self._uses) // 3)

    def _term_number(self, spelt: str, role: TermRole) -> int:
        """A stemmer needs the accents that folding takes."""
        if spelt in self._term_numbers:
            return self._term_numbers[spelt]
        term = fold(spelt)
        if term in self._function_words:
            stems = [LITERAL + term, term]
        elif role is TermRole.NAME or is_paired(term):
            stems = [term]
        else:
            stems = [fold(self._stem(spelt)) or term]
        self._stems.append(self._stem_number(stems[0]))
        self._title_stems.append(self._stem_numbers[stems[0]] if len(stems) == 1 else self._stem_number(term))
        self._spellings.append(SEPARATOR.join([term, *stems]))
        self._form_classes.append(form_class(term))
        self._unhashed.append(term)
        return self._term_numbers.setdefault(spelt, len(self._term_numbers))

    def _stem_number(self, stem: str) -> int:
        number = self._stem_numbers.setdefault(stem, len(self.names))
        if number == len(self.names):
            self.names.append(stem)
        return number


def stems_for(lang: str, compounds: Compounds) -> Stems:
    """Kept from batch to batch, so that a process analyses each distinct word once."""
    stems: Stems | None = getattr(_this_thread, "stems", None)
    if stems is None or (stems.lang, stems.compounds) != (lang, compounds) or len(stems) > _MOST_REMEMBERED:
        stems = _this_thread.stems = Stems(lang, compounds)
    return stems
