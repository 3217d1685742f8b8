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

_KEY_BASE = 0x9E3779B97F4A7C15
"""A key is a polynomial of stems in this base, so `docker-compose` and `docker compose` get the same key."""
_KEY_MODULUS = 1 << 64
_LONGEST_WORD_CHARACTERS = 40
_LONGEST_ACRONYM_LETTERS = 6
_ABBREVIATION = re.compile(r"(?:[a-z]\.)+[a-z]")
_ORDINAL_OR_TELEPHONE = re.compile(r"\d\d?(?:ST|ND|RD|TH)|0\d{3,}|\d{6,}|\d{3}[-.](?:\d{3}[-.])?\d{4}")
_ACRONYMS_LIKE_FUNCTION_WORDS = ("IT", "US", "WHO")


class Trait:
    """What may be true of a word, a bit each. They are plain numbers, since arrays of them are tested."""

    WALL = 1 << 0
    """It is never part of a keyword: punctuation, code, a compound with an ignored word in it."""
    FUNCTION = 1 << 1
    JOINER = 1 << 2
    """A function word that may stand inside a keyword: "point of sale"."""
    OPENER = 1 << 3
    """A function word that may open a keyword: "third party"."""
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
    IN_CAPITALS = 1 << 28


_TRAIT_BY_LIST = {
    "joiners": Trait.JOINER,
    "openers": Trait.OPENER,
    "before_noun": Trait.BEFORE_NOUN,
    "before_verb": Trait.BEFORE_VERB,
    "prepositions": Trait.PREPOSITION,
    "courtesy": Trait.COURTESY,
}
_TRAIT_BY_PATTERN = {"verb_form": Trait.VERB_ENDING, "adjective": Trait.ADJECTIVE_ENDING, "noun": Trait.NOUN_ENDING}


