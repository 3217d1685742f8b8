"""Settles which values one source gets, and writes them."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..errors import DocumentError, cause_of, lacks_handles
from ..model import FIELDS
from ..system.files import WriteMode, is_writable, replace_file
from .insertion import Reader, reading_of, with_values
from .offers import Exportable
from .sources import SourceFile

_READ_ONLY = "it is read-only. Make it writable"


class Omission(NamedTuple):
    """A value that was wanted, and is not exported."""

    key: str
    reason: str
    has_row: bool


@dataclass
class Result:
    """What became of one source."""

    source: SourceFile
    added: dict[str, Exportable] = field(default_factory=dict)
    omitted: list[Omission] = field(default_factory=list)
    failure: str = ""
    """Why it was left unchanged although there were values to add."""


def export_to(source: SourceFile, reader: Reader, dry_run: bool) -> Result:
    """Inserts the values that a source lacks. An error skips that source, and does not stop the run."""
    result = Result(source)
    offers = _agreed_offers(source, result)
    if offers:
        try:
            _insert(source, offers, reader, dry_run, result)
        except (DocumentError, OSError) as error:
            if lacks_handles(error):
                raise
            result.failure = cause_of(error)
    return result


def _agreed_offers(source: SourceFile, result: Result) -> dict[str, Exportable]:
    """Returns the wanted values that nothing stands in the way of, by key, and notes the others in `result`.

    Front matter reaches every page of its source, in any language, so all those pages must have the value already.
    """
    agreed = {}
    for key in FIELDS:
        offers = [page[key] for page in source.pages]
        wanted = [offer for offer in offers if offer.wanted]
        if not wanted:
            continue
        best = max(wanted, key=lambda offer: offer.has_row)
        reason = source.obstacle or best.obstacle
        if not reason and any(offer.value.text != best.value.text for offer in offers):
            reason = f"the {len(offers)} pages that are made from it have different values"
        if reason:
            result.omitted.append(Omission(key, reason, best.has_row))
        else:
            agreed[key] = best
    return agreed


def _insert(
    source: SourceFile, offers: Mapping[str, Exportable], reader: Reader, dry_run: bool, result: Result
) -> None:
    """Writes the values that the source lacks into it, and notes them in `result`."""
    assert source.drafts
    before = os.lstat(source.file)
    data = source.file.read_bytes()
    old = reading_of(reader, source.file, data)
    missing = _missing(offers, old.keys, result)
    if not missing:
        return
    if not is_writable(source.file, before):  # Asked here so that a dry run tells it too.
        raise DocumentError(_READ_ONLY)
    texts = {key: offer.value.text for key, offer in missing.items()}
    new = with_values(reader, source.drafts, source.file, data, old, texts)
    write_mode = WriteMode(irreplaceable=True, touch=not reader.dates_from_files, dry_run=dry_run)
    replace_file(source.file, [new], before, write_mode)
    result.added = missing


def _missing(offers: Mapping[str, Exportable], keys: Mapping[Any, Any], result: Result) -> dict[str, Exportable]:
    """Returns the offers whose key the source lacks in any letter case, and notes conflicts in `result`."""
    present = {str(key).lower(): value for key, value in keys.items()}
    missing = {}
    for key, offer in offers.items():
        if key not in present:
            missing[key] = offer
        elif not present[key]:
            result.omitted.append(Omission(key, "its key is there, but empty. Delete the key", offer.has_row))
        elif present[key] != offer.value.text:
            result.omitted.append(Omission(key, "the author has set another", offer.has_row))
    return missing
