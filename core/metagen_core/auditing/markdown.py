"""The audit as Markdown, for a job's summary or a comment on a pull request.

All that comes from the site stands in code spans, where GitHub makes no link, mention or markup of it.
"""

import re
from collections.abc import Iterator, Sequence

from ..system.terminal import harmless
from .results import Audit, ChangedValue
from .summaries import Listed, changes_by_document, failing_first, headline

_MOST_BYTES_PER_SECTION = 30_000
"""A report has two sections, and a comment on GitHub may have 65,536 characters."""
_LONGEST_TEXT = 400


def as_markdown(audit: Audit) -> Iterator[str]:
    """Yields the report's lines: the headline, the findings with those that fail the gate first, and the changes."""
    yield "## metagen"
    yield ""
    yield headline(audit)
    heading = "New findings" if audit.comparison else "Findings"
    yield from _section(heading, [_finding_item(item, fails) for item, fails in failing_first(audit)])
    yield from _section("Changed values", [_changes_item(changes) for changes in changes_by_document(audit)])


def _section(heading: str, items: Sequence[str]) -> Iterator[str]:
    """Yields a heading and as many items as there is room for, or nothing if there are no items."""
    if not items:
        return
    yield f"\n### {heading}\n"
    bytes_left = _MOST_BYTES_PER_SECTION
    for shown, item in enumerate(items):
        bytes_left -= len(item.encode("utf-8", "replace")) + len("\n")
        if bytes_left < 0:
            yield f"\nAnd {len(items) - shown:,} more. The HTML and JSON reports have them all."
            return
        yield item


def _finding_item(item: Listed, fails: bool) -> str:
    rule = item.finding.rule
    if fails:
        rule = f"**{rule}** (fails)"
    return f"- {rule} in {_code(item.places)}: {_code(item.message)}"


def _changes_item(changes: Sequence[ChangedValue]) -> str:
    """Returns the list item for one document, with each of its changed values before and now."""
    entry = changes[0].entry
    lines = [f"- {_code(entry.source or entry.path)}"]
    for change in changes:
        if change.before:
            lines.append(f"  - {change.field} before: {_code(change.before)}")
        now = _code(change.after) if change.after else "none"
        lines.append(f"  - {change.field} now: {now}")
    return "\n".join(lines)


def _code(text: str) -> str:
    """Returns a text as a code span on one line, between more backticks than the text has in a row."""
    line = harmless(" ".join(text.split()))
    if len(line) > _LONGEST_TEXT:
        line = line[:_LONGEST_TEXT] + "…"
    backtick_runs = re.findall("`+", line)
    if not backtick_runs:
        return f"`{line}`"
    fence = max(backtick_runs, key=len) + "`"
    return f"{fence} {line} {fence}"
