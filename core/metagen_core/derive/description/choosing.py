"""What one page's own text offers as its description, best first."""

import re
from collections.abc import Sequence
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
"""The line under a manual page's NAME heading, such as "ls - list directory contents"."""
_SUMMARY_LINE_CONFIDENCE = 0.95
_OUTLINE_WEIGHT = 0.7
"""Multiplies the confidence of an outline. Readers disagree on outlines, so one must win clearly."""
_LAST_RESORT_WEIGHT = 0.25
"""Multiplies the confidence of a passage that should be used only where there is nothing else."""
_MOST_OFFERS = 4
_MOST_PAGES_SHARING_A_SENTENCE = 2
_MOST_PAGES_SHARING_A_SUMMARY = 3
_SHORTEST_SUMMARY_CHARACTERS = 4
_SHORT_SUMMARY_COLUMNS = 40
_LABEL_BLOCKS = 24
"""A label such as "Description:" or "Usage:" is looked for among so many of the first blocks."""
_LONG_PARAGRAPH_CHARACTERS = 80
_NEVER_ALONE = ("warns of what the page needs or lacks", "refers to something outside itself")
"""The features of a sentence that cannot stand alone."""


class Offer(NamedTuple):
    """A possible description."""

    value: Value
    confidence: float = 0.0
    """From 0 to 1: the chance that an editor would publish it."""
    reasons: tuple[str, ...] = ()


def offers_for(opening: Opening, weights: Weights | None = None) -> list[Offer]:
    """Returns a page's offers: the opening of the author's teaser, then its summary line, then its best drafts."""
    weights = weights or shipped_weights()
    offers = _best_drafts(Drafts(opening, weights), weights)
    if summary := _summary(opening):
        offers = [offer for offer in offers if not offer.value.text.startswith(summary.rstrip("."))]
        text = _filled_out(summary, offers, opening)
        offers.insert(0, Offer(Value(text, Source.SUMMARY), _SUMMARY_LINE_CONFIDENCE))
    if teaser := _teaser_offer(opening, weights):
        offers.insert(0, teaser)
    return offers[:_MOST_OFFERS]


def offers_for_each(openings: Sequence[Opening]) -> list[list[Offer]]:
    """Returns the offers of each page in a batch, which is one job for a worker process."""
    return list(map(offers_for, openings))


def _best_drafts(drafts: Drafts, weights: Weights) -> list[Offer]:
    """Returns the drafts as offers, best first. A draft is dropped if a better one has its first sentence."""
    judged = [(_confidence_in(draft, drafts, weights), draft) for draft in drafts.all()]
    judged.sort(key=lambda pair: -pair[0])
    offers = []
    used_sentences: set[int] = set()
    for confidence, draft in judged:
        if draft.numbers and draft.numbers[0] in used_sentences:
            continue
        used_sentences.update(draft.numbers)
        offers.append(Offer(draft.value, confidence, reasons_for(draft, drafts, weights)))
    return offers


def _confidence_in(draft: Draft, drafts: Drafts, weights: Weights) -> float:
    confidence = chance_of(weights.pleases.score(draft.features))
    if draft.value.source is Source.OUTLINE:
        confidence *= _OUTLINE_WEIGHT
    elif _is_a_last_resort(draft, drafts):
        confidence *= _LAST_RESORT_WEIGHT
    return round(confidence, 3)


def _is_a_last_resort(draft: Draft, drafts: Drafts) -> bool:
    """Whether a passage cannot stand alone, or was not written for this page, as with a template's text."""
    page = drafts.page
    first = draft.numbers[0]
    sentence = page.sentences[first]
    sentence_features = drafts.features[first]
    if sentence.shared > _MOST_PAGES_SHARING_A_SENTENCE or is_untranslated(sentence.text, page.opening.lang):
        return True
    is_fragment = "is short" in sentence_features and "is unfinished" in sentence_features
    if is_fragment and sentence.kind != Kind.SUMMARY:
        return True
    if "takes in a list" in draft.features:
        return False
    return "breaks off" in draft.features or any(name in sentence_features for name in _NEVER_ALONE)


def _teaser_offer(opening: Opening, weights: Weights) -> Offer | None:
    """Returns the opening of the author's teaser, if there is one.

    It comes first among the offers because the author chose it, but its confidence is judged as any passage's is.
    """
    if not opening.teaser:
        return None
    teaser_alone = opening._replace(blocks=[(Kind.PROSE, opening.teaser)], links={}, shared={})
    drafts = Drafts(teaser_alone, weights)
    if not drafts.page.sentences:
        return None
    draft = drafts.first()
    return Offer(Value(draft.value.text, Source.TEASER), _confidence_in(draft, drafts, weights))


def _filled_out(summary: str, offers: Sequence[Offer], opening: Opening) -> str:
    """Returns the summary line. One of only a few words is followed by the best passage, if that is good and fits."""
    if width(summary) >= _SHORT_SUMMARY_COLUMNS or not offers:
        return summary
    best = offers[0]
    both = joined(finished(summary, opening.lang), best.value.text)
    is_good = best.confidence >= WEAK and best.value.source is Source.SENTENCES and is_finished(best.value.text)
    if is_good and width(both) <= opening.columns:
        return both
    return summary


def _summary(opening: Opening) -> str:
    """Returns the line that the markup, a "Description:" label or a manual page's NAME section sets apart, or ""."""
    first_of_each_kind = dict(reversed(opening.blocks))
    line = first_of_each_kind.get(Kind.SUMMARY) or _labelled_line(opening)
    if len(line) < _SHORTEST_SUMMARY_CHARACTERS or line[-1] in ":：" or has_markup(line):
        return ""
    if opening.shared.get(line, 1) > _MOST_PAGES_SHARING_A_SUMMARY:
        return ""
    if any(text[: len("usage:")].lower() == "usage:" for _, text in opening.blocks[:_LABEL_BLOCKS]):
        return ""  # A command's help line is too terse to stand alone.
    if width(line) > opening.columns:
        line = next(sentences_of(line, opening.lang))
    return line if width(line) <= opening.columns else ""


def _labelled_line(opening: Opening) -> str:
    """Returns the block after a "Description:" label or a NAME heading, unless a long paragraph comes before it."""
    for (kind, text), (next_kind, next_text) in pairwise(opening.blocks[:_LABEL_BLOCKS]):
        if kind == Kind.PROSE and len(text) > _LONG_PARAGRAPH_CHARACTERS:
            break
        is_label = text[-1] in ":：" and pattern(ANY, "summary_label").fullmatch(text[:-1].strip())
        if is_label and next_kind in (Kind.PROSE, Kind.CELL):
            return next_text
        if kind in HEADINGS and text.lower() == "name" and _NAME_LINE.fullmatch(next_text):
            return next_text
    return ""
