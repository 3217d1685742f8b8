"""A suggestion's digest: the cell that tells the model's values from a person's edits, and records what they rest on.

docs/internals.md gives its form.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..model import FIELDS
from ..system.checksum import checksum
from .grounds import Grounds, Use, words_in
from .sheet import Row

SCAN_LETTER = "s"
"""The letter with which the digest of a scan begins."""
_NOTHING = "none"
"""Stands in place of the checksum of a value that the model did not give."""
ONLY_EDITS = f"edited-{_NOTHING}-{_NOTHING}-{_NOTHING}"
"""The digest of a row in which only a person's edits are left."""
_USES = re.compile(r"w[0-3]*")
_REFUSAL = re.compile(r"refused (\d{1,4}): (.*)", re.DOTALL)


@dataclass(frozen=True)
class Digest:
    """The parts of a `digest` cell. `str` gives the cell's text."""

    document: str = ""
    """Identifies the document: a letter that says by what, such as its title, and a checksum of that."""
    checksums: Mapping[str, str] = field(default_factory=dict)
    """The checksum of each value as the model gave it, by field."""
    uses: Mapping[str, Sequence[Use]] = field(default_factory=dict)
    """How closely the document had each word of each value, by field."""
    refusals: int = 0
    """How many answers about the document have been refused."""
    fault: str = ""
    """Why the last answer was refused."""

    @classmethod
    def of(cls, row: Row) -> Digest:
        """Parses a row's digest. A part that makes no sense is left out."""
        codes, _, remark = row.text("digest").partition(" ")
        document, *parts = codes.lower().split("-")
        checksums = dict(zip(FIELDS, parts, strict=False))
        uses = {}
        for name, part in zip(FIELDS, parts[len(FIELDS) :], strict=False):
            if _USES.fullmatch(part):
                uses[name] = [Use(int(digit)) for digit in part[1:]]
        if refusal := _REFUSAL.fullmatch(remark):
            return cls(document, checksums, uses, refusals=int(refusal[1]), fault=refusal[2])
        return cls(document, checksums, uses)

    def __str__(self) -> str:
        parts = [self.document, *(self.checksums.get(name, _NOTHING) for name in FIELDS)]
        if self.refusals:
            return f"{'-'.join(parts)} refused {self.refusals}: {self.fault}"
        for name in FIELDS:
            digits = "".join(str(use.value) for use in self.uses.get(name, ()))
            parts.append(f"w{digits.rstrip('0')}")
        return "-".join(parts)

    @property
    def is_refusal(self) -> bool:
        """Whether the row only notes that the model gave no good description."""
        return self.checksums.get("description") == _NOTHING


def known_by_name(name: str) -> str:
    """Returns the `Digest.document` of a document with this title or file name. Only the words count."""
    words = " ".join(words_in(name))
    return f"t{checksum(words or name)}"  # The letter also keeps a spreadsheet from reading a number.


def known_by_content(content_id: str) -> str:
    """Returns the `Digest.document` of a scan, which is identified by its content."""
    return SCAN_LETTER + checksum(content_id)


def checksums_of(values: Mapping[str, str]) -> dict[str, str]:
    """Returns the checksum of each field's value, with a placeholder for a field that has none."""
    checksums = dict.fromkeys(FIELDS, _NOTHING)
    for name in FIELDS:
        if name in values:
            checksums[name] = checksum(values[name])
    return checksums


def values_by_people(row: Row) -> dict[str, str]:
    """Returns the values in a row that a person wrote, by field, and the date if it has one.

    In a suggestion's row, those are the values that someone has changed.
    """
    if row.is_suggestion:
        values = _edited_values(row)
    else:
        values = dict(row.values)
    if row.date:
        values["date"] = row.date
    return values


def _edited_values(row: Row) -> dict[str, str]:
    """Returns the values of a suggestion that no longer have the checksum which its digest records."""
    recorded = Digest.of(row).checksums
    edited = {}
    for name, text in row.values.items():
        if name in recorded and recorded[name] != checksum(text):
            edited[name] = text
    return edited


def values_by_the_model(row: Row) -> dict[str, str]:
    """Returns the values in a row that are still as the model gave them, by field."""
    edited = values_by_people(row)
    return {name: text for name, text in row.values.items() if name not in edited}


def emptied_fields(row: Row) -> set[str]:
    """Returns the fields of a suggestion whose value someone has deleted."""
    recorded = Digest.of(row).checksums
    return {name for name, code in recorded.items() if code != _NOTHING and name not in row.values}


def is_borne_out(row: Row, grounds: Grounds) -> bool:
    """Returns whether the document still has all the words that the model's values took from it."""
    uses = Digest.of(row).uses
    return all(grounds.bears_out(text, uses.get(name, ())) for name, text in values_by_the_model(row).items())
