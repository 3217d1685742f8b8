"""Merges the results of the audit and of `suggest` into a sheet. Neither drops a cell that it did not write."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..model import FIELDS
from .digest import ONLY_EDITS, values_by_people, values_by_the_model
from .ownership import AUDIT_COLUMNS, DATE, MARKS, audits_columns, marked
from .sheet import COLUMNS, NEW, Row, Sheet

DocumentsOf = Callable[[Row], Collection[str]]
"""Gives the paths of the documents that a row is about."""
Facts = Mapping[str, Mapping[str, str]]
"""The audit's cells for each document, by path and then by column."""
_AUDITED_COLUMNS = (
    *(column for column in AUDIT_COLUMNS if column != DATE),
    *(NEW[field] for field in FIELDS),
    DATE,
    NEW["date"],
    *COLUMNS,
)
"""The columns of an audited sheet, in order. The present date stands beside the new one."""


class Suggestion(NamedTuple):
    """What `suggest` has to save about one document."""

    path: str
    name: str
    """What a new row calls the document."""
    values: Mapping[str, str]
    by: str
    digest: str


class Copies(NamedTuple):
    """The corrections that an audit's report repeats, so that the report can replace their file."""

    rows: Sequence[tuple[Collection[str], Row]] = ()
    """Each row, after the paths of its documents."""
    origin: str = ""
    """The file that they come from."""


def with_suggestions(sheet: Sheet, suggestions: Iterable[Suggestion], documents_of: DocumentsOf) -> Sheet:
    """Returns the sheet with these suggestions. Each replaces its document's earlier ones, or else goes at the end."""
    by_path = {suggestion.path: suggestion for suggestion in suggestions}
    waiting = dict(by_path)
    rows = []
    for row in sheet.rows:
        if not row.is_suggestion:
            rows.append(row)
            continue
        paths = [path for path in documents_of(row) if path in by_path]
        if not paths:
            rows.append(row)
        elif paths[0] in waiting:
            rows.append(_filled_in(row, waiting.pop(paths[0])))
        else:  # A second row about the same document.
            edits = without_the_model(row)
            if edits.filled:
                rows.append(edits)
    rows += [_filled_in(Row({}), suggestion) for suggestion in waiting.values()]
    return replace(sheet, rows=rows).with_columns(COLUMNS)


def without_the_model(row: Row) -> Row:
    """Returns a suggestion's row with only what people have put into it."""
    rest = row.without(NEW[name] for name in values_by_the_model(row))
    if rest.values or rest.date:
        return rest.with_texts({"digest": ONLY_EDITS})
    return rest.without(["by", "digest"])


def with_audit(sheet: Sheet, facts: Facts, documents_of: DocumentsOf, copies: Copies) -> Sheet:
    """Returns the sheet with the audit's cells renewed, and a row for each document. Its rows keep their order."""
    cleared = []
    for old_row in sheet.rows:
        row = _cleared(old_row, sheet, copies.origin)
        cleared.append((_main_path(documents_of(old_row), row), row))
    waiting_copies = _not_yet_there(copies, cleared)

    rows = []
    listed = set()
    for old_row, (path, row) in zip(sheet.rows, cleared, strict=True):
        cells = facts.get(path, {})
        was_only_the_audits = old_row.filled and not row.filled
        needs_a_row = path in facts and path not in listed
        if not row.filled and path in waiting_copies:
            rows += [_with_facts(copy, cells) for copy in waiting_copies.pop(path)]
        elif needs_a_row or not was_only_the_audits:
            rows.append(_with_facts(row, cells))
        listed.add(path)

    for path in dict.fromkeys([*facts, *waiting_copies]):
        cells = facts.get(path, {})
        if path in waiting_copies:
            rows += [_with_facts(copy, cells) for copy in waiting_copies[path]]
        elif path not in listed:
            rows.append(_with_facts(Row({}), cells))
    return replace(sheet, rows=rows).with_columns([*_AUDITED_COLUMNS, *_filled_columns(copies), MARKS])


def _main_path(paths: Collection[str], row: Row) -> str:
    """Returns the path of a row's first document or, if it is about none, the path that was typed in it."""
    return next(iter(paths), row.path)


def _filled_columns(copies: Copies) -> list[str]:
    """Lists the columns in which the copied rows say anything, in order and with repeats."""
    columns = []
    for _, row in copies.rows:
        columns += [column for column in row.cells if column in row.filled]
    return columns


def without_audit(row: Row, sheet: Sheet) -> Row:
    """Returns a row of a sheet without what the audit wrote in it."""
    return _cleared(row, sheet, "")


def _cleared(row: Row, sheet: Sheet, origin: str) -> Row:
    """Empties the cells that the audit wrote, or copied from the file `origin`. The path stays."""
    return row.without(audits_columns(row, sheet, origin) - {"path"})


def _filled_in(row: Row, suggestion: Suggestion) -> Row:
    """Writes a suggestion into a row, but not over the values that a person has edited."""
    edited = values_by_people(row)
    texts = {column: suggestion.values.get(name, "") for name, column in NEW.items() if name not in edited}
    return row.with_texts({"path": suggestion.name, **texts, "by": suggestion.by, "digest": suggestion.digest})


def _not_yet_there(copies: Copies, sheet_rows: Iterable[tuple[str, Row]]) -> dict[str, list[Row]]:
    """Returns the copied rows that the sheet lacks, by path. A value that was typed in the sheet wins over a copy's."""
    rows_by_path: dict[str, list[Row]] = {}
    for path, row in sheet_rows:
        rows_by_path.setdefault(path, []).append(row)
    waiting: dict[str, list[Row]] = {}
    for paths, copy in copies.rows:
        path = _main_path(paths, copy)
        rows = rows_by_path.get(path, [])
        if any(row.filled and _repeats(row, copy) for row in rows):
            continue
        typed_fields: set[str] = set()
        for row in rows:
            typed_fields.update(values_by_people(row))
        copy = copy.without(NEW[name] for name in typed_fields & values_by_people(copy).keys())
        if copy.filled:
            waiting.setdefault(path, []).append(_copied(copy, copies.origin))
    return waiting


def _repeats(row: Row, other: Row) -> bool:
    """Returns whether a row says all that another does."""
    return all(row.text(column) == other.text(column) for column in other.filled)


def _copied(row: Row, origin: str) -> Row:
    """Returns a new row with the same texts, marked as copied from the file `origin`."""
    copy = Row({}).with_texts({column: row.text(column) for column in row.cells})
    return marked(copy, copy.filled, origin)


def _with_facts(row: Row, facts: Mapping[str, str]) -> Row:
    """Writes the audit's texts into those of a row's cells that are empty, and marks them as the audit's."""
    free = {column: text for column, text in facts.items() if text and not row.text(column)}
    if not free:
        return row
    return marked(row.with_texts(free), free.keys() - {"path"})
