"""The descriptions of a site's documents, each with a confidence and its next best alternatives."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from ...model import Source, Value
from ...site.site import Site
from ...system.workers import Batches, Mapper
from .choosing import Offer, confidence_of, offers_for_each
from .distinct import distinct_offers
from .gather import Openings
from .opening import Opening
from .without_prose import offers_without_prose

WEAK = 0.5
"""Below this confidence, a description should be reviewed."""
_BATCH, _ALTERNATIVES = 40, 3
_GOOD_ENOUGH = 0.3
"""A page with such an offer, and others beside it, needs none from its links."""


Offered = dict[str, tuple[Opening, list[Offer]]]
"""By path: an opening, and what it was found to offer."""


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
    site: Site, paths: Sequence[str], titles: Mapping[str, Value], mapper: Mapper, offered: Offered | None
) -> Iterator[tuple[str, list[Offer]]]:
    """Each document's own offers, on which helpers begin at once. `offered` is used, and brought up to date."""
    opening_of = Openings(site, titles).of
    if offered is None:
        batches = mapper(offers_for_each, Batches(opening_of, paths, _BATCH))
        return zip(paths, chain.from_iterable(batches), strict=True)
    openings = {path: opening_of(path) for path in paths}
    new = [path for path in paths if path not in offered or offered[path][0] != openings[path]]
    found = chain.from_iterable(mapper(offers_for_each, Batches(openings.__getitem__, new, _BATCH)))

    def finished() -> Iterator[tuple[str, list[Offer]]]:
        offered.update((path, (openings[path], offers)) for path, offers in zip(new, found, strict=True))
        yield from ((path, offered[path][1]) for path in paths)

    return finished()


def choose_descriptions(
    site: Site, of_their_own: Mapping[str, list[Offer]], titles: Mapping[str, Value], taken: Collection[str]
) -> dict[str, Choice]:
    """The best of each document's own offers and those from its links, if it is not `taken` or another's."""
    columns, offers = site.config.longest("description", site.config.description_length), dict(of_their_own)
    for path, own in of_their_own.items():
        if len(own) <= _ALTERNATIVES or own[0].chance <= _GOOD_ENOUGH or not site.documents[path].is_page:
            more = offers_without_prose(site, path, titles, columns)
            offers[path] = sorted([*own, *more], key=lambda offer: -offer.chance)
    return {
        path: Choice(offer.value, confidence_of(offer), tuple(_alternatives(offer, offers[path])), offer.reasons)
        for path, offer in distinct_offers(site, offers, titles, taken, columns).items()
    }


def _alternatives(chosen: Offer, offers: Sequence[Offer]) -> Iterator[str]:
    texts = dict.fromkeys(offer.value.text for offer in offers if offer.value.source is not Source.TITLE)
    yield from [text for text in texts if text not in chosen.value.text][:_ALTERNATIVES]
