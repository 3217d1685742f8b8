"""Says in words why a description was chosen, for `metagen explain`."""

from .drafts import Draft, Drafts
from .weights import Weights

_MOST = 3
_WORTH_A_MENTION = 0.3
"""What a feature must add to a score, or take from it."""
_TRIVIAL = frozenset(
    (
        "is any sentence",
        "has a word of the title",
        "has mostly other words than the title",
        "is the first with some of the title's words",
        "is the first with that many",
    )
)


def reasons_for(draft: Draft, drafts: Drafts, weights: Weights) -> tuple[str, ...]:
    """The features that count most for or against the draft's best sentence."""
    if not draft.numbers:
        return ()
    best = max(draft.numbers, key=drafts.chances.__getitem__)
    strengths = {}
    for name, value in drafts.features[best].items():
        part = weights.tells.features.get(name, 0) * value
        if abs(part) > _WORTH_A_MENTION and name not in _TRIVIAL:
            strengths[f"it {name}" if part > 0 else f"although it {name}"] = abs(part)
    return tuple(sorted(strengths, key=strengths.__getitem__, reverse=True)[:_MOST])
