"""What the reports that are read as text have in common."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..model import Finding
from ..system.terminal import plural
from .results import Audit, ChangedValue, Entry, rounded, weak_in_words

_NAMED = 5


class Listed(NamedTuple):
    """A finding, with every document that has it. Only a missing file can be the finding of several."""

    finding: Finding
    entries: list[Entry]

    @property
    def places(self) -> str:
        """The first few documents, by their sources where they have any."""
        named = ", ".join(entry.source or entry.path for entry in self.entries[:_NAMED])
        return named + (f" and {len(self.entries) - _NAMED:,} more" if len(self.entries) > _NAMED else "")

    @property
    def message(self) -> str:
        """Pages may each spell their link to one file in another way."""
        if len(self.entries) == 1:
            return self.finding.message
        return f'{len(self.entries):,} pages link to "{self.finding.target[:200]}", which is no file. Mend the links.'


def listed(findings: Iterable[tuple[Entry, Finding]]) -> list[Listed]:
    """The findings, with all the links to one missing file as one."""
    found: list[Listed] = []
    by_target: dict[str, Listed] = {}
    for entry, finding in findings:
        if finding.target in by_target:
            by_target[finding.target].entries.append(entry)
        else:
            found.append(Listed(finding, [entry]))
            if finding.target:
                by_target[finding.target] = found[-1]
    return found


def findings_in(entries: Sequence[Entry]) -> list[Listed]:
    """All of them, in the order of their documents."""
    return listed((entry, finding) for entry in entries for finding in entry.findings)


def by_rule(entries: Sequence[Entry]) -> dict[str, list[Listed]]:
    """The same for each rule, the commonest first."""
    groups = defaultdict(list)
    for one in findings_in(entries):
        groups[one.finding.rule].append(one)
    return dict(sorted(groups.items(), key=lambda group: (-len(group[1]), group[0])))


def failing_findings(audit: Audit) -> set[Finding]:
    """Those for which the gate fails."""
    config = audit.config
    failing = {finding for entry in audit.entries for finding in entry.findings if finding.rule in config.fail_on}
    if config.fail_under is not None and audit.score < config.fail_under:
        failing.update(finding for entry in audit.entries for finding in entry.disqualifying)
    return failing


def changes_by_document(audit: Audit) -> list[list[ChangedValue]]:
    """The changed values of each document that has any."""
    groups = defaultdict(list)
    for change in audit.comparison.changes if audit.comparison else ():
        groups[change.entry.path].append(change)
    return list(groups.values())


def score_in_words(audit: Audit) -> str:
    """The score, which never stands without the weak values."""
    return f"Score {rounded(audit.score):.1f}, {weak_in_words(audit.entries)}"


def comparison_in_words(audit: Audit) -> str:
    """One sentence, or nothing if there is no baseline."""
    if not audit.comparison:
        return ""
    new = plural(len(findings_in(audit.entries)), "new finding")
    known = len(listed(audit.comparison.known))
    parts = [
        f"Since the baseline: {new}, {audit.comparison.mended:,} mended, {known:,} known",
        f"values changed in {plural(len(changes_by_document(audit)), 'document')}",
    ]
    if audit.comparison.removed:
        parts.append(f"{plural(audit.comparison.removed, 'document')} gone")
    return "; ".join(parts) + "."
