"""The derived titles that wait for a person's review."""

from ..derive.metadata import Derived
from ..formats.table import writer_of
from ..model import Source
from ..site.site import Site

_SETTLED_SOURCES = (Source.CORRECTION, Source.SUGGESTION, Source.EARLIER)
"""A title from one of these has taken the doubtful one's place."""


def weak_titles(site: Site, derived: Derived) -> dict[str, tuple[str, ...]]:
    """Returns the alternatives to each doubtful title that goes into a file or into the index, by path."""
    alternatives_by_path = {}
    for path, alternatives in derived.doubtful_titles.items():
        if derived.metadata[path].title.source in _SETTLED_SOURCES:
            continue
        if writer_of(path) or path not in site.unindexed:
            alternatives_by_path[path] = alternatives
    return alternatives_by_path
