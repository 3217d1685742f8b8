"""Errors that a user can act on. Each message says where, what, and what to do next."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager


class MetagenError(Exception):
    """The run could not be finished."""

    exit_code = 1


class UsageError(MetagenError):
    """Wrong settings or arguments, found before anything is written."""

    exit_code = 2


class DocumentError(Exception):
    """One document cannot be read or changed. That document is skipped, and the run goes on."""


def cause_of(error: Exception) -> str:
    """Describes an error in a few words, for a message that already names the file."""
    if isinstance(error, DocumentError):
        return str(error)
    if isinstance(error, MemoryError):
        return "there was not enough memory"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return f"{type(error).__name__}: {error}"


def lacks_handles(error: Exception) -> bool:
    """Returns whether an error says that no more files can be opened, in which case the next file would fail too."""
    return isinstance(error, OSError) and error.errno in (errno.EMFILE, errno.ENFILE)


@contextmanager
def shortages_explained() -> Iterator[None]:
    """Turns any error that comes from a lack of memory or of file handles into a one-line `MetagenError`."""
    try:
        yield
    except Exception as error:
        if lacks_handles(error):
            problem = "too many files are open. Raise the limit, as with `ulimit -n 1024`"
        elif _lacks_memory(error):
            problem = "there is not enough memory. Free some, set METAGEN_WORKERS=1, or exclude a part of the site"
        else:
            raise
        raise MetagenError(f"stopped, since {problem}. Every file is whole; run it again to finish.") from None


def _lacks_memory(error: BaseException) -> bool:
    """Returns whether an error comes from a lack of memory."""
    if isinstance(error, ImportError | RuntimeError):  # A library that cannot be loaded, or a thread started.
        if "failed to map segment" in str(error) or "can't start new thread" in str(error):
            return True
        return error.__cause__ is not None and _lacks_memory(error.__cause__)
    if isinstance(error, OSError):
        return error.errno == errno.ENOMEM
    return isinstance(error, MemoryError)
