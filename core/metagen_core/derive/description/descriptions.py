"""The descriptions of a site's documents, each with a confidence and its next best alternatives."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

import msgspec

from ...model import Source, Value
from ...run import Run
from ...site.site import Site
from ...system.cache import key_of
from ...system.workers import Jobs, in_batches
from .choosing import WEAK, Offer, offers_for_each
from .distinct import distinct_offers
from .gather import Openings
from .opening import Opening
from .without_prose import offers_without_prose

_DOCUMENTS_IN_A_BATCH = 40
_MOST_ALTERNATIVES = 3
_GOOD_ENOUGH_CONFIDENCE = 0.3
"""A page whose best offer is above this, and which has enough alternatives, needs no offers from its links."""
_CACHE_KIND = "offers"
_DECODER = msgspec.msgpack.Decoder(list[Offer])


class Choice(NamedTuple):
    """A derived description."""

    value: Value
    confidence: float
    """From 0 to 1: how often a reader accepts a description like this one."""
    alternatives: tuple[str, ...]
    reasons: tuple[str, ...]

    @property
    def weak(self) -> bool:
        """Whether the description should be reviewed, since it may well not tell what the page is about."""
        return self.confidence < WEAK


def own_offers(
    site: Site, paths: Sequence[str], titles: Mapping[str, Value], run: Run
) -> Iterator[tuple[str, list[Offer]]]:
    """Returns an iterator over each path with the offers from that document's own text.

    This is not a generator itself, so that worker processes begin at once on the documents that the cache lacks.
    """
    opening_of = Openings(site, titles).of
    offers: dict[str, list[Offer]] = {}
    for path in paths:
        if not run.cache.has_any(_CACHE_KIND, path):
            continue
        if entry := run.cache.get(_CACHE_KIND, path, _key_for(opening_of(path))):
            offers[path] = _DECODER.decode(entry)
    uncached = [path for path in paths if path not in offers]
    jobs = Jobs(lambda batch: list(map(opening_of, batch)), in_batches(uncached, _DOCUMENTS_IN_A_BATCH))
    results = chain.from_iterable(run.workers.shared(_keyed_offers, jobs))

    def in_order() -> Iterator[tuple[str, list[Offer]]]:
        for path in paths:
            if path not in offers:
                key, offers[path] = next(results)
                with suppress(UnicodeError):
                    run.cache.put(_CACHE_KIND, path, key, msgspec.msgpack.encode(offers[path]))
            yield path, offers[path]

    return in_order()


def _keyed_offers(openings: Sequence[Opening]) -> list[tuple[bytes, list[Offer]]]:
    """Returns the cache key and the offers of each opening. This is one job for a worker process."""
    return list(zip(map(_key_for, openings), offers_for_each(openings), strict=True))


def _key_for(opening: Opening) -> bytes:
    try:
        return key_of(msgspec.msgpack.encode(opening))
    except UnicodeError:
        return key_of(repr(opening))


def choose_descriptions(
    site: Site, of_their_own: Mapping[str, list[Offer]], titles: Mapping[str, Value], taken: Collection[str]
) -> dict[str, Choice]:
    """Chooses each document's description, from the offers of its own text and those from its entries and links.

    A text that is `taken`, or that is another document's description, is avoided.
    """
    columns = site.config.limits.description
    offers = dict(of_their_own)
    for path, from_text in of_their_own.items():
        is_enough = len(from_text) > _MOST_ALTERNATIVES and from_text[0].confidence > _GOOD_ENOUGH_CONFIDENCE
        if not is_enough or not site.documents[path].is_page:
            without_prose = offers_without_prose(site, path, titles, columns)
            offers[path] = sorted([*from_text, *without_prose], key=_rank)
    choices = {}
    for path, offer in distinct_offers(site, offers, titles, taken, columns).items():
        choices[path] = Choice(offer.value, offer.confidence, _alternatives(offer, offers[path]), offer.reasons)
    return choices


def _rank(offer: Offer) -> tuple[bool, float]:
    """A sort key that puts the author's teaser first, and the rest in order of falling confidence."""
    return offer.value.source is not Source.TEASER, -offer.confidence


def _alternatives(chosen: Offer, offers: Sequence[Offer]) -> tuple[str, ...]:
    """Returns the next best texts, leaving out the bare title and any that the chosen text contains."""
    texts = dict.fromkeys(offer.value.text for offer in offers if offer.value.source is not Source.TITLE)
    different = [text for text in texts if text not in chosen.value.text]
    return tuple(different[:_MOST_ALTERNATIVES])
