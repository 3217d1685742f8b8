"""Puts corrections and suggestions into each item's metadata, and remembers what the author had there."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from metagen_core.hosts import Build

from .facts import LOAN, Loan, own_facts, source_of

_LENT_FIELDS = ("description", "keywords")
"""An item's title is the headline that readers see, so it stays the author's."""


def lend(build: Build, items: Iterable[Any]) -> None:
    """Lends each article and page its values. Pelican has saved its cache by now, so they do not get into that."""
    by_path = {Path(item.save_as).as_posix(): item for item in items if item and item.save_as}
    lender = build.lender({path: source_of(item, build.folder) for path, item in by_path.items()})
    if not lender:
        return
    for path, item in by_path.items():
        if lender.has_rows_for(path):
            values = lender.values_for(path, own_facts(item), item._content)  # `content` would resolve links early.
            lent = {field: values[field] for field in _LENT_FIELDS if field in values}
            setattr(item, LOAN, Loan(item.metadata, tuple(lent.values())))
            item.metadata = item.metadata | lent
            for field, text in lent.items():
                setattr(item, field, text)
