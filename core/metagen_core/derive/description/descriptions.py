"""The descriptions of a site's documents, each with a confidence and its next best alternatives."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from ...model import Source, Value
from ...site.site import Site
from .choosing import Offer, confidence_of
from .distinct import distinct_offers
from .gather import Openings
from .opening import Opening
from .without_prose import offers_without_prose

WEAK = 0.5
"""Below this confidence, a description should be reviewed."""
_BATCH, _ALTERNATIVES = 100, 3
_GOOD_ENOUGH = 0.3
"""A page with such an offer, and others beside it, needs none from its links."""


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


def opening_batches(site: Site, paths: Sequence[str], titles: Mapping[str, Value]) -> list[list[Opening]]:
    """The documents' openings, in jobs for `offers_for_each`."""
    openings = Openings(site, titles)
    return [[openings.of(path) for path in paths[start : start + _BATCH]] for start in range(0, len(paths), _BATCH)]


def choose_descriptions(
    site: Site, own_offers: Mapping[str, list[Offer]], titles: Mapping[str, Value], taken: Collection[str]
) -> dict[str, Choice]:
    """The best of each document's own offers and those from its links, if it is not `taken` or another's."""
    columns, offers = site.config.longest("description", site.config.description_length), dict(own_offers)
    for path, own in own_offers.items():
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
