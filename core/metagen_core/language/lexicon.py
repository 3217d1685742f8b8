"""What each word of the site is in one language: its stem, its spelling as a keyword, and where it may stand."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from .affixes import Affixes
from .function_words import function_words
from .languages import pattern, plain, setting, word_list
from .stemming import stemmer
from .words import BREAK, IS_UNSPACED, LINE, WHOLE, words_of

_BASE, _WRAP = 0x9E3779B97F4A7C15, 1 << 64
"""A key is a polynomial of stems in this base, so `docker-compose` and `docker compose` get the same key."""
_LONGEST, _LONGEST_ACRONYM = 40, 6
_ABBREVIATION = re.compile(r"(?:[a-z]\.)+[a-z]")
_ORDINAL_OR_TELEPHONE = re.compile(r"\d\d?(?:ST|ND|RD|TH)|0\d{3,}|\d{6,}|\d{3}[-.](?:\d{3}[-.])?\d{4}")
_ACRONYMS_LIKE_FUNCTION_WORDS = ("IT", "US", "WHO")


class Trait:
    """What may be true of a word, a bit each. They are plain numbers, since arrays of them are tested."""

    WALL = 1 << 0
    """No keyword holds it: punctuation, code, a compound with an ignored word in it."""
    FUNCTION = 1 << 1
    JOINER = 1 << 2
    """A function word that may stand inside a keyword: "point of sale"."""
    OPENER = 1 << 3
    """A function word that may open one: "third party"."""
    NUMBER = 1 << 4
    """It may close a name: "Python 3"."""
    LOST_PREFIX = 1 << 5
    LOST_SUFFIX = 1 << 6
    BEFORE_NOUN = 1 << 7
    BEFORE_VERB = 1 << 8
    PREPOSITION = 1 << 9
    CAPITAL = 1 << 10
    ACRONYM = 1 << 11
    MIXED_CASE = 1 << 12
    DIGIT = 1 << 13
    COMPOUND = 1 << 14
    IDENTIFIER = 1 << 15
    ONE_CHARACTER = 1 << 16
    VERB = 1 << 17
    """On the language's list of verbs."""
    FINITE = 1 << 18
    """A verb in the form that follows its subject, which no phrase holds."""
    VERB_ENDING = 1 << 19
    ADJECTIVE_ENDING = 1 << 20
    NOUN_ENDING = 1 << 21
    VAGUE = 1 << 22
    PLURAL = 1 << 23
    FOREIGN = 1 << 24
    """In Latin letters, amid a language of another script."""
    UNSPACED = 1 << 25
    JOINED = 1 << 26
    """Its prefix is a joiner, as in "détection d'intrusion"."""
    COURTESY = 1 << 27
    """It stands before a private person's name, as "Mrs" does."""


_BY_LIST = {
    "joiners": Trait.JOINER,
    "openers": Trait.OPENER,
    "before_noun": Trait.BEFORE_NOUN,
    "before_verb": Trait.BEFORE_VERB,
    "prepositions": Trait.PREPOSITION,
    "courtesy": Trait.COURTESY,
}
_BY_PATTERN = {"verb_form": Trait.VERB_ENDING, "adjective": Trait.ADJECTIVE_ENDING, "noun": Trait.NOUN_ENDING}


