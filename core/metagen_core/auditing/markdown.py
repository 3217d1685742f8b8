"""The audit as Markdown, for a job's summary or a comment on a pull request.

All that comes from the site stands in code spans, where GitHub makes no link, mention or markup of it.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from ..system.terminal import harmless
from .results import Audit, ChangedValue
from .summaries import Listed, changes_by_document, comparison_in_words, failing_findings, findings_in, score_in_words

_BYTES_OF_A_SECTION = 30_000
"""There are two, and a comment may have 65,536 characters."""
_LONGEST_TEXT = 400


def as_markdown(audit: Audit) -> Iterator[str]:
    """The lines: the headline, the findings with those that fail the gate first, and the changed values."""
    yield "## metagen"
    yield ""
    yield f"{score_in_words(audit)}. {comparison_in_words(audit)}".strip()
    failing = failing_findings(audit)
    findings = sorted(findings_in(audit.entries), key=lambda one: one.finding not in failing)
    items = [_finding(one, one.finding in failing) for one in findings]
    yield from _section("New findings" if audit.comparison else "Findings", items)
    yield from _section("Changed values", list(map(_changes, changes_by_document(audit))))


def _section(heading: str, items: Sequence[str]) -> Iterator[str]:
    if items:
        yield f"\n### {heading}\n"
    room = _BYTES_OF_A_SECTION
    for shown, item in enumerate(items):
        room -= len(item.encode("utf-8", "replace")) + 1
        if room < 0:
            yield f"\nAnd {len(items) - shown:,} more. The HTML and JSON reports have them all."
            return
        yield item


def _finding(one: Listed, fails: bool) -> str:
    rule = f"**{one.finding.rule}** (fails)" if fails else one.finding.rule
    return f"- {rule} in {_code(one.places)}: {_code(one.message)}"


def _changes(changes: Sequence[ChangedValue]) -> str:
    entry = changes[0].entry
    return "\n".join([f"- {_code(entry.source or entry.path)}", *_before_and_after(changes)])


def _before_and_after(changes: Iterable[ChangedValue]) -> Iterator[str]:
    for change in changes:
        if change.before:
            yield f"  - {change.field} before: {_code(change.before)}"
        yield f"  - {change.field} now: {_code(change.after) if change.after else 'none'}"


def _code(text: str) -> str:
    """A code span, between more backticks than the text has in a row."""
    line = harmless(" ".join(text.split()))
    if len(line) > _LONGEST_TEXT:
        line = line[:_LONGEST_TEXT] + "…"
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    space = " " if "`" in line else ""
    return f"{fence}{space}{line}{space}{fence}"
