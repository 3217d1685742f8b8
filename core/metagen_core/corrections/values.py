"""What all the rows about one document come to."""

from collections.abc import Sequence
from pathlib import Path

from ..errors import UsageError
from .digest import emptied_fields, values_by_people, values_by_the_model
from .sheet import Row


def people_values(rows: Sequence[Row], path: str, file: Path) -> dict[str, str]:
    """The title, description and keywords that people wrote."""
    return {name: row.values[name] for name, row in deciding_rows(rows, path, file).items() if name in row.values}


def deciding_rows(rows: Sequence[Row], path: str, file: Path) -> dict[str, Row]:
    """By field. A person's own row comes before an edit in a model's. Two that rank alike must agree."""
    edits = _agreed([row for row in rows if row.is_suggestion], path, file)
    return edits | _agreed([row for row in rows if not row.is_suggestion], path, file)


def suggested_values(rows: Sequence[Row]) -> dict[str, str]:
    """By field, from suggestions that are in force. The last row counts, and what someone has deleted stays out."""
    values = {name: text for row in rows for name, text in values_by_the_model(row).items()}
    deleted = {name for row in rows for name in emptied_fields(row)}
    return {name: text for name, text in values.items() if name not in deleted}


def _agreed(rows: Sequence[Row], path: str, file: Path) -> dict[str, Row]:
    firsts: dict[str, Row] = {}
    for row in rows:
        for name, text in values_by_people(row).items():
            first = firsts.setdefault(name, row)
            if (other := values_by_people(first)[name]) != text:
                both = f'line {first.line} says "{other}", and line {row.line} says "{text}"'
                raise UsageError(f"{file}: two rows disagree on the {name} of {path}: {both}. Keep one.")
    return firsts
