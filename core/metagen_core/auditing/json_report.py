"""The audit as JSON."""

import json

from ..language.markup import split_keywords
from ..model import FIELDS, Finding
from .results import Audit, Comparison, Entry, Private, by_format, coverage, rounded


def as_json(audit: Audit) -> str:
    """Returns the report for programs, as docs/audit.md describes it."""
    findings = []
    for entry in audit.entries:
        for finding in entry.findings:
            findings.append(_finding(entry, finding))
    report = {
        "version": 1,
        "score": rounded(audit.score),
        "score_after": rounded(audit.score_after),
        "score_without_weak": rounded(audit.score_without_weak),
        "weak_titles": len(audit.weak_titles),
        "weak_descriptions": len(audit.weak),
        **_figures(audit.scored),
        "types": {name: _figures(entries) for name, entries in by_format(audit.entries).items()},
        "not_read": audit.not_read,
        "left_out": audit.left_out,
        "findings": findings,
        "pages": [*map(_public_page, audit.entries), *map(_private_page, audit.private)],
        "notes": audit.notes,
    }
    if audit.comparison:
        report |= _comparison(audit.comparison)
    return json.dumps(report, ensure_ascii=False, indent=1).replace("<", "\\u003c") + "\n"


def _figures(entries: list[Entry]) -> dict[str, object]:
    """Returns the number of the documents, and their coverage for each field."""
    figures: dict[str, object] = {"documents": len(entries)}
    for field in FIELDS:
        figures[field] = coverage(entries, field)
    return figures


def _comparison(comparison: Comparison) -> dict[str, object]:
    changes = []
    for entry, field, before, after in comparison.changes:
        changes.append({"url": entry.url, "field": field, "before": before, "after": after})
    return {
        "known_findings": [_finding(entry, finding) for entry, finding in comparison.known],
        "mended": comparison.mended,
        "changes": changes,
    }


def _public_page(entry: Entry) -> dict[str, object]:
    return {
        **_page_status(entry),
        "url": entry.url,
        "title": entry.indexed_values.get("title", ""),
        "description": entry.indexed_values.get("description", ""),
        "keywords": split_keywords(entry.indexed_values.get("keywords", "")),
        "weak": entry.weak,
        "alternatives": entry.alternatives,
        "title_weak": entry.title_weak,
        "title_alternatives": entry.title_alternatives,
    }


def _private_page(document: Private) -> dict[str, object]:
    return {**_page_status(document), "weak": False, "alternatives": (), "title_weak": False, "title_alternatives": ()}


def _page_status(document: Entry | Private) -> dict[str, object]:
    return {"path": document.path, "source": document.source, "indexed": not document.reason, "reason": document.reason}


def _finding(entry: Entry, finding: Finding) -> dict[str, str]:
    record = {"url": entry.url, "rule": finding.rule, "message": finding.message}
    if finding.suggestion:
        record["suggestion"] = finding.suggestion
    if finding.target:
        record["target"] = finding.target
    return record
