"""The audit as JSON."""

import json
from collections.abc import Sequence

from ..model import FIELDS
from .results import Audit, Entry, by_format, coverage, rounded


def as_json(audit: Audit) -> str:
    """The report for programs, as docs/audit.md describes it."""

    def figures(entries: list[Entry]) -> dict[str, object]:
        return {"documents": len(entries), **{field: coverage(entries, field) for field in FIELDS}}

    report = {
        "version": 1,
        "score": rounded(audit.score),
        "score_after": rounded(audit.score_after),
        **figures(audit.scored),
        "types": {name: figures(entries) for name, entries in by_format(audit.entries).items()},
        "not_read": audit.not_read,
        "left_out": audit.left_out,
        "findings": [
            {"url": entry.url, **{name: value for name, value in finding._asdict().items() if value}}
            for entry in audit.entries
            for finding in entry.findings
        ],
        "pages": [
            *(_page(one.path, one.source, one.reason, one.weak, one.alternatives) for one in audit.entries),
            *(_page(one.path, one.source, one.reason, False, ()) for one in audit.private),
        ],
        "notes": audit.notes,
    }
    return json.dumps(report, ensure_ascii=False, indent=1).replace("<", "\\u003c") + "\n"


def _page(path: str, source: str, reason: str, weak: bool, alternatives: Sequence[str]) -> dict[str, object]:
    standing = {"indexed": not reason, "reason": reason}
    return {"path": path, "source": source, **standing, "weak": weak, "alternatives": alternatives}
