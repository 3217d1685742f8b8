"""What `suggest` needs from a server or a program that answers questions."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from .answers import Answer
from .tasks import Task

SHEET_SIZE = 20
"""The most documents on one sheet of questions."""


class Reply(NamedTuple):
    """The result of asking about some documents."""

    answers: Mapping[str, Sequence[Answer]]
    """The answers, by the id of their task."""
    failure: str = ""
    """Why the other tasks have no answer."""
    is_about_the_page: bool = False
    """Whether the failure is due to this page, and so no sign that others will fail too."""
    is_final: bool = False
    """Whether nothing more can be asked."""


class Assistant(Protocol):
    """A model, and the way to reach it. Several threads may ask at once."""

    most_at_once: int
    """The most documents that one question may cover."""

    def ask(self, tasks: Sequence[Task]) -> Reply:
        """Asks about some documents. A wrong address, key or model raises `MetagenError`."""

    def close(self) -> None:
        """Ends whatever is still running."""
