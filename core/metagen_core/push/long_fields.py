"""Cuts up fields that are too long for Meilisearch, which drops the words after a field's 65,535th position.

A word takes one position, or eight after a mark such as a full stop or a comma. The items of an array share one count,
and are eight apart. Each key of an object has a count of its own.
"""

import re
from collections.abc import Iterator

from .index_file import Record

_MOST_POSITIONS = 65_000
_EXTRA_FOR_A_MARK = 7
_MARKS = re.compile(r"[^\w \n]+")
_UP_TO_LAST_GAP = re.compile(r".*\W", re.DOTALL)
_OVERLAP = 300
"""Characters that a part repeats of the one before, so that a word or a phrase at the cut is whole in one of them."""


def overflow_of(record: Record) -> dict[str, str]:
    """What Meilisearch may drop from a record's searched fields, in numbered parts that it reads whole."""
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
    """Every part but the first, which is read from the field itself."""
    end = _end_of_part(text, 0)
    while end < len(text):
        start = _cut_near(text, end - _OVERLAP)
        end = _end_of_part(text, start)
        yield text[start:end]


def _end_of_part(text: str, start: int) -> int:
    """Where a part must end to be sure to fit."""
    end = min(start + _MOST_POSITIONS, len(text))
    while _most_positions(text[start:end]) > _MOST_POSITIONS:
        end -= (end - start) // 8
    if end == len(text):
        return end
    return _cut_near(text, end)


def _most_positions(text: str) -> int:
    """An upper bound, however a language is divided into words: each character may be one."""
    return len(text) + _EXTRA_FOR_A_MARK * len(_MARKS.findall(text))


def _cut_near(text: str, place: int) -> int:
    """The start of the word at a place, or the place itself in text without gaps."""
    if match := _UP_TO_LAST_GAP.match(text, place - _OVERLAP, place):
        return match.end()
    return place
