"""Reads a file's bytes within a limit, and decodes text files other than pages."""

import hashlib
import os
from pathlib import Path

from ..errors import DocumentError

PAGE_LIMIT = 50_000_000
"""The most bytes in a page."""
PDF_LIMIT = 500_000_000
"""The most bytes in a PDF or an Office file."""


def read_bytes(file: Path | str, limit: int) -> bytes:
    """Returns a file's content. A file of more than `limit` bytes raises `DocumentError`."""
    with open(file, "rb", buffering=0) as stream:
        require_size(os.fstat(stream.fileno()).st_size, limit)
        return stream.read()


def require_size(size: int, limit: int) -> None:
    """Refuses a size over the limit."""
    if size > limit:
        raise DocumentError(f'it is over the limit of {limit // 1_000_000} MB. Split it, or add it to "exclude"')


def digest_of(data: bytes) -> str:
    """A checksum that tells whether a file has changed."""
    return hashlib.sha1(data, usedforsecurity=False).hexdigest()


def decode_file(data: bytes) -> str:
    """The text of a settings file, word list or sitemap, in whatever encoding it was saved."""
    return decode_as(data, encoding_of_file(data))


def encoding_of_file(data: bytes, territory: str = "") -> str:
    """Detects the encoding of a text file.

    The author's territory settles a doubt: a lone £ could as well be a Polish Ł.
    """
    from turbohtml import detect  # Not at the top, where `--version` would load the parser.

    hints = detect.Detection(tld=territory.lower() or None)
    return detect.detect(data, hints).encoding or "UTF-8"


def decode_as(data: bytes, encoding: str) -> str:
    """The text of a file in the encoding that `encoding_of_file` has named."""
    return data.decode(f"whatwg-{encoding}", "replace").removeprefix("\ufeff")
