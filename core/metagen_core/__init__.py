"""Gives every page and PDF of a site a title, a description and keywords, and writes a search index.

    >>> from metagen_core import Config, apply
    >>> print(apply("site", Config(search_box=True)).summary)  # doctest: +SKIP

`pipeline.py` shows the stages in order.
"""

from typing import TYPE_CHECKING

from .config.options import Config
from .errors import MetagenError, UsageError

if TYPE_CHECKING:
    from .pipeline import apply, audit, explain, remove

__version__ = "0.3.0"
__all__ = ["Config", "MetagenError", "UsageError", "apply", "audit", "explain", "remove"]


def __getattr__(name: str) -> object:
    """Loads the engine when it is first used, so that `metagen --help` and worker processes start without it."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import pipeline

    return getattr(pipeline, name)
