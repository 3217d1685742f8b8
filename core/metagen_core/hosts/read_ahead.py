"""Has a helper read pages into the cache while the host is still writing others."""

from __future__ import annotations

from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ..config.options import Config
from ..errors import DocumentError
from ..system.cache import Cache
from ..system.reading import digest_of
from ..system.workers import Workers

if TYPE_CHECKING:
    from ..formats.reading import Read

_BATCH = 25


class ReadAhead:
    """For one build. The run checks each entry against the finished page, so nothing depends on timing."""

    def __init__(self, output: Path, config: Config, workers: Workers, cache: Cache) -> None:
        self._output = output
        self._config = config
        self._workers = workers
        self._cache = cache
        self._waiting: list[str] = []
        self._batches: list[Future[list[Read]]] = []

    def add(self, path: str, content: str) -> None:
        """Notes a page that the host has written, or writes before it names the next."""
        from ..formats.entries import KIND, key_for
        from ..formats.reading import Batch, read_batch

        if len(self._waiting) == _BATCH:
            if batch := self._workers.ahead(read_batch, Batch(self._output, self._waiting, self._config)):
                self._batches.append(batch)
            self._waiting = []
        if not self._cache.has(KIND, path, key_for(digest_of(content.encode(errors="replace")), self._config)):
            self._waiting.append(path)

    def finish(self) -> None:
        """Takes what the helper has read. What it has not begun, or has failed to read, is read with the rest."""
        from ..formats.entries import KIND

        for batch in [batch for batch in self._batches if not batch.cancel()]:
            with suppress(DocumentError, OSError):
                for read in batch.result():
                    if read.entry:
                        self._cache.put(KIND, read.path, read.key, read.entry)
        self._batches.clear()
