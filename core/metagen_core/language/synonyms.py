"""Finds the abbreviations that a text defines, which search treats as synonyms of their full forms."""

import re
from collections.abc import Iterable, Iterator, Sequence

from .function_words import function_words

Group = tuple[str, ...]
"""Words and phrases that mean the same."""

_ABBREVIATION = r"[A-Z]{2,8}"
_BRACKET = re.compile(
    rf"""\( (?: ["“]? (?P<short>{_ABBREVIATION}) s? ["”]? \)
              | (?<=[A-Z]{{2}}\ \() (?P<long>[^\W\d][^()\n]{{5,80}}) \) )""",
    re.VERBOSE,
)
"""Brackets around an abbreviation, or around a full form after one.

The pattern opens with the bracket, which `re` looks for many times faster than a class of letters.
"""
_ENDS_IN_AN_ABBREVIATION = re.compile(rf"\b({_ABBREVIATION}) \Z")
_WORD = re.compile(r"[^\W_]+(?:['’]s)?")
_CLAUSE_END = re.compile(r"[.:;!?()\n]")
_LONGEST_FULL_FORM_CHARACTERS = 100


def abbreviations_in(text: str, lang: str) -> Iterator[Group]:
    """Yields each abbreviation with its full form. Both "paid time off (PTO)" and "PTO (paid time off)" define one."""
    grammar = function_words(lang)
    for bracket in _BRACKET.finditer(text):
        start = max(bracket.start() - _LONGEST_FULL_FORM_CHARACTERS, 0)
        before = text[start : bracket.start()]
        if bracket["short"]:
            short = bracket["short"]
            words = _WORD.findall(_CLAUSE_END.split(before)[-1].lower())
        elif ending := _ENDS_IN_AN_ABBREVIATION.search(before):
            short = ending[1]
            words = _WORD.findall(bracket["long"].lower())
        else:
            continue
        full_form = _words_that_spell(short.lower(), words, grammar)
        if full_form and short.lower() not in grammar:
            yield short.lower(), " ".join(full_form)


def _words_that_spell(letters: str, words: Sequence[str], grammar: frozenset[str]) -> Sequence[str]:
    """Returns the last words if the letters are their initials, or else none.

    A function word may lack its letter, as "of" does in USA.
    """
    full_form: Sequence[str] = ()
    for start in reversed(range(len(words))):
        word = words[start]
        if word[0] != letters[-1]:
            if word not in grammar:
                break
        elif len(letters) > 1:
            letters = letters[:-1]
        else:
            full_form = words[start:]
            if word not in grammar:  # Otherwise a better start may come: "Office of Acquisition (OA)".
                break
    return full_form


def synonyms_by_member(groups: Iterable[Group]) -> dict[str, list[str]]:
    """Maps each word or phrase to the others that share a group with it. Both are sorted."""
    others: dict[str, set[str]] = {}
    for group in groups:
        for member in group:
            others.setdefault(member, set()).update(group)
    return {member: sorted(others[member] - {member}) for member in sorted(others)}
