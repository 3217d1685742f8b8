"""Says in words why a description was chosen, for `metagen explain`."""

from .drafts import Draft, Drafts
from .weights import Weights

_MOST_REASONS = 3
_LEAST_EFFECT = 0.3
"""A feature is mentioned only if it moves the score, up or down, by more than this."""
_TRIVIAL_FEATURES = frozenset(
    (
        "is any sentence",
        "has a word of the title",
        "has mostly other words than the title",
        "is the first with some of the title's words",
        "is the first with that many",
    )
)


def reasons_for(draft: Draft, drafts: Drafts, weights: Weights) -> tuple[str, ...]:
    """Returns the features that count most for or against the draft's best sentence, as phrases."""
    if not draft.numbers:
        return ()
    best_sentence = max(draft.numbers, key=drafts.chances.__getitem__)
    strengths = {}
    for name, value in drafts.features[best_sentence].items():
        effect = weights.tells.features.get(name, 0) * value
        if abs(effect) > _LEAST_EFFECT and _is_a_reason(name):
            reason = f"it {name}" if effect > 0 else f"although it {name}"
            strengths[reason] = abs(effect)
    strongest_first = sorted(strengths, key=strengths.__getitem__, reverse=True)
    return tuple(strongest_first[:_MOST_REASONS])


def _is_a_reason(feature: str) -> bool:
    """Whether a feature can explain a choice. One that every sentence of the page has cannot."""
    return feature not in _TRIVIAL_FEATURES and not feature.startswith("is on a page")
