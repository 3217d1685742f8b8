"""Reads a source as MkDocs does, for `metagen export`."""

import io
from pathlib import Path
from typing import Any

from mkdocs.utils.meta import get_data


class MkDocsReader:
    """MkDocs's own reader of front matter."""

    dates_from_files = False

    def read(self, file: Path, data: bytes) -> tuple[dict[str, Any], str]:
        """The front matter and the Markdown that MkDocs would find, if the file held `data`."""
        text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()
        body, front_matter = get_data(text)
        return front_matter, body
