"""Whether a site passes `fail_under` and `fail_on`, and which files to mend if it does not."""

from collections.abc import Iterator, Sequence

from ..config.options import Config
from ..system.terminal import plural
from .results import Entry, score_of, weak_in_words
from .summaries import Listed, findings_in, listed

_NAMED = 10
_FINDINGS_OF_EACH = 3


def gate_message(entries: Sequence[Entry], config: Config, has_baseline: bool = False) -> str:
    """Why the site fails as it stands, or nothing. With a baseline, a low score fails only for a new finding."""
    lines = []
    score = score_of(entries)
    costly = listed((entry, finding) for entry in entries if entry.is_scored for finding in entry.disqualifying)
    if config.fail_under is not None and score < config.fail_under and (costly or not has_baseline):
        shown = f"{score:.1f}" if round(score, 1) < config.fail_under else f"{score:.3f}"
        lines.append(
            f"The score is {shown}, below the {config.fail_under:g} that fail_under asks for, "
            f"with {weak_in_words(entries)}."
        )
        lines += _worst(costly)
    if failing := [one for one in findings_in(entries) if one.finding.rule in config.fail_on]:
        lines.append(f"{plural(len(failing), 'new finding' if has_baseline else 'finding')} of the rules in fail_on.")
        lines += _worst(failing)
    return "\n".join(lines)


def _worst(failing: Sequence[Listed]) -> Iterator[str]:
    """A line for each of the documents that have the most of these findings."""
    by_place: dict[str, list[Listed]] = {}
    for one in failing:
        by_place.setdefault(one.places, []).append(one)
    for place, found in sorted(by_place.items(), key=lambda pair: -len(pair[1]))[:_NAMED]:
        reasons = " ".join(f"{one.message} ({one.finding.rule})" for one in found[:_FINDINGS_OF_EACH])
        yield f"  {place}: {reasons}"
    if len(by_place) > _NAMED:
        yield f"  and {len(by_place) - _NAMED:,} more. metagen audit lists them all."
