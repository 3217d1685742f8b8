"""What `push` needs from a search server, and how it meets a server's refusals."""

import re
import time
from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from ..errors import MetagenError
from .index_file import Record

Result = TypeVar("Result")

TIMEOUT = 120
"""Seconds for one request."""
PAUSES = (1, 2, 4, 8, 16, 32)
"""Seconds before each further try."""
BUSY = (429, 503)
"""The server did nothing, and asks for the request again later."""
_LOST = (0, 502, 504)
"""No answer came, so the server may or may not have done it."""


class RequestFailed(MetagenError):
    """A request that failed. `status` is HTTP's, or 0 where no answer came."""

    def __init__(self, status: int, said: str) -> None:
        super().__init__(said)
        self.status = status


class SearchServer(Protocol):
    """One name on one server. Each method raises `RequestFailed`, or `UsageError` if the name is someone else's."""

    address: str
    keys: str
    """The variables that hold its keys."""

    def check_name(self) -> None:
        """Makes sure that the name is free, or metagen's."""

    def create(self, index: str, languages: Sequence[str]) -> None:
        """Makes an empty index, for languages in the order of their number of records."""

    def add(self, index: str, records: list[Record]) -> None:
        """Sends a batch."""

    def count(self, index: str) -> int:
        """Waits until all that was sent can be searched, and says how much that is."""

    def swap(self, index: str) -> None:
        """Puts an index under the name in one step."""

    def tidy(self, index: str) -> None:
        """Deletes the indexes that metagen made for the name and that do not serve it, unless they are newer."""


def new_index(name: str) -> str:
    """The name of an index to fill. A later one's sorts after it."""
    return f"{name}-metagen-{time.time_ns():020}"


def is_not_newer(other: str, index: str) -> bool:
    """Whether both were made for one name, and the other not after `index`."""
    return other <= index and re.fullmatch(re.escape(index.rpartition("-")[0]) + r"-\d{20}", other) is not None


def retried(request: Callable[[], Result], is_safe_twice: bool = True) -> Result:
    """Makes a request, and again while the server is busy, or does not answer one that is safe to repeat."""
    for pause in PAUSES:
        try:
            return request()
        except RequestFailed as failure:
            if failure.status not in (*BUSY, *(_LOST if is_safe_twice else ())):
                raise
        time.sleep(pause)
    return request()
