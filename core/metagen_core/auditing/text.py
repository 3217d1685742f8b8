"""The audit for a terminal: the headline, the first few findings of each rule, and what has changed."""

from collections.abc import Iterator, Mapping

from rich.text import Text

from ..formats.table import format_named
from ..language.sentences import shortened
from ..model import FIELDS
from ..system.terminal import harmless, plural
from .results import Audit, Entry, apart_from_the_score, by_format, coverage, rounded, totals_by_rule
from .summaries import by_rule, changes_by_document, comparison_in_words, score_in_words

_SHOWN = 3
"""Findings of each rule. With a baseline, all the new ones are shown."""
_GOOD = 90
_FAIR = 50
_KINDS_NAMED = 12

Line = Text | str


def as_text(audit: Audit) -> Text:
    """The report, with styles that a terminal shows as colours."""
    parts = _headline, _coverage, _most_frequent, _findings, _changes, _closing
    lines = [line for part in parts for line in part(audit)]
    return Text.assemble(*(piece for line in lines for piece in (line, "\n")))


def _kinds_in(audit: Audit) -> dict[str, list[Entry]]:
    """The documents that count in the score, by format."""
    return {name.upper(): entries for name, entries in by_format(audit.scored).items() if format_named(name).writer}


def _headline(audit: Audit) -> Iterator[Line]:
    split = ", ".join(f"{len(entries):,} {name}" for name, entries in _kinds_in(audit).items())
    yield Text(f"{plural(len(audit.scored), 'document')} ({split})", "bold")
    forecast = "" if audit.is_built else f"; after metagen apply, {rounded(audit.score_after):.1f}"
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
    kinds = _kinds_in(audit)
    columns = "".join(f"{name:>9}" for name in ("present", *kinds, "usable", "authored"))
    yield ""
    yield Text(f"{'':12}{columns} generated", "dim")
    for field in FIELDS:
        whole = coverage(audit.scored, field)
        line = Text.assemble(f"{field:12}", _share(whole["percent"]))
        for entries in kinds.values():
            line.append(_share(coverage(entries, field)["percent"]) if entries else f"{'-':>9}")
        yield Text.assemble(line, _share(whole["usable_percent"]), f"{whole['authored']:9,}{whole['generated']:10,}")


def _share(percentage: float) -> Text:
    text = f"{percentage:8.1f}%"
    if percentage >= _GOOD:
        return Text(text, "green")
    if percentage >= _FAIR:
        return Text(text, "yellow")
    return Text(text, "red")


def _most_frequent(audit: Audit) -> Iterator[Line]:
    if audit.comparison:
        return
    for field, heading in zip(FIELDS, ("titles", "descriptions", "keyword lists"), strict=True):
        repeated = [item for item in coverage(audit.scored, field)["most_frequent"] if item["count"] > 1]
        if repeated:
            yield Text(f"\nMost frequent {heading}", "bold")
        for item in repeated:
            yield f"{item['count']:7,}  {_line(item['value'], 90)}"


def _findings(audit: Audit) -> Iterator[Line]:
    left = {rule: after for rule, _, after in totals_by_rule(audit.entries)}
    for rule, found in by_rule(audit.entries).items():
        stays = f"; after apply, on {plural(left[rule], 'document')}" if left[rule] and not audit.is_built else ""
        yield Text.assemble("\n", (rule, "yellow"), f" ({len(found):,}{stays})")
        shown = found if audit.comparison else found[:_SHOWN]
        for one in shown:
            yield f"  {_line(one.places, 300)}: {_line(one.message, 300)}"
            if one.finding.suggestion:
                yield Text(f"    would write: {_line(one.finding.suggestion, 255)}", "dim")
        if len(found) > len(shown):
            yield Text(f"  and {len(found) - len(shown):,} more", "dim")


def _changes(audit: Audit) -> Iterator[Line]:
    for changes in changes_by_document(audit):
        entry = changes[0].entry
        yield Text(f"\n{_line(entry.source or entry.path, 200)}", "bold")
        for change in changes:
            if change.before:
                yield Text(f"  - {change.field}: {_line(change.before, 400)}", "red")
            yield Text(f"  + {change.field}: {_line(change.after, 400)}", "green")


def _closing(audit: Audit) -> Iterator[Line]:
    yield ""
    yield from _counts("Not read", audit.not_read)
    yield from _counts("Left out", audit.left_out)
    yield from map(harmless, audit.notes)
    if any(entry.findings for entry in audit.entries):
        yield "Every finding is in --format html, csv and json."
    else:
        yield "No new findings." if audit.comparison else "No findings."


def _counts(label: str, counts: Mapping[str, int]) -> Iterator[str]:
    if counts:
        shown = [f"{count:,} {_line(name, 40)}" for name, count in list(counts.items())[:_KINDS_NAMED]]
        others = ", and other kinds" if len(counts) > _KINDS_NAMED else ""
        yield f"{label}: {', '.join(shown)}{others}."


def _line(text: str, columns: int) -> str:
    return harmless(shortened(" ".join(text.split()), columns))
