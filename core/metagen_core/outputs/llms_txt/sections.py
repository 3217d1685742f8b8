"""Tells the sections of `llms.txt` that metagen wrote from those that someone has added or edited."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...system.checksum import checksum

_CHECKSUMS = re.compile(r"<!-- sections: ([0-9a-f: ]*) -->\n?")
_OUR_COMMENTS = re.compile(r"<!-- (?:Written by metagen\.|path: \S+|sections: [0-9a-f: ]*) -->\n?")
_ENTRY = re.compile(r"\s*[-*+] \[.*?\]\((\S+?)\)(?:: .*)?\s*")
_LENGTH = 6
"""Of a checksum."""


class Section(NamedTuple):
    """A heading and its list. The first section is the site's name and summary."""

    heading: str
    text: str
    """With the heading's line, and without our comments."""
    is_ours: bool = True
    was_ours: bool = True
    """Whether metagen wrote it before someone edited it."""


def section_of(text: str) -> Section:
    """A section of ours with this text."""
    return Section(text.partition("\n")[0].strip() if text.startswith("## ") else "", text.strip() + "\n")


def checksums_comment(sections: Sequence[Section]) -> str:
    """A checksum of the heading of each section that we wrote, and of its text while that is still ours."""
    marks = (f"{_short(one.heading)}:{_short(one.text) if one.is_ours else ''}" for one in sections if one.was_ours)
    return f"<!-- sections: {' '.join(marks)} -->\n"


def sections_in(content: str) -> list[Section]:
    """The sections of a file that metagen wrote."""
    content = content.replace("\r\n", "\n")
    sections = [section_of(text) for text in re.split(r"(?m)^(?=## )", _OUR_COMMENTS.sub("", content))]
    recorded = _CHECKSUMS.search(content)
    if not recorded:
        return _by_their_form(sections)
    marks = recorded[1].split()
    headings = {mark.partition(":")[0] for mark in marks}
    return [
        one._replace(
            is_ours=f"{_short(one.heading)}:{_short(one.text)}" in marks, was_ours=_short(one.heading) in headings
        )
        for one in sections
    ]


def without_entries(section: Section, is_unwanted: Callable[[str], bool]) -> Section:
    """A section without the lines that lead to some addresses."""
    lines = section.text.splitlines(keepends=True)
    kept = [line for line in lines if not ((entry := _ENTRY.fullmatch(line)) and is_unwanted(entry[1]))]
    return section._replace(text="".join(kept))


def _by_their_form(sections: Sequence[Section]) -> list[Section]:
    """0.2.0 recorded no checksums. It wrote a name, a summary, and each document once, under one address."""
    opening, *others = sections
    is_plain = all(line.startswith(("# ", "> ")) for line in opening.text.splitlines() if line.strip())
    judged = [opening._replace(is_ours=is_plain)]
    listed: set[str] = set()
    hosts = (_host_of(entry[1]) for one in others for entry in map(_ENTRY.fullmatch, one.text.splitlines()) if entry)
    own_host = next(hosts, "")
    for section in others:
        entries = [_ENTRY.fullmatch(line) for line in section.text.splitlines()[1:] if line.strip()]
        own = {entry[1] for entry in entries if entry and _host_of(entry[1]) == own_host} - listed
        listed |= own
        judged.append(section._replace(is_ours=bool(own) and len(own) == len(entries), was_ours=bool(own)))
    return judged


def _host_of(address: str) -> str:
    return address.partition("//")[2].partition("/")[0]


def _short(text: str) -> str:
    return checksum(text)[:_LENGTH]
