"""The audit as a CSV file, which can be filled in and used as the corrections."""

import os
from dataclasses import replace
from pathlib import Path

from ..corrections.merging import Copies, with_audit, without_the_model
from ..corrections.ownership import DATE, TITLE_ALTERNATIVES
from ..corrections.sheet import Sheet
from .corrections import AuditedCorrections
from .judge import FieldState
from .results import Audit, Entry


def as_report(audit: Audit, earlier: Sheet) -> Sheet:
    """Merges the audit and a copy of the corrections into `earlier`, the sheet of a file other than the corrections."""
    corrections = audit.corrections
    filled_rows = [(paths, row) for paths, row in corrections.rows_to_repeat() if row.filled]
    copies = Copies(filled_rows, _origin_of_copies(corrections))
    earlier = _without_lapsed_suggestions(earlier, corrections)
    if not earlier.columns:
        earlier = replace(earlier, title=corrections.sheet.title)
    return with_audit(earlier, _cells_by_path(audit), corrections.documents_named, copies)


def as_corrections(audit: Audit, sheet: Sheet) -> Sheet:
    """Merges the audit into the sheet of the corrections themselves."""
    return with_audit(sheet, _cells_by_path(audit), audit.corrections.documents_named, Copies())


def is_the_corrections(audit: Audit, file: Path) -> bool:
    """Whether a file is the one that the site's corrections are read from."""
    corrections_file = audit.corrections.file
    return file.exists() and corrections_file.exists() and os.path.samefile(file, corrections_file)


def _origin_of_copies(corrections: AuditedCorrections) -> str:
    """Names the file that copied rows come from, since only a run that has read that file may replace them."""
    if corrections.file.exists():
        return str(corrections.file.resolve())
    return ""


def _without_lapsed_suggestions(sheet: Sheet, corrections: AuditedCorrections) -> Sheet:
    """Takes the model's values out of an earlier report's copies of suggestions that no longer hold."""
    lapsed_digests = {row.text("digest") for row in corrections.sheet.rows if row.line not in corrections.in_force}
    lapsed_digests.discard("")
    rows = []
    for row in sheet.rows:
        if row.is_suggestion and row.text("digest") in lapsed_digests:
            row = without_the_model(row)
        rows.append(row)
    return replace(sheet, rows=rows)


def _cells_by_path(audit: Audit) -> dict[str, dict[str, str]]:
    """Returns the audit's cells for each document, by path and then by column."""
    cells = {entry.path: _cells_of(entry) for entry in audit.entries}
    for path, reason, source in audit.private:
        cells[path] = {"path": path, "source": source, "indexed": "no", "reason": reason}
    return cells


def _cells_of(entry: Entry) -> dict[str, str]:
    broken_rules = dict.fromkeys(finding.rule for finding in entry.findings)
    cells = {
        "url": entry.url,
        "type": entry.type,
        "usable": _yes_or_no(entry.now.is_usable),
        "findings": " ".join(broken_rules),
        "path": entry.name or entry.path,
        "source": entry.source,
        "weak": _yes_or_no(entry.weak),
        "indexed": _yes_or_no(not entry.reason),
        "reason": entry.reason,
        "title_weak": _yes_or_no(entry.title_weak),
        **dict(zip(TITLE_ALTERNATIVES, entry.title_alternatives, strict=False)),
        DATE: entry.date,
    }
    suggested = _suggested_values(entry)
    for field, value in entry.now.values.items():
        cells[field] = value.text
        cells[f"{field}_by"] = _who_wrote(value)
        cells[f"{field}_suggested"] = suggested.get(field, "")
    return cells


def _suggested_values(entry: Entry) -> dict[str, str]:
    """Returns the values that `apply` would write, by field."""
    values = {}
    for finding in entry.findings:
        if finding.suggestion:
            field = finding.rule.partition("-")[0]
            values[field] = finding.suggestion
    if entry.title_weak:  # It is there to be copied, also where the file cannot be changed.
        values["title"] = entry.indexed_values["title"]
    return values


def _who_wrote(value: FieldState) -> str:
    if not value.text:
        return ""
    return "metagen" if value.generated else "author"


def _yes_or_no(answer: bool) -> str:
    return "yes" if answer else "no"