class Lexicon:
    """Arrays indexed by a word's number. Only the words that `cover` has been given are filled in."""

    def __init__(self, lang: str, forms: list[str], used: Iterable[int], ignored: Collection[str] = ()) -> None:
        """`used`: the numbers of the site's words in this language, which only some languages need to look at."""
        self.lang = lang
        self._stem, self._number_of = cache(stemmer(lang)), cache(self._hashed)
        self._analysed = cache(self._analyse)
        self.key_of = lru_cache(maxsize=1 << 16)(self._key_of)
        self._function_words, self._classes = function_words(lang), _word_classes(lang)
        self._endings = [(pattern(lang, name), trait) for name, trait in _BY_PATTERN.items()]
        self._affixes = Affixes(lang, (forms[number] for number in used if number not in (LINE, BREAK)))
        self.ignored_keys = frozenset(self.key_of(phrase) for phrase in ignored)
        self.longest_ignored = max((len(words_of(re.sub("[-_]", " ", phrase))) for phrase in ignored), default=0)
        """The most words that a phrase to ignore has."""

        self.forms, self.spellings = forms, list(forms)
        self.traits = np.full(len(forms), Trait.WALL, np.uint32)
        self.keys, self.spans = np.zeros(len(forms), np.uint64), np.ones(len(forms), np.uint64)
        """A word's key, and what a key is multiplied by when this word is added to it."""
        self.caseless = np.zeros(len(forms), np.int64)
        """One number for spellings that differ only in letter case."""
        self.lengths = np.zeros(len(forms), np.float32)
        self._caseless_numbers: dict[str, int] = {}
        self._is_covered = np.zeros(len(forms), bool)
        self._is_covered[: BREAK + 1] = True

    @property
    def settings(self) -> str:
        """All that a word's entry depends on, apart from its form."""
        return repr((self.lang, sorted(self.ignored_keys), self.longest_ignored, sorted(self._affixes.known_nouns)))

    def cover(self, words: NDArray[np.int32]) -> None:
        """Fills in the entries of those of these words that have none yet."""
        is_new = np.zeros(len(self.forms), bool)
        is_new[words] = True
        numbers = np.flatnonzero(is_new & ~self._is_covered).tolist()
        if not numbers:
            return
        self._is_covered[numbers] = True
        entries = [self._entry(number) for number in numbers]
        self.traits[numbers], self.keys[numbers], self.spans[numbers] = np.array(entries, np.uint64).T
        lower = [self.spellings[number].lower() for number in numbers]
        alike = self._caseless_numbers
        self.caseless[numbers] = [alike.setdefault(word, len(alike) + 1) for word in lower]
        self.lengths[numbers] = [len(word) for word in lower]

    def _entry(self, number: int) -> tuple[int, int, int]:
        """Settles a word's spelling, and gives its traits, key and span."""
        form = self.forms[number]
        self.spellings[number], traits = self._analysed(form)
        key, span = (0, 1) if traits & Trait.WALL else self._key(self.spellings[number])
        if self.ignored_keys and traits & (Trait.COMPOUND | Trait.IDENTIFIER) and self.ignores(form):
            traits |= Trait.WALL
        return traits, key, span

    def has(self, words: NDArray[np.int32], traits: int) -> NDArray[np.bool_]:
        """Whether each word has any of some traits."""
        found: NDArray[np.bool_] = self.traits[words] & np.uint32(traits) != 0
        return found

    def _key_of(self, phrase: str) -> int:
        """The key that the phrase has when it is found in a text."""
        total = 0
        for word in words_of(phrase):
            key, span = self._key(self._analysed(word)[0])
            total = (total * span + key) % _WRAP
        return total

    def ignores(self, phrase: str) -> bool:
        """Whether the phrase holds a word or phrase that is to be ignored, even as a part of a compound."""
        return bool(self.ignored_keys) and any(self.ignored_among(words_of(re.sub("[-_]", " ", phrase))))

    def ignored_among(self, words: Sequence[str]) -> list[bool]:
        """Whether each of some running words is to be ignored, by itself or as a part of a phrase."""
        ignored = [False] * len(words)
        for size in range(1, self.longest_ignored + 1):
            for start in range(len(words) - size + 1):
                if self.key_of(" ".join(words[start : start + size])) in self.ignored_keys:
                    ignored[start : start + size] = [True] * size
        return ignored

    def stems_of(self, phrase: str) -> frozenset[str]:
        """The stems of a phrase's content words, and of the parts that hyphens join."""
        words = (plain(self._analysed(word)[0]) for word in words_of(phrase))
        parts = [part for word in words for part in word.split("-") if part]
        return frozenset(map(self._stem, [part for part in parts if part not in self._function_words] or parts))

    def _key(self, spelling: str) -> tuple[int, int]:
        key, span = 0, 1
        for part in plain(spelling).replace("_", "-").split("-"):
            key, span = (key * _BASE + self._number_of(part)) % _WRAP, span * _BASE % _WRAP
        return key, span

    def _hashed(self, part: str) -> int:
        return int.from_bytes(blake2b(self._stem(part).encode(errors="replace"), digest_size=8).digest())

    def _analyse(self, form: str) -> tuple[str, int]:
        """A word's spelling as a keyword, and its traits."""
        word = plain(form)
        if word in self._function_words and form not in _ACRONYMS_LIKE_FUNCTION_WORDS:
            is_name = form.istitle() and len(form) > 1
            return form, Trait.FUNCTION | self._classes.get(word, 0) | (Trait.CAPITAL if is_name else 0)
        if form[0] == WHOLE or len(form) > _LONGEST or "@" in form or _ABBREVIATION.fullmatch(form):
            return form, Trait.WALL
        if _ORDINAL_OR_TELEPHONE.fullmatch(form):
            return form, Trait.WALL
        if not any(map(str.isalpha, form)):
            return form, Trait.NUMBER
        spelling = form if form.isascii() and form.isalnum() else self._affixes.strip(form)
        if not spelling or (plain(spelling) in self._function_words and spelling != form):
            return form, Trait.FUNCTION | self._classes.get(word, 0)
        traits = _shape(spelling) | self._classes.get(word, 0)
        if spelling != form and form.startswith(spelling):
            traits |= Trait.LOST_SUFFIX
        elif spelling != form:
            prefix = plain(form.removesuffix(spelling)).rstrip("'")
            traits |= Trait.JOINED if self._classes.get(prefix, 0) & Trait.JOINER else Trait.LOST_PREFIX
        if spelling.isascii() and setting(self.lang, "quotes_english"):
            traits |= Trait.FOREIGN
        for ending, trait in self._endings:
            if ending.fullmatch(spelling):
                traits |= trait
        return spelling, traits


