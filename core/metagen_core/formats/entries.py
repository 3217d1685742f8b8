"""Packs a document into an entry: the plain bytes in which it comes from a worker process and rests in the cache."""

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
_FIELD_TYPES = get_type_hints(Document, localns={"np": np, "NDArray": NDArray})
_STORED_FIELDS = [field.name for field in fields(Document) if field.name not in ("path", "words")]
_Entry: Any = msgspec.defstruct(
    "_Entry",
    [
        *((name, _FIELD_TYPES[name]) for name in _STORED_FIELDS),
        ("forms", list[str]),
        ("numbers", bytes),
        ("included", list[str]),
    ],
    array_like=True,
    gc=False,
)
"""A document's fields, its words as numbers into its own list of forms, and the digests of its includes."""
_DECODER = msgspec.msgpack.Decoder(_Entry)


def key_for(digest: str, config: Config) -> bytes:
    """Returns an entry's key, made of the digest of the author's bytes and the options that reading depends on."""
    options = (config.content_selector, config.ignore_selectors, config.wants_pictures)
    return key_of(digest, repr(options))


def entry_of(document: Document, table: WordTable, root: Path) -> bytes:
    """Packs a document. Text that is not valid Unicode raises `UnicodeError`.

    `table` is any table in which the document's words may be numbered. The entry does not depend on it.
    """
    forms, numbers = table.extract(table.encode(document.body.text))
    packed = numbers.astype(_number_type(len(forms))).tobytes()
    stored = (getattr(document, name) for name in _STORED_FIELDS)
    return msgspec.msgpack.encode(_Entry(*stored, forms, packed, _digests(root, document.includes)))


class Unpacker:
    """Turns entries into documents whose words are numbered in one table, and which share the links of their menus."""

    def __init__(self, root: Path, table: WordTable) -> None:
        self._root = root
        self._table = table
        self._links: dict[Link, Link] = {}
        self._dom_paths: dict[str, str] = {}

    def document(self, path: str, data: bytes) -> Document:
        """Unpacks an entry that has just been made."""
        return self._document(path, _DECODER.decode(data))

    def recalled(self, path: str, data: bytes, digest: str, generated: Mapping[str, str] | None) -> Document | None:
        """Unpacks an earlier run's entry, with the digest and the values of ours that the file has now.

        Returns None if a file that the document includes has changed.
        """
        entry = _DECODER.decode(data)
        if entry.included != _digests(self._root, entry.includes):
            return None
        entry.digest = digest
        if generated is not None and generated != entry.head.generated:
            entry.head = replace(entry.head, generated=generated)
        return self._document(path, entry)

    def _document(self, path: str, entry: Any) -> Document:
        values = {name: getattr(entry, name) for name in _STORED_FIELDS}
        # `setdefault` gives the first of equal links and paths, so that the site holds one copy of each.
        values["links"] = tuple(map(self._links.setdefault, entry.links, entry.links))
        if dom_paths := entry.body.dom_paths:
            shared_paths = tuple(map(self._dom_paths.setdefault, dom_paths, dom_paths))
            values["body"] = replace(entry.body, dom_paths=shared_paths)
        numbers = np.frombuffer(entry.numbers, _number_type(len(entry.forms)))
        words = self._table.absorb(entry.forms)[numbers]
        return Document(path=path, words=words, **values)


def _number_type(form_count: int) -> type[np.unsignedinteger[Any]]:
    """Returns the type in which the numbers of so many forms are stored."""
    return np.uint16 if form_count < 1 << 16 else np.uint32


def _digests(root: Path, paths: tuple[str, ...]) -> list[str]:
    return [digest_of(bytes_within(root, path)) for path in paths]
