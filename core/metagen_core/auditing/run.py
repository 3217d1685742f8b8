"""Audits a folder."""

from __future__ import annotations

import posixpath
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from ..derive.metadata import Derived, derive
from ..errors import UsageError
from ..formats.table import FORMATS, format_of
from ..model import FIELDS, Finding, Reason
from ..site.site import Site
from ..system.workers import Mapper
from ..write.plan import Plan, make_plan
from .findings import site_findings
from .judge import Fault, FieldState, States, faults_in, is_usable, score_of, states_after, states_now

_OFFICE_FILES = {".doc", ".docx", ".odt", ".rtf", ".xls", ".xlsx", ".ods", ".ppt", ".pptx", ".odp"}
_NOTHING = dict.fromkeys(FIELDS, FieldState())


@dataclass(frozen=True, slots=True)
class State:
    """A document's value for each field, and whether each would serve a reader."""

    values: dict[str, FieldState]
    usable: dict[str, bool]


@dataclass(frozen=True, slots=True)
class Entry:
    """One document, as it is and as `apply` would leave it."""

    path: str
    url: str
    type: str
    now: State
    after: State
    findings: list[Finding]


@dataclass(frozen=True, slots=True)
class Audit:
    """All that a report shows."""

    root: Path
    entries: list[Entry]
    score: float
    score_after: float
    not_read: dict[str, int]
    """Files of other kinds, by suffix, with office documents first."""
    left_out: dict[str, int]
    notes: list[str]


def audit_of(site: Site, derived: Derived, plan: Plan, mapper: Mapper) -> Audit:
    """Judges a site as it stands, and as the plan would leave it."""
    if not site.documents:
        found = f" ({len(site.left_out):,} are private or unreadable)" if site.left_out else ""
        raise UsageError(f"{site.root} holds no pages or PDFs to audit{found}. Give the folder of the built site.")
    now, after = states_now(site), states_after(site, plan)
    faults, faults_after, others = faults_in(site, now), faults_in(site, after), site_findings(site, derived)

    @cache
    def overwriting(mode: str) -> States:
        other = replace(site, config=replace(site.config, overwrite=mode))
        return states_after(other, make_plan(other, derive(other, mapper), irreplaceable=not site.host))

    entries = [
        Entry(
            path,
            site.url(path),
            document.type,
            _state(now[path], faults[path]),
            _state(after[path], faults_after[path]),
            [*(_finding(fault, path, now, after, overwriting) for fault in faults[path]), *others[path]],
        )
        for path, document in site.documents.items()
    ]
    unread = State(_NOTHING, dict.fromkeys(FIELDS, False))
    for path, cause in {**site.skipped, **site.listing.unreadable}.items():
        kind, skipped = format_of(path) or FORMATS[0], Finding("document-skipped", f"Skipped: {cause}.")
        entries.append(Entry(path, site.url(path), kind.name, unread, unread, [skipped]))
    suffixes = Counter(posixpath.splitext(path)[1].lower() for path in site.listing.sizes if not format_of(path))
    kinds = sorted(suffixes.items(), key=lambda kind: (kind[0] not in _OFFICE_FILES, -kind[1], kind[0]))
    return Audit(
        root=site.root,
        entries=sorted(entries, key=lambda entry: entry.url),
        score=score_of(site, faults),
        score_after=score_of(site, faults_after),
        not_read={suffix: count for suffix, count in kinds if suffix},
        left_out=dict(sorted(Counter(str(why) for why in site.left_out.values() if why is not Reason.SKIPPED).items())),
        notes=list(site.notes),
    )


def percent(count: int, total: int) -> float:
    """A share, to one decimal. Of nothing it is 0."""
    return round(100 * count / total, 1) if total else 0.0


def coverage(entries: Sequence[Entry], field: str) -> dict[str, Any]:
    """How many of the entries have a field, and from whom. Any value that is not empty counts as present."""
    values = [entry.now.values[field] for entry in entries if entry.now.values[field].text]
    counts = sorted(Counter(held.text for held in values).items(), key=lambda item: (-item[1], item[0]))
    generated = sum(held.generated for held in values)
    return {
        "percent": percent(len(values), len(entries)),
        "most_frequent": [{"value": value, "count": count} for value, count in counts[:5]],
        "authored": len(values) - generated,
        "generated": generated,
        "usable_percent": percent(sum(entry.now.usable[field] for entry in entries), len(entries)),
        "usable_percent_after": percent(sum(entry.after.usable[field] for entry in entries), len(entries)),
    }


def _state(values: dict[str, FieldState], faults: list[Fault]) -> State:
    return State(values, {field: is_usable(faults, field) for field in FIELDS})


def _finding(fault: Fault, path: str, now: States, after: States, overwriting: Callable[[str], States]) -> Finding:
    """A finding offers `apply`, with or without `--overwrite`, only where the plan for that changes the value."""
    field, command = fault.field, "metagen apply"
    old, new = now[path][field], after[path][field]
    if not new.generated and old.text and field != "title" and fault.kind != "duplicate":
        mode = "repeated" if fault.kind == "repeated" else "always"
        new, command = overwriting(mode)[path][field], f"{command} --overwrite {mode}"
    if new.generated and new.text != old.text:
        return Finding(f"{field}-{fault.kind}", f"{fault.problem}. {fault.remedy}, or run {command}.", new.text)
    return Finding(f"{field}-{fault.kind}", f"{fault.problem}. {fault.remedy}.")


def by_format(entries: Sequence[Entry]) -> dict[str, list[Entry]]:
    """The entries of each format, by its name."""
    return {format.name: [entry for entry in entries if entry.type == format.name] for format in FORMATS}
