"""The audit as a CSV file, which can be filled in and used as the corrections."""

from collections import defaultdict
from collections.abc import Iterator

from ..config.corrections_file import COLUMNS, csv_text
from ..model import FIELDS
from .results import Audit, Entry

_OWN_COLUMNS = (
    *("url", "type", "usable", *FIELDS),
    *(f"{field}_by" for field in FIELDS),
    *(f"{field}_suggested" for field in FIELDS),
    *("findings", "path", "source", "weak", "indexed", "reason"),
)


def as_csv(audit: Audit) -> str:
    """A row a document, and a further one for each correction that needs its own."""
    corrections = kept_corrections(audit)
    columns = dict.fromkeys([*_OWN_COLUMNS, *COLUMNS, *(name for cells in corrections for name in cells)])
    return csv_text(list(columns), _rows(audit, corrections))


def kept_corrections(audit: Audit) -> list[dict[str, str]]:
    """The rows of the corrections, with the cells that are not the audit's own and must not be lost."""
    kept = []
    for row in (*audit.corrections, *audit.unmatched):
        if cells := {name: text for name, text in row.cells.items() if text and name not in _OWN_COLUMNS}:
            kept.append({"path": row.path, **cells})
    return kept


def _rows(audit: Audit, corrections: list[dict[str, str]]) -> Iterator[dict[str, str]]:
    waiting = defaultdict(list)
    for correction in corrections:
        waiting[correction["path"]].append(correction)
    private = [{"path": one.path, "source": one.source, "indexed": "no", "reason": one.reason} for one in audit.private]
    for cells in [*map(_cells, audit.entries), *private]:
        for correction in waiting.pop(cells["path"], [{}]):
            yield cells | correction
    for others in waiting.values():
        yield from others


def _cells(entry: Entry) -> dict[str, str]:
    cells = {
        "url": entry.url,
        "type": entry.type,
        "usable": "yes" if entry.now.is_usable else "no",
        "findings": " ".join(dict.fromkeys(finding.rule for finding in entry.findings)),
        "path": entry.path,
        "source": entry.source,
        "weak": "yes" if entry.weak else "no",
        "indexed": "no" if entry.reason else "yes",
        "reason": entry.reason,
    }
    suggested = {one.rule.partition("-")[0]: one.suggestion for one in entry.findings if one.suggestion}
    for field, value in entry.now.values.items():
        writer = "metagen" if value.generated else "author"
        cells[field], cells[f"{field}_by"] = value.text, writer if value.text else ""
        cells[f"{field}_suggested"] = suggested.get(field, "")
    return cells
