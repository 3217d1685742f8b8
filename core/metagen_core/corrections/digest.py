"""A suggestion's digest, which tells the model's values from a person's edits, and what they rest on.

docs/formats.md gives its form.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..model import FIELDS
from ..system.checksum import checksum
from .grounds import Grounds, Use, words_in
from .sheet import Row

_NOTHING = "none"
"""In place of the checksum of a value that the model did not give."""
ONLY_EDITS = f"edited-{_NOTHING}-{_NOTHING}-{_NOTHING}"
"""The digest of a row that has nothing left of the model's."""
_USES = re.compile(r"w[0-3]*")
_REFUSAL = re.compile(r"refused (\d{1,4}): (.*)", re.DOTALL)


@dataclass(frozen=True)
class Digest:
    """The parts of one."""

    document: str = ""
    """A letter for the way in which the document is known, and a checksum."""
    checksums: Mapping[str, str] = field(default_factory=dict)
    """Of each value as the model gave it, by field."""
    uses: Mapping[str, Sequence[Use]] = field(default_factory=dict)
    """How closely the document had each word of each value, by field."""
    refusals: int = 0
    """How many answers about the document have been refused."""
    fault: str = ""
    """Why the last one was."""

    @classmethod
    def of(cls, row: Row) -> Digest:
        """What a row's digest says. A part that makes no sense is left out."""
        codes, _, remark = row.text("digest").partition(" ")
        document, *parts = codes.lower().split("-")
        uses = {}
        for name, part in zip(FIELDS, parts[len(FIELDS) :], strict=False):
            if _USES.fullmatch(part):
                uses[name] = [Use(int(digit)) for digit in part[1:]]
        checksums = dict(zip(FIELDS, parts, strict=False))
        if refusal := _REFUSAL.fullmatch(remark):
            return cls(document, checksums, uses, int(refusal[1]), refusal[2])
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
    """How a digest knows a document with this title, or a file of this name. Only the words count."""
    return (
        f"t{checksum(' '.join(words_in(name)) or name)}"  # The letter also keeps a spreadsheet from reading a number.
    )


def known_by_content(content_id: str) -> str:
    """How it knows a scan."""
    return f"s{checksum(content_id)}"


def checksums_of(values: Mapping[str, str]) -> dict[str, str]:
    """The checksum of each value, by field."""
    return {name: checksum(values[name]) if name in values else _NOTHING for name in FIELDS}


def values_by_people(row: Row) -> dict[str, str]:
    """All the values of a person's row, and those of a suggestion that someone has changed. The date is one."""
    date = {"date": row.date} if row.date else {}
    if not row.is_suggestion:
        return row.values | date
    given = Digest.of(row).checksums
    edited = {name: text for name, text in row.values.items() if given.get(name, checksum(text)) != checksum(text)}
    return edited | date


def values_by_the_model(row: Row) -> dict[str, str]:
    """The others."""
    edited = values_by_people(row)
    return {name: text for name, text in row.values.items() if name not in edited}


def emptied_fields(row: Row) -> set[str]:
    """The fields of a suggestion whose value someone has deleted."""
    given = Digest.of(row).checksums
    return {name for name, code in given.items() if code != _NOTHING and name not in row.values}


def is_borne_out(row: Row, grounds: Grounds) -> bool:
    """Whether all that the model's values took from the document is still there."""
    uses = Digest.of(row).uses
    return all(grounds.bears_out(text, uses.get(name, ())) for name, text in values_by_the_model(row).items())
