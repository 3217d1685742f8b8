"""Has a helper read pages while the host is still writing others, and keeps that work for a server's next build."""

from __future__ import annotations

from concurrent.futures import Future
from pathlib import Path
from typing import TYPE_CHECKING

from ..config.options import Config
from ..system.workers import Workers

if TYPE_CHECKING:
    from ..formats.reading import BatchRead
    from ..memory import Memory

_BATCH = 25
_kept: dict[Path, tuple[Config, Memory]] = {}
"""By output folder, for as long as a development server runs."""


class ReadAhead:
    """For one build. A page that changes after it was read is read again, so nothing depends on timing."""

    def __init__(self, output: Path, config: Config, workers: Workers) -> None:
        self._output, self._config, self._workers = output, config, workers
        earlier_config, memory = _kept.get(output, (None, None))
        self._memory = memory if earlier_config == config else None
        self._waiting: list[str] = []
        self._batches: list[Future[BatchRead]] = []

    def add(self, path: str) -> None:
        """Notes a page that the host has written, or writes before it names the next."""
        if len(self._waiting) == _BATCH and not self._memory:
            from ..formats.reading import Batch, read_batch

            batch = self._workers.ahead(read_batch, Batch(self._output, self._waiting, self._config))
            self._batches += [batch] if batch else []
            self._waiting = []
        self._waiting.append(path)

    def memory(self, keep: bool) -> Memory | None:
        """What the run can reuse. With `keep`, the next build gets what this one adds to it."""
        from ..memory import Memory

        if not (keep or self._batches):
            return None
        memory = self._memory or Memory()
        memory.shelf.put(self._batches)
        if keep:
            _kept[self._output] = self._config, memory
        return memory
