"""What the engine needs from a format of documents."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ..config.options import Config
from ..model import Change, Document, Head, Metadata, PageFacts


class Edit(NamedTuple):
    """A file's new content: so many of its present bytes, and then a tail."""

    keep: int
    tail: bytes
    unremovable: frozenset[str] = frozenset()
    """Values of ours that stay in the bytes that are kept."""

    def changes(self, data: bytes) -> bool:
        """Whether the result differs from the present bytes."""
        return data[self.keep :] != self.tail

    def result(self, data: bytes) -> bytes:
        """The new content."""
        return data[: self.keep] + self.tail


class Split(NamedTuple):
    """A file, as far as the cache knows it."""

    authors: bytes
    """All that its document depends on, apart from `generated`."""
    generated: Mapping[str, str] | None = None
    """The values of ours that are not in those bytes."""


class Writer(NamedTuple):
    """How a format's files are tagged and restored."""

    changes: Callable[[Document, Metadata, PageFacts], list[Change]]
    """What must be written so that a document carries its metadata."""
    rewrite: Callable[[bytes, Head, Sequence[Change], Config], Edit]
    """Takes out what an earlier run wrote, and makes the changes."""
    restore: Callable[[bytes], Edit]
    """Takes out every trace of metagen."""
    as_authored: Callable[[bytes], bytes]
    """The bytes without our values, found without any library that may hang."""
    may_hold_ours: Callable[[bytes], bool]
    """A quick test. Where it says no, there is nothing to take out."""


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
    """Parts the author's bytes from our values. Where only a library can read those, it gives the whole file."""
    writer: Writer | None = None
    """None for a format whose files are never changed."""
    needs_a_link: bool = False
    """Whether a file is indexed only if a page links to it, even on a site without a home page."""
    stand_in: Callable[[str], Document] | None = None
    """The document for a path whose file could not be read. Without this, such a file is left out."""
