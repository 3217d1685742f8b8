"""Tells the sections of `llms.txt` that metagen wrote from those that someone has added or edited."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...system.checksum import checksum

_CHECKSUMS = re.compile(r"<!-- sections: ([0-9a-f: ]*) -->\n?")
_OUR_COMMENTS = re.compile(r"<!-- (?:Written by metagen\.|path: \S+|sections: [0-9a-f: ]*) -->\n?")
_ENTRY = re.compile(r"\s*[-*+] \[.*?\]\((\S+?)\)(?:: .*)?\s*")
_CHECKSUM_LENGTH = 6


class Section(NamedTuple):
    """A heading and its list. The first section is the site's name and summary."""

    heading: str
    text: str
    """The whole section, including the heading's line but not our comments."""
    is_ours: bool = True
    """Whether it is exactly as metagen wrote it."""
    was_ours: bool = True
    """Whether metagen wrote it in the first place, even if someone has edited it since."""


def section_of(text: str) -> Section:
    """Makes a section from its text, and counts it as metagen's own."""
    heading = ""
    if text.startswith("## "):
        heading = text.partition("\n")[0].strip()
    return Section(heading, text.strip() + "\n")


def checksums_comment(sections: Sequence[Section]) -> str:
    """Returns the comment by which a later run recognises our sections.

    It has a checksum of the heading of each section that we wrote, and one of its text unless that has been edited.
    """
    marks = []
    for section in sections:
        if section.was_ours:
            text_checksum = _short_checksum(section.text) if section.is_ours else ""
            marks.append(f"{_short_checksum(section.heading)}:{text_checksum}")
    return f"<!-- sections: {' '.join(marks)} -->\n"


def sections_in(content: str) -> list[Section]:
    """Splits a file that metagen wrote into its sections, and finds out which of them are still ours."""
    content = content.replace("\r\n", "\n")
    sections = [section_of(text) for text in re.split(r"(?m)^(?=## )", _OUR_COMMENTS.sub("", content))]
    recorded = _CHECKSUMS.search(content)
    if not recorded:
        return _judged_by_form(sections)
    marks = recorded[1].split()
    our_headings = {mark.partition(":")[0] for mark in marks}
    judged = []
    for section in sections:
        heading_checksum = _short_checksum(section.heading)
        is_ours = f"{heading_checksum}:{_short_checksum(section.text)}" in marks
        judged.append(section._replace(is_ours=is_ours, was_ours=heading_checksum in our_headings))
    return judged


def without_entries(section: Section, is_unwanted: Callable[[str], bool]) -> Section:
    """Returns the section without the list items whose address is unwanted."""
    kept = []
    for line in section.text.splitlines(keepends=True):
        entry = _ENTRY.fullmatch(line)
        if not (entry and is_unwanted(entry[1])):
            kept.append(line)
    return section._replace(text="".join(kept))


def _judged_by_form(sections: Sequence[Section]) -> list[Section]:
    """Finds out which sections are ours in a file from 0.2.0, which recorded no checksums.

    That version wrote a name, a summary, and one entry for each document, all with the same host name.
    """
    opening, *others = sections
    is_plain = all(line.startswith(("# ", "> ")) for line in opening.text.splitlines() if line.strip())
    judged = [opening._replace(is_ours=is_plain)]
    listed: set[str] = set()
    site_host = _first_host(others)
    for section in others:
        entries = [_ENTRY.fullmatch(line) for line in section.text.splitlines()[1:] if line.strip()]
        addresses = {entry[1] for entry in entries if entry}
        our_addresses = {address for address in addresses - listed if _host_of(address) == site_host}
        listed |= our_addresses
        was_ours = bool(our_addresses)
        is_ours = was_ours and len(our_addresses) == len(entries)
        judged.append(section._replace(is_ours=is_ours, was_ours=was_ours))
    return judged


def _first_host(sections: Sequence[Section]) -> str:
    """Returns the host name in the address of the first entry, or "" if there is none."""
    for section in sections:
        for line in section.text.splitlines():
            if entry := _ENTRY.fullmatch(line):
                return _host_of(entry[1])
    return ""


def _host_of(address: str) -> str:
    return address.partition("//")[2].partition("/")[0]


def _short_checksum(text: str) -> str:
    return checksum(text)[:_CHECKSUM_LENGTH]
