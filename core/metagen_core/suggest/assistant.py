"""What `suggest` needs from a server or a program that answers questions."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from .answers import Answer
from .tasks import Task

SHEET_SIZE = 20
"""Documents."""


class Reply(NamedTuple):
    """What came of asking about some documents."""

    answers: Mapping[str, Sequence[Answer]]
    """By the id of their task."""
    failure: str = ""
    """Why the others have none."""
    is_about_the_page: bool = False
    """The failure is no sign that other documents will fail too."""
    is_final: bool = False
    """Nothing more can be asked."""


class Assistant(Protocol):
    """A model, and the way to reach it. Several threads may ask at once."""

    most_at_once: int
    """Documents in one question."""

    def ask(self, tasks: Sequence[Task]) -> Reply:
        """Asks about some documents. A wrong address, key or model raises `MetagenError`."""

    def close(self) -> None:
        """Ends whatever is still running."""
