"""Fills a new index on a search server and then swaps it in, so that searchers never see half a site."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from itertools import chain

from ..errors import MetagenError
from .batches import BatchSender
from .failures import NO_ANSWER, RequestFailed
from .index_file import Contents, IndexFile
from .server import SearchServer, new_index


def push(
    server: SearchServer, name: str, indexes: list[IndexFile], contents: Contents, advance: Callable[[int], None]
) -> None:
    """Makes the records of the indexes searchable under `name`. `advance` is told how many more have been sent."""
    index = new_index(name)
    state = "Nothing was changed."  # What an error will say about the server, at each step.
    try:
        server.check_name()
        try:
            state = f'"{name}" is as it was.'
            _fill(server, index, indexes, contents, advance)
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


def _fill(
    server: SearchServer, index: str, files: list[IndexFile], contents: Contents, advance: Callable[[int], None]
) -> None:
    """Creates an index on the server, sends it the records of the files, and checks that they all arrived."""
    server.create(index, contents)
    records = chain.from_iterable(file.records() for file in files)
    sender = BatchSender(partial(server.add, index), advance)
    sender.send(map(server.encode, records))
    count = server.count(index)
    if count != contents.records:
        raise RequestFailed(HTTPStatus.OK, f"it holds {count:,} of the {contents.records:,} documents that were sent")


def _explained(failure: RequestFailed, server: SearchServer) -> str:
    """Describes a failure to the user, with what to check."""
    if failure.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        return f"{str(failure) or 'access was refused'} (HTTP {failure.status}). Check {server.keys}"
    if failure.status == NO_ANSWER:
        return "no answer. Check the address, and that the server runs"
    return str(failure) or f"HTTP {failure.status}"
