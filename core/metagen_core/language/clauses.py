"""Shortens a sentence only where what is left still says the same."""

import re

from .function_words import function_words, word_list
from .sentences import finished, is_balanced, is_finished, width
from .words import words_of

POINTS_AWAY = re.compile(
    r"\b(?:the following|as follows|below|above|like this|here)\b|以下|如下|下图|suivant|folgende|siguiente"
)
# A clause that only adds to a statement which is complete without it.
_ADDITION = re.compile(
    r"""(?:;\ |\ [—–]\ |\ --?\ |—|:\ |；
      | ,\ (?=(?:which|such\ as|including|so|making|meaning|ensuring|resulting|helping|letting|especially|allowing
        |enabling|providing|giving|for\ example|e\.g\.|i\.e\.|as\ well\ as
          |and\ (?:it|is|are|can|you|we|then|also|has|how|the|this|will|provides)|while\ also|where|ce\ qui
        |notamment|sodass|lo\ que)\b)
      | \ (?=such\ as\ |so\ that\ )
      | ，(?=并且|并|同时|从而|例如|比如|包括|以便|使得|它|该|其中|也可|还可|提供|支持|可以|你可以|用于))""",
    re.VERBOSE,
)
_CONDITIONAL = re.compile(
    r"(?i)(?:if|when|while|although|though|because|since|unless|once|as|after|before|whether|given|to|with|for|in)\b|如果|当|若|虽然|由于"
)
_BRACKETS = re.compile(r"\s\([^()]{2,}\)|（[^（）]{2,}）")
_VERB_TO_COME = re.compile(r"(?:,|\bsuch as .*) (?:is|are|was|were|can|has|have|will|may|must)\b")


def main_clause(sentence: str, columns: int, least: int, lang: str) -> str:
    """The sentence without an aside or a closing addition, if nothing that goes narrows what stays."""
    plain = _BRACKETS.sub(lambda aside: aside[0] if _limits(aside[0], lang) else "", sentence)
    if plain != sentence and is_finished(plain) and least <= width(plain) <= columns:
        return plain
    for text in dict.fromkeys((sentence, plain)):
        for cut in reversed(list(_ADDITION.finditer(text, 0, columns + 20))):
            clause = finished(text[: cut.start()], lang)
            if least <= width(clause) <= columns and _is_safe(
                text[: cut.start()], cut[0].strip(), text[cut.end() :], lang
            ):
                return clause
    return ""


def stands_without_its_list(lead_in: str, lang: str) -> bool:
    """Whether the words before a colon are a sentence, as "Acme runs on three systems" is."""
    words = words_of(_BRACKETS.sub("", lead_in).lower())
    return bool(words) and not (
        _hangs(lead_in) or POINTS_AWAY.search(lead_in.lower()) or words[-1] in function_words(lang)
    )


def _is_safe(kept: str, mark: str, rest: str, lang: str) -> bool:
    if mark in ("—", "–", "-", "--") and mark in rest:  # The statement goes on after a second dash.
        return False
    if mark in (",", "") and _VERB_TO_COME.search(rest):  # Or after the clause that interrupts it.
        return False
    if mark != ";" and (kept.rpartition(" ")[2].lower() in function_words(lang) or POINTS_AWAY.search(kept[-30:])):
        return False
    # "Do not use fuels such as diesel" forbids less than "Do not use fuels".
    narrowed = rest.startswith("such as") and _limits(kept, lang)
    return is_balanced(kept) and not (narrowed or _hangs(kept) or _limits(rest, lang))


def _hangs(opening: str) -> bool:
    """Whether it is a condition or a purpose that still awaits its main clause."""
    return bool(_CONDITIONAL.match(opening)) and not re.search("[,，]", opening)


def _limits(text: str, lang: str) -> bool:
    limiting, lower = word_list(lang, "limiting"), text.lower()
    if not limiting or "n't" in lower or "n’t" in lower:
        return True  # With no list for the language, nothing is known to be safe to drop.
    if lang in ("zh", "ja", "ko"):
        return any(word in lower for word in limiting)
    return not limiting.isdisjoint(words_of(lower))
