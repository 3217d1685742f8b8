"""The audit as JSON."""

import json

from ..model import FIELDS
from .results import Audit, Entry, Private, by_format, coverage, rounded


def as_json(audit: Audit) -> str:
    """The report for programs, as docs/audit.md describes it."""

    def figures(entries: list[Entry]) -> dict[str, object]:
        return {"documents": len(entries), **{field: coverage(entries, field) for field in FIELDS}}

    report = {
        "version": 1,
        "score": rounded(audit.score),
        "score_after": rounded(audit.score_after),
        "score_without_weak": rounded(audit.score_without_weak),
        "weak_titles": len(audit.weak_titles),
        "weak_descriptions": len(audit.weak),
        **figures(audit.scored),
        "types": {name: figures(entries) for name, entries in by_format(audit.entries).items()},
        "not_read": audit.not_read,
        "left_out": audit.left_out,
        "findings": [
            {"url": entry.url, **{name: value for name, value in finding._asdict().items() if value}}
            for entry in audit.entries
            for finding in entry.findings
        ],
        "pages": [*map(_page, audit.entries), *map(_page, audit.private)],
        "notes": audit.notes,
    }
    return json.dumps(report, ensure_ascii=False, indent=1).replace("<", "\\u003c") + "\n"


def _page(one: Entry | Private) -> dict[str, object]:
    standing = {"path": one.path, "source": one.source, "indexed": not one.reason, "reason": one.reason}
    if isinstance(one, Private):
        return {**standing, "weak": False, "alternatives": (), "title_weak": False, "title_alternatives": ()}
    description = {"weak": one.weak, "alternatives": one.alternatives}
    return {**standing, **description, "title_weak": one.title_weak, "title_alternatives": one.title_alternatives}
