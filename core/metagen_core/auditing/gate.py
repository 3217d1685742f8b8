"""Whether a site passes `fail_under` and `fail_on`, and which files to mend if it does not."""

from collections.abc import Container, Iterator, Sequence

from ..config.options import Config
from ..system.terminal import plural
from .results import Entry, score_of, weak_in_words
from .summaries import Listed, findings_in, listed

_MOST_DOCUMENTS_NAMED = 10
_MOST_FINDINGS_PER_DOCUMENT = 3


def gate_message(entries: Sequence[Entry], config: Config, has_baseline: bool = False) -> str:
    """Says why the site fails as it stands. The message is empty if it passes."""
    lines = [
        *_score_failure(entries, config.fail_under, has_baseline),
        *_rule_failure(entries, config.fail_on, has_baseline),
    ]
    return "\n".join(lines)


def _score_failure(entries: Sequence[Entry], fail_under: float | None, has_baseline: bool) -> Iterator[str]:
    """Yields the lines about a score below `fail_under`. With a baseline, that fails only for a new finding."""
    score = score_of(entries)
    if fail_under is None or score >= fail_under:
        return
    disqualifying = _disqualifying_findings(entries)
    if has_baseline and not disqualifying:
        return
    if round(score, 1) < fail_under:
        shown = f"{score:.1f}"
    else:  # With one decimal, the score would seem to pass.
        shown = f"{score:.3f}"
    yield f"The score is {shown}, below the {fail_under:g} that fail_under asks for, with {weak_in_words(entries)}."
    yield from _worst_documents(disqualifying)


def _rule_failure(entries: Sequence[Entry], fail_on: Container[str], has_baseline: bool) -> Iterator[str]:
    """Yields the lines about findings of the rules in `fail_on`."""
    failing = [item for item in findings_in(entries) if item.finding.rule in fail_on]
    if not failing:
        return
    noun = "new finding" if has_baseline else "finding"
    yield f"{plural(len(failing), noun)} of the rules in fail_on."
    yield from _worst_documents(failing)


def _disqualifying_findings(entries: Sequence[Entry]) -> list[Listed]:
    """Lists the findings that lower the score."""
    pairs = []
    for entry in entries:
        if entry.is_scored:
            for finding in entry.disqualifying:
                pairs.append((entry, finding))
    return listed(pairs)


def _worst_documents(failing: Sequence[Listed]) -> Iterator[str]:
    """Yields a line for each of the documents that have the most of these findings."""
    by_place: dict[str, list[Listed]] = {}
    for item in failing:
        by_place.setdefault(item.places, []).append(item)
    worst_first = sorted(by_place, key=lambda place: -len(by_place[place]))
    for place in worst_first[:_MOST_DOCUMENTS_NAMED]:
        shown = by_place[place][:_MOST_FINDINGS_PER_DOCUMENT]
        reasons = " ".join(f"{item.message} ({item.finding.rule})" for item in shown)
        yield f"  {place}: {reasons}"
    unnamed = len(by_place) - _MOST_DOCUMENTS_NAMED
    if unnamed > 0:
        yield f"  and {unnamed:,} more. metagen audit lists them all."
