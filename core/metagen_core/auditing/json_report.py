"""The audit as JSON."""

import json

from ..language.markup import split_keywords
from ..model import FIELDS, Finding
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
        "findings": [_finding(entry, finding) for entry in audit.entries for finding in entry.findings],
        "pages": [*map(_page, audit.entries), *map(_page, audit.private)],
        "notes": audit.notes,
    }
    if audit.comparison:
        report["known_findings"] = [_finding(entry, finding) for entry, finding in audit.comparison.known]
        report["mended"] = audit.comparison.mended
        report["changes"] = [
            {"url": entry.url, "field": field, "before": before, "after": after}
            for entry, field, before, after in audit.comparison.changes
        ]
    return json.dumps(report, ensure_ascii=False, indent=1).replace("<", "\\u003c") + "\n"


def _page(one: Entry | Private) -> dict[str, object]:
    standing = {"path": one.path, "source": one.source, "indexed": not one.reason, "reason": one.reason}
    if isinstance(one, Private):
        return {**standing, "weak": False, "alternatives": (), "title_weak": False, "title_alternatives": ()}
    return {
        **standing,
        "url": one.url,
        "title": one.indexed_values.get("title", ""),
        "description": one.indexed_values.get("description", ""),
        "keywords": split_keywords(one.indexed_values.get("keywords", "")),
        "weak": one.weak,
        "alternatives": one.alternatives,
        "title_weak": one.title_weak,
        "title_alternatives": one.title_alternatives,
    }


def _finding(entry: Entry, finding: Finding) -> dict[str, str]:
    optional = {"suggestion": finding.suggestion, "target": finding.target}
    known = {name: text for name, text in optional.items() if text}
    return {"url": entry.url, "rule": finding.rule, "message": finding.message, **known}
