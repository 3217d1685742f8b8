"""A document as plain bytes, in which it comes from a helper process and rests in the cache."""

from collections.abc import Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, get_type_hints

import msgspec
import numpy as np
from numpy.typing import NDArray

from ..config.options import Config
from ..language.word_table import WordTable
from ..model import Document, Link
from ..system.cache import key_of
from ..system.reading import digest_of
from .html.includes import bytes_within

KIND = "document"
_TYPES = get_type_hints(Document, localns={"np": np, "NDArray": NDArray})
_STORED = [field.name for field in fields(Document) if field.name not in ("path", "words")]
_Entry: Any = msgspec.defstruct(
    "_Entry",
    [*((name, _TYPES[name]) for name in _STORED), ("forms", list[str]), ("numbers", bytes), ("included", list[str])],
    array_like=True,
    gc=False,
)
"""A document's fields, its words as numbers into its own list of forms, and the digests of its includes."""
_DECODER = msgspec.msgpack.Decoder(_Entry)


def key_for(digest: str, config: Config) -> bytes:
    """From the digest of the author's bytes, and the options that reading depends on."""
    return key_of(digest, repr((config.content_selector, config.ignore_selectors, config.wants_pictures)))


def entry_of(document: Document, table: WordTable, root: Path) -> bytes:
    """`table` is any in which the document's words may be numbered. Text that is not valid raises `UnicodeError`."""
    forms, numbers = table.extract(table.encode(document.body.text))
    packed = numbers.astype(_type_for(len(forms))).tobytes()
    stored = (getattr(document, name) for name in _STORED)
    return msgspec.msgpack.encode(_Entry(*stored, forms, packed, _digests(root, document.includes)))


class Unpacker:
    """Turns entries into documents whose words are numbered in one table, and which share the links of their menus."""

    def __init__(self, root: Path, table: WordTable) -> None:
        self._root = root
        self._table = table
        self._links: dict[Link, Link] = {}
        self._dom_paths: dict[str, str] = {}

    def document(self, path: str, data: bytes) -> Document:
        """The document of an entry that has just been made."""
        return self._document(path, _DECODER.decode(data))

    def recalled(self, path: str, data: bytes, digest: str, generated: Mapping[str, str] | None) -> Document | None:
        """That of an earlier run's entry, with the file's digest and tags of ours as they are now.

        None if a file that it includes has changed.
        """
        entry = _DECODER.decode(data)
        if entry.included != _digests(self._root, entry.includes):
            return None
        entry.digest = digest
        if generated is not None and generated != entry.head.generated:
            entry.head = replace(entry.head, generated=generated)
        return self._document(path, entry)

    def _document(self, path: str, entry: Any) -> Document:
        found = {name: getattr(entry, name) for name in _STORED}
        found["links"] = tuple(map(self._links.setdefault, entry.links, entry.links))
        if dom_paths := entry.body.dom_paths:
            found["body"] = replace(entry.body, dom_paths=tuple(map(self._dom_paths.setdefault, dom_paths, dom_paths)))
        numbers = np.frombuffer(entry.numbers, _type_for(len(entry.forms)))
        return Document(path=path, words=self._table.absorb(entry.forms)[numbers], **found)


def _type_for(count: int) -> type[np.unsignedinteger[Any]]:
    return np.uint16 if count < 1 << 16 else np.uint32


def _digests(root: Path, paths: tuple[str, ...]) -> list[str]:
    return [digest_of(bytes_within(root, path)) for path in paths]
