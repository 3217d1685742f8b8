"""What the engine needs from a format of documents."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ..config.options import Config
from ..model import Change, Document, Head, Metadata, PageFacts


class Edit(NamedTuple):
    """A file's new content: the first `keep` of its present bytes, followed by `tail`."""

    keep: int
    tail: bytes
    unremovable: frozenset[str] = frozenset()
    """Values of ours that stay in the bytes that are kept."""

    def changes(self, data: bytes) -> bool:
        """Whether the result differs from the present bytes."""
        return data[self.keep :] != self.tail

    def result(self, data: bytes) -> bytes:
        """Returns the new content of a file that has these bytes now."""
        return data[: self.keep] + self.tail


class Split(NamedTuple):
    """A file's content, separated into the author's bytes and the values that metagen wrote."""

    authors: bytes
    """All that the file's document depends on, apart from `generated`. The cache's key is made from it."""
    generated: Mapping[str, str] | None = None
    """The values of ours that are not in those bytes."""


class Writer(NamedTuple):
    """How a format's files are tagged and restored."""

    changes: Callable[[Document, Metadata, PageFacts], list[Change]]
    """Works out what must be written so that a document carries its metadata."""
    rewrite: Callable[[bytes, Head, Sequence[Change], Config], Edit]
    """Takes out what an earlier run wrote, and makes the changes."""
    restore: Callable[[bytes], Edit]
    """Takes out every trace of metagen."""
    as_authored: Callable[[bytes], bytes]
    """Returns the bytes without our values, and uses no library that may hang."""
    may_hold_ours: Callable[[bytes], bool]
    """Tests quickly whether a file may have values of ours. Where it says no, there is nothing to take out."""


class Format(NamedTuple):
    """One row of the table of formats."""

    name: str
    """The `type` of its documents in the index."""
    suffixes: tuple[str, ...]
    size_limit: int
    may_hang: bool
    """Whether a file can hang or crash the library, so that it is opened only in a worker process."""
    mode: Callable[[Config], str]
    """What the settings want done with such documents: `tag`, `index` or `off`."""
    read: Callable[[Path, str, Config], Document]
    split: Callable[[bytes], Split] = Split
    """Separates the author's bytes from our values. Where only a library can read those, it gives the whole file."""
    writer: Writer | None = None
    """None for a format whose files are never changed."""
    needs_a_link: bool = False
    """Whether a file is indexed only if a page links to it, even on a site without a home page."""
    stand_in: Callable[[str], Document] | None = None
    """Makes a document for a path whose file could not be read. Without this, such a file is left out."""
