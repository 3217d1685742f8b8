"""Merges what the audit and `suggest` have to say into a sheet. Neither drops a cell that is not its own."""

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
    *(DATE, NEW["date"]),
    *COLUMNS,
)
"""In their order. The present date stands beside the new one."""


class Suggestion(NamedTuple):
    """What `suggest` has to save about one document."""

    path: str
    name: str
    """What a new row calls the document."""
    values: Mapping[str, str]
    by: str
    digest: str


class Copies(NamedTuple):
    """The corrections that a report repeats, so that it can take their place."""

    rows: Sequence[tuple[Collection[str], Row]] = ()
    """Each with the paths of its documents."""
    origin: str = ""
    """The file that they come from."""


def with_suggestions(sheet: Sheet, suggestions: Iterable[Suggestion], documents_of: DocumentsOf) -> Sheet:
    """Each suggestion takes the place of the document's earlier ones, or else goes at the end."""
    by_path = {suggestion.path: suggestion for suggestion in suggestions}
    waiting = dict(by_path)
    rows = []
    for row in sheet.rows:
        paths = [path for path in documents_of(row) if path in by_path] if row.is_suggestion else []
        if not paths:
            rows.append(row)
        elif paths[0] in waiting:
            rows.append(_filled_in(row, waiting.pop(paths[0])))
        elif (rest := without_the_model(row)).filled:
            rows.append(rest)
    rows += [_filled_in(Row({}), suggestion) for suggestion in waiting.values()]
    return replace(sheet, rows=rows).with_columns(COLUMNS)


def without_the_model(row: Row) -> Row:
    """Only what people have put into a suggestion's row."""
    rest = row.without(NEW[name] for name in values_by_the_model(row))
    if rest.values or rest.date:
        return rest.with_texts({"digest": ONLY_EDITS})
    return rest.without(["by", "digest"])


def with_audit(sheet: Sheet, facts: Facts, documents_of: DocumentsOf, copies: Copies) -> Sheet:
    """The sheet with the audit's cells renewed, and a row for each document. Its rows keep their order."""
    kept = [(documents_of(row), _cleared(row, sheet, copies.origin)) for row in sheet.rows]
    waiting = _not_yet_there(copies, kept)
    rows = []
    listed = set()
    for old, (paths, row) in zip(sheet.rows, kept, strict=True):
        path = next(iter(paths), row.path)
        is_only_the_audits = old.filled and not row.filled
        if not row.filled and path in waiting:
            rows += [_with_facts(copy, facts.get(path, {})) for copy in waiting.pop(path)]
        elif not is_only_the_audits or (path in facts and path not in listed):
            rows.append(_with_facts(row, facts.get(path, {})))
        listed.add(path)
    for path in dict.fromkeys([*facts, *waiting]):
        blank = [] if path in listed else [Row({})]
        rows += [_with_facts(row, facts.get(path, {})) for row in waiting.get(path, blank)]
    copied_columns = [column for _, row in copies.rows for column in row.cells if column in row.filled]
    return replace(sheet, rows=rows).with_columns([*_AUDITED_COLUMNS, *copied_columns, MARKS])


def without_audit(row: Row, sheet: Sheet) -> Row:
    """A row of a sheet without what the audit wrote in it."""
    return _cleared(row, sheet, "")


def _cleared(row: Row, sheet: Sheet, origin: str) -> Row:
    return row.without(audits_columns(row, sheet, origin) - {"path"})


def _filled_in(row: Row, suggestion: Suggestion) -> Row:
    edited = values_by_people(row)
    texts = {column: suggestion.values.get(name, "") for name, column in NEW.items() if name not in edited}
    return row.with_texts({"path": suggestion.name, **texts, "by": suggestion.by, "digest": suggestion.digest})


def _not_yet_there(copies: Copies, kept: Iterable[tuple[Collection[str], Row]]) -> dict[str, list[Row]]:
    """The copies by path, without what the sheet has already, and without a value where one was typed in the sheet."""
    own: dict[str, list[Row]] = {}
    for paths, row in kept:
        own.setdefault(next(iter(paths), row.path), []).append(row)
    waiting: dict[str, list[Row]] = {}
    for paths, copy in copies.rows:
        path = next(iter(paths), copy.path)
        others = own.get(path, [])
        if any(all(row.text(column) == copy.text(column) for column in copy.filled) for row in others if row.filled):
            continue
        typed = {name for row in others for name in values_by_people(row)}
        copy = copy.without(NEW[name] for name in typed & values_by_people(copy).keys())
        if copy.filled:
            waiting.setdefault(path, []).append(_copied(copy, copies.origin))
    return waiting


def _copied(row: Row, origin: str) -> Row:
    copy = Row({}).with_texts({column: row.text(column) for column in row.cells})
    return marked(copy, copy.filled, origin)


def _with_facts(row: Row, facts: Mapping[str, str]) -> Row:
    """The audit writes only into empty cells."""
    free = {column: text for column, text in facts.items() if text and not row.text(column)}
    if not free:
        return row
    return marked(row.with_texts(free), free.keys() - {"path"})
