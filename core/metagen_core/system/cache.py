"""Keeps a run's results on disk for the next one, in SQLite. Whatever is wrong with it is a miss, never an error."""

from __future__ import annotations

import hashlib
import os
import sqlite3
import time
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

FILE_NAME = "cache-1.sqlite"
MOST_BYTES = 1_000_000_000
_DAYS_KEPT = 30
"""How long a site's entries are kept after the last run on it."""
_SECONDS_A_DAY = 86_400
_SECONDS_TO_WAIT = 5
"""How long to wait for another run that is writing."""
_BYTES_A_WRITE = 8_000_000
"""New entries wait in memory until there are this many bytes of them."""
_SETTINGS = "PRAGMA page_size = 16384; PRAGMA auto_vacuum = FULL; PRAGMA secure_delete = ON; PRAGMA synchronous = OFF;"
_TABLES = """
CREATE TABLE IF NOT EXISTS sites (site BLOB PRIMARY KEY, used REAL);
CREATE TABLE IF NOT EXISTS entries (site BLOB, kind TEXT, path BLOB, key BLOB, checksum INTEGER, value BLOB);
CREATE UNIQUE INDEX IF NOT EXISTS by_place ON entries (site, kind, path);
CREATE INDEX IF NOT EXISTS keys ON entries (site, kind, path, key);
"""
_TEMPORARY_FAULTS = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_CANTOPEN,
)
"""The errors that do not mean that the file is damaged."""
_PRIMARY_CODE_MASK = 0xFF
"""SQLite's extended error codes have the primary code in their low byte."""
_GROUP_AND_OTHERS_BITS = 0o077
_Place = tuple[str, str]
"""A kind of entry, and the path of a document."""


def key_of(*parts: str | bytes) -> bytes:
    """A digest of all that a result depends on."""
    digest = hashlib.sha1(usedforsecurity=False)
    for part in parts:
        if isinstance(part, str):
            data = part.encode("utf-8", "surrogatepass")
        else:
            data = part
        digest.update(b"%d:" % len(data))
        digest.update(data)
    return digest.digest()


