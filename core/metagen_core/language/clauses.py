"""Shortens a sentence only where what is left still says the same."""

import re
from collections.abc import Sequence
from functools import cache

from .function_words import function_words
from .languages import pattern, setting, word_list
from .sentences import finished, is_balanced, is_finished, width
from .words import words_of

_PAUSE = r"; | [—–] | --? |—|: |；"
_SAYS_ENOUGH_CHARACTERS = 90
"""A shorter sentence often has its whole point in its relative clause: "A bung is a plug, which…"."""
_LONGEST_OPENER_CHARACTERS = 20
"""The search for a closing addition goes this far past the limit, so that it sees the words that open one."""
_ENDING_CHARACTERS = 30
"""So much of the end of a clause is searched for words that point to what follows."""
_DASHES = ("—", "–", "-", "--")
_BRACKETS = re.compile(r"\s\([^()]{2,}\)|（[^（）]{2,}）")
_FORMULA = re.compile(r"[=*+<>^]|\d / \d|^\W+[\d., ]+\W+$")


def main_clause(sentence: str, columns: int, least: int, lang: str) -> str:
    """Shortens a sentence to between `least` and `columns` wide, by dropping an aside or a closing addition.

    Returns an empty string if it cannot, without dropping words that narrow what stays.
    """
    without_asides = sentence
    if "(" in sentence or "（" in sentence:
        without_asides = _BRACKETS.sub(lambda aside: aside[0] if _is_needed(aside, lang) else "", sentence)
    if without_asides != sentence and is_finished(without_asides) and least <= width(without_asides) <= columns:
        return without_asides
    for text in dict.fromkeys((sentence, without_asides)):
        if shorter := _without_addition(text, columns, least, lang):
            return shorter
    return _without_relative_clause(without_asides, columns, lang)


def _without_addition(sentence: str, columns: int, least: int, lang: str) -> str:
    """Cuts a sentence before the last addition at which that is safe and makes it fit, or returns an empty string."""
    cuts = list(_additions(lang).finditer(sentence, 0, columns + _LONGEST_OPENER_CHARACTERS))
    for cut in reversed(cuts):
        kept = sentence[: cut.start()]
        rest = sentence[cut.end() :]
        shorter = finished(kept, lang)
        if least <= width(shorter) <= columns and _is_safe_cut(kept, cut[0].strip(), rest, lang):
            return shorter
    return ""


def _without_relative_clause(sentence: str, columns: int, lang: str) -> str:
    """Cuts a sentence before its relative clause if that is safe and makes it fit, or returns an empty string."""
    clause = pattern(lang, "relative_clause").search(sentence)
    if clause and _SAYS_ENOUGH_CHARACTERS <= clause.start() < columns:
        kept = sentence[: clause.start()]
        if _is_safe_cut(kept, ",", sentence[clause.end() :], lang):
            return finished(kept, lang)
    return ""


def without_connective(sentence: str, lang: str) -> str:
    """Returns a sentence without an opening such as "However,", which only ties it to the one before."""
    connective = pattern(lang, "connective").match(sentence)
    if not connective:
        return sentence
    rest = sentence[connective.end() :].lstrip()
    if not rest:
        return sentence
    first_word = rest.partition(" ")[0]
    is_ordinary_word = first_word.islower() and first_word.replace("'", "").replace("’", "").isalpha()
    if not is_ordinary_word:  # A name from code keeps its spelling.
        return rest
    return rest[0].upper() + rest[1:]


def stands_without_its_list(lead_in: str, lang: str) -> bool:
    """Whether the words before a colon are a sentence, as "Acme runs on three systems" is."""
    words = words_of(_BRACKETS.sub("", lead_in).lower())
    if not words or words[-1] in function_words(lang) or _ends_in_a_verb(words, lang):
        return False
    return not (_awaits_main_clause(lead_in, lang) or pattern(lang, "points_away").search(lead_in))


def _ends_in_a_verb(words: Sequence[str], lang: str) -> bool:
    """Whether the last of these words is a verb, as in "you will learn"."""
    *others, last = words
    verbs = word_list(lang, "verbs")
    follows_its_subject = bool(others) and others[-1] in word_list(lang, "before_verb")
    return follows_its_subject or last in verbs or last.removesuffix("s") in verbs


@cache
def _additions(lang: str) -> re.Pattern[str]:
    """Returns the pattern that finds where a clause begins which only adds to a complete statement."""
    return re.compile(f"{_PAUSE}|{pattern(lang, 'addition').pattern}")


def _is_needed(aside: re.Match[str], lang: str) -> bool:
    """Whether a bracket narrows the claim, or is a formula, or completes a function word before it."""
    if _FORMULA.search(aside[0]):
        return True
    before = aside.string[: aside.start()]
    return _ends_in_a_function_word(before, lang) or _may_limit(aside[0], lang)


def _ends_in_a_function_word(text: str, lang: str) -> bool:
    return text.rpartition(" ")[2].lower() in function_words(lang)


def _is_safe_cut(kept: str, mark: str, rest: str, lang: str) -> bool:
    """Whether `kept` says the same without `rest`. `mark` is the punctuation between them, if any."""
    if mark in _DASHES and mark in rest:  # The statement goes on after a second dash.
        return False
    if mark in (",", "") and pattern(lang, "verb_to_come").search(rest):  # It goes on after an interrupting clause.
        return False
    leads_on = _ends_in_a_function_word(kept, lang) or pattern(lang, "points_away").search(kept[-_ENDING_CHARACTERS:])
    if leads_on and mark != ";":
        return False
    # "Do not use fuels such as diesel" forbids less than "Do not use fuels".
    may_be_an_example = not mark or pattern(lang, "example_of").match(rest)
    if may_be_an_example and _may_limit(kept, lang):
        return False
    return is_balanced(kept) and not _awaits_main_clause(kept, lang) and not _may_limit(rest, lang)


def _awaits_main_clause(opening: str, lang: str) -> bool:
    """Whether a sentence's opening is a condition or a purpose whose main clause is still to come."""
    return bool(pattern(lang, "conditional").match(opening)) and not re.search("[,，]", opening)


def _may_limit(text: str, lang: str) -> bool:
    """Whether a text has a negation, or a word such as "only" that narrows a claim."""
    limiting_words = word_list(lang, "limiting")
    if not limiting_words:
        return True  # With no list for the language, nothing is known to be safe to drop.
    if pattern(lang, "negation").search(text):
        return True
    lower = text.lower()
    if setting(lang, "unspaced") or setting(lang, "attaches_particles"):
        return any(word in lower for word in limiting_words)
    return not limiting_words.isdisjoint(words_of(lower))
