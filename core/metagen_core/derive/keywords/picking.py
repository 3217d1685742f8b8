"""Picks a list of keywords that do not repeat each other."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

_MOST_WITH_A_WORD = 3
_FEWEST = 2
_MOSTLY = 0.65
_OFTEN = 0.3


class ScoredCandidate(NamedTuple):
    """A candidate of one document."""

    text: str
    stems: frozenset[str]
    uses: int
    """How often the page has it, on its own or within a longer phrase."""
    is_wanted: bool
    """Whether it is good enough to be written although the list has others."""
    is_in_style: bool
    """Whether the site's authors would choose it."""
    row: int


def pick(offers: Iterable[ScoredCandidate], leading: Sequence[frozenset[str]], room: int) -> list[ScoredCandidate]:
    """Takes offers in order, as many as the page bears. `leading` holds the stems of the author's own keywords."""
    picked: list[ScoredCandidate] = []
    for offer in offers:
        if len(picked) >= room:
            break
        if not offer.is_wanted and len(picked) + len(leading) >= _FEWEST:
            continue
        if offer.stems in leading or any(_adds_nothing(offer, better) for better in picked):
            continue
        kept = [other for other in picked if not _is_piece(other, offer)]
        used = [stem for stems in (*leading, *(other.stems for other in kept)) for stem in stems]
        if all(used.count(stem) < _MOST_WITH_A_WORD for stem in offer.stems):
            picked = [*kept, offer]
    return picked


def _adds_nothing(offer: ScoredCandidate, better: ScoredCandidate) -> bool:
    is_a_word_of_it = _is_a_plain_word(offer) and offer.stems < better.stems
    is_nested = offer.stems < better.stems or better.stems < offer.stems
    is_the_same_mention = is_nested and offer.uses == better.uses == 1 and " " in offer.text and " " in better.text
    return offer.stems == better.stems or is_a_word_of_it or is_the_same_mention or _is_piece(offer, better)


def _is_a_plain_word(offer: ScoredCandidate) -> bool:
    """Whether it is one word, and neither a name nor one that the site's authors would choose."""
    return offer.text.isalpha() and offer.text.islower() and not offer.is_in_style


def _is_piece(offer: ScoredCandidate, whole: ScoredCandidate) -> bool:
    """Whether the page uses it only within the other: "Hubs" within "Event Hubs", but not "Docker" in "Docker Hub"."""
    if not (offer.uses and offer.stems < whole.stems):
        return False
    if _is_a_plain_word(offer):
        return whole.uses >= _OFTEN * offer.uses
    is_name = whole.text[0].isupper() and whole.text.rpartition(" ")[2][0].isupper()
    if is_name:
        return whole.uses >= _MOSTLY * offer.uses
    return whole.uses >= max(offer.uses, 2)
