"""Sends records in batches, of a size in bytes that the server and any proxy before it take."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from .failures import CUT_OFF, RequestFailed, retried
from .server import Encoded

_MOST_RECORDS = 1000
_FIRST_BYTES = 250_000
_MOST_BYTES = 4_000_000
_TOO_LARGE = 413


class BatchSender:
    """Doubles the size of its batches until one is too large, and stays below that from then on.

    It starts small because a request that is far over the limit may get no answer: Meilisearch stops reading it and
    keeps the connection open, and some proxies hang up.
    """

    def __init__(self, add: Callable[[list[Encoded]], None], advance: Callable[[int], None]) -> None:
        self._add = add
        self._advance = advance
        self._limit = _FIRST_BYTES
        self._ceiling = _MOST_BYTES
        self._largest_taken = 0

    def send(self, records: Iterable[Encoded]) -> None:
        """Sends them all, and tells `advance` of each batch that was taken."""
        for batch in self._batches(records):
            size = sum(len(record.lines) for record in batch)
            try:
                self._try(batch, size)
            except RequestFailed as failure:
                if not self._is_for_size(failure, size):
                    raise
                if len(batch) == 1:
                    raise _too_large(batch[0], failure) from None
                self._lower_limit(size)
                self.send(batch)
            else:
                self._largest_taken = max(self._largest_taken, size)
                self._limit = min(2 * self._limit, self._ceiling)
                self._advance(len(batch))

    def _batches(self, records: Iterable[Encoded]) -> Iterator[list[Encoded]]:
        """Batches within the limit as it is at the time. A record that is over it goes alone."""
        batch: list[Encoded] = []
        size = 0
        for record in records:
            if batch and (len(batch) == _MOST_RECORDS or size + len(record.lines) > self._limit):
                yield batch
                batch = []
                size = 0
            batch.append(record)
            size += len(record.lines)
        if batch:
            yield batch

    def _try(self, batch: list[Encoded], size: int) -> None:
        """Sends a batch. One that is cut off gets every retry if its size is known to pass, and otherwise one."""
        if size <= self._largest_taken:
            retried(partial(self._add, batch), [CUT_OFF])
            return
        try:
            self._add(batch)
        except RequestFailed as failure:
            if failure.status != CUT_OFF:
                raise
            self._add(batch)

    def _is_for_size(self, failure: RequestFailed, size: int) -> bool:
        """Whether a batch's size is the likely reason for its failure."""
        if failure.status == CUT_OFF:
            return size > self._largest_taken
        return failure.status == _TOO_LARGE

    def _lower_limit(self, refused: int) -> None:
        """Goes down to half of a size that was refused, or to the largest that passed if that lies between."""
        self._ceiling = refused // 2
        if self._ceiling < self._largest_taken < refused:
            self._ceiling = self._largest_taken
        self._limit = self._ceiling


def _too_large(record: Encoded, failure: RequestFailed) -> RequestFailed:
    """The error for a record that cannot be sent even alone."""
    what = f"{record.path} ({len(record.lines):,} bytes)"
    if failure.status == CUT_OFF:
        problem = f"the connection broke twice while {what} was sent, so it may be too large for one request"
    else:
        problem = f"{what} is too large for one request"
    return RequestFailed(_TOO_LARGE, f"{problem}. Raise the limit of the server or its proxy, or exclude the file")