class Cache:
    """One site's entries. A document has at most one of each kind, which counts only under the same key.

    No entry reaches the disk until `allow` or `keep_only` has said that its document is public.
    """

    def __init__(self, folder: Path | None = None, site: str = "", version: bytes = b"") -> None:
        """Sets up the cache in a folder. Without a folder, nothing is kept past the run."""
        self._file = folder / FILE_NAME if folder else None
        self._site = os.fsencode(site)
        self._version = version
        self._database: sqlite3.Connection | None = None
        self._is_open = False
        self._keys: dict[_Place, bytes] = {}
        self._unsaved: dict[_Place, tuple[bytes, bytes]] = {}
        self._unsaved_bytes = 0
        self._public: set[str] = set()
        self._knows_all_public = False
        self._used: set[_Place] = set()
        self._spared: set[str] = set()
        self._has_lost_a_document = False

    @property
    def is_kept(self) -> bool:
        """Whether entries can be saved on disk, so that it is worth putting any in."""
        self._open()
        return self._database is not None

    def has_any(self, kind: str, path: str) -> bool:
        """Whether a document has an entry of this kind, under any key."""
        self._open()
        return (kind, path) in self._keys

    def keys_of(self, kind: str) -> list[bytes]:
        """The keys of the entries of one kind, whichever version made them."""
        self._open()
        return [key[len(self._version) :] for (entry_kind, _), key in self._keys.items() if entry_kind == kind]

    def has(self, kind: str, path: str, key: bytes) -> bool:
        """Whether there is an entry under this key."""
        self._open()
        return self._keys.get((kind, path)) == self._version + key

    def get(self, kind: str, path: str, key: bytes) -> bytes | None:
        """Returns a document's entry, or None if it is missing, is damaged or has another key."""
        if not self.has(kind, path, key):
            return None
        self._used.add((kind, path))
        if (kind, path) in self._unsaved:
            return self._unsaved[kind, path][1]
        if not self._database:
            return None
        with self._ignoring_faults():
            query = "SELECT checksum, value FROM entries WHERE site = ? AND kind = ? AND path = ?"
            for checksum, value in self._database.execute(query, (self._site, kind, os.fsencode(path))).fetchall():
                if isinstance(value, bytes) and checksum == _checksum(self._version + key, value):
                    return value
        return None

    def put(self, kind: str, path: str, key: bytes, value: bytes) -> None:
        """Adds an entry in place of the document's earlier one."""
        if self._knows_all_public and not (path in self._public and self.is_kept):
            return
        self._open()
        self._keys[kind, path] = self._version + key
        self._unsaved[kind, path] = self._version + key, value
        self._used.add((kind, path))
        if path in self._public:
            self._unsaved_bytes += len(value)
        if self._unsaved_bytes > _BYTES_A_WRITE:
            self._save()

    def allow(self, path: str) -> None:
        """Lets a document's entries be saved, so that they need not wait in memory until the whole site is known."""
        self._public.add(path)

    def keep_only(self, public: Collection[str]) -> None:
        """Deletes the entries of all but the public documents. From now on, only their entries are saved."""
        self._open()
        self._public = set(public)
        self._knows_all_public = True
        others = [(kind, path) for kind, path in self._keys if path not in self._public]
        self._has_lost_a_document = bool(self._delete(others))
        self._save()

    def spare(self, kind: str) -> None:
        """Keeps the unused entries of a kind from being deleted, for a run that needs only some of them."""
        self._spared.add(kind)

    def close(self) -> None:
        """Saves what is new, and deletes what is no longer wanted."""
        if self._knows_all_public:
            self._delete(self._stale_places())
            self._save()
        if self._database:
            self._database.close()
        self._database = None
        self._unsaved.clear()

    def _stale_places(self) -> list[_Place]:
        """Returns the entries that this run did not use, of the kinds that it used and did not spare.

        An entry may hold words of other documents. So once a document has gone, every unused entry is stale.
        """
        unused = self._keys.keys() - self._used
        if self._has_lost_a_document:
            return list(unused)
        kinds = {kind for kind, _ in self._used} - self._spared
        return [(kind, path) for kind, path in unused if kind in kinds]

    def _open(self) -> None:
        """Connects to the database when it is first needed."""
        if self._is_open or not self._file:
            return
        self._is_open = True
        self._connect(self._file)
        if not self._database:  # The file was damaged, and has been deleted.
            self._connect(self._file)

    def _connect(self, file: Path) -> None:
        """Opens the database, and loads the keys of this site's entries."""
        with suppress(OSError), self._ignoring_faults():
            self._database = _connection_to(file)
            self._database.executescript(_SETTINGS + _TABLES)
            rows = self._database.execute("SELECT kind, path, key FROM entries WHERE site = ?", [self._site])
            self._keys |= {(kind, os.fsdecode(path)): key for kind, path, key in rows}

    @contextmanager
    def _ignoring_faults(self) -> Iterator[None]:
        """Ends the block at any fault of the database. A file that is damaged, or not one of ours, is deleted."""
        try:
            yield
        except (sqlite3.Error, TypeError, ValueError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE_MASK
            if code not in _TEMPORARY_FAULTS:
                self._discard()

    def _discard(self) -> None:
        """Closes the database and deletes its file."""
        if self._database and self._file:
            self._database.close()
            self._database = None
            with suppress(OSError):
                self._file.unlink()

    def _delete(self, places: Collection[_Place]) -> int:
        """Deletes entries, and returns how many were on disk. If that fails, the whole file is deleted."""
        for place in places:
            self._keys.pop(place, None)
            self._unsaved.pop(place, None)
        if not (places and self._database):
            return 0
        rows = [(self._site, kind, os.fsencode(path)) for kind, path in places]
        with self._ignoring_faults(), self._database as database:
            return database.executemany("DELETE FROM entries WHERE site = ? AND kind = ? AND path = ?", rows).rowcount
        self._discard()
        return len(places)

    def _save(self) -> None:
        """Writes the waiting entries of public documents to disk, if they fit."""
        places = [(kind, path) for kind, path in self._unsaved if path in self._public]
        entries = {place: self._unsaved.pop(place) for place in places}
        self._unsaved_bytes = 0
        if not self._database:
            return
        new_bytes = sum(len(value) for _, value in entries.values())
        rows = (
            (self._site, kind, os.fsencode(path), key, _checksum(key, value), value)
            for (kind, path), (key, value) in entries.items()
        )
        with self._ignoring_faults(), self._database as database:
            database.execute("INSERT OR REPLACE INTO sites VALUES (?, ?)", (self._site, time.time()))
            if self._make_room(database, new_bytes):
                database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?, ?, ?)", rows)

    def _make_room(self, database: sqlite3.Connection, new_bytes: int) -> bool:
        """Drops other sites that are too old or in the way, the longest unused first. Returns whether the bytes fit."""
        too_old = time.time() - _DAYS_KEPT * _SECONDS_A_DAY
        other_sites = database.execute("SELECT * FROM sites WHERE site != ? ORDER BY used", [self._site]).fetchall()
        for site, last_used in other_sites:
            if last_used < too_old or _size_of(database) + new_bytes > MOST_BYTES:
                database.execute("DELETE FROM entries WHERE site = ?", [site])
                database.execute("DELETE FROM sites WHERE site = ?", [site])
        return _size_of(database) + new_bytes <= MOST_BYTES


def private_folder(folder: Path) -> Path:
    """Makes a folder of the cache, which only its owner can read and which git passes over."""
    if not folder.is_dir():
        folder.mkdir(0o700, parents=True, exist_ok=True)
        (folder / ".gitignore").write_text("*\n")
    return folder


def _connection_to(file: Path) -> sqlite3.Connection:
    """Opens or creates the database, in a file that only its owner can read."""
    private_folder(file.parent)
    os.close(os.open(file, os.O_CREAT | os.O_RDONLY | getattr(os, "O_NOFOLLOW", 0), 0o600))
    if file.stat().st_mode & _GROUP_AND_OTHERS_BITS:  # As when CI has unpacked it.
        file.chmod(0o600)
    return sqlite3.connect(file, timeout=_SECONDS_TO_WAIT, check_same_thread=False)


def _size_of(database: sqlite3.Connection) -> int:
    """Returns how many bytes of the database are in use."""
    pages = database.execute("PRAGMA page_count").fetchone()[0]
    free_pages = database.execute("PRAGMA freelist_count").fetchone()[0]
    page_size = database.execute("PRAGMA page_size").fetchone()[0]
    return int((pages - free_pages) * page_size)


def _checksum(key: bytes, value: bytes) -> int:
    return zlib.crc32(value, zlib.crc32(key))
