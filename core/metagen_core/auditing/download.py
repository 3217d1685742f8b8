"""What the HTML report needs to give the corrections back, whole, with a reviewer's edits in them."""

import os
from typing import Any

from ..corrections.digest import values_by_people
from ..corrections.ownership import AUDIT_COLUMNS, MARKS, RELEASED_COLUMNS
from ..corrections.reading import doubtful_word
from ..corrections.sheet import COLUMNS, name_of
from ..system.jsontext import as_json
from ..system.reading import digest_of
from .corrections import AuditedCorrections


def download_data(corrections: AuditedCorrections) -> dict[str, Any]:
    """The data for `edits.js` and `download.js`."""
    sheet = corrections.sheet
    rows = list(corrections.rows_to_repeat())
    filled = {column for _, row in rows for column in row.filled}
    unused = {*AUDIT_COLUMNS, MARKS} - filled if set(RELEASED_COLUMNS) <= set(sheet.columns) else set()
    columns = list(dict.fromkeys([*(column for column in sheet.columns if column not in unused - {"path"}), *COLUMNS]))
    content = {
        "title": sheet.title,
        "delimiter": sheet.delimiter,
        "header": [name_of(column) for column in columns],
        "rows": [
            {
                "cells": [row.cells.get(column, "") for column in columns],
                "documents": paths,
                "isSuggestion": row.is_suggestion,
                "corrects": list(values_by_people(row)),
            }
            for paths, row in rows
        ],
    }
    file = corrections.file
    return content | {
        "place": digest_of(os.fsencode(file.resolve())),
        "version": digest_of(as_json(content)),
        "saved": file.stat().st_mtime * 1000 if file.exists() else 0,
        "name": file.name,
        "values": corrections.values,
        "guess": [sheet.guessed_encoding, doubtful_word(sheet)] if sheet.guessed_encoding else None,
    }
