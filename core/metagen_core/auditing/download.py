"""What the HTML report needs to give the corrections back, whole, with a reviewer's edits in them."""

import os
from collections.abc import Sequence
from typing import Any

from ..corrections.digest import values_by_people
from ..corrections.ownership import AUDIT_COLUMNS, MARKS, RELEASED_COLUMNS
from ..corrections.reading import doubtful_word
from ..corrections.sheet import COLUMNS, Row, Sheet, name_of
from ..system.jsontext import as_json
from ..system.reading import digest_of
from .corrections import AuditedCorrections


def download_data(corrections: AuditedCorrections) -> dict[str, Any]:
    """Returns the corrections for the report's script. `CorrectionsFile` in `assets/data.js` describes each key."""
    sheet = corrections.sheet
    file = corrections.file
    rows = list(corrections.rows_to_repeat())
    columns = _columns_to_download(sheet, [row for _, row in rows])
    content = {
        "title": sheet.title,
        "delimiter": sheet.delimiter,
        "header": [name_of(column) for column in columns],
        "rows": [_row_data(row, paths, columns) for paths, row in rows],
    }
    saved_milliseconds: float = 0
    if file.exists():
        saved_milliseconds = file.stat().st_mtime * 1000
    guess = None
    if sheet.guessed_encoding:
        guess = [sheet.guessed_encoding, doubtful_word(sheet)]
    return content | {
        "place": digest_of(os.fsencode(file.resolve())),
        "version": digest_of(as_json(content)),
        "saved": saved_milliseconds,
        "name": file.name,
        "values": corrections.values,
        "guess": guess,
    }


def _columns_to_download(sheet: Sheet, rows: Sequence[Row]) -> list[str]:
    """Returns the file's columns, and then those of a file of corrections that it lacks.

    A file that an audit wrote loses the audit's columns that are empty in all of `rows`.
    """
    dropped: set[str] = set()
    is_from_an_audit = set(RELEASED_COLUMNS) <= set(sheet.columns)
    if is_from_an_audit:
        dropped = {*AUDIT_COLUMNS, MARKS} - {"path"}
        for row in rows:
            dropped.difference_update(row.filled)
    kept = [column for column in sheet.columns if column not in dropped]
    return list(dict.fromkeys([*kept, *COLUMNS]))


def _row_data(row: Row, paths: Sequence[str], columns: Sequence[str]) -> dict[str, Any]:
    return {
        "cells": [row.cells.get(column, "") for column in columns],
        "documents": paths,
        "isSuggestion": row.is_suggestion,
        "corrects": list(values_by_people(row)),
    }
