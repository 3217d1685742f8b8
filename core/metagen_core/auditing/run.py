"""Audits a folder."""

from __future__ import annotations

import posixpath
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from ..config.options import Config
from ..derive.metadata import Derived, derive
from ..errors import UsageError
from ..model import Reason
from ..pipeline import analyse
from ..site.folder import type_of
from ..system.workers import Workers
from .findings import Finding, site_findings
from .judge import FIELDS, Fault, Held, faults_in, held_after, held_now, is_usable, score_of

_OFFICE_FILES = {".doc", ".docx", ".odt", ".rtf", ".xls", ".xlsx", ".ods", ".ppt", ".pptx", ".odp"}
_NOTHING = dict.fromkeys(FIELDS, Held())


@dataclass(frozen=True, slots=True)
class State:
    values: dict[str, Held]
    usable: dict[str, bool]


@dataclass(frozen=True, slots=True)
class Entry:
    path: str
    url: str
    type: str
    now: State
    after: State
    findings: list[Finding]


@dataclass(frozen=True, slots=True)
class Audit:
    root: Path
    entries: list[Entry]
    score: float
    score_after: float
    not_read: dict[str, int]
    """Files of other kinds, by suffix, with office documents first."""
    left_out: dict[str, int]
    notes: list[str]


def audit(root: Path, config: Config) -> Audit:
    with Workers() as workers:
        site, derived = analyse(root, config, workers)
    if not site.documents:
        found = f" ({len(site.left_alone):,} are private or unreadable)" if site.left_alone else ""
        raise UsageError(f"{root} holds no pages or PDFs to audit{found}. Give the folder of the built site.")
    now, after = held_now(site), held_after(site, derived)
    faults, faults_after, others = faults_in(site, now), faults_in(site, after), site_findings(site, derived)

    @cache
    def overwriting(mode: str) -> Derived:
        with Workers() as workers:
            return derive(replace(site, config=replace(config, overwrite=mode)), workers)

    entries = [
        Entry(
            path,
            site.url(path),
            document.type,
            _state(now[path], faults[path]),
            _state(after[path], faults_after[path]),
            [*(_finding(fault, path, derived, overwriting, now[path]) for fault in faults[path]), *others[path]],
        )
        for path, document in site.documents.items()
    ]
    unread = State(_NOTHING, dict.fromkeys(FIELDS, False))
    entries += [
        Entry(
            path,
            site.url(path),
            type_of(path) or "html",
            unread,
            unread,
            [Finding("document-skipped", f"Skipped: {cause}.")],
        )
        for path, cause in site.skipped.items()
    ]
    suffixes = Counter(posixpath.splitext(path)[1].lower() for path in site.listing.sizes if not type_of(path))
    kinds = sorted(suffixes.items(), key=lambda kind: (kind[0] not in _OFFICE_FILES, -kind[1], kind[0]))
    return Audit(
        root=root,
        entries=sorted(entries, key=lambda entry: entry.url),
        score=score_of(site, faults),
        score_after=score_of(site, faults_after),
        not_read={suffix: count for suffix, count in kinds if suffix},
        left_out=dict(
            sorted(Counter(str(why) for why in site.left_alone.values() if why is not Reason.SKIPPED).items())
        ),
        notes=site.notes,
    )


def percent(count: int, total: int) -> float:
    return round(100 * count / total, 1) if total else 0.0


def coverage(entries: Sequence[Entry], field: str) -> dict[str, Any]:
    """Any value that is not empty counts as present."""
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


def _state(values: dict[str, Held], faults: list[Fault]) -> State:
    return State(values, {field: is_usable(faults, field) for field in FIELDS})


def _finding(
    fault: Fault, path: str, derived: Derived, overwriting: Callable[[str], Derived], now: dict[str, Held]
) -> Finding:
    name, message = FIELDS[fault.field], fault.message
    value = derived.metadata[path].fields[name]
    if value.authored and fault.field != "title" and fault.kind != "duplicate":
        mode = "repeated" if fault.kind == "repeated" else "always"
        value = overwriting(mode).metadata[path].fields[name]
        message = f"{message[:-1]}, or run metagen apply --overwrite {mode}."
    fresh = not value.authored and value.text != now[fault.field].text
    return Finding(f"{fault.field}-{fault.kind}", message, value.text if fresh else "")
