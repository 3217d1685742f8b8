"""What `push` needs from a search server, and the names of the indexes that it makes there."""

import json
import re
import time
from typing import NamedTuple, Protocol

from .index_file import Contents, Record


class Encoded(NamedTuple):
    """A record, ready to be sent."""

    path: str
    lines: bytes
    """All that it adds to the body of a request."""


class SearchServer(Protocol):
    """One name on one server. Each method raises `RequestFailed`, or `UsageError` if the name is someone else's."""

    address: str
    keys: str
    """The names of the environment variables that hold its keys."""

    def check_name(self) -> None:
        """Makes sure that the name is free, or metagen's."""

    def create(self, index: str, contents: Contents) -> None:
        """Makes an empty index that suits the records."""

    def encode(self, record: Record) -> Encoded:
        """Turns a record into what `add` sends."""

    def add(self, index: str, batch: list[Encoded]) -> None:
        """Sends a batch."""

    def count(self, index: str) -> int:
        """Waits until all that was sent can be searched, and returns the number of records."""

    def swap(self, index: str) -> None:
        """Puts an index under the name in one step."""

    def tidy(self, index: str) -> None:
        """Deletes the indexes that metagen made for the name and that do not serve it, unless they are newer."""


def new_index(name: str) -> str:
    """Returns the name for a new index. It sorts after the names of earlier ones."""
    return f"{name}-metagen-{time.time_ns():020}"


def is_not_newer(other: str, index: str) -> bool:
    """Returns whether two indexes were made for the same name, and `other` no later than `index`."""
    prefix = index.rpartition("-")[0]
    has_same_prefix = re.fullmatch(re.escape(prefix) + r"-\d{20}", other) is not None
    return has_same_prefix and other <= index


def json_line(value: Record) -> bytes:
    """Returns a value as a line of compact JSON in UTF-8."""
    line = json.dumps(value, ensure_ascii=False, separators=(",", ":")) + "\n"
    return line.encode(errors="backslashreplace")
