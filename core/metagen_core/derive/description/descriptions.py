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

_BATCH, _ALTERNATIVES = 40, 3
_GOOD_ENOUGH = 0.3
"""A page with such an offer, and others beside it, needs none from its links."""


_KIND = "offers"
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
        """Whether it quite possibly does not tell what the page is about."""
        return self.confidence < WEAK


def own_offers(
    site: Site, paths: Sequence[str], titles: Mapping[str, Value], run: Run
) -> Iterator[tuple[str, list[Offer]]]:
    """Each document's own offers. Helpers begin at once on those that the cache lacks."""
    opening_of = Openings(site, titles).of
    known: dict[str, list[Offer]] = {}
    for path in paths:
        if run.cache.has_any(_KIND, path) and (entry := run.cache.get(_KIND, path, _key_for(opening_of(path)))):
            known[path] = _DECODER.decode(entry)
    unknown = [path for path in paths if path not in known]
    jobs = Jobs(lambda batch: list(map(opening_of, batch)), in_batches(unknown, _BATCH))
    found = chain.from_iterable(run.workers.shared(_keyed_offers, jobs))

    def in_order() -> Iterator[tuple[str, list[Offer]]]:
        for path in paths:
            if path not in known:
                key, known[path] = next(found)
                with suppress(UnicodeError):
                    run.cache.put(_KIND, path, key, msgspec.msgpack.encode(known[path]))
            yield path, known[path]

    return in_order()


def _keyed_offers(openings: Sequence[Opening]) -> list[tuple[bytes, list[Offer]]]:
    return list(zip(map(_key_for, openings), offers_for_each(openings), strict=True))


def _key_for(opening: Opening) -> bytes:
    try:
        return key_of(msgspec.msgpack.encode(opening))
    except UnicodeError:
        return key_of(repr(opening))


def choose_descriptions(
    site: Site, of_their_own: Mapping[str, list[Offer]], titles: Mapping[str, Value], taken: Collection[str]
) -> dict[str, Choice]:
    """The best of each document's own offers and those from its links, if it is not `taken` or another's."""
    columns, offers = site.config.limits.description, dict(of_their_own)
    for path, own in of_their_own.items():
        if len(own) <= _ALTERNATIVES or own[0].confidence <= _GOOD_ENOUGH or not site.documents[path].is_page:
            more = offers_without_prose(site, path, titles, columns)
            offers[path] = sorted([*own, *more], key=_rank)
    return {
        path: Choice(offer.value, offer.confidence, tuple(_alternatives(offer, offers[path])), offer.reasons)
        for path, offer in distinct_offers(site, offers, titles, taken, columns).items()
    }


def _rank(offer: Offer) -> tuple[bool, float]:
    return offer.value.source is not Source.TEASER, -offer.confidence


def _alternatives(chosen: Offer, offers: Sequence[Offer]) -> Iterator[str]:
    texts = dict.fromkeys(offer.value.text for offer in offers if offer.value.source is not Source.TITLE)
    yield from [text for text in texts if text not in chosen.value.text][:_ALTERNATIVES]
