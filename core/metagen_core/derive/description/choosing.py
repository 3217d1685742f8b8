"""What one page's own text offers as its description, best first."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...language.detection import is_untranslated
from ...language.languages import ANY, pattern
from ...language.sentences import finished, is_finished, joined, sentences_of, width
from ...model import HEADINGS, Kind, Source, Value
from .drafts import Draft, Drafts
from .opening import Opening, has_markup
from .reasons import reasons_for
from .weights import Weights, chance_of, shipped_weights

WEAK = 0.5
"""Below this confidence, a description should be reviewed."""
_NAME_LINE = re.compile(r"[\w.+-]+(?:, [\w.+-]+)* [-–—−] \S.*")
_OF_A_SUMMARY_LINE = 0.95
_OF_AN_OUTLINE = 0.7
"""The share of its confidence that an outline keeps. Readers disagree on outlines, so one must win clearly."""
_OF_A_LAST_RESORT = 0.25
"""The share of its confidence that is left to a passage which should stand only where there is nothing else."""
_FEW_WORDS = 40
"""In columns."""
_MOST_OFFERS = 4
_NEVER_ALONE = ("warns of what the page needs or lacks", "refers to something outside itself")


class Offer(NamedTuple):
    """A possible description."""

    value: Value
    confidence: float = 0.0
    """From 0 to 1: the chance that an editor would publish it."""
    reasons: tuple[str, ...] = ()


def offers_for(opening: Opening, weights: Weights | None = None) -> list[Offer]:
    """The opening of the author's teaser or the page's summary line, and then the best drafts."""
    weights = weights or shipped_weights()
    offers = _best_drafts(Drafts(opening, weights), weights)
    if summary := _summary(opening):
        offers = [offer for offer in offers if not offer.value.text.startswith(summary.rstrip("."))]
        offers.insert(0, Offer(Value(_filled_out(summary, offers, opening), Source.SUMMARY), _OF_A_SUMMARY_LINE))
    return [*_opening_of_the_teaser(opening, weights), *offers][:_MOST_OFFERS]


def offers_for_each(openings: Sequence[Opening]) -> list[list[Offer]]:
    """The same for a batch, as one job for a worker process."""
    return list(map(offers_for, openings))


def _best_drafts(drafts: Drafts, weights: Weights) -> list[Offer]:
    """Best first, and without those that open with a sentence which a better one holds."""
    judged = [(_confidence_in(draft, drafts, weights), draft) for draft in drafts.all()]
    judged.sort(key=lambda pair: -pair[0])
    offers = []
    taken: set[int] = set()
    for confidence, draft in judged:
        if taken.isdisjoint(draft.numbers[:1]):
            taken.update(draft.numbers)
            offers.append(Offer(draft.value, confidence, reasons_for(draft, drafts, weights)))
    return offers


def _confidence_in(draft: Draft, drafts: Drafts, weights: Weights) -> float:
    confidence = chance_of(weights.pleases.score(draft.features))
    if not draft.numbers:
        confidence *= _OF_AN_OUTLINE
    elif _is_a_last_resort(draft, drafts):
        confidence *= _OF_A_LAST_RESORT
    return round(confidence, 3)


def _is_a_last_resort(draft: Draft, drafts: Drafts) -> bool:
    """Whether it cannot stand alone, or is not the page's own word, as a template's text is not."""
    page = drafts.page
    number = draft.numbers[0]
    sentence = page.sentences[number]
    if sentence.shared > 2 or is_untranslated(sentence.text, page.opening.lang):
        return True
    if {"is short", "is unfinished"} <= drafts.features[number].keys() and sentence.kind != Kind.SUMMARY:
        return True
    if "takes in a list" in draft.features:
        return False
    return "breaks off" in draft.features or any(name in drafts.features[number] for name in _NEVER_ALONE)


def _opening_of_the_teaser(opening: Opening, weights: Weights) -> Iterator[Offer]:
    """It comes first because the author chose it, but is judged as any other passage is."""
    if opening.teaser:
        drafts = Drafts(opening._replace(blocks=[(Kind.PROSE, opening.teaser)], links={}, shared={}), weights)
        if drafts.page.sentences:
            draft = drafts.first()
            yield Offer(Value(draft.value.text, Source.TEASER), _confidence_in(draft, drafts, weights))


def _filled_out(summary: str, offers: Sequence[Offer], opening: Opening) -> str:
    """A summary line of a few words takes in a good passage, if there is room."""
    if width(summary) >= _FEW_WORDS or not offers:
        return summary
    best = offers[0]
    both = joined(finished(summary, opening.lang), best.value.text)
    is_good = best.confidence >= WEAK and best.value.source is Source.SENTENCES and is_finished(best.value.text)
    return both if is_good and width(both) <= opening.columns else summary


def _summary(opening: Opening) -> str:
    """The line that the page's markup, a "Description:" label or a manual page's NAME section sets apart."""
    first_of_each_kind = dict(reversed(opening.blocks))
    line = first_of_each_kind.get(Kind.SUMMARY) or _labelled_line(opening)
    if len(line) < 4 or line[-1] in ":：" or has_markup(line) or opening.shared.get(line, 1) > 3:
        return ""
    if any(text[:6].lower() == "usage:" for _, text in opening.blocks[:24]):
        return ""  # A command's help line is too terse to stand alone.
    if width(line) > opening.columns:
        line = next(sentences_of(line, opening.lang))
    return line if width(line) <= opening.columns else ""


def _labelled_line(opening: Opening) -> str:
    for (kind, text), (next_kind, next_text) in pairwise(opening.blocks[:24]):
        if kind == Kind.PROSE and len(text) > 80:
            break
        is_label = text[-1] in ":：" and pattern(ANY, "summary_label").fullmatch(text[:-1].strip())
        if is_label and next_kind in (Kind.PROSE, Kind.CELL):
            return next_text
        if kind in HEADINGS and text.lower() == "name" and _NAME_LINE.fullmatch(next_text):
            return next_text
    return ""
