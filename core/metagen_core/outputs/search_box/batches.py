"""Counts the documents' terms in batches. Workers do the work, unless the cache has a batch's counts."""

import threading
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from ...language.codes import primary
from ...run import Run
from ...site.site import Site
from ...system.cache import key_of
from ...system.workers import Jobs
from .counts import Counts, Job, decoded, encoded_counts
from .texts import Fields, compounds_in, kinds_of, lines_of_bodies

# The two kinds of entry in the cache.
_BODIES = "searched bodies"
_FIELDS = "searched fields"
_USUAL_BATCH_DOCUMENTS = 100
_MOST_BATCH_WORDS = 200_000
_MOST_BATCHES_AHEAD = 12
"""How many batches are started before their counts are asked for. The counts wait in memory."""


class Batch(NamedTuple):
    """Some documents of one language."""

    lang: str
    paths: list[str]


Counted = Iterator[tuple[Batch, Counts]]


class Counting:
    """Counts the terms in the bodies and in the fields of the indexed documents."""

    def __init__(self, site: Site, run: Run) -> None:
        """Starts the workers on the bodies at once, since those do not depend on what is derived."""
        indexed = [path for path in site.documents if path not in site.unindexed]
        self._site = site
        self._run = run
        self._compounds = compounds_in(site, indexed)
        self._settings_key = key_of(repr(self._compounds))
        self._batches = list(_batches_of(site, indexed))
        self._table = site.table.copy()
        self._table_lock = threading.Lock()
        self.bodies: Counted = iter(())
        """Each batch with the counts of its bodies. It can be iterated only once."""
        if site.config.index_text:
            self.bodies = self._counted(_BODIES, self._inputs_of_bodies, self._job_of_bodies)

    def fields(self, fields: Mapping[str, Fields]) -> Counted:
        """Starts counting the documents' fields, and returns an iterator over each batch with its counts."""

        def inputs_of(batch: Batch) -> Iterable[str | bytes]:
            return chain.from_iterable(fields[path] for path in batch.paths)

        def job_for(batch: Batch) -> Job:
            return Job(batch.lang, self._compounds, [fields[path] for path in batch.paths])

        return self._counted(_FIELDS, inputs_of, job_for)

    def _inputs_of_bodies(self, batch: Batch) -> Iterator[str | bytes]:
        """Yields all that the counts of a batch's bodies depend on, for their key in the cache."""
        for path in batch.paths:
            body = self._site.documents[path].body
            yield body.text
            yield kinds_of(body)

    def _job_of_bodies(self, batch: Batch) -> Job:
        documents = [self._site.documents[path] for path in batch.paths]
        with self._table_lock:  # Each worker's jobs are made in a thread of their own, and may add words.
            return Job(batch.lang, self._compounds, lines_of_bodies(documents, self._table))

    def _counted(
        self, kind: str, inputs_of: Callable[[Batch], Iterable[str | bytes]], job_for: Callable[[Batch], Job]
    ) -> Counted:
        """Starts the workers on the batches that the cache lacks, and returns an iterator over all batches' counts.

        The cache keeps a batch's entry under the batch's first path.
        """
        cache = self._run.cache
        workers = self._run.workers
        keys = {batch.paths[0]: key_of(self._settings_key, batch.lang, *inputs_of(batch)) for batch in self._batches}
        cached = {path for path, key in keys.items() if cache.has(kind, path, key)}
        uncached = [batch for batch in self._batches if batch.paths[0] not in cached]
        started = workers.shared(encoded_counts, Jobs(job_for, uncached[:_MOST_BATCHES_AHEAD]))

        def counts() -> Counted:
            remaining = workers.shared(encoded_counts, Jobs(job_for, uncached[_MOST_BATCHES_AHEAD:]))
            fresh = chain(started, remaining)
            for batch in self._batches:
                first_path = batch.paths[0]
                key = keys[first_path]
                if first_path in cached:
                    entry = cache.get(kind, first_path, key)
                    if not entry:  # It is damaged or gone, and no worker has this batch.
                        entry = encoded_counts(job_for(batch))
                        cache.put(kind, first_path, key, entry)
                else:
                    entry = next(fresh)
                    cache.put(kind, first_path, key, entry)
                yield batch, decoded(entry)

        return counts()


def _batches_of(site: Site, paths: Iterable[str]) -> Iterator[Batch]:
    """Splits documents into batches of one language.

    A path's checksum decides whether a batch ends there. Adding a document then changes few batches, and mostly one.
    """
    by_language = defaultdict(list)
    for path in paths:
        by_language[primary(site.documents[path].lang)].append(path)
    for lang, language_paths in by_language.items():
        batch: list[str] = []
        words = 0
        for path in language_paths:
            batch.append(path)
            words += len(site.documents[path].words)
            checksum_ends_batch = zlib.crc32(path.encode("utf-8", "replace")) % _USUAL_BATCH_DOCUMENTS == 0
            if checksum_ends_batch or words >= _MOST_BATCH_WORDS or path == language_paths[-1]:
                yield Batch(lang, batch)
                batch = []
                words = 0
