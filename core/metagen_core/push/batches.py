"""Sends records in batches whose size in bytes the server, and any proxy in front of it, will accept."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from http import HTTPStatus

from .failures import CUT_OFF, RequestFailed, retried
from .server import Encoded

_MOST_RECORDS = 1000
_FIRST_BYTES = 250_000
_MOST_BYTES = 4_000_000


class BatchSender:
    """Sends batches. It doubles their size until one is too large, and stays below that from then on.

    It starts small because a request that is far over the limit may get no answer: Meilisearch stops reading it and
    keeps the connection open, and some proxies hang up.
    """

    def __init__(self, add: Callable[[list[Encoded]], None], advance: Callable[[int], None]) -> None:
        self._add = add
        self._advance = advance
        self._limit = _FIRST_BYTES
        """The most bytes in the next batch."""
        self._ceiling = _MOST_BYTES
        """The most that the limit may grow to."""
        self._largest_taken = 0

    def send(self, records: Iterable[Encoded]) -> None:
        """Sends all the records, and tells `advance` the length of each batch that was accepted."""
        for batch in self._batches(records):
            size = sum(len(record.lines) for record in batch)
            try:
                self._send_batch(batch, size)
            except RequestFailed as failure:
                if not self._is_due_to_size(failure, size):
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
        """Groups records into batches within the limit as it is at the time. A record that is over it goes alone."""
        batch: list[Encoded] = []
        size = 0
        for record in records:
            is_full = len(batch) == _MOST_RECORDS or size + len(record.lines) > self._limit
            if batch and is_full:
                yield batch
                batch = []
                size = 0
            batch.append(record)
            size += len(record.lines)
        if batch:
            yield batch

    def _send_batch(self, batch: list[Encoded], size: int) -> None:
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

    def _is_due_to_size(self, failure: RequestFailed, size: int) -> bool:
        """Returns whether a batch's size is the likely reason for its failure."""
        if failure.status == CUT_OFF:
            return size > self._largest_taken
        return failure.status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE

    def _lower_limit(self, refused: int) -> None:
        """Lowers the limit to half of a size that was refused, or to the largest that passed if that lies between."""
        self._ceiling = refused // 2
        if self._ceiling < self._largest_taken < refused:
            self._ceiling = self._largest_taken
        self._limit = self._ceiling


def _too_large(record: Encoded, failure: RequestFailed) -> RequestFailed:
    """Returns the error for a record that cannot be sent even alone."""
    what = f"{record.path} ({len(record.lines):,} bytes)"
    if failure.status == CUT_OFF:
        problem = f"the connection broke twice while {what} was sent, so it may be too large for one request"
    else:
        problem = f"{what} is too large for one request"
    advice = "Raise the limit of the server or its proxy, or exclude the file"
    return RequestFailed(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"{problem}. {advice}")
