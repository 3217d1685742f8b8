"""The audit for a terminal: the headline, and the first few findings of each rule."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from ..formats.table import format_named
from ..language.sentences import shortened
from ..model import FIELDS
from ..system.terminal import harmless, plural
from .results import Audit, apart_from_the_score, by_format, coverage, rounded, totals_by_rule

_SHOWN = 3
_BOLD, _DIM, _RED, _GREEN, _YELLOW = 1, 2, 31, 32, 33


def as_text(audit: Audit, coloured: bool) -> Iterator[str]:
    """The lines of the report for a terminal."""

    def paint(text: str, code: int) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if coloured else text

    def share(value: float) -> str:
        return paint(f"{value:8.1f}%", _GREEN if value >= 90 else _YELLOW if value >= 50 else _RED)

    kinds = {name.upper(): entries for name, entries in by_format(audit.scored).items() if format_named(name).writer}
    split = ", ".join(f"{len(entries):,} {name}" for name, entries in kinds.items())
    yield paint(f"{plural(len(audit.scored), 'document')} ({split})", _BOLD)
    forecast = "" if audit.is_built else f"; after metagen apply, {rounded(audit.score_after):.1f}"
    yield f"Score {paint(f'{rounded(audit.score):.1f}', _BOLD)}{forecast}"
    for name, count in apart_from_the_score(audit.entries).items():
        yield f"{plural(count, f'{name} file')} indexed, apart from the score."
    if audit.weak or audit.weak_titles:
        yield f"{weak_in_words(audit)}. Review them in the report: --output report.html"
    if audit.score_without_weak < audit.score_after:
        score = "the score" if audit.is_built else "the score after apply"
        yield f"If weak ones did not count as usable, {score} would be {rounded(audit.score_without_weak):.1f}."
    yield ""
    yield paint(
        f"{'':12}" + "".join(f"{name:>9}" for name in ("present", *kinds, "usable", "authored")) + " generated", _DIM
    )
    figures = {field: coverage(audit.scored, field) for field in FIELDS}
    for field, whole in figures.items():
        by_kind = "".join(share(coverage(e, field)["percent"]) if e else f"{'-':>9}" for e in kinds.values())
        counts = f"{whole['authored']:9,}{whole['generated']:10,}"
        yield f"{field:12}{share(whole['percent'])}{by_kind}{share(whole['usable_percent'])}{counts}"
    for field, heading in zip(FIELDS, ("titles", "descriptions", "keyword lists"), strict=True):
        if repeated := [item for item in figures[field]["most_frequent"] if item["count"] > 1]:
            yield "\n" + paint(f"Most frequent {heading}", _BOLD)
            yield from (f"{item['count']:7,}  {_line(item['value'], 90)}" for item in repeated)

    by_rule, left = defaultdict(list), {rule: after for rule, _, after in totals_by_rule(audit.entries)}
    for entry in audit.entries:
        for finding in entry.findings:
            by_rule[finding.rule].append((entry, finding))
    for rule, found in sorted(by_rule.items(), key=lambda item: (-len(item[1]), item[0])):
        stays = f"; after apply, on {plural(left[rule], 'document')}" if left[rule] and not audit.is_built else ""
        yield f"\n{paint(rule, _YELLOW)} ({len(found):,}{stays})"
        for entry, finding in found[:_SHOWN]:
            yield f"  {_line(entry.source or entry.path, 200)}: {_line(finding.message, 300)}"
            if finding.suggestion:
                yield paint(f"    would write: {_line(finding.suggestion, 255)}", _DIM)
        if len(found) > _SHOWN:
            yield paint(f"  and {len(found) - _SHOWN:,} more", _DIM)
    yield ""
    yield from _counts("Not read", audit.not_read)
    yield from _counts("Left out", audit.left_out)
    yield from map(harmless, audit.notes)
    yield "Every finding is in --format html, csv and json." if by_rule else "No findings."


def weak_in_words(audit: Audit) -> str:
    """Such as "2 weak titles, 1 weak description"."""
    titles = f"{plural(len(audit.weak_titles), 'weak title')}, " if audit.weak_titles else ""
    return titles + plural(len(audit.weak), "weak description")


def _counts(label: str, counts: Mapping[str, int]) -> Iterator[str]:
    if counts:
        shown = [f"{count:,} {_line(name, 40)}" for name, count in list(counts.items())[:12]]
        yield f"{label}: {', '.join(shown)}{', and other kinds' if len(counts) > 12 else ''}."


def _line(text: str, columns: int) -> str:
    return harmless(shortened(" ".join(text.split()), columns))
