"""Has the documents counted in batches: by helpers, unless the cache has a batch."""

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

_BODIES, _FIELDS = "searched bodies", "searched fields"
_USUAL_DOCUMENTS, _MOST_WORDS = 100, 200_000
_MOST_AHEAD = 12
"""So many batches are begun before they are asked for. Their counts wait in memory."""


class Batch(NamedTuple):
    """Some documents of one language."""

    lang: str
    paths: list[str]


Counted = Iterator[tuple[Batch, Counts]]


class Counting:
    """The counts of the indexed documents."""

    def __init__(self, site: Site, run: Run) -> None:
        """Helpers begin at once on the bodies, which do not depend on what is derived."""
        indexed = [path for path in site.documents if path not in site.unindexed]
        self._site = site
        self._run = run
        self._compounds = compounds_in(site, indexed)
        self._settings = key_of(repr(self._compounds))
        self._batches = list(_batches_of(site, indexed))
        self._table = site.table.copy()
        self._table_lock = threading.Lock()
        self.bodies = (
            self._counted(_BODIES, self._bodies_in, self._job_of_bodies) if site.config.index_text else iter(())
        )
        """Those of each batch's bodies, which can be taken once."""

    def fields(self, fields: Mapping[str, Fields]) -> Counted:
        """Those of each batch's fields."""

        def material_of(batch: Batch) -> Iterable[str | bytes]:
            return chain.from_iterable(fields[path] for path in batch.paths)

        def job_for(batch: Batch) -> Job:
            return Job(batch.lang, self._compounds, [fields[path] for path in batch.paths])

        return self._counted(_FIELDS, material_of, job_for)

    def _bodies_in(self, batch: Batch) -> Iterator[str | bytes]:
        for path in batch.paths:
            body = self._site.documents[path].body
            yield from (body.text, kinds_of(body))

    def _job_of_bodies(self, batch: Batch) -> Job:
        documents = [self._site.documents[path] for path in batch.paths]
        with self._table_lock:  # Each helper's jobs are made in a thread of their own, and may add words.
            return Job(batch.lang, self._compounds, lines_of_bodies(documents, self._table))

    def _counted(
        self, kind: str, material_of: Callable[[Batch], Iterable[str | bytes]], job_for: Callable[[Batch], Job]
    ) -> Counted:
        """A batch's entry is kept under its first path."""
        cache, shared = self._run.cache, self._run.workers.shared
        keys = {batch.paths[0]: key_of(self._settings, batch.lang, *material_of(batch)) for batch in self._batches}
        known = {path for path, key in keys.items() if cache.has(kind, path, key)}
        unknown = [batch for batch in self._batches if batch.paths[0] not in known]
        ahead = shared(encoded_counts, Jobs(job_for, unknown[:_MOST_AHEAD]))

        def counts() -> Counted:
            fresh = chain(ahead, shared(encoded_counts, Jobs(job_for, unknown[_MOST_AHEAD:])))
            for batch in self._batches:
                first = batch.paths[0]
                entry = cache.get(kind, first, keys[first]) if first in known else None
                if not entry:
                    entry = encoded_counts(job_for(batch)) if first in known else next(fresh)
                    cache.put(kind, first, keys[first], entry)
                yield batch, decoded(entry)

        return counts()


def _batches_of(site: Site, paths: Iterable[str]) -> Iterator[Batch]:
    """A batch ends where a path's checksum says so. One more document then changes few batches, and mostly one."""
    by_language = defaultdict(list)
    for path in paths:
        by_language[primary(site.documents[path].lang)].append(path)
    for lang, its_paths in by_language.items():
        batch: list[str] = []
        words = 0
        for path in its_paths:
            batch.append(path)
            words += len(site.documents[path].words)
            is_an_end = zlib.crc32(path.encode("utf-8", "replace")) % _USUAL_DOCUMENTS == 0
            if is_an_end or words >= _MOST_WORDS or path == its_paths[-1]:
                yield Batch(lang, batch)
                batch = []
                words = 0
