"""Shortens a sentence only where what is left still says the same."""

import re
from collections.abc import Sequence
from functools import cache

from .function_words import function_words
from .languages import pattern, setting, word_list
from .sentences import finished, is_balanced, is_finished, width
from .words import words_of

_PAUSE = r"; | [—–] | --? |—|: |；"
_SAYS_ENOUGH = 90
"""Characters. A shorter sentence often has its whole point in its relative clause: "A bung is a plug, which…"."""
_DASHES = ("—", "–", "-", "--")
_BRACKETS = re.compile(r"\s\([^()]{2,}\)|（[^（）]{2,}）")
_FORMULA = re.compile(r"[=*+<>^]|\d / \d|^\W+[\d., ]+\W+$")


def main_clause(sentence: str, columns: int, least: int, lang: str) -> str:
    """The sentence without an aside or a closing addition, if nothing that goes narrows what stays. Else nothing."""
    plain = sentence
    if "(" in sentence or "（" in sentence:
        plain = _BRACKETS.sub(lambda aside: aside[0] if _is_needed(aside, lang) else "", sentence)
    if plain != sentence and is_finished(plain) and least <= width(plain) <= columns:
        return plain
    for text in dict.fromkeys((sentence, plain)):
        for cut in reversed(list(_additions(lang).finditer(text, 0, columns + 20))):
            kept, rest = text[: cut.start()], text[cut.end() :]
            if least <= width(finished(kept, lang)) <= columns and _is_safe(kept, cut[0].strip(), rest, lang):
                return finished(kept, lang)
    relative = pattern(lang, "relative_clause").search(plain)
    if relative and _SAYS_ENOUGH <= relative.start() < columns:
        kept = plain[: relative.start()]
        if _is_safe(kept, ",", plain[relative.end() :], lang):
            return finished(kept, lang)
    return ""


def without_connective(sentence: str, lang: str) -> str:
    """The sentence without an opening such as "However,", which only ties it to the one before."""
    found = pattern(lang, "connective").match(sentence)
    rest = sentence[found.end() :].lstrip() if found else ""
    if not rest:
        return sentence
    first_word = rest.partition(" ")[0]
    is_a_name_from_code = not first_word.replace("'", "").replace("’", "").isalpha() or not first_word.islower()
    return rest if is_a_name_from_code else rest[0].upper() + rest[1:]


def stands_without_its_list(lead_in: str, lang: str) -> bool:
    """Whether the words before a colon are a sentence, as "Acme runs on three systems" is."""
    words = words_of(_BRACKETS.sub("", lead_in).lower())
    if not words or words[-1] in function_words(lang) or _is_a_verb(words, lang):
        return False
    return not (_hangs(lead_in, lang) or pattern(lang, "points_away").search(lead_in))


def _is_a_verb(words: Sequence[str], lang: str) -> bool:
    """Whether the last of these words is one, as in "you will learn"."""
    *others, last = words
    verbs = word_list(lang, "verbs")
    follows_its_subject = bool(others) and others[-1] in word_list(lang, "before_verb")
    return follows_its_subject or last in verbs or last.removesuffix("s") in verbs


@cache
def _additions(lang: str) -> re.Pattern[str]:
    """Where a clause begins that only adds to a statement which is complete without it."""
    return re.compile(f"{_PAUSE}|{pattern(lang, 'addition').pattern}")


def _is_needed(aside: re.Match[str], lang: str) -> bool:
    """Whether a bracket narrows the claim, or is a formula, or completes a function word before it."""
    before = aside.string[: aside.start()].rpartition(" ")[2].lower()
    return bool(_FORMULA.search(aside[0])) or before in function_words(lang) or _limits(aside[0], lang)


def _is_safe(kept: str, mark: str, rest: str, lang: str) -> bool:
    if mark in _DASHES and mark in rest:  # The statement goes on after a second dash.
        return False
    if mark in (",", "") and pattern(lang, "verb_to_come").search(rest):  # Or after the clause that interrupts it.
        return False
    leads_on = kept.rpartition(" ")[2].lower() in function_words(lang) or pattern(lang, "points_away").search(
        kept[-30:]
    )
    if mark != ";" and leads_on:
        return False
    # "Do not use fuels such as diesel" forbids less than "Do not use fuels".
    if (not mark or pattern(lang, "example_of").match(rest)) and _limits(kept, lang):
        return False
    return is_balanced(kept) and not (_hangs(kept, lang) or _limits(rest, lang))


def _hangs(opening: str, lang: str) -> bool:
    """Whether it is a condition or a purpose that still awaits its main clause."""
    return bool(pattern(lang, "conditional").match(opening)) and not re.search("[,，]", opening)


def _limits(text: str, lang: str) -> bool:
    limiting, lower = word_list(lang, "limiting"), text.lower()
    if not limiting or pattern(lang, "negation").search(text):
        return True  # With no list for the language, nothing is known to be safe to drop.
    if setting(lang, "unspaced") or setting(lang, "attaches_particles"):
        return any(word in lower for word in limiting)
    return not limiting.isdisjoint(words_of(lower))
