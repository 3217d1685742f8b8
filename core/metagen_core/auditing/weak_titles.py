"""The derived titles that wait for a person's review."""

from ..derive.metadata import Derived
from ..formats.table import writer_of
from ..model import Source
from ..site.site import Site

_SETTLED = (Source.CORRECTION, Source.SUGGESTION, Source.EARLIER)


def weak_titles(site: Site, derived: Derived) -> dict[str, tuple[str, ...]]:
    """The alternatives to each doubtful title that is in use, by path."""
    return {
        path: alternatives
        for path, alternatives in derived.doubtful_titles.items()
        if derived.metadata[path].title.source not in _SETTLED and (writer_of(path) or path not in site.unindexed)
    }