def _shape(spelling: str) -> int:
    """The traits that a word's characters show."""
    traits = Trait.PLURAL if spelling[-1] == "s" else 0
    if len(spelling) == 1:
        traits |= Trait.FUNCTION if spelling.islower() else Trait.ONE_CHARACTER
    if spelling.islower() and spelling.isalpha():
        return traits
    if spelling[0].isupper():
        traits |= Trait.CAPITAL
    if spelling[1:] != spelling[1:].lower():
        if not spelling.removesuffix("s").isupper():
            traits |= Trait.MIXED_CASE
        elif len(spelling) <= _LONGEST_ACRONYM or not spelling.isalpha():
            traits |= Trait.ACRONYM
    if any(map(str.isdigit, spelling)):
        traits |= Trait.DIGIT
    if "-" in spelling:
        traits |= Trait.COMPOUND
    if "_" in spelling or "." in spelling[1:]:
        traits |= Trait.IDENTIFIER
    if IS_UNSPACED.match(spelling):
        traits |= Trait.UNSPACED
    return traits


@cache
def _word_classes(lang: str) -> dict[str, int]:
    """The traits that a language's lists give. A listed verb counts in its English forms too."""
    classes = {form: Trait.VAGUE for word in word_list(lang, "vague") for form in (word, f"{word}s")}
    for verb in word_list(lang, "verbs"):
        root = re.sub("(?<=[^aeiou])y$", "i", verb)
        classes[root + ("es" if re.search("(i|s|sh|ch|x)$", root) else "s")] = Trait.VERB | Trait.FINITE
        for start in (verb.removesuffix("e"), root.removesuffix("e"), verb + verb[-1]):
            classes |= dict.fromkeys((verb, f"{start}ed", f"{start}ing"), Trait.VERB)
    for name, trait in _BY_LIST.items():
        for word in word_list(lang, name):
            classes[word] = classes.get(word, 0) | trait
    return classes
