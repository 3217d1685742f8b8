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


@dataclass(frozen=True, slots=True)
class State:
    """A document's value for each field, and whether each would serve a reader."""

    values: dict[str, FieldState]
    usable: dict[str, bool]

    @property
    def is_usable(self) -> bool:
        """Whether all three would."""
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
    """What a new row of the corrections calls it."""
    lang: str = ""
    reason: str = ""
    """Why it is not indexed."""
    weak: bool = False
    """Its derived description probably does not tell what it is about."""
    confidence: float = 1.0
    """From 0 to 1, in that description."""
    is_suggested: bool = False
    """A model wrote its description."""
    alternatives: Sequence[str] = ()
    title_weak: bool = False
    """Its derived title probably does not tell which document it is."""
    title_alternatives: Sequence[str] = ()
    date: str = ""
    """The day or the month that the index gets."""
    may_be_pictured: bool = False
    """It is not encrypted, and cannot quote a private page."""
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
        """From 0 to 3. A weak title is worse than a weak description."""
        return 2 * self.title_weak + self.weak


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
    changes: list[ChangedValue]
    removed: int
    """How many of its public documents are gone, or no longer public."""


@dataclass(frozen=True, slots=True)
class Audit:
    """All that a report shows."""

    root: Path
    entries: list[Entry]
    not_read: dict[str, int] = field(default_factory=dict)
    """Files of other kinds, by suffix. Those that a link would bring into the index come first."""
    left_out: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    private: list[Private] = field(default_factory=list)
    corrections: AuditedCorrections = field(default_factory=AuditedCorrections)
    name: str = ""
    site_url: str = ""
    is_built: bool = False
    """It is a plugin's work, so there is nothing left to apply."""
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
        """The same after `apply`."""
        return 100 * sum(entry.after.is_usable for entry in self.scored) / max(len(self.scored), 1)

    @property
    def score_without_weak(self) -> float:
        """The score after `apply`, if a weak title or description did not count as usable."""
        sound = sum(entry.after.is_usable and not entry.weakness for entry in self.scored)
        return 100 * sound / max(len(self.scored), 1)

    @property
    def weak_titles(self) -> list[Entry]:
        """The entries whose title should be reviewed."""
        return [entry for entry in self.entries if entry.title_weak]

    @property
    def weak(self) -> list[Entry]:
        """The entries whose description should be reviewed."""
        return [entry for entry in self.entries if entry.weak]


def score_of(entries: Sequence[Entry]) -> float:
    """The percentage of those that count which are usable now."""
    usable = [entry.now.is_usable for entry in entries if entry.is_scored]
    return 100 * sum(usable) / max(len(usable), 1)


def weak_in_words(entries: Sequence[Entry]) -> str:
    """Such as "2 weak titles, 1 weak description"."""
    titles = sum(entry.title_weak for entry in entries)
    descriptions = plural(sum(entry.weak for entry in entries), "weak description")
    return f"{plural(titles, 'weak title')}, {descriptions}" if titles else descriptions


def with_subsite(audit: Audit, subsite: Audit, base: str) -> Audit:
    """One audit of a site and of a further build in its folder `base`."""
    entries = [replace(entry, path=base + entry.path, url=base + entry.url) for entry in subsite.entries]
    return replace(
        audit,
        entries=sorted(audit.entries + entries, key=lambda entry: entry.url),
        left_out=dict(Counter(audit.left_out) + Counter(subsite.left_out)),
        private=audit.private + [one._replace(path=base + one.path) for one in subsite.private],
        corrections=audit.corrections.joined(subsite.corrections),
    )


def rounded(percentage: float) -> float:
    """To one decimal, but 100 only for all, and 0 only for none."""
    return percentage if percentage in (0, 100) else min(max(round(percentage, 1), 0.1), 99.9)


def percent(count: int, total: int) -> float:
    """A share, to one decimal. Of nothing it is 0."""
    return rounded(100 * count / total) if total else 0.0


def coverage(entries: Sequence[Entry], name: str) -> dict[str, Any]:
    """How many of the entries have a field, and from whom. Any value that is not empty counts as present."""
    values = [entry.now.values[name] for entry in entries if entry.now.values[name].text]
    counts = sorted(Counter(held.text for held in values).items(), key=lambda item: (-item[1], item[0]))
    generated = sum(held.generated for held in values)
    return {
        "percent": percent(len(values), len(entries)),
        "most_frequent": [{"value": value, "count": count} for value, count in counts[:5]],
        "authored": len(values) - generated,
        "generated": generated,
        "usable_percent": percent(sum(entry.now.usable[name] for entry in entries), len(entries)),
        "usable_percent_after": percent(sum(entry.after.usable[name] for entry in entries), len(entries)),
    }


def totals_by_rule(entries: Sequence[Entry]) -> list[tuple[str, int, int]]:
    """How many documents break each rule now and after `apply`, the commonest first."""
    now = Counter(rule for entry in entries for rule in {finding.rule for finding in entry.findings})
    after = Counter(rule for entry in entries for rule in entry.rules_after)
    return [(rule, now[rule], after[rule]) for rule in sorted(now | after, key=lambda rule: (-now[rule], rule))]


def apart_from_the_score(entries: Sequence[Entry]) -> dict[str, int]:
    """How many files are indexed of each format that does not count, by its name in a sentence."""
    return Counter(entry.type.capitalize() for entry in entries if not entry.is_scored and not entry.reason)


def by_format(entries: Sequence[Entry]) -> dict[str, list[Entry]]:
    """The entries of each format, by its name."""
    return {name: [entry for entry in entries if entry.type == name] for name in TYPES}
