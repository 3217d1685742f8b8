"""Fills a new index on a search server and then swaps it in, so that searchers never see half a site."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain

from ..errors import MetagenError
from .batches import BatchSender
from .failures import NO_ANSWER, RequestFailed
from .index_file import Contents, IndexFile
from .server import SearchServer, new_index


def push(
    server: SearchServer, name: str, indexes: list[IndexFile], contents: Contents, advance: Callable[[int], None]
) -> None:
    """Puts the records under the name. `advance` is told how many more are sent."""
    index = new_index(name)
    state = "Nothing was changed."
    try:
        server.check_name()
        try:
            state = f'"{name}" is as it was.'
            server.create(index, contents)
            records = chain.from_iterable(one.records() for one in indexes)
            sender = BatchSender(partial(server.add, index), advance)
            sender.send(map(server.encode, records))
            if (count := server.count(index)) != contents.records:
                raise RequestFailed(200, f"it holds {count:,} of the {contents.records:,} documents that were sent")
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


def _explained(failure: RequestFailed, server: SearchServer) -> str:
    if failure.status in (401, 403):
        return f"{str(failure) or 'access was refused'} (HTTP {failure.status}). Check {server.keys}"
    if failure.status == NO_ANSWER:
        return "no answer. Check the address, and that the server runs"
    return str(failure) or f"HTTP {failure.status}"
