"""The files from which a hit is shown: each document's text, in parts and sections."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from ...model import HEADINGS, Body, Kind
from ...system.jsontext import as_json
from .texts import part_starts

Entry = tuple[int, dict[str, Any], Body]
"""A document's number, what a hit shows of it, and its text."""

GROUP = 2
"""How many documents' first parts share a file."""
# The types of section.
_HEADED = 0
"""The text right after a heading."""
_CONTINUED = 1
"""Later text under the same heading."""
_LINKS = 2
"""A list of links."""
_HEADING_OR_LINKS = re.compile(b"[%s]|%s+" % (re.escape(bytes(HEADINGS)), re.escape(bytes([Kind.MENU]))))


def document_files(entries: Sequence[Entry]) -> Iterator[tuple[str, bytes]]:
    """Yields the name and content of the files of consecutive documents. The first's number is a multiple of GROUP."""
    for start in range(0, len(entries), GROUP):
        first_parts = []
        for number, about, body in entries[start : start + GROUP]:
            first_part, *later_parts = _parts(about, body)
            first_parts.append(first_part)
            for part_number, content in enumerate(later_parts, 2):
                yield f"d{number}-{part_number}.json", as_json(content)
        group_number = entries[start][0] // GROUP
        yield f"d{group_number}.json", as_json(first_parts)


def _parts(about: Mapping[str, Any], body: Body) -> Iterator[dict[str, Any]]:
    """Yields each part of a document: what a hit shows, and the text as sections of [anchor, heading, text, type]."""
    lines = body.lines
    kinds = body.kinds
    breaks = _section_breaks(body)
    anchor = ""
    heading = ""
    for part_start, part_end in pairwise([0, *part_starts(body.text), len(lines)]):
        bounds = sorted({part_start, part_end, *breaks.intersection(range(part_start, part_end))})
        sections = []
        for start, end in pairwise(bounds):
            if start > 0:  # The top of a document needs no anchor.
                anchor = body.anchors.get(start, anchor)
            if kinds[start] in HEADINGS:
                heading = lines[start]
                sections.append([anchor, heading, "\n".join(lines[start + 1 : end]), _HEADED])
            else:
                section_type = _LINKS if kinds[start] == Kind.MENU else _CONTINUED
                sections.append([anchor, heading, "\n".join(lines[start:end]), section_type])
        yield {**about, "sections": sections}


def _section_breaks(body: Body) -> set[int]:
    """Returns the numbers of the lines that start a section: at an anchor, at a heading, and around a list of links."""
    breaks = set(body.anchors)
    for match in _HEADING_OR_LINKS.finditer(body.kinds):
        breaks.add(match.start())
        if match[0][0] == Kind.MENU:
            breaks.add(match.end())
    return breaks
