"""What each word of the site is in one language: its stem, its spelling as a keyword, and where it may stand."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from enum import IntFlag
from functools import cache

import numpy as np
import Stemmer
from numpy.typing import NDArray

from .affixes import Affixes
from .function_words import function_words, plain, word_list
from .words import BREAK, IS_UNSPACED, LINE, words_of

BASE = 0x9E3779B97F4A7C15
"""Keys are polynomials of stems in this base, so `docker-compose` and `docker compose` get the same key."""
_WRAP = 1 << 64


class Trait(IntFlag):
    WALL = 1
    """No keyword holds it: punctuation, code, a bare number, an ignored word."""
    FUNCTION = 2
    JOINER = 4
    OPENS = 8
    """It lost a prefix, so it can only be a keyword's first word."""
    CLOSES = 16
    """It lost a suffix, so it can only be the last."""
    CAPITAL = 32
    ACRONYM = 64
    DIGIT = 128
    INFLECTED = 256
    SLIGHT = 512
    """One character, which is rarely a keyword by itself."""
    BEFORE_NOUN = 1024
    BEFORE_VERB = 2048
    COMPOUND = 4096
    IDENTIFIER = 1 << 13
    VERB = 1 << 14
    FINITE = 1 << 15
    """A verb in the form that follows its subject, which no phrase holds."""
    VAGUE = 1 << 16
    PLURAL = 1 << 17


_WALL, _FUNCTION, _JOINER, _OPENS, _CLOSES, _CAPITAL, _ACRONYM, _DIGIT, _INFLECTED, _SLIGHT, *_ = map(int, Trait)


@cache
def stemmer(lang: str) -> Callable[[str], str]:
    try:
        stem: Callable[[str], str] = Stemmer.Stemmer(lang, 0).stemWord
    except KeyError:
        # Words in Latin letters, in a language that has no stemmer and uses another script, are mostly English.
        return stemmer("en") if lang in ("zh", "ja", "ko", "th") else str
    return stem


@cache
def _word_classes(lang: str) -> dict[str, int]:
    classes = {form: Trait.VAGUE for word in word_list(lang, "vague") for form in (word, f"{word}s")}
    for verb in word_list(lang, "verbs"):
        root = re.sub("(?<=[^aeiou])y$", "i", verb)
        classes[root + ("es" if re.search("(i|s|sh|ch|x)$", root) else "s")] = Trait.VERB | Trait.FINITE
        bare = verb.removesuffix("e")
        for form in (verb, root.removesuffix("e") + "ed", f"{bare}ing", f"{verb}{verb[-1]}ing", f"{verb}{verb[-1]}ed"):
            classes[form] = Trait.VERB | (Trait.INFLECTED if form.endswith("ing") else Trait.VERB)
    return {word: trait.value for word, trait in classes.items()}


class Lexicon:
    """Arrays indexed by a word's number. Only the words that the language has `uses` of are filled in."""

    def __init__(self, lang: str, forms: list[str], uses: NDArray[np.int64], ignored: Iterable[str] = ()) -> None:
        self.lang = lang
        self._stem = stemmer(lang)
        self._stems: dict[str, int] = {}
        self._function_words = function_words(lang)
        self._neighbours = {
            word: int(trait)
            for name, trait in (("before_verb", Trait.BEFORE_VERB), ("before_noun", Trait.BEFORE_NOUN))
            for word in word_list(lang, name)
        }
        self._joiners = word_list(lang, "joiners")
        self._classes = _word_classes(lang)
        numbers = [number for number in np.flatnonzero(uses).tolist() if number not in (LINE, BREAK)]
        self._uses = dict(zip((forms[number] for number in numbers), uses[numbers].tolist(), strict=True))
        self._affixes = Affixes(lang, (forms[number] for number in numbers))
        self._ignored = {self.key_of(word) for word in ignored}
        self.spellings = list(forms)
        entries = []
        for number in numbers:
            self.spellings[number], traits = self._traits(forms[number])
            key, span = (0, 1) if traits & _WALL else self._key(self.spellings[number])
            entries.append((traits | _WALL if key in self._ignored else traits, key, span))
        alike: dict[str, int] = {}
        self.caseless = np.zeros(len(forms), np.int64)
        """One number for spellings that differ only in letter case."""
        self.caseless[numbers] = [alike.setdefault(self.spellings[number].lower(), number) for number in numbers]
        self.traits = np.full(len(forms), _WALL, np.uint32)
        self.keys, self.spans = np.zeros(len(forms), np.uint64), np.ones(len(forms), np.uint64)
        if entries:
            self.traits[numbers], self.keys[numbers], self.spans[numbers] = np.array(entries, np.uint64).T

    @property
    def ignored_keys(self) -> NDArray[np.uint64]:
        return np.array(sorted(self._ignored), np.uint64)

    def key_of(self, phrase: str) -> int:
        """The key that the phrase has when it is found in a text."""
        total = 0
        for word in words_of(phrase):
            key, span = self._key(self._traits(word)[0])
            total = (total * span + key) % _WRAP
        return total

    def stems_of(self, phrase: str) -> frozenset[str]:
        words = (plain(self._traits(word)[0]) for word in words_of(phrase))
        return frozenset(self._stem(part) for word in words for part in re.split("[-_]", word) if part)

    def _key(self, spelling: str) -> tuple[int, int]:
        key, span = 0, 1
        for part in plain(spelling).replace("_", "-").split("-"):
            stem = self._stems.setdefault(self._stem(part), len(self._stems) + 1)
            key, span = (key * BASE + stem * 0xD1342543DE82EF95) % _WRAP, span * BASE % _WRAP
        return key, span

    def _traits(self, form: str) -> tuple[str, int]:
        word = plain(form)
        if word in self._function_words and not (form.isupper() and len(form) > 1 and word in ("it", "us", "who")):
            return form, _FUNCTION | self._neighbours.get(word, 0) | (_JOINER if word in self._joiners else 0)
        if form[0] == "=" or len(form) > 40 or "@" in form or not any(map(str.isalpha, form)):
            return form, _WALL
        spelling, traits = (form, 0) if form.isascii() and form.isalnum() else self._without_affixes(form)
        if traits and plain(spelling) in self._function_words:
            return form, _FUNCTION
        if not spelling.islower():
            if spelling[1:] == spelling[1:].lower():
                traits |= _CAPITAL if spelling[0].isupper() else 0
            elif spelling[:2].islower():
                traits |= Trait.IDENTIFIER.value
            elif self._uses.get(word, 0) < self._uses.get(form, 1) and word not in self._classes:
                traits |= _ACRONYM  # Unlike DROP or WARNING, which are common words in capitals.
        if not spelling.isalpha():
            traits |= _DIGIT if any(map(str.isdigit, spelling)) else 0
            traits |= Trait.COMPOUND.value if "-" in spelling else 0
            traits |= Trait.IDENTIFIER.value if "_" in spelling or "." in spelling[1:] else 0
        if len(spelling) == 1:
            traits |= _SLIGHT if IS_UNSPACED.match(spelling) or not spelling.islower() else _FUNCTION
        if self.lang == "en" and len(word) > 4 and word.endswith(("ed", "ly", "ive", "ous", "ful", "ble", "al", "ic")):
            traits |= _INFLECTED
        if word[-1] == "s":
            traits |= Trait.PLURAL.value
        return spelling, traits | self._classes.get(word, 0)

    def _without_affixes(self, form: str) -> tuple[str, int]:
        bare = self._affixes.strip(form)
        if bare == form or not bare:
            return form, 0 if bare else _FUNCTION
        return bare, _CLOSES if form.startswith(bare) else _OPENS
