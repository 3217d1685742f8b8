"""Fits the three judges of sentences and descriptions to labelled pages."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from labelled import family_of, grade_of, has_good_sentence, has_one_of

from metagen_core.derive.description.drafts import Drafts
from metagen_core.derive.description.features import Analysis, features_of
from metagen_core.derive.description.weights import Judge, Weights
from metagen_core.derive.description.wording import words_in
from metagen_core.derive.fitting import chance_of

WORTH_OF_A_GRADE = {1: 0, 2: 0, 3: 0.3, 4: 1, 5: 1}
PENALTY_OF_A_FEATURE = 2
PENALTY_OF_A_WORD = {"tells": 16, "leans": 6}
FEWEST_SITES = 6
"""A word that fewer sites use tells of those sites, and not of writing in general."""
LEAST_WEIGHT_OF_A_WORD = 0.04
PARTS = 3
STEPS = 400
RATE = 0.1


class Row(NamedTuple):
    """One sentence or description, and the right answer for it."""

    family: str
    features: dict
    words: list
    answer: float


class Example(NamedTuple):
    """One labelled page."""

    label: dict
    opening: object
    tells: list
    leans: list


def example_of(label, opening):
    page = Analysis(opening)
    example = Example(label, opening, [], [])
    for sentence, features in zip(page.sentences, features_of(page), strict=True):
        row = Row(family_of(label["site"]), features, words_in(sentence.text, page), 0)
        example.tells.append(row._replace(answer=has_good_sentence(sentence.text, label)))
        if "leaning_sums" in label:
            example.leans.append(row._replace(answer=has_one_of(sentence.text, label["leaning_sums"])))
    return example


def description_weights(examples):
    """The judge of whole descriptions learns from sentence scores as they are on a site that is new to them."""
    families = sorted({family_of(example.label["site"]) for example in examples})
    rows = []
    for part in range(PARTS):
        left_out = families[part::PARTS]
        weights = _sentence_weights([one for one in examples if family_of(one.label["site"]) not in left_out])
        for example in examples:
            if "grades" in example.label and family_of(example.label["site"]) in left_out:
                rows += _graded_drafts(example, weights)
    return _sentence_weights(examples)._replace(pleases=_fitted(rows))


def _sentence_weights(examples):
    tells = _fitted([row for example in examples for row in example.tells], PENALTY_OF_A_WORD["tells"])
    leans = _fitted([row for example in examples for row in example.leans], PENALTY_OF_A_WORD["leans"])
    return Weights(tells, leans, Judge({}, {}))


def _graded_drafts(example, weights):
    for draft in Drafts(example.opening, weights).all():
        if grade := grade_of(draft.value.text, example.label):
            worth = np.interp(grade, list(WORTH_OF_A_GRADE), list(WORTH_OF_A_GRADE.values()))
            yield Row(family_of(example.label["site"]), draft.features, [], worth)


def _fitted(rows, penalty_of_a_word=0):
    """Logistic regression on features and words together."""
    names = sorted({name for row in rows for name in row.features})
    words = _widely_used_words(rows)
    matrix = np.array([[row.features.get(name, 0) for name in names] for row in rows], float)
    numbers = {word: number for number, word in enumerate(words)}
    uses = [(at, numbers[word]) for at, row in enumerate(rows) for word in row.words if word in numbers]
    row_of_use, word_of_use = np.array(uses, int).reshape(-1, 2).T
    answers = np.array([row.answer for row in rows], float)
    penalties = np.repeat([PENALTY_OF_A_FEATURE, penalty_of_a_word], [len(names), len(words)])

    def slope_at(weights):
        of_features, of_words = np.split(weights, [len(names)])
        scores = matrix @ of_features + np.bincount(row_of_use, of_words[word_of_use], len(rows))
        errors = chance_of(scores) - answers
        slopes = errors @ matrix, np.bincount(word_of_use, errors[row_of_use], len(words))
        return np.concatenate(slopes) + penalties * weights

    weights = np.round(_descended(slope_at, len(penalties)), 2).tolist()
    of_words = zip(words, weights[len(names) :], strict=True)
    return Judge(
        features=dict(zip(names, weights, strict=False)),
        words={word: weight for word, weight in of_words if abs(weight) >= LEAST_WEIGHT_OF_A_WORD},
    )


def _widely_used_words(rows):
    families = defaultdict(set)
    for row in rows:
        for word in row.words:
            families[word].add(row.family)
    return sorted(word for word in families if len(families[word]) >= FEWEST_SITES)


def _descended(slope_at, size):
    """The weights at which the slope vanishes, found by Adam."""
    weights, mean, square = np.zeros((3, size))
    for step in range(1, STEPS + 1):
        slope = slope_at(weights)
        mean = 0.9 * mean + 0.1 * slope
        square = 0.99 * square + 0.01 * slope**2
        weights = weights - RATE * (1 - step / STEPS) * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-7)
    return weights
