"""Function words that are written as part of their neighbour: l'eau, Ada's, 서버에서, والمدينة."""

import re
from collections import Counter
from collections.abc import Iterable

from .function_words import function_words
from .languages import pattern, setting, word_list

_FIRST_HANGUL = 0xAC00
_LAST_HANGUL = 0xD7A3
_FINAL_CONSONANTS = 28
"""Unicode lists the Hangul syllables in runs of this length. The first of each run has no final consonant."""
_PARTICLES_AFTER_A_CONSONANT = "의과이"
_PARTICLES_AFTER_A_VOWEL = "의와가로"


class Affixes:
    """Strips one language's prefixes and suffixes."""

    def __init__(self, lang: str, forms: Iterable[str]) -> None:
        """`forms` are the site's words in this language. They are read only if it attaches particles."""
        self._lang = lang
        self._grammar = pattern(lang, "grammar")
        self._suffix = re.compile(f"(?:{pattern(lang, 'suffix').pattern}|{pattern('en', 'suffix').pattern})$", re.I)
        self._particle = pattern(lang, "particle")
        self._doubtful_particle = pattern(lang, "doubtful_particle")
        self._attaches_particles = bool(setting(lang, "attaches_particles"))
        self.known_nouns: set[str] = set()
        """The nouns that the site has in several forms, without their particles."""
        if self._attaches_particles:
            counts = Counter(self._doubtful_particle.sub("", self._particle.sub("", form)) for form in forms)
            self.known_nouns = {noun for noun, count in counts.items() if count > 1}

    def strip(self, form: str) -> str:
        """Returns a word without its suffix or prefix. Nothing is left of one that is all grammar, like a verb form."""
        if self._attaches_particles and _FIRST_HANGUL <= ord(form[-1]) <= _LAST_HANGUL:
            return self._without_particle(form)
        if self._grammar.fullmatch(form):
            return ""
        conjunction = pattern(self._lang, "conjunction").match(form)
        if conjunction and form[conjunction.end() :] in function_words(self._lang):
            return ""
        if suffix := self._suffix.search(form):
            return form[: suffix.start()]
        if prefix := pattern(self._lang, "prefix").match(form):
            return form[prefix.end() :]
        return form

    def _without_particle(self, form: str) -> str:
        """Returns a Korean word without its verb ending or particle."""
        if ending := pattern(self._lang, "verb_ending").search(form):
            return form[: ending.start()]
        if self._grammar.fullmatch(form):
            return ""
        if particle := self._particle.search(form):
            return form[: particle.start()]
        # 국가 and 정도 only look as if they ended in a particle. The site shows which nouns stand without it.
        noun = self._doubtful_particle.sub("", form)
        if len(noun) > 1 and _agrees(form) and not form.endswith(tuple(word_list(self._lang, "whole_nouns"))):
            return noun
        if noun[-1].isascii() or noun in self.known_nouns:
            return noun
        return form


def _agrees(form: str) -> bool:
    """Whether the last syllable is the form of a particle that the syllable before it calls for."""
    ends_in_consonant = (ord(form[-2]) - _FIRST_HANGUL) % _FINAL_CONSONANTS != 0
    if ends_in_consonant:
        return form[-1] in _PARTICLES_AFTER_A_CONSONANT
    return form[-1] in _PARTICLES_AFTER_A_VOWEL
