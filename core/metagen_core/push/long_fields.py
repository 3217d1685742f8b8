"""Cuts up fields that are too long for Meilisearch, which drops the words after a field's 65,535th position.

A word takes one position, or eight after a mark such as a full stop or a comma. The items of an array share one count,
and are eight apart. Each key of an object has a count of its own.
"""

import re
from collections.abc import Iterator

from .index_file import Record

_MOST_POSITIONS = 65_000
_EXTRA_POSITIONS_PER_MARK = 7
_MARKS = re.compile(r"[^\w \n]+")
_UP_TO_LAST_GAP = re.compile(r".*\W", re.DOTALL)
_OVERLAP = 300
"""Characters that a part repeats of the one before, so that a word or a phrase at the cut is whole in one of them."""
_SHRINK_DIVISOR = 8
"""A part that may not fit loses an eighth of its length at a time."""


def overflow_of(record: Record) -> dict[str, str]:
    """Returns what Meilisearch may drop from a record's searched fields, in numbered parts that it reads whole."""
    headings = [heading["text"] for heading in record.get("headings", ())]
    texts = [
        record.get("text", ""),
        record.get("title", ""),
        record.get("description", ""),
        ". ".join(record.get("keywords", ())),
        ". ".join(headings),
    ]
    parts: dict[str, str] = {}
    for text in texts:
        for part in _later_parts(text):
            parts[str(len(parts) + 1)] = part
    return parts


def _later_parts(text: str) -> Iterator[str]:
    """Yields every part of a text but the first, which Meilisearch reads from the field itself."""
    end = _end_of_part(text, 0)
    while end < len(text):
        start = _cut_near(text, end - _OVERLAP)
        end = _end_of_part(text, start)
        yield text[start:end]


def _end_of_part(text: str, start: int) -> int:
    """Returns where a part that begins at `start` must end to be sure to fit."""
    end = min(start + _MOST_POSITIONS, len(text))
    while _most_positions(text[start:end]) > _MOST_POSITIONS:
        end -= (end - start) // _SHRINK_DIVISOR
    if end == len(text):
        return end
    return _cut_near(text, end)


def _most_positions(text: str) -> int:
    """Returns the most positions that a text can take in any language, by counting each character as a word."""
    return len(text) + _EXTRA_POSITIONS_PER_MARK * len(_MARKS.findall(text))


def _cut_near(text: str, position: int) -> int:
    """Returns the start of the word at a position, or the position itself in text without gaps."""
    if match := _UP_TO_LAST_GAP.match(text, position - _OVERLAP, position):
        return match.end()
    return position
