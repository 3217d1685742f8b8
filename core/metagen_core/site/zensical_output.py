"""Recognises a folder that Zensical has built. Only its settings and sources say which pages have opted out."""

import re
from pathlib import Path

ZENSICALS_INDEX = "search.json"
"""Where Zensical keeps the index of its own search."""
_GENERATOR = re.compile(rb"""<meta\b(?=[^>]*\bname=["']?generator)[^>]*\bcontent=["']?zensical""", re.IGNORECASE)
_HEAD_BYTES = 1 << 16


def is_zensicals_output(folder: Path) -> bool:
    """Whether Zensical built a folder, by the generator tag of its home page or its error page."""
    for page in (folder / "404.html", folder / "index.html"):
        if page.is_file():
            with page.open("rb") as stream:
                if _GENERATOR.search(stream.read(_HEAD_BYTES)):
                    return True
    return False
