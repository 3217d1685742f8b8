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
_FEATURES_FROM_FIRST_SENTENCE = (
    "is a greeting or a pointer",
    "says what the page is",
    "opens several pages",
)
_FEWEST_TOPICS_BESIDE_PROSE = 3
_FEWEST_TOPICS_WITHOUT_PROSE = 2
_LONG_ENOUGH_COLUMNS = 70
_MANY_TOPICS = 5


class Draft(NamedTuple):
    """A possible description, before it is judged."""

    value: Value
    features: Features
    numbers: tuple[int, ...] = ()
    """The indexes of its sentences in `Analysis.sentences`. An outline has none."""


class Drafts:
    """Judges a page's sentences, and makes drafts of the likeliest."""

    def __init__(self, opening: Opening, weights: Weights) -> None:
        self.page = Analysis(opening)
        # These three lists have an entry for each sentence.
        self.features = features_of(self.page)
        self.words = [words_in(sentence.text, self.page) for sentence in self.page.sentences]
        scores = map(weights.tells.score, self.features, self.words)
        self.chances = list(map(chance_of, scores))
        self._leans = weights.leans

    def all(self) -> Iterator[Draft]:
        """Yields a draft for each likely passage, and then one for the outline, if the page has one."""
        for passage in passages_of(self.page, self.chances):
            yield self._passage_draft(passage)
        if outline := self._outline_draft():
            yield outline

    def first(self) -> Draft:
        """Returns the draft of the passage with which the text opens."""
        return self._passage_draft(passage_from(0, self.page, self.chances))

    def _passage_draft(self, passage: Passage) -> Draft:
        first = passage.numbers[0]
        features = self._text_features(passage.text)
        features["tells what the page is about"] = _log_odds(passage.chance)
        features["is likely to"] = passage.chance
        features["opens with its point"] = self.chances[first]
        features["leans on the text around it"] = self._chance_of_leaning(first)
        features["has several sentences"] = len(passage.numbers) > 1
        features["is at the top of its page"] = first == 0
        for name in _FEATURES_FROM_FIRST_SENTENCE:
            features[name] = self.features[first].get(name, 0)
        if passage.form in _BY_FORM:
            features[_BY_FORM[passage.form]] = 1
        return Draft(Value(passage.text, Source.SENTENCES), features, passage.numbers)

    def _outline_draft(self) -> Draft | None:
        """Returns the draft that lists the page's topics after its title, or None if too few of them fit."""
        page = self.page
        opening = page.opening
        fewest = _FEWEST_TOPICS_BESIDE_PROSE if page.sentences else _FEWEST_TOPICS_WITHOUT_PROSE
        text = outline_of(opening.title, page.topics, opening.columns, opening.lang, fewest)
        if not text:
            return None
        shown = [topic for topic in page.topics if topic in text]
        named = list(filter(self._is_named_in_the_text, shown))
        features = self._text_features(text)
        features["is an outline"] = 1
        features["has many topics"] = min(len(shown) / _MANY_TOPICS, 1)
        features["has topics that its text names"] = len(named) / len(shown)
        if page.sentences:
            features["outlines a story"] = self.features[0]["is on a page that tells a story"]
        else:
            features["outlines a story"] = 0
        return Draft(Value(text, Source.OUTLINE), features)

    def _is_named_in_the_text(self, topic: str) -> bool:
        """Whether any sentence shares a term with the topic."""
        terms = self.page.terms(topic)
        return any(not terms.isdisjoint(self.page.terms(sentence.text)) for sentence in self.page.sentences)

    def _text_features(self, text: str) -> Features:
        """Returns the features that passages and outlines both have."""
        terms = self.page.terms(text)
        title = self.page.title_terms
        enough_columns = min(_LONG_ENOUGH_COLUMNS, self.page.opening.columns)
        return {
            "is any description": 1,
            "is short": max(1 - width(text) / enough_columns, 0),
            "has the title's words": len(terms & title) / max(len(title), 1),
            "adds to the title": math.log1p(len(terms - title)),
        }

    def _chance_of_leaning(self, number: int) -> float:
        """Returns the probability that a sentence needs the text around it to be understood."""
        return chance_of(self._leans.score(self.features[number], self.words[number]))


def _log_odds(chance: float) -> float:
    """Converts a probability to log odds, within bounds that keep the result finite."""
    bounded = min(max(chance, 0.001), 0.99)
    return math.log(bounded / (1 - bounded))
