"""Combines all the rows about one document into its values."""

from collections.abc import Sequence
from pathlib import Path

from ..errors import UsageError
from .digest import emptied_fields, values_by_people, values_by_the_model
from .sheet import Row


def people_values(rows: Sequence[Row], path: str, file: Path) -> dict[str, str]:
    """Returns the title, description and keywords that people wrote, by field."""
    deciding = deciding_rows(rows, path, file)
    return {name: row.values[name] for name, row in deciding.items() if name in row.values}


def deciding_rows(rows: Sequence[Row], path: str, file: Path) -> dict[str, Row]:
    """Returns, for each field that people wrote, the row whose value counts.

    A person's own row wins over an edit in a model's row. Two rows of the same sort must agree.
    """
    edits = _agreed([row for row in rows if row.is_suggestion], path, file)
    return edits | _agreed([row for row in rows if not row.is_suggestion], path, file)


def suggested_values(rows: Sequence[Row]) -> dict[str, str]:
    """Returns the model's values by field, from rows that are in force. The last row wins, and a deletion beats all."""
    values: dict[str, str] = {}
    deleted: set[str] = set()
    for row in rows:
        values.update(values_by_the_model(row))
        deleted.update(emptied_fields(row))
    return {name: text for name, text in values.items() if name not in deleted}


def _agreed(rows: Sequence[Row], path: str, file: Path) -> dict[str, Row]:
    """Returns the first row in which a person wrote each field. Raises `UsageError` if a later row differs."""
    firsts: dict[str, Row] = {}
    for row in rows:
        for name, text in values_by_people(row).items():
            first = firsts.setdefault(name, row)
            first_text = values_by_people(first)[name]
            if first_text != text:
                both = f'line {first.line} says "{first_text}", and line {row.line} says "{text}"'
                raise UsageError(f"{file}: two rows disagree on the {name} of {path}: {both}. Keep one.")
    return firsts
