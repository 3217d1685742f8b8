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
"""So many documents' first parts share a file."""
_HEADED, _CONTINUED, _LINKS = range(3)
"""What a section is: the text right after its heading, later text under that heading, or a list of links."""
_HEADING_OR_LINKS = re.compile(b"[%s]|%s+" % (re.escape(bytes(HEADINGS)), re.escape(bytes([Kind.MENU]))))


def document_files(entries: Sequence[Entry]) -> Iterator[tuple[str, bytes]]:
    """The files of a run of documents, whose first number is a multiple of GROUP."""
    for start in range(0, len(entries), GROUP):
        openings = []
        for number, about, body in entries[start : start + GROUP]:
            opening, *rest = _parts(about, body)
            openings.append(opening)
            yield from ((f"d{number}-{part}.json", as_json(content)) for part, content in enumerate(rest, 2))
        yield f"d{entries[start][0] // GROUP}.json", as_json(openings)


def _parts(about: Mapping[str, Any], body: Body) -> Iterator[dict[str, Any]]:
    """Each part holds all that a hit shows, and its text as sections: anchor, heading, text, and what it is."""
    lines, kinds = body.lines, body.kinds
    marks = set(body.anchors)
    for found in _HEADING_OR_LINKS.finditer(kinds):
        marks.update(found.span() if found[0][0] == Kind.MENU else [found.start()])
    anchor = heading = ""
    for start, end in pairwise([0, *part_starts(body.text), len(lines)]):
        sections = []
        for first, last in pairwise(sorted({start, end, *marks.intersection(range(start, end))})):
            anchor = body.anchors.get(first, anchor) if first else ""
            if kinds[first] in HEADINGS:
                heading = lines[first]
                sections.append([anchor, heading, "\n".join(lines[first + 1 : last]), _HEADED])
            else:
                what = _LINKS if kinds[first] == Kind.MENU else _CONTINUED
                sections.append([anchor, heading, "\n".join(lines[first:last]), what])
        yield {**about, "sections": sections}
