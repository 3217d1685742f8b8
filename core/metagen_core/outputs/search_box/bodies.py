"""Has the documents' bodies counted in batches: by helpers while the tags are derived, unless the cache has a batch."""

import threading
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...language.codes import primary
from ...run import Run
from ...site.site import Site
from ...system.cache import key_of
from ...system.workers import Jobs
from .counts import Counts, Job, decoded, encoded_counts
from .texts import compounds_in, kinds_of, lines_of_bodies

_KIND = "search"
_USUAL_DOCUMENTS, _MOST_WORDS = 100, 200_000


class Batch(NamedTuple):
    """Some documents of one language."""

    lang: str
    paths: list[str]


class Bodies:
    """The counts of the indexed documents' bodies."""

    def __init__(self, site: Site, run: Run) -> None:
        """The helpers begin at once."""
        indexed = [path for path in site.documents if path not in site.unindexed]
        self.compounds = compounds_in(site, indexed)
        self._site = site
        self._cache = run.cache
        self._table = site.table.copy()
        self._lock = threading.Lock()
        self._batches = list(batches_of(site, indexed)) if site.config.index_text else []
        self._keys = [self._key_for(batch) for batch in self._batches]
        self._is_known = [
            run.cache.has(_KIND, batch.paths[0], key) for batch, key in zip(self._batches, self._keys, strict=True)
        ]
        unknown = [batch for batch, is_known in zip(self._batches, self._is_known, strict=True) if not is_known]
        self._fresh = run.workers.shared(encoded_counts, Jobs(self._job_for, unknown))

    def counts(self) -> Iterator[tuple[Batch, Counts]]:
        """Those of each batch. They can be taken once."""
        for batch, key, is_known in zip(self._batches, self._keys, self._is_known, strict=True):
            entry = self._cache.get(_KIND, batch.paths[0], key) if is_known else None
            if not entry:
                entry = encoded_counts(self._job_for(batch)) if is_known else next(self._fresh)
                self._cache.put(_KIND, batch.paths[0], key, entry)
            yield batch, decoded(entry)

    def _key_for(self, batch: Batch) -> bytes:
        bodies = (self._site.documents[path].body for path in batch.paths)
        parts = [part for body in bodies for part in (body.text, kinds_of(body))]
        return key_of(batch.lang, repr(self.compounds), *parts)

    def _job_for(self, batch: Batch) -> Job:
        documents = [self._site.documents[path] for path in batch.paths]
        with self._lock:  # Each helper's jobs are made in a thread of their own, and may add words to the table.
            return Job(batch.lang, self.compounds, lines_of_bodies(documents, self._table))


def by_language(site: Site, paths: Iterable[str]) -> dict[str, list[str]]:
    """The paths, by their documents' language."""
    found = defaultdict(list)
    for path in paths:
        found[primary(site.documents[path].lang)].append(path)
    return found


def batches_of(site: Site, paths: Iterable[str]) -> Iterator[Batch]:
    """A batch ends where a path's checksum says so. One more document then changes few batches, and mostly one."""
    for lang, its_paths in by_language(site, paths).items():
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
