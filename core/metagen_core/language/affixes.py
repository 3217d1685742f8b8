"""Function words that are written as part of their neighbour: l'eau, Ada's, 서버에서, والمدينة."""

import re
from collections import Counter
from collections.abc import Iterable

from .function_words import function_words
from .languages import pattern, setting, word_list

_FIRST_HANGUL, _LAST_HANGUL, _FINAL_CONSONANTS = 0xAC00, 0xD7A3, 28


class Affixes:
    """Strips one language's prefixes and suffixes."""

    def __init__(self, lang: str, forms: Iterable[str]) -> None:
        """`forms`: the site's words in this language."""
        self._lang, self._grammar = lang, pattern(lang, "grammar")
        self._suffix = re.compile(f"(?:{pattern(lang, 'suffix').pattern}|{pattern('en', 'suffix').pattern})$", re.I)
        self._particle, self._doubtful = pattern(lang, "particle"), pattern(lang, "doubtful_particle")
        self._attaches_particles = bool(setting(lang, "attaches_particles"))
        bases = (self._doubtful.sub("", self._particle.sub("", form)) for form in forms)
        counts = Counter(bases if self._attaches_particles else ())
        self.known_nouns = {base for base, count in counts.items() if count > 1}
        """Those that the site has in several forms."""

    def strip(self, form: str) -> str:
        """The word without its suffix or prefix. Nothing is left of one that is all grammar, such as a verb form."""
        if self._attaches_particles and _FIRST_HANGUL <= ord(form[-1]) <= _LAST_HANGUL:
            return self._without_particle(form)
        conjunction = pattern(self._lang, "conjunction").match(form)
        if self._grammar.fullmatch(form) or (conjunction and form[conjunction.end() :] in function_words(self._lang)):
            return ""
        if suffix := self._suffix.search(form):
            return form[: suffix.start()]
        prefix = pattern(self._lang, "prefix").match(form)
        return form[prefix.end() :] if prefix else form

    def _without_particle(self, form: str) -> str:
        if ending := pattern(self._lang, "verb_ending").search(form):
            return form[: ending.start()]
        if self._grammar.fullmatch(form):
            return ""
        if particle := self._particle.search(form):
            return form[: particle.start()]
        # 국가 and 정도 only look as if they ended in a particle. The site shows which nouns stand without it.
        noun = self._doubtful.sub("", form)
        is_likely = len(noun) > 1 and _agrees(form) and not form.endswith(tuple(word_list(self._lang, "whole_nouns")))
        return noun if is_likely or noun[-1].isascii() or noun in self.known_nouns else form


def _agrees(form: str) -> bool:
    """Whether the last syllable is the form of a particle that the syllable before it calls for."""
    ends_in_consonant = (ord(form[-2]) - _FIRST_HANGUL) % _FINAL_CONSONANTS != 0
    return form[-1] in ("의과이" if ends_in_consonant else "의와가로")
