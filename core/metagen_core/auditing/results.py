"""What an audit finds, as plain data, and the figures that are drawn from it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from ..config.options import Config
from ..formats.table import TYPES, format_named
from ..model import Finding
from ..system.terminal import plural
from .corrections import AuditedCorrections
from .judge import FieldState

_MOST_FREQUENT_VALUES_SHOWN = 5


@dataclass(frozen=True, slots=True)
class State:
    """A document's value for each field, and whether each would serve a reader."""

    values: dict[str, FieldState]
    usable: dict[str, bool]

    @property
    def is_usable(self) -> bool:
        """Whether all three fields would serve a reader."""
        return all(self.usable.values())


@dataclass(frozen=True, slots=True)
class Entry:
    """One public document, as it is and as `apply` would leave it."""

    path: str
    url: str
    type: str
    now: State
    after: State
    findings: list[Finding]
    disqualifying: Sequence[Finding] = ()
    """The findings that cost it its place in the score."""
    rules_after: Sequence[str] = ()
    """The rules that it would still break."""
    source: str = ""
    name: str = ""
    """The name by which a new row of the corrections refers to it."""
    lang: str = ""
    reason: str = ""
    """Why it is not indexed."""
    weak: bool = False
    """Whether its derived description probably does not tell what it is about."""
    confidence: float = 1.0
    """How likely the derived description is to be good, from 0 to 1."""
    is_suggested: bool = False
    """Whether a model wrote its description."""
    alternatives: Sequence[str] = ()
    """Other descriptions that a reviewer may pick."""
    title_weak: bool = False
    """Whether its derived title probably does not tell which document it is."""
    title_alternatives: Sequence[str] = ()
    date: str = ""
    """The day or the month that the index gets."""
    may_be_pictured: bool = False
    """Whether a report may show its first page: it is not encrypted, and cannot quote a private page."""
    opening: str = ""
    """The start of its text, for someone who writes a description."""
    indexed_values: Mapping[str, str] = field(default_factory=dict)
    """By field: what the index gets, even where the file cannot be changed."""

    @property
    def is_scored(self) -> bool:
        """Whether it is of a format that has tags to judge and to mend."""
        return format_named(self.type).writer is not None

    @property
    def weakness(self) -> int:
        """How much it needs a review, from 0 to 3. A weak title is worse than a weak description."""
        weakness = 0
        if self.title_weak:
            weakness += 2
        if self.weak:
            weakness += 1
        return weakness


class Private(NamedTuple):
    """A document or folder that is left out. None of its text is kept."""

    path: str
    reason: str
    source: str = ""


class ChangedValue(NamedTuple):
    """A title, description or list of keywords that differs from the baseline's. A new document's had none before."""

    entry: Entry
    field: str
    before: str
    after: str


@dataclass(frozen=True, slots=True)
class Comparison:
    """How a site differs from an earlier audit of it."""

    known: list[tuple[Entry, Finding]]
    """The findings that the baseline has too. They are taken out of the entries."""
    mended: int
    """How many of the baseline's findings are gone."""
    changes: list[ChangedValue]
    removed: int
    """How many of the baseline's public documents are gone, or no longer public."""


