"""Describes a page by an outline: its title, followed by a list of its headings or entries."""

import re
from collections import defaultdict
from collections.abc import Iterable

from ...language.languages import ANY, pattern, setting
from ...language.link_text import without_numbering
from ...language.sentences import finished, width
from ...model import Body, Kind
from ..placeholders import is_placeholder
from .opening import Opening, has_markup

_LONGEST_TOPIC_COLUMNS = 60
_MOST_TOPICS = 30
_MOST_CHARACTERS_READ = 20_000
_ENTRIES_CHECKED_FOR_COMMAS = 5
_GENERIC_HEADING_PATTERNS = ("usual_heading", "introduction", "summary_label", "contents")
"""The names of the patterns for headings that any page may have."""
_PLAIN_NUMBER = re.compile(r"^\d{1,2}(?:\.\d{1,2})? (?=[A-Z])")
"""A number without punctuation. It is removed only if most entries have one: "3 Ways to Glaze" may be a name."""
_MEMBER_NAME = re.compile(r"(?:[^:()]{1,30}: )?(?:\w+ )?([\w.%]+) ?(?:\(|$)")
"""Captures the name in the signature of an API's member."""


def topics_of(opening: Opening) -> list[str]:
    """Returns the headings that name a topic, from the highest level that has at least two such headings."""
    by_level = defaultdict(list)
    for level, text in opening.headings:
        by_level[level].append(text)
    for level in sorted(by_level):
        if len(by_level[level]) < 2:
            continue
        headings = by_level[level][: 2 * _MOST_TOPICS]
        unshared = [text for text in headings if text not in opening.common_headings]
        topics = [topic for topic in as_entries(unshared, opening.title) if _names_a_topic(topic, opening.lang)]
        if len(topics) > 1:
            return topics[:_MOST_TOPICS]
    return []


def entries_of(body: Body, title: str) -> list[str]:
    """Returns what to list for a page without topics: its API members, or else its links, or else its list items."""
    lines = body.text[:_MOST_CHARACTERS_READ].split("\n")
    members = as_entries(_member_names(lines, body.kinds)[:_MOST_TOPICS], title)
    links = as_entries(_lines_of_kind(Kind.MENU, lines, body.kinds)[:_MOST_TOPICS], title)
    items = as_entries(_lines_of_kind(Kind.ITEM, lines, body.kinds)[:_MOST_TOPICS], title)
    for entries in members, links, items:
        if len(entries) > 1:
            return entries
    # A single link is worth listing only on a page without prose.
    if Kind.PROSE in body.kinds:
        return []
    return links


def _member_names(lines: list[str], kinds: bytes) -> list[str]:
    """Returns the names of an API page's members. Each has an item with its signature, and then its text."""
    names = []
    for number in range(len(lines) - 1):
        is_signature = kinds[number] == Kind.ITEM and kinds[number + 1] == Kind.MEMBER
        if is_signature and (match := _MEMBER_NAME.match(lines[number])):
            names.append(match[1])
    return names


def _lines_of_kind(wanted: Kind, lines: list[str], kinds: bytes) -> list[str]:
    return [text for kind, text in zip(kinds, lines, strict=False) if kind == wanted]


def as_entries(texts: Iterable[str], title: str) -> list[str]:
    """Returns the distinct texts that can stand in a list after the title, without their numbering."""
    texts = list(map(without_numbering, texts))
    numbered = list(filter(_PLAIN_NUMBER.match, texts))
    if 2 * len(numbered) > len(texts):
        texts = [_PLAIN_NUMBER.sub("", text) for text in texts]
    lower_title = without_numbering(title).lower()
    entries = []
    for entry in dict.fromkeys(text.rstrip(".,;:。： ") for text in texts):
        fits = 1 < width(entry) <= _LONGEST_TOPIC_COLUMNS
        if fits and entry.lower() not in lower_title and _is_a_name(entry):
            entries.append(entry)
    return entries


def _is_a_name(entry: str) -> bool:
    """Whether an entry has letters, and is not a URL, markup or a placeholder."""
    if not any(map(str.isalpha, entry)):
        return False
    return not ("://" in entry or has_markup(entry) or is_placeholder(entry))


def outline_of(title: str, entries: Iterable[str], columns: int, lang: str, fewest: int) -> str:
    """Returns "Title: entry, entry.", or "" if the title has markup or fewer than `fewest` entries fit."""
    title = without_numbering(title).rstrip(".:： ")
    if has_markup(title):
        return ""
    separator = " " if title.endswith(("?", "!", "？", "！")) else ": "
    return listed(title + separator, entries, columns, lang, fewest)


def listed(start: str, entries: Iterable[str], columns: int, lang: str, fewest: int) -> str:
    """Returns a sentence made of `start` and as many entries as fit, or "" if fewer than `fewest` do."""
    entries = list(entries)
    if any(", " in entry for entry in entries[:_ENTRIES_CHECKED_FOR_COMMAS]):
        separator = "; "
    else:
        separator = str(setting(lang, "comma", ", "))
    longest = ""
    taken = 0
    text = start
    for entry in entries:
        sentence = finished(text + entry, lang)
        if width(sentence) > columns:
            break
        longest = sentence
        taken += 1
        if entry[-1] in "?!？":  # A question needs no comma after it.
            text += entry + " "
        else:
            text += entry + separator
    return longest if taken >= fewest else ""


def _names_a_topic(heading: str, lang: str) -> bool:
    """Whether a heading names a topic. A question, a remark, a step's number or a generic heading does not."""
    if heading[-1] in "?!？！…" or pattern(lang, "remark").search(heading):
        return False
    return not any(pattern(ANY, name).fullmatch(heading) for name in _GENERIC_HEADING_PATTERNS)
