"""Picks a list of keywords that do not repeat each other."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

_MOST_KEYWORDS_WITH_A_STEM = 3
_FEWEST_KEYWORDS = 2
"""A shorter list is filled up with candidates that would not be good enough otherwise."""
_SHARE_WITHIN_A_PHRASE = 0.3
"""A plain word is only a piece of a phrase that has this share of its uses."""
_SHARE_WITHIN_A_NAME = 0.65
"""Any other candidate is only a piece of a name that has this share of its uses."""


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
    """Its row in `Candidates`."""


def pick(offers: Iterable[ScoredCandidate], leading: Sequence[frozenset[str]], room: int) -> list[ScoredCandidate]:
    """Takes up to `room` of the offers, in order, and skips those that are weak or repeat another.

    `leading` holds the stems of each keyword that the list opens with, such as the author's own.
    """
    picked: list[ScoredCandidate] = []
    for offer in offers:
        if len(picked) >= room:
            break
        if not offer.is_wanted and len(picked) + len(leading) >= _FEWEST_KEYWORDS:
            continue
        if offer.stems in leading or any(_adds_nothing(offer, better) for better in picked):
            continue
        # A phrase takes the place of any pieces of it that were picked before.
        kept = [other for other in picked if not _is_piece(other, offer)]
        used_stems = list(chain.from_iterable(leading))
        for other in kept:
            used_stems += other.stems
        if all(used_stems.count(stem) < _MOST_KEYWORDS_WITH_A_STEM for stem in offer.stems):
            picked = [*kept, offer]
    return picked


def _adds_nothing(offer: ScoredCandidate, better: ScoredCandidate) -> bool:
    """Whether an offer only repeats a keyword that has been picked."""
    if offer.stems == better.stems:
        return True
    is_part = offer.stems < better.stems
    if is_part and _is_a_plain_word(offer):
        return True
    is_nested = is_part or better.stems < offer.stems
    are_phrases = " " in offer.text and " " in better.text
    is_the_same_mention = is_nested and are_phrases and offer.uses == better.uses == 1
    return is_the_same_mention or _is_piece(offer, better)


def _is_a_plain_word(offer: ScoredCandidate) -> bool:
    """Whether an offer is one word, and neither a name nor one that the site's authors would choose."""
    return offer.text.isalpha() and offer.text.islower() and not offer.is_in_style


def _is_piece(offer: ScoredCandidate, whole: ScoredCandidate) -> bool:
    """Whether the page uses an offer mainly within `whole`: "Hubs" in "Event Hubs", not "Docker" in "Docker Hub"."""
    if not (offer.uses and offer.stems < whole.stems):
        return False
    if _is_a_plain_word(offer):
        return whole.uses >= _SHARE_WITHIN_A_PHRASE * offer.uses
    last_word = whole.text.rpartition(" ")[2]
    is_name = whole.text[0].isupper() and last_word[0].isupper()
    if is_name:
        return whole.uses >= _SHARE_WITHIN_A_NAME * offer.uses
    return whole.uses >= max(offer.uses, 2)
