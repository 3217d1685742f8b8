"""The audit as a CSV file, which can be filled in and used as the corrections."""

import os
from dataclasses import replace
from pathlib import Path

from ..corrections.merging import Copies, with_audit, without_the_model
from ..corrections.ownership import DATE, TITLE_ALTERNATIVES
from ..corrections.sheet import Row, Sheet
from .results import Audit, Entry


def as_report(audit: Audit, earlier: Sheet) -> Sheet:
    """The audit and a copy of the corrections, merged into what a file other than the corrections holds already."""
    corrections = audit.corrections
    copies = Copies([(paths, row) for paths, row in corrections.rows_to_repeat() if row.filled], _origin(audit))
    withheld = {row.text("digest") for row in corrections.sheet.rows if row.line not in corrections.in_force}

    def without_withheld(row: Row) -> Row:
        is_withheld = row.is_suggestion and row.text("digest") and row.text("digest") in withheld
        return without_the_model(row) if is_withheld else row

    earlier = replace(earlier, rows=list(map(without_withheld, earlier.rows)))
    if not earlier.columns:
        earlier = replace(earlier, title=corrections.sheet.title)
    return with_audit(earlier, _facts(audit), corrections.documents_named, copies)


def as_corrections(audit: Audit, sheet: Sheet) -> Sheet:
    """The audit, merged into the corrections themselves."""
    return with_audit(sheet, _facts(audit), audit.corrections.documents_named, Copies())


def is_the_corrections(audit: Audit, file: Path) -> bool:
    """Whether a file is the one that the site's corrections are read from."""
    own = audit.corrections.file
    return file.exists() and own.exists() and os.path.samefile(file, own)


def _origin(audit: Audit) -> str:
    """A copy in a report is replaced only by a run that has read the file which it came from."""
    file = audit.corrections.file
    return str(file.resolve()) if file.exists() else ""


def _facts(audit: Audit) -> dict[str, dict[str, str]]:
    facts = {entry.path: _cells(entry) for entry in audit.entries}
    for one in audit.private:
        facts[one.path] = {"path": one.path, "source": one.source, "indexed": "no", "reason": one.reason}
    return facts


def _cells(entry: Entry) -> dict[str, str]:
    cells = {
        "url": entry.url,
        "type": entry.type,
        "usable": "yes" if entry.now.is_usable else "no",
        "findings": " ".join(dict.fromkeys(finding.rule for finding in entry.findings)),
        "path": entry.name or entry.path,
        "source": entry.source,
        "weak": "yes" if entry.weak else "no",
        "indexed": "no" if entry.reason else "yes",
        "reason": entry.reason,
        "title_weak": "yes" if entry.title_weak else "no",
        **dict(zip(TITLE_ALTERNATIVES, entry.title_alternatives, strict=False)),
        DATE: entry.date,
    }
    suggested = {one.rule.partition("-")[0]: one.suggestion for one in entry.findings if one.suggestion}
    if entry.title_weak:  # It is there to be copied, also where the file cannot be changed.
        suggested["title"] = entry.indexed_values["title"]
    for field, value in entry.now.values.items():
        writer = "metagen" if value.generated else "author"
        cells[field] = value.text
        cells[f"{field}_by"] = writer if value.text else ""
        cells[f"{field}_suggested"] = suggested.get(field, "")
    return cells
