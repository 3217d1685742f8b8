"""Sets of documents, by which the browser folds copies into one hit, prefers a language, filters and sorts."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from ...site.copies import audiences_of, print_pages
from ...site.site import Site
from ...system.jsontext import as_json
from ..records import Record


def set_files(site: Site, records: Mapping[str, Record], groups: Sequence[Sequence[str]]) -> dict[str, bytes]:
    """Returns `copies.json`, `filters.json` and `dates.json` by name.

    Each of `groups` is an original and its copies. `records` are in the same order.
    """
    originals = {group[0] for group in groups}
    prints = print_pages(site, records)
    audiences = audiences_of(site.documents)
    copies = {
        "copies": _gaps(number for number, path in enumerate(records) if path not in originals),
        "prints": _gaps(number for number, path in enumerate(records) if path in prints),
        "languages": _by_value([audiences[path].lower()] for path in records),
        "boosts": _by_value(_boost_of(site, path) for path in records),
    }
    dates = [record.get("date", "") for record in records.values()]
    filters = {
        "section": _by_value([record.get("section", "")] for record in records.values()),
        "tag": _by_value(record.get("tags", ()) for record in records.values()),
        "type": _by_value([record["type"]] for record in records.values()),
        "year": _by_value([date[:4]] for date in dates),
    }
    return {"copies.json": as_json(copies), "filters.json": as_json(filters), "dates.json": as_json(dates)}


def _boost_of(site: Site, path: str) -> list[str]:
    """Returns the document's boost as a list of one value, or an empty list if it has none."""
    boost = site.facts(path).boost
    if boost == 1:
        return []
    return [str(boost)]


def _by_value(values_by_document: Iterable[Iterable[str]]) -> dict[str, list[int]]:
    """Turns each document's values into each value's document numbers, as gaps. Empty values are left out."""
    numbers = defaultdict(list)
    for number, values in enumerate(values_by_document):
        for value in filter(None, values):
            numbers[value].append(number)
    return {value: _gaps(numbers[value]) for value in sorted(numbers)}


def _gaps(numbers: Iterable[int]) -> list[int]:
    """Returns each number's difference from the one before, which is shorter to write: [2, 7, 8] gives [2, 5, 1]."""
    return [after - before for before, after in pairwise([0, *numbers])]
