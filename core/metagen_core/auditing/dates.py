"""The date that the audit and `explain` show for a document."""

from ..derive.metadata import Derived


def indexed_date(derived: Derived, path: str) -> str:
    """Returns when a document was published, or else modified, as ISO 8601 writes it. It is empty if unknown."""
    dates = derived.dates[path]
    return dates.published or dates.modified
