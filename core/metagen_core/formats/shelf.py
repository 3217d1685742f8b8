"""Keeps documents that have been read, so that a file which has not changed is not read again."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..config.options import Config
from ..errors import DocumentError
from ..system.reading import PDF_LIMIT, digest_of, read_bytes
from ..system.workers import Workers
from .reading import BatchRead, Reading, add_batch, in_reading_order, read_documents


class Shelf:
    """The documents of one folder, under one set of options."""

    def __init__(self) -> None:
        self._kept = Reading()

    def put(self, batches: Sequence[Future[BatchRead]]) -> None:
        """Keeps what a helper has read ahead. What it has not begun, or failed to read, is read with the rest."""
        for batch in [batch for batch in batches if not batch.cancel()]:
            with suppress(DocumentError, OSError):
                add_batch(batch.result(), self._kept)

    def read(
        self, root: Path, sizes: Mapping[str, int], config: Config, workers: Workers, advance: Callable[[int], None]
    ) -> Reading:
        """The same as `read_documents` gives, down to the numbers of the words."""
        changed = {path: size for path, size in sizes.items() if not self._is_current(root, path)}
        fresh = read_documents(root, changed, config, workers, advance)
        numbers = self._kept.table.absorb(fresh.table.forms)
        kept = {path: self._kept.documents[path] for path in sizes if path not in changed}
        kept |= {path: replace(one, words=numbers[one.words]) for path, one in fresh.documents.items()}
        self._kept.documents = kept
        documents = [kept[path] for path in in_reading_order(sizes) if path in kept]
        forms, words = self._kept.table.extract(
            np.concatenate([np.zeros(0, np.int32), *(one.words for one in documents)])
        )
        reading = Reading()
        add_batch(BatchRead([(one, len(one.words)) for one in documents], forms, words, fresh.skipped), reading)
        reading.documents = dict(sorted(reading.documents.items()))
        return reading

    def _is_current(self, root: Path, path: str) -> bool:
        document = self._kept.documents.get(path)
        if not document or not document.digest or document.includes:  # An included file may have changed.
            return False
        try:
            return digest_of(read_bytes(f"{root}/{path}", PDF_LIMIT)) == document.digest
        except (OSError, DocumentError):
            return False
