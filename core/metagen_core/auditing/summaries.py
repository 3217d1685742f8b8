"""Groups findings and words the headlines, for all the reports that are read as text."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..model import Finding
from ..system.terminal import plural
from .results import Audit, ChangedValue, Entry, rounded, weak_in_words

_MOST_DOCUMENTS_NAMED = 5
_LONGEST_QUOTED_PATH = 200


class Listed(NamedTuple):
    """A finding, with every document that has it. Only a missing file can be the finding of several."""

    finding: Finding
    entries: list[Entry]

    @property
    def places(self) -> str:
        """The names of the first few documents, which are their sources' paths where they have any."""
        names = ", ".join(entry.source or entry.path for entry in self.entries[:_MOST_DOCUMENTS_NAMED])
        unnamed = len(self.entries) - _MOST_DOCUMENTS_NAMED
        if unnamed > 0:
            return f"{names} and {unnamed:,} more"
        return names

    @property
    def message(self) -> str:
        """The finding's message. For several pages it names the missing file, since their links to it may differ."""
        if len(self.entries) == 1:
            return self.finding.message
        target = self.finding.target[:_LONGEST_QUOTED_PATH]
        return f'{len(self.entries):,} pages link to "{target}", which is no file. Mend the links.'


def listed(findings: Iterable[tuple[Entry, Finding]]) -> list[Listed]:
    """Lists the findings, with all the links to one missing file as one item."""
    items: list[Listed] = []
    by_target: dict[str, Listed] = {}
    for entry, finding in findings:
        if finding.target in by_target:
            by_target[finding.target].entries.append(entry)
            continue
        item = Listed(finding, [entry])
        items.append(item)
        if finding.target:
            by_target[finding.target] = item
    return items


def findings_in(entries: Sequence[Entry]) -> list[Listed]:
    """Lists all the findings of the entries, in the order of their documents."""
    pairs = []
    for entry in entries:
        for finding in entry.findings:
            pairs.append((entry, finding))
    return listed(pairs)


def by_rule(entries: Sequence[Entry]) -> dict[str, list[Listed]]:
    """Groups the findings of the entries by rule, the commonest rule first."""
    groups = defaultdict(list)
    for item in findings_in(entries):
        groups[item.finding.rule].append(item)
    commonest_first = sorted(groups, key=lambda rule: (-len(groups[rule]), rule))
    return {rule: groups[rule] for rule in commonest_first}


def failing_findings(audit: Audit) -> set[Finding]:
    """Returns the findings for which the gate fails."""
    config = audit.config
    is_score_too_low = config.fail_under is not None and audit.score < config.fail_under
    failing: set[Finding] = set()
    for entry in audit.entries:
        failing.update(finding for finding in entry.findings if finding.rule in config.fail_on)
        if is_score_too_low:
            failing.update(entry.disqualifying)
    return failing


def failing_first(audit: Audit) -> list[tuple[Listed, bool]]:
    """Lists each finding with whether it fails the gate. Those that do come first."""
    failing = failing_findings(audit)
    items = sorted(findings_in(audit.entries), key=lambda item: item.finding not in failing)
    return [(item, item.finding in failing) for item in items]


def changes_by_document(audit: Audit) -> list[list[ChangedValue]]:
    """Lists the changed values of each document that has any."""
    if not audit.comparison:
        return []
    groups = defaultdict(list)
    for change in audit.comparison.changes:
        groups[change.entry.path].append(change)
    return list(groups.values())


def headline(audit: Audit) -> str:
    """States the score, and how the site differs from the baseline if there is one."""
    return f"{score_in_words(audit)}. {comparison_in_words(audit)}".strip()


def score_in_words(audit: Audit) -> str:
    """States the score, always together with the number of weak values."""
    return f"Score {rounded(audit.score):.1f}, {weak_in_words(audit.entries)}"


def comparison_in_words(audit: Audit) -> str:
    """Says in one sentence how the site differs from the baseline. Without a baseline, it is empty."""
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
