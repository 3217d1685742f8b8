"""Fills a new index on a search server and then swaps it in, so that searchers never see half a site."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain

from ..errors import MetagenError
from .index_file import IndexFile, Record
from .server import RequestFailed, SearchServer, new_index

_MOST_RECORDS, _MOST_CHARACTERS = 1000, 4_000_000
_TOO_LARGE = 413


def push(
    server: SearchServer, name: str, indexes: list[IndexFile], languages: Counter[str], advance: Callable[[int], None]
) -> None:
    """Puts the records under the name. `languages` counts them, and `advance` is told how many more are sent."""
    index, state = new_index(name), "Nothing was changed."
    try:
        server.check_name()
        try:
            state = f'"{name}" is as it was.'
            server.create(index, [lang for lang, _ in languages.most_common()])
            for batch in _batches(chain.from_iterable(one.records() for one in indexes)):
                _send(server, index, batch)
                advance(len(batch))
            if (count := server.count(index)) != languages.total():
                raise RequestFailed(200, f"it holds {count:,} of the {languages.total():,} documents that were sent")
            state = f'"{name}" serves the old index or the new one, whole.'
            server.swap(index)
        except BaseException:
            with suppress(MetagenError):  # The next push deletes it.
                server.tidy(index)
            raise
        state = f'"{name}" serves the new index, but the old one could not be deleted. Push again.'
        server.tidy(index)
    except RequestFailed as failure:
        raise MetagenError(f"{server.address}: {_explained(failure, server)}. {state}") from None


def _batches(records: Iterable[Record]) -> Iterator[list[Record]]:
    batch: list[Record] = []
    size = 0
    for record in records:
        batch.append(record)
        size += len(record.get("text", ""))
        if len(batch) == _MOST_RECORDS or size >= _MOST_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _send(server: SearchServer, index: str, batch: list[Record]) -> None:
    """A proxy may take less at once than the server does."""
    try:
        server.add(index, batch)
    except RequestFailed as failure:
        if failure.status != _TOO_LARGE:
            raise
        if len(batch) == 1:
            raise RequestFailed(_TOO_LARGE, f"{batch[0]['path']} is too large for one request") from None
        _send(server, index, batch[: len(batch) // 2])
        _send(server, index, batch[len(batch) // 2 :])


def _explained(failure: RequestFailed, server: SearchServer) -> str:
    if failure.status in (401, 403):
        return f"{str(failure) or 'access was refused'} (HTTP {failure.status}). Check {server.keys}"
    if not failure.status:
        return "no answer. Check the address, and that the server runs"
    return str(failure) or f"HTTP {failure.status}"
