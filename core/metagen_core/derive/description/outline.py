"""What a page's headings and entries say that it holds."""

import re
from collections import defaultdict
from collections.abc import Iterable

from ...language.languages import ANY, pattern, setting
from ...language.link_text import without_numbering
from ...language.sentences import finished, width
from ...model import Body, Kind
from ..placeholders import is_placeholder
from .opening import Opening, has_markup

_LONGEST_TOPIC = 60
_MOST_TOPICS = 30
_OF_ANY_PAGE = ("usual_heading", "introduction", "summary_label", "contents")
_PLAIN_NUMBER = re.compile(r"^\d{1,2}(?:\.\d{1,2})? (?=[A-Z])")
"""It numbers an entry only if most entries have one: "3 Ways to Glaze" may be a name."""
_NAME_OF_A_MEMBER = re.compile(r"(?:[^:()]{1,30}: )?(?:\w+ )?([\w.%]+) ?(?:\(|$)")


def topics_of(opening: Opening) -> list[str]:
    """The headings that say something, of the highest level that has two."""
    by_level = defaultdict(list)
    for level, text in opening.headings:
        by_level[level].append(text)
    for level in sorted(by_level):
        if len(by_level[level]) < 2:
            continue
        own = [text for text in by_level[level][: 2 * _MOST_TOPICS] if text not in opening.common_headings]
        topics = [topic for topic in as_entries(own, opening.title) if _names_a_topic(topic, opening.lang)]
        if len(topics) > 1:
            return topics[:_MOST_TOPICS]
    return []


def entries_of(body: Body, title: str) -> list[str]:
    """For a page without such headings: the names of an API's members, or else its links, or else its items."""
    lines, kinds = body.text[:20_000].split("\n"), body.kinds
    heads = (lines[at] for at in range(len(lines) - 1) if (kinds[at], kinds[at + 1]) == (Kind.ITEM, Kind.MEMBER))
    members = [name[1] for name in map(_NAME_OF_A_MEMBER.match, heads) if name]
    links, items = (
        [text for kind, text in zip(kinds, lines, strict=False) if kind == one] for one in (Kind.MENU, Kind.ITEM)
    )
    groups = [as_entries(group[:_MOST_TOPICS], title) for group in (members, links, items)]
    return next((group for group in groups if len(group) > 1), [] if Kind.PROSE in kinds else groups[1])


def as_entries(texts: Iterable[str], title: str) -> list[str]:
    """The texts that can stand in a list after the title, without their numbers."""
    texts = list(map(without_numbering, texts))
    if 2 * sum(bool(_PLAIN_NUMBER.match(text)) for text in texts) > len(texts):
        texts = [_PLAIN_NUMBER.sub("", text) for text in texts]
    entries, own = dict.fromkeys(text.rstrip(".,;:。： ") for text in texts), without_numbering(title).lower()
    fit = (entry for entry in entries if 1 < width(entry) <= _LONGEST_TOPIC and entry.lower() not in own)
    return [entry for entry in fit if _is_a_name(entry)]


def _is_a_name(entry: str) -> bool:
    return any(map(str.isalpha, entry)) and not ("://" in entry or has_markup(entry) or is_placeholder(entry))


def outline_of(title: str, entries: Iterable[str], columns: int, lang: str, fewest: int) -> str:
    """The entries after the title. Nothing, if fewer than `fewest` fit."""
    title = without_numbering(title).rstrip(".:： ")
    mark = " " if title.endswith(("?", "!", "？", "！")) else ": "
    return "" if has_markup(title) else listed(title + mark, entries, columns, lang, fewest)


def listed(start: str, entries: Iterable[str], columns: int, lang: str, fewest: int) -> str:
    """The start and as many entries as fit, as a sentence, or nothing if fewer than `fewest` do."""
    entries = list(entries)
    comma = "; " if any(", " in entry for entry in entries[:5]) else str(setting(lang, "comma", ", "))
    longest = ""
    taken = 0
    text = start
    for entry in entries:
        sentence = finished(text + entry, lang)
        if width(sentence) > columns:
            break
        longest = sentence
        taken += 1
        text += entry + (" " if entry[-1] in "?!？" else comma)  # A question needs no comma after it.
    return longest if taken >= fewest else ""


def _names_a_topic(heading: str, lang: str) -> bool:
    """Whether it names something. A question, a remark, a step's number or a heading of any page does not."""
    if heading[-1] in "?!？！…" or pattern(lang, "remark").search(heading):
        return False
    return not any(pattern(ANY, name).fullmatch(heading) for name in _OF_ANY_PAGE)
