"""Whether a site passes `fail_under` and `fail_on`, and which files to mend if it does not."""

from collections.abc import Iterator, Sequence

from ..config.options import Config
from ..model import Finding
from ..system.terminal import plural
from .results import Entry, score_of

_NAMED = 10


def gate_message(entries: Sequence[Entry], config: Config) -> str:
    """Why the site fails as it stands, or nothing."""
    lines = []
    score = score_of(entries)
    if config.fail_under is not None and score < config.fail_under:
        shown = f"{score:.1f}" if round(score, 1) < config.fail_under else f"{score:.3f}"
        lines.append(f"The score is {shown}, below the {config.fail_under:g} that fail_under asks for.")
        lines += _worst([(entry, entry.grave) for entry in entries if entry.grave and entry.is_scored])
    failing = [(entry, [one for one in entry.findings if one.rule in config.fail_on]) for entry in entries]
    if failing := [(entry, found) for entry, found in failing if found]:
        lines.append(f"{plural(sum(len(found) for _, found in failing), 'finding')} of the rules in fail_on.")
        lines += _worst(failing)
    return "\n".join(lines)


def _worst(failing: Sequence[tuple[Entry, Sequence[Finding]]]) -> Iterator[str]:
    for entry, found in sorted(failing, key=lambda pair: -len(pair[1]))[:_NAMED]:
        reasons = " ".join(f"{finding.message} ({finding.rule})" for finding in found[:3])
        yield f"  {entry.source or entry.path}: {reasons}"
    if len(failing) > _NAMED:
        yield f"  and {len(failing) - _NAMED:,} more. metagen audit lists them all."
