"""What the cache keeps of a document's keywords, so that only a document that may get others is ranked again."""

from collections.abc import Callable, Sequence
from functools import cache

import msgspec
import numpy as np

from ...system.cache import Cache, key_of
from .statistics import Uses

NOTES = "keywords"


class Note(msgspec.Struct, array_like=True, gc=False):
    """A document's candidates, and the keywords that were picked from them."""

    keys: bytes
    """The bytes of `Uses.keys`."""
    ways: bytes
    """The bytes of `Uses.ways`."""
    grounds: bytes
    """A digest of all that the picking depended on, apart from the document's own words."""
    keywords: list[str]

    @property
    def uses(self) -> Uses:
        """The candidates as arrays."""
        return Uses(np.frombuffer(self.keys, np.uint64), np.frombuffer(self.ways, np.uint8))


_DECODER = msgspec.msgpack.Decoder(Note)


class Notes:
    """The notes of one language's documents. `material_of` gives all that a document's candidates are made from."""

    def __init__(self, store: Cache, material_of: Callable[[str], Sequence[str | bytes]]) -> None:
        self._store = store
        self._key_for = cache(lambda path: key_of(*material_of(path)))

    @property
    def are_kept(self) -> bool:
        """Whether the cache outlasts this run, so that notes are worth writing."""
        return self._store.is_kept

    def read(self, path: str) -> Note | None:
        """Returns a document's note, or None if it has none or its words have changed."""
        if not self._store.has_any(NOTES, path):
            return None
        entry = self._store.get(NOTES, path, self._key_for(path))
        return _DECODER.decode(entry) if entry else None

    def write(self, path: str, uses: Uses, grounds: bytes = b"", keywords: Sequence[str] = ()) -> None:
        """Saves a document's note. A document that only counts in the statistics has no grounds and no keywords."""
        note = Note(uses.keys.tobytes(), uses.ways.tobytes(), grounds, list(keywords))
        self._store.put(NOTES, path, self._key_for(path), msgspec.msgpack.encode(note))