@dataclass(frozen=True, slots=True)
class Audit:
    """All that a report shows."""

    root: Path
    entries: list[Entry]
    not_read: dict[str, int] = field(default_factory=dict)
    """How many files of other kinds there are, by suffix. Those that a link would bring into the index come first."""
    left_out: dict[str, int] = field(default_factory=dict)
    """How many documents are left out, by reason."""
    notes: list[str] = field(default_factory=list)
    private: list[Private] = field(default_factory=list)
    corrections: AuditedCorrections = field(default_factory=AuditedCorrections)
    name: str = ""
    site_url: str = ""
    is_built: bool = False
    """Whether the site is a plugin's work, so that there is nothing left to apply."""
    config: Config = field(default_factory=Config)
    pictures: Mapping[str, str] = field(default_factory=dict)
    """The first pages of weak PDFs, as data URLs, by path."""
    sources: Path | None = None
    """Under a host: the folder from which the paths of the sources start."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    """Where each symbolic link of the site leads."""
    comparison: Comparison | None = None

    @property
    def scored(self) -> list[Entry]:
        """The entries that count in the score."""
        return [entry for entry in self.entries if entry.is_scored]

    @property
    def score(self) -> float:
        """The percentage of documents that are usable. One that could not be read counts, and is not."""
        return score_of(self.entries)

    @property
    def score_after(self) -> float:
        """The percentage of documents that will be usable after `apply`."""
        return _percent_true([entry.after.is_usable for entry in self.scored])

    @property
    def score_without_weak(self) -> float:
        """The score after `apply`, if a weak title or description did not count as usable."""
        return _percent_true([entry.after.is_usable and not entry.weakness for entry in self.scored])

    @property
    def weak_titles(self) -> list[Entry]:
        """The entries whose title should be reviewed."""
        return [entry for entry in self.entries if entry.title_weak]

    @property
    def weak(self) -> list[Entry]:
        """The entries whose description should be reviewed."""
        return [entry for entry in self.entries if entry.weak]


def score_of(entries: Sequence[Entry]) -> float:
    """Returns the percentage of documents that are usable now, among those that count in the score."""
    return _percent_true([entry.now.is_usable for entry in entries if entry.is_scored])


def _percent_true(answers: Sequence[bool]) -> float:
    """Returns the percentage of answers that are true, unrounded, or 0 if there are none."""
    if not answers:
        return 0.0
    return 100 * sum(answers) / len(answers)


def weak_in_words(entries: Sequence[Entry]) -> str:
    """Says how many values are weak, such as "2 weak titles, 1 weak description"."""
    titles = sum(entry.title_weak for entry in entries)
    descriptions = sum(entry.weak for entry in entries)
    if titles:
        return f"{plural(titles, 'weak title')}, {plural(descriptions, 'weak description')}"
    return plural(descriptions, "weak description")


def with_subsite(audit: Audit, subsite: Audit, base: str) -> Audit:
    """Joins the audit of a site with that of a further build in its folder `base`."""
    entries = [replace(entry, path=base + entry.path, url=base + entry.url) for entry in subsite.entries]
    private = [document._replace(path=base + document.path) for document in subsite.private]
    return replace(
        audit,
        entries=sorted(audit.entries + entries, key=lambda entry: entry.url),
        left_out=dict(Counter(audit.left_out) + Counter(subsite.left_out)),
        private=audit.private + private,
        corrections=audit.corrections.joined(subsite.corrections),
    )


def rounded(percentage: float) -> float:
    """Rounds a percentage to one decimal, but to 100 only for all, and to 0 only for none."""
    if percentage in (0, 100):
        return percentage
    return min(max(round(percentage, 1), 0.1), 99.9)


def percent(count: int, total: int) -> float:
    """Returns `count` as a percentage of `total`, to one decimal, or 0 if the total is 0."""
    if not total:
        return 0.0
    return rounded(100 * count / total)


def coverage(entries: Sequence[Entry], name: str) -> dict[str, Any]:
    """Counts the entries that have the field `name`, and who wrote it. Any value that is not empty is present."""
    present = [entry.now.values[name] for entry in entries if entry.now.values[name].text]
    generated = sum(value.generated for value in present)
    usable_now = sum(entry.now.usable[name] for entry in entries)
    usable_after = sum(entry.after.usable[name] for entry in entries)
    return {
        "percent": percent(len(present), len(entries)),
        "most_frequent": _most_frequent(present),
        "authored": len(present) - generated,
        "generated": generated,
        "usable_percent": percent(usable_now, len(entries)),
        "usable_percent_after": percent(usable_after, len(entries)),
    }


def _most_frequent(values: Sequence[FieldState]) -> list[dict[str, Any]]:
    counts = Counter(value.text for value in values)
    commonest_first = sorted(counts, key=lambda text: (-counts[text], text))
    return [{"value": text, "count": counts[text]} for text in commonest_first[:_MOST_FREQUENT_VALUES_SHOWN]]


def totals_by_rule(entries: Sequence[Entry]) -> list[tuple[str, int, int]]:
    """Lists each rule with how many documents break it now and after `apply`, the commonest first."""
    now: Counter[str] = Counter()
    after: Counter[str] = Counter()
    for entry in entries:
        now.update({finding.rule for finding in entry.findings})
        after.update(entry.rules_after)
    commonest_first = sorted(now | after, key=lambda rule: (-now[rule], rule))
    return [(rule, now[rule], after[rule]) for rule in commonest_first]


def apart_from_the_score(entries: Sequence[Entry]) -> dict[str, int]:
    """Counts the indexed files of each format that is not in the score, by the format's name in a sentence."""
    return Counter(entry.type.capitalize() for entry in entries if not entry.is_scored and not entry.reason)


def by_format(entries: Sequence[Entry]) -> dict[str, list[Entry]]:
    """Groups the entries by the name of their format. A format that the site lacks has an empty list."""
    groups = {}
    for name in TYPES:
        groups[name] = [entry for entry in entries if entry.type == name]
    return groups
