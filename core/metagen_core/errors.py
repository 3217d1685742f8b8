"""Errors that a user can act on. Each message says where, what, and what to do next."""


class MetagenError(Exception):
    """The run could not be finished."""

    exit_code = 1


class UsageError(MetagenError):
    """Wrong settings or arguments, found before anything is written."""

    exit_code = 2


class DocumentError(Exception):
    """One document cannot be read or changed. It costs that document, never the run."""


def cause_of(error: Exception) -> str:
    """An error in a few words, for a message that already names the file."""
    if isinstance(error, DocumentError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return f"{type(error).__name__}: {error}"