class Lexicon:
    """The facts about each word of one language, in arrays that are indexed by the word's number.

    Only the words that `cover` has been given are filled in.
    """

    def __init__(self, lang: str, forms: list[str], used: Iterable[int], ignored: Collection[str] = ()) -> None:
        """`used` are the numbers of the site's words in this language, which only some languages need to look at."""
        self.lang = lang
        self._function_words = function_words(lang)
        self._listed_traits = _traits_from_lists(lang)
        self._endings = [(pattern(lang, name), trait) for name, trait in _TRAIT_BY_PATTERN.items()]
        self._affixes = Affixes(lang, (forms[number] for number in used if number not in (LINE, BREAK)))

        # These caches belong to the instance, so that they are freed with it.
        self._stem = cache(stemmer(lang))
        self._hash_of = cache(self._hash_stem)
        self._analysed = cache(self._analyse)
        self.key_of = lru_cache(maxsize=1 << 16)(self._key_of)

        self.ignored_keys = frozenset(map(self.key_of, ignored))
        self.longest_ignored = max((len(_parts_of(phrase)) for phrase in ignored), default=0)
        """The most words that a phrase to ignore has."""

        self.forms = forms
        self.spellings = list(forms)
        """Each word as a keyword spells it, without its affixes."""
        self.traits = np.full(len(forms), Trait.WALL, np.uint32)
        self.keys = np.zeros(len(forms), np.uint64)
        self.spans = np.ones(len(forms), np.uint64)
        """What a phrase's key is multiplied by before this word's key is added to it."""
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
        """Fills in the arrays for these words, where that has not been done yet."""
        is_wanted = np.zeros(len(self.forms), bool)
        is_wanted[words] = True
        numbers = np.flatnonzero(is_wanted & ~self._is_covered).tolist()
        if not numbers:
            return
        self._is_covered[numbers] = True

        entries = [self._entry(number) for number in numbers]
        traits, keys, spans = np.array(entries, np.uint64).T
        self.traits[numbers] = traits
        self.keys[numbers] = keys
        self.spans[numbers] = spans

        lower_spellings = [self.spellings[number].lower() for number in numbers]
        known = self._caseless_numbers
        self.caseless[numbers] = [known.setdefault(spelling, len(known) + 1) for spelling in lower_spellings]
        self.lengths[numbers] = list(map(len, lower_spellings))

    def _entry(self, number: int) -> tuple[int, int, int]:
        """Stores a word's spelling, and returns its traits, key and span."""
        form = self.forms[number]
        spelling, traits = self._analysed(form)
        self.spellings[number] = spelling
        if traits & Trait.WALL:
            return traits, 0, 1
        if spelling.isupper():
            traits |= Trait.IN_CAPITALS
        key, span = self._key_and_span(spelling)
        if self.ignored_keys and traits & (Trait.COMPOUND | Trait.IDENTIFIER) and self.ignores(form):
            traits |= Trait.WALL
        return traits, key, span

    def has(self, words: NDArray[np.int32], traits: int) -> NDArray[np.bool_]:
        """Whether each word has any of some traits."""
        has_any: NDArray[np.bool_] = self.traits[words] & np.uint32(traits) != 0
        return has_any

    def _key_of(self, phrase: str) -> int:
        """Returns the key that a phrase has when it is found in a text."""
        phrase_key = 0
        for word in words_of(phrase):
            spelling, _ = self._analysed(word)
            key, span = self._key_and_span(spelling)
            phrase_key = (phrase_key * span + key) % _KEY_MODULUS
        return phrase_key

    def ignores(self, phrase: str) -> bool:
        """Whether the phrase holds a word or phrase that is to be ignored, even as a part of a compound."""
        return bool(self.ignored_keys) and any(self.ignored_among(_parts_of(phrase)))

    def ignored_among(self, words: Sequence[str]) -> list[bool]:
        """Whether each of some running words is to be ignored, by itself or as a part of a phrase."""
        ignored = [False] * len(words)
        for size in range(1, self.longest_ignored + 1):
            for start in range(len(words) - size + 1):
                if self.key_of(" ".join(words[start : start + size])) in self.ignored_keys:
                    ignored[start : start + size] = [True] * size
        return ignored

    def stems_of(self, phrase: str) -> frozenset[str]:
        """Returns the stems of a phrase's content words, or of all its words if it has none. Hyphens part words."""
        parts: list[str] = []
        for word in words_of(phrase):
            spelling, _ = self._analysed(word)
            parts += filter(None, plain(spelling).split("-"))
        content_parts = [part for part in parts if part not in self._function_words]
        return frozenset(map(self._stem, content_parts or parts))

    def _key_and_span(self, spelling: str) -> tuple[int, int]:
        """Returns a word's key and span. Each part of a compound counts as a word."""
        key = 0
        span = 1
        for part in plain(spelling).replace("_", "-").split("-"):
            key = (key * _KEY_BASE + self._hash_of(part)) % _KEY_MODULUS
            span = span * _KEY_BASE % _KEY_MODULUS
        return key, span

    def _hash_stem(self, word: str) -> int:
        stem = self._stem(word).encode(errors="replace")
        return int.from_bytes(blake2b(stem, digest_size=8).digest())

    def _analyse(self, form: str) -> tuple[str, int]:
        """Returns a word's spelling as a keyword, and its traits."""
        word = plain(form)
        listed_traits = self._listed_traits.get(word, 0)
        if word in self._function_words and form not in _ACRONYMS_LIKE_FUNCTION_WORDS:
            traits = Trait.FUNCTION | listed_traits
            if form.istitle() and len(form) > 1:
                traits |= Trait.CAPITAL
            return form, traits
        if form[0] == WHOLE or len(form) > _LONGEST_WORD_CHARACTERS or "@" in form:
            return form, Trait.WALL
        if _ABBREVIATION.fullmatch(form) or _ORDINAL_OR_TELEPHONE.fullmatch(form):
            return form, Trait.WALL
        if not any(map(str.isalpha, form)):
            return form, Trait.NUMBER

        spelling = form
        if not (form.isascii() and form.isalnum()):  # Plain ASCII has no affix to strip.
            spelling = self._affixes.strip(form)
        traits = listed_traits
        if spelling != form:
            if not spelling or plain(spelling) in self._function_words:
                return form, Trait.FUNCTION | listed_traits
            traits |= self._affix_trait(form, spelling)
        traits |= _shape(spelling)
        if spelling.isascii() and setting(self.lang, "quotes_english"):
            traits |= Trait.FOREIGN
        for ending, trait in self._endings:
            if ending.fullmatch(spelling):
                traits |= trait
        return spelling, traits

    def _affix_trait(self, form: str, spelling: str) -> int:
        """Returns the trait that says what was stripped from a word to leave this spelling."""
        if form.startswith(spelling):
            return Trait.LOST_SUFFIX
        prefix = plain(form.removesuffix(spelling)).rstrip("'")
        if self._listed_traits.get(prefix, 0) & Trait.JOINER:
            return Trait.JOINED
        return Trait.LOST_PREFIX


def _parts_of(phrase: str) -> list[str]:
    """Returns a phrase's words, with each compound split into its parts."""
    return words_of(re.sub("[-_]", " ", phrase))


def _shape(spelling: str) -> int:
    """Returns the traits that a word's characters show."""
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
        elif len(spelling) <= _LONGEST_ACRONYM_LETTERS or not spelling.isalpha():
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
def _traits_from_lists(lang: str) -> dict[str, int]:
    """Returns the traits that a language's lists give, by word. A listed verb counts in its English forms too."""
    traits = {}
    for word in word_list(lang, "vague"):
        traits[word] = Trait.VAGUE
        traits[f"{word}s"] = Trait.VAGUE
    for verb in word_list(lang, "verbs"):
        traits |= _verb_forms(verb)
    for name, trait in _TRAIT_BY_LIST.items():
        for word in word_list(lang, name):
            traits[word] = traits.get(word, 0) | trait
    return traits


def _verb_forms(verb: str) -> dict[str, int]:
    """Returns the forms that English spelling may give a verb, with their traits. Some of them are not words."""
    root = re.sub("(?<=[^aeiou])y$", "i", verb)
    ending = "es" if re.search("(i|s|sh|ch|x)$", root) else "s"
    forms = {root + ending: Trait.VERB | Trait.FINITE, verb: Trait.VERB}
    for start in (verb.removesuffix("e"), root.removesuffix("e"), verb + verb[-1]):
        forms[f"{start}ed"] = Trait.VERB
        forms[f"{start}ing"] = Trait.VERB
    return forms
