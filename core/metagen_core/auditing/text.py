"""The audit for a terminal: the headline, the first few findings of each rule, and what has changed."""

from collections.abc import Iterator, Mapping, Sequence

from rich.text import Text

from ..formats.table import format_named
from ..language.sentences import shortened
from ..model import FIELDS
from ..system.terminal import harmless, plural
from .results import Audit, Entry, apart_from_the_score, by_format, coverage, rounded, totals_by_rule
from .summaries import Listed, by_rule, changes_by_document, comparison_in_words, score_in_words

_MOST_FINDINGS_PER_RULE = 3
"""With a baseline, all the new findings are shown."""
_MOST_KINDS_NAMED = 12
_GOOD_PERCENT = 90
_FAIR_PERCENT = 50

# The columns to which each kind of text from the site is shortened.
_KIND_COLUMNS = 40
_FREQUENT_VALUE_COLUMNS = 90
_PATH_COLUMNS = 200
_SUGGESTION_COLUMNS = 255
_FINDING_COLUMNS = 300
_CHANGED_VALUE_COLUMNS = 400

_FIELD_PLURALS = {"title": "titles", "description": "descriptions", "keywords": "keyword lists"}

Line = Text | str


def as_text(audit: Audit) -> Text:
    """Returns the report, with styles that a terminal shows as colours."""
    pieces: list[Line] = []
    for section in (_headline, _coverage, _most_frequent, _findings, _changes, _closing):
        for line in section(audit):
            pieces += [line, "\n"]
    return Text.assemble(*pieces)


def _scored_by_format(audit: Audit) -> dict[str, list[Entry]]:
    """Groups the documents that count in the score by their format's name in capitals."""
    groups = {}
    for name, entries in by_format(audit.scored).items():
        if format_named(name).writer:
            groups[name.upper()] = entries
    return groups


def _headline(audit: Audit) -> Iterator[Line]:
    formats = ", ".join(f"{len(entries):,} {name}" for name, entries in _scored_by_format(audit).items())
    yield Text(f"{plural(len(audit.scored), 'document')} ({formats})", "bold")
    forecast = ""
    if not audit.is_built:
        forecast = f"; after metagen apply, {rounded(audit.score_after):.1f}"
    yield Text.assemble((score_in_words(audit), "bold"), forecast)
    for name, count in apart_from_the_score(audit.entries).items():
        yield f"{plural(count, f'{name} file')} indexed, apart from the score."
    if audit.score_without_weak < audit.score_after:
        score = "the score" if audit.is_built else "the score after apply"
        yield f"If weak ones did not count as usable, {score} would be {rounded(audit.score_without_weak):.1f}."
    if audit.weak or audit.weak_titles:
        yield "Review them in the report: --output report.html"
    if audit.comparison:
        yield comparison_in_words(audit)


def _coverage(audit: Audit) -> Iterator[Line]:
    """Yields a table with a row for each field: how often it is present and usable, and who wrote it."""
    formats = _scored_by_format(audit)
    headings = "".join(f"{name:>9}" for name in ("present", *formats, "usable", "authored"))
    yield ""
    yield Text(f"{'':12}{headings} generated", "dim")
    for field in FIELDS:
        figures = coverage(audit.scored, field)
        cells: list[Line] = [f"{field:12}", _percentage_cell(figures["percent"])]
        for entries in formats.values():
            if entries:
                cells.append(_percentage_cell(coverage(entries, field)["percent"]))
            else:
                cells.append(f"{'-':>9}")
        cells.append(_percentage_cell(figures["usable_percent"]))
        cells.append(f"{figures['authored']:9,}{figures['generated']:10,}")
        yield Text.assemble(*cells)


def _percentage_cell(percentage: float) -> Text:
    text = f"{percentage:8.1f}%"
    if percentage >= _GOOD_PERCENT:
        return Text(text, "green")
    if percentage >= _FAIR_PERCENT:
        return Text(text, "yellow")
    return Text(text, "red")


def _most_frequent(audit: Audit) -> Iterator[Line]:
    """Yields the values that several documents share, unless the report is only about what is new."""
    if audit.comparison:
        return
    for field in FIELDS:
        most_frequent = coverage(audit.scored, field)["most_frequent"]
        repeated = [item for item in most_frequent if item["count"] > 1]
        if repeated:
            yield Text(f"\nMost frequent {_FIELD_PLURALS[field]}", "bold")
        for item in repeated:
            yield f"{item['count']:7,}  {_one_line(item['value'], _FREQUENT_VALUE_COLUMNS)}"


def _findings(audit: Audit) -> Iterator[Line]:
    """Yields a heading for each rule that is broken, and its first few findings."""
    documents_after = {rule: after for rule, _, after in totals_by_rule(audit.entries)}
    for rule, items in by_rule(audit.entries).items():
        counts = f"{len(items):,}"
        if documents_after[rule] and not audit.is_built:
            counts += f"; after apply, on {plural(documents_after[rule], 'document')}"
        yield Text.assemble("\n", (rule, "yellow"), f" ({counts})")
        shown = items if audit.comparison else items[:_MOST_FINDINGS_PER_RULE]
        yield from _finding_lines(shown)
        if len(items) > len(shown):
            yield Text(f"  and {len(items) - len(shown):,} more", "dim")


def _finding_lines(items: Sequence[Listed]) -> Iterator[Line]:
    for item in items:
        yield f"  {_one_line(item.places, _FINDING_COLUMNS)}: {_one_line(item.message, _FINDING_COLUMNS)}"
        if item.finding.suggestion:
            yield Text(f"    would write: {_one_line(item.finding.suggestion, _SUGGESTION_COLUMNS)}", "dim")


def _changes(audit: Audit) -> Iterator[Line]:
    """Yields the values that differ from the baseline's, as a diff for each document."""
    for changes in changes_by_document(audit):
        entry = changes[0].entry
        yield Text(f"\n{_one_line(entry.source or entry.path, _PATH_COLUMNS)}", "bold")
        for change in changes:
            if change.before:
                yield Text(f"  - {change.field}: {_one_line(change.before, _CHANGED_VALUE_COLUMNS)}", "red")
            yield Text(f"  + {change.field}: {_one_line(change.after, _CHANGED_VALUE_COLUMNS)}", "green")


def _closing(audit: Audit) -> Iterator[Line]:
    yield ""
    if audit.not_read:
        yield f"Not read: {_counts_in_words(audit.not_read)}."
    if audit.left_out:
        yield f"Left out: {_counts_in_words(audit.left_out)}."
    yield from map(harmless, audit.notes)
    if any(entry.findings for entry in audit.entries):
        yield "Every finding is in --format html, csv and json."
    elif audit.comparison:
        yield "No new findings."
    else:
        yield "No findings."


def _counts_in_words(counts: Mapping[str, int]) -> str:
    """Names the first few kinds with their counts, such as "12 .png, 3 .css"."""
    kinds = list(counts)[:_MOST_KINDS_NAMED]
    parts = [f"{counts[kind]:,} {_one_line(kind, _KIND_COLUMNS)}" for kind in kinds]
    if len(counts) > _MOST_KINDS_NAMED:
        parts.append("and other kinds")
    return ", ".join(parts)


def _one_line(text: str, columns: int) -> str:
    """Returns a text from the site as one line that is safe for a terminal, shortened to so many columns."""
    return harmless(shortened(" ".join(text.split()), columns))
