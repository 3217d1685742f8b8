"""Picks a list of keywords that do not repeat each other."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

_FREE_WORDS, _PHRASE_WELCOME = 4, 2.0
"""A list opens with broad words. After this many, each further word adds so much to every phrase's score."""
_MOST_SHARING = 3


class Offer(NamedTuple):
    score: float
    row: int
    uses: int
    words: list[str]
    stems: frozenset[str]


def pick(words: Iterator[Offer], phrases: Iterator[Offer], leading: Sequence[frozenset[str]], room: int) -> list[Offer]:
    """Takes the best word or the best phrase in turn. `leading` holds the stems of the author's own keywords."""
    picked: list[Offer] = []
    word, phrase, taken = next(words, None), next(phrases, None), 0
    while len(picked) < room:
        if word and (not phrase or word.score > phrase.score + _PHRASE_WELCOME * max(taken - _FREE_WORDS, 0)):
            offer, word = word, next(words, None)
        elif phrase:
            offer, phrase = phrase, next(phrases, None)
        else:
            break
        related = [other for other in picked if not other.stems.isdisjoint(offer.stems)]
        if leading and any(offer.stems <= stems for stems in leading):
            continue
        if not related:
            picked.append(offer)
            taken += len(offer.words) == 1
            continue
        if any(_repeats(offer, other) for other in related):
            continue
        # What the page uses only as a piece of this phrase gives its place to the phrase.
        pieces = [other for other in related if other.stems < offer.stems and other.uses <= offer.uses]
        if len(related) - len(pieces) < _MOST_SHARING:
            picked.insert(picked.index(pieces[0]) if pieces else len(picked), offer)
            for piece in pieces:
                picked.remove(piece)
            taken += (len(offer.words) == 1) - sum(len(piece.words) == 1 for piece in pieces)
    return picked


def _repeats(offer: Offer, earlier: Offer) -> bool:
    if offer.stems == earlier.stems or len(earlier.stems) == 1:
        return offer.stems == earlier.stems
    if offer.stems > earlier.stems:
        return earlier.uses > offer.uses or offer.uses < 2
    # "Docker" is a subject of its own beside "Docker Hub" if it also stands without "Hub".
    independent = len(offer.stems) == 1 and offer.uses > earlier.uses
    return len(offer.stems & earlier.stems) > 1 or (offer.stems < earlier.stems and not independent)
