"""The descriptions that could be made of one page's text, each with what speaks for and against it as a whole."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ...language.sentences import width
from ...model import Source, Value
from .features import Analysis, features_of
from .opening import Opening
from .outline import outline_of
from .passages import Form, Passage, passage_from, passages_of
from .weights import Features, Weights, chance_of
from .wording import words_in

_BY_FORM = {
    Form.MAIN_CLAUSE: "is a main clause",
    Form.CUT_SHORT: "ends in an ellipsis",
    Form.WITH_ITS_LIST: "takes in a list",
    Form.BROKEN_OFF: "breaks off",
}
_OF_THE_FIRST_SENTENCE = (
    "is a greeting or a pointer",
    "says what the page is",
    "opens several pages",
)
_FEWEST_TOPICS_BESIDE_PROSE = 3
_LONG_ENOUGH = 70
_MANY_TOPICS = 5


class Draft(NamedTuple):
    """A possible description, before it is judged."""

    value: Value
    features: Features
    numbers: tuple[int, ...] = ()
    """Those of its sentences."""


class Drafts:
    """Judges a page's sentences, and makes drafts of the likeliest."""

    def __init__(self, opening: Opening, weights: Weights) -> None:
        self.page = Analysis(opening)
        self.features = features_of(self.page)
        self.words = [words_in(sentence.text, self.page) for sentence in self.page.sentences]
        self.chances = list(map(chance_of, map(weights.tells.score, self.features, self.words)))
        self._leans = weights.leans

    def all(self) -> Iterator[Draft]:
        """The passages and the outline."""
        yield from map(self._of_a_passage, passages_of(self.page, self.chances))
        yield from self._outline()

    def first(self) -> Draft:
        """The passage with which the text opens."""
        return self._of_a_passage(passage_from(0, self.page, self.chances))

    def _of_a_passage(self, passage: Passage) -> Draft:
        first, *others = passage.numbers
        features = self._of_any_text(passage.text)
        features["tells what the page is about"] = _log_odds(passage.chance)
        features["is likely to"] = passage.chance
        features["opens with its point"] = self.chances[first]
        features["leans on the text around it"] = self._chance_of_leaning(first)
        features["has several sentences"] = bool(others)
        features["is at the top of its page"] = not first
        for name in _OF_THE_FIRST_SENTENCE:
            features[name] = self.features[first].get(name, 0)
        if passage.form in _BY_FORM:
            features[_BY_FORM[passage.form]] = 1
        return Draft(Value(passage.text, Source.SENTENCES), features, passage.numbers)

    def _outline(self) -> Iterator[Draft]:
        page = self.page
        opening = page.opening
        fewest = _FEWEST_TOPICS_BESIDE_PROSE if page.sentences else 2
        if text := outline_of(opening.title, page.topics, opening.columns, opening.lang, fewest):
            shown = [topic for topic in page.topics if topic in text]
            features = self._of_any_text(text)
            features["is an outline"] = 1
            features["has many topics"] = min(len(shown) / _MANY_TOPICS, 1)
            features["has topics that its text names"] = sum(map(self._is_named_in_the_text, shown)) / len(shown)
            features["outlines a story"] = self.features[0]["is on a page that tells a story"] if self.features else 0
            yield Draft(Value(text, Source.OUTLINE), features)

    def _is_named_in_the_text(self, topic: str) -> bool:
        terms = self.page.terms(topic)
        return any(not terms.isdisjoint(self.page.terms(sentence.text)) for sentence in self.page.sentences)

    def _of_any_text(self, text: str) -> Features:
        terms = self.page.terms(text)
        title = self.page.title_terms
        return {
            "is any description": 1,
            "is short": max(1 - width(text) / min(_LONG_ENOUGH, self.page.opening.columns), 0),
            "has the title's words": len(terms & title) / max(len(title), 1),
            "adds to the title": math.log1p(len(terms - title)),
        }

    def _chance_of_leaning(self, number: int) -> float:
        return chance_of(self._leans.score(self.features[number], self.words[number]))


def _log_odds(chance: float) -> float:
    bounded = min(max(chance, 0.001), 0.99)
    return math.log(bounded / (1 - bounded))
