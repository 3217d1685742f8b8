"""What one page's own text offers as its description, best first."""

import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import Any, NamedTuple

from ...language.function_words import function_words
from ...language.languages import ANY, pattern, setting
from ...language.sentences import finished, joined, sentences_of, shortened, width
from ...model import HEADINGS, Kind, Source, Value
from .features import Analysis, Features, features_of
from .opening import Opening, has_markup
from .outline import listed, outline_of
from .passages import Passage, passages_of

_NAME_LINE = re.compile(r"[\w.+-]+(?:, [\w.+-]+)* [-–—−] \S.*")
_SUMMARY_CHANCE, _OUTLINE_CHANCE = 0.95, 0.24
_FULL_OUTLINE = 4
"""With fewer topics, an outline has that much less of a chance."""
_LIKELY = 0.5
_FEW_WORDS, _SAYS_ENOUGH, _ROOM_FOR_MORE, _ROOM_FOR_A_START = 40, 75, 45, 65
"""In columns."""
_MOST_OFFERS, _MOST_REASONS = 4, 3
_WORTH_A_MENTION = 0.3
"""What a feature must add to a score, or take from it, to be given as a reason."""
_TRIVIAL = (
    "is any sentence",
    "has many words",
    "has a word of the title",
    "is the first with some of the title's words",
)


class Offer(NamedTuple):
    """A possible description."""

    value: Value
    chance: float = 0.0
    """That it tells what the page is about, before calibration."""
    reasons: tuple[str, ...] = ()


@cache
def shipped_weights() -> dict[str, Any]:
    """Each feature's weight and the calibration, as fitted on labelled pages. docs/figures.md says how."""
    weights: dict[str, Any] = json.loads((files(__package__) / "weights.json").read_bytes())
    return weights


def offers_for(opening: Opening) -> list[Offer]:
    """In order: the summary line, the best passages, and the headings where no passage is likely to be good."""
    page = Analysis(opening)
    weights = shipped_weights()["features"]
    features = features_of(page)
    chances = [_chance(found, weights) for found in features]
    summary = _summary(opening)
    passages = list(_apart(passages_of(page, chances)))
    offers = []
    if summary:
        passages = [passage for passage in passages if not passage.text.startswith(summary.rstrip("."))]
        offers.append(Offer(Value(_filled_out(summary, passages, opening), Source.SUMMARY), _SUMMARY_CHANCE))
    for passage in passages[:_MOST_OFFERS]:
        best = max(range(passage.first, passage.first + passage.sentences), key=lambda number: chances[number])
        chance = min(passage.chance, _SUMMARY_CHANCE)
        offers.append(Offer(_with_more(passage, page), chance, _reasons(features[best], weights)))
    if outline := outline_of(opening.title, page.topics, opening.columns, opening.lang, 2):
        chance = _OUTLINE_CHANCE * min(len(page.topics) / _FULL_OUTLINE, 1)
        offers.append(Offer(Value(outline, Source.OUTLINE), chance / 2 if _are_options(page.topics) else chance))
    return sorted(offers, key=lambda offer: -offer.chance)[:_MOST_OFFERS]


def offers_for_each(openings: Sequence[Opening]) -> list[list[Offer]]:
    """The same for a batch, as one job for a worker process."""
    return list(map(offers_for, openings))


def confidence_of(offer: Offer) -> float:
    """The share of such descriptions that a reader accepted on the labelled pages."""
    slope, intercept = shipped_weights()["calibration"]
    chance = min(max(offer.chance, 0.01), 0.99)
    return round(1 / (1 + math.exp(-intercept - slope * math.log(chance / (1 - chance)))), 2)


def _chance(features: Features, weights: Mapping[str, float]) -> float:
    """That a sentence with these features tells what the page is about."""
    score = 0.0
    for name, value in features.items():
        score += weights.get(name, 0) * value
    return 1 / (1 + math.exp(-score))


def _reasons(features: Features, weights: Mapping[str, float]) -> tuple[str, ...]:
    """The features that count most for or against a sentence, in words."""
    strengths = {}
    for name, value in features.items():
        part = weights.get(name, 0) * value
        if abs(part) > _WORTH_A_MENTION and name not in _TRIVIAL:
            strengths[f"it {name}" if part > 0 else f"although it {name}"] = abs(part)
    return tuple(sorted(strengths, key=strengths.__getitem__, reverse=True)[:_MOST_REASONS])


def _apart(passages: Sequence[Passage]) -> Iterator[Passage]:
    """The passages that open with a sentence which no better one holds."""
    taken: set[int] = set()
    for passage in passages:
        if passage.first not in taken:
            taken.update(range(passage.first, passage.first + passage.sentences))
            yield passage


def _with_more(passage: Passage, page: Analysis) -> Value:
    """A short or doubtful passage gets the page's topics that it does not name, or else the start of what follows.

    Readers prefer one that says enough as it is.
    """
    opening = page.opening
    label = setting(opening.lang, "topics")
    length = width(passage.text)
    is_doubtful, room = passage.chance < _LIKELY, opening.columns - length
    if not passage.is_whole or room < _ROOM_FOR_MORE or not (is_doubtful or length < _SAYS_ENOUGH):
        return Value(passage.text, Source.SENTENCES)
    if label and opening.is_page and page.topics:
        said = page.terms(opening.title) | page.terms(passage.text)
        topics = [topic for topic in page.topics if not page.terms(topic) <= said]
        text = listed(joined(passage.text, label), topics, opening.columns, opening.lang, 2)
        if text and not _are_options(topics):
            return Value(text, Source.SENTENCES_AND_TOPICS)
    if passage.goes_on and room >= _ROOM_FOR_A_START:
        start = shortened(passage.goes_on, room - 1, function_words(opening.lang))
        return Value(joined(passage.text, start), Source.SENTENCES)
    return Value(passage.text, Source.SENTENCES)


def _are_options(topics: Sequence[str]) -> bool:
    """Whether most are names such as `logLevel`, a list of which tells a reader little."""
    return 2 * sum(topic[0].islower() and " " not in topic for topic in topics) > len(topics)


def _filled_out(summary: str, passages: Sequence[Passage], opening: Opening) -> str:
    """A summary line of a few words takes in a passage that is likely to be good, if there is room."""
    if width(summary) < _FEW_WORDS and passages and passages[0].chance >= _LIKELY and passages[0].is_whole:
        both = joined(finished(summary, opening.lang), passages[0].text)
        return both if width(both) <= opening.columns else summary
    return summary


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
