"""What became of one file."""

from collections.abc import Callable
from typing import NamedTuple

from ..errors import DocumentError, cause_of, lacks_handles


class Difference(NamedTuple):
    """A tag's value before and after."""

    name: str
    old: str
    new: str


class Outcome(NamedTuple):
    """What became of one file, or what would in a dry run."""

    path: str
    changed: bool = False
    deleted: bool = False
    failure: str = ""
    """Why it could not be written. The run then ends with status 1."""
    note: str = ""
    """Something else to tell the user."""
    refusal: str = ""
    """Why it turned out not to be safe to change."""
    unremovable: frozenset[str] = frozenset()
    """The generated values that cannot be taken out of the file."""
    differences: tuple[Difference, ...] = ()
    """How its tags would change. Only a dry run fills this in."""


def attempt(path: str, write: Callable[[], Outcome]) -> Outcome:
    """Calls `write` and returns its outcome. An error becomes a failed outcome, so that it costs only that file."""
    try:
        return write()
    except (OSError, DocumentError) as error:
        if lacks_handles(error):
            raise
        return Outcome(path, failure=cause_of(error))
