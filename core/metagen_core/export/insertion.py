"""Inserts values into a source's bytes, and proves with the host's own reader that nothing else has changed."""

import codecs
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from ..errors import DocumentError
from .markdown import mkdocs_drafts, pelican_drafts
from .rst import rst_drafts

Drafts = Callable[[str, Mapping[str, str], bool], Iterator[str]]
"""A function that yields a source's text with values added, in each way that is worth trying.

Its arguments are the text, the values, and whether the text has front matter already.
"""

_PELICAN_DRAFTS: dict[str, Drafts] = {
    ".md": pelican_drafts,
    ".markdown": pelican_drafts,
    ".mkd": pelican_drafts,
    ".mdown": pelican_drafts,
    ".rst": rst_drafts,
}


class Reader(Protocol):
    """What an adapter's `front_matter.py` supplies."""

    dates_from_files: bool
    """Whether the host takes a page's dates from the time of its source."""

    def read(self, file: Path, data: bytes) -> tuple[Mapping[Any, Any], str]:
        """Returns the front matter and the body that the host would find, if the file held `data`."""


class ParsedSource(NamedTuple):
    """A source as its host understands it."""

    keys: Mapping[Any, Any]
    body: str


def drafts_for(host_name: str, file: Path) -> Drafts | None:
    """Returns the function that adds keys to a source, or None if metagen cannot write its format."""
    if host_name == "Pelican":
        return _PELICAN_DRAFTS.get(file.suffix.lower())
    return mkdocs_drafts


def reading_of(reader: Reader, file: Path, data: bytes) -> ParsedSource:
    """Reads a source with its host's reader, which may be a plugin's and raise anything."""
    try:
        return ParsedSource(*reader.read(file, data))
    except Exception as error:
        raise DocumentError(f"it cannot be read back ({type(error).__name__})") from None


def with_values(
    reader: Reader, drafts: Drafts, file: Path, data: bytes, old: ParsedSource, values: Mapping[str, str]
) -> bytes:
    """Returns the source with the values added, or raises `DocumentError`.

    It takes the first draft in which the host finds the old keys, the old body, and exactly the new values.
    """
    content = data.removeprefix(codecs.BOM_UTF8)
    byte_order_mark = data[: len(data) - len(content)]
    text = content.decode("utf-8", "surrogateescape")
    expected = ParsedSource({**old.keys, **values}, old.body)
    for draft in drafts(text, values, bool(old.keys)):
        new = byte_order_mark + draft.encode("utf-8", "surrogateescape")
        with suppress(DocumentError):
            if reading_of(reader, file, new) == expected:
                return new
    if text != content.decode("utf-8", "replace"):
        raise DocumentError("it is not in UTF-8, and the new values would not read back. Save it as UTF-8")
    raise DocumentError(f"it would not read back the same with the {' and '.join(values)} added. Edit it by hand")
