"""The home page: where visitors come in, and whose readers the outputs get."""

import os
import re
from collections import Counter
from collections.abc import Collection
from pathlib import Path

from ..config.options import Config
from ..errors import DocumentError
from ..formats.html.html_format import HTML
from ..model import Document, Link
from ..system.reading import read_bytes
from .folder import Listing

_HREF = re.compile(rb"""\b(?:href|src)\s*=\s*["']?([^"'\s<>]+)""", re.IGNORECASE)


def read_entrance(root: Path, home: str, config: Config) -> Document | None:
    """The home page's links and address, without its text. It may be a script, private, or too broken to parse."""
    if not home:
        return None
    try:
        page = HTML.read(root, home, config)
    except Exception:  # The survey says why, when it reads the page as a document.
        return _salvaged(root, home)
    links = tuple(Link(link.href, "") for link in page.links)
    return Document(home, page.type, links=links, base=page.base, canonical=page.canonical, includes=page.includes)


def permissions_source(root: Path, home: str, documents: Collection[str], listing: Listing) -> str:
    """The file whose readers may see the index: the home page, or else a document with the commonest readers."""
    if home and listing.readers[home].bits and os.access(root / home, os.R_OK):
        return home
    counts = Counter(listing.readers[path] for path in documents if listing.readers[path].bits)
    commonest = max(counts, key=lambda readers: (counts[readers], readers), default=None)
    for path in documents:
        if listing.readers[path] == commonest:
            return path
    return ""


def _salvaged(root: Path, home: str) -> Document | None:
    """The links that a regular expression finds in a home page that cannot be parsed, or None if there are none."""
    try:
        data = read_bytes(root / home, HTML.size_limit).replace(b"\x00", b"")
    except (OSError, DocumentError):
        return None
    links = tuple(Link(href.decode(errors="replace"), "") for href in _HREF.findall(data))
    return Document(home, HTML.name, links=links) if links else None
