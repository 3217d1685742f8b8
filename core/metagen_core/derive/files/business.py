"""Describes minutes or an agenda by the meeting's business. Their sentences are about who came, and who did not."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import islice, pairwise

from ...language.codes import primary
from ...language.dates import dates_in
from ...language.languages import pattern, word_list
from ...language.sentences import finished, shortened
from ...model import HEADINGS, Document, Kind, Source, Value
from ...site.site import Site
from ..description.choosing import Offer
from ..description.outline import as_entries, listed
from .casing import in_usual_case
from .clues import identity_of

_TITLE_WITH_ITEMS_CHANCE = 0.8
_TITLE_ALONE_CHANCE = 0.62
"""It is above the chance of any offer from the links."""
_MOST_BLOCKS = 400
_MOST_ITEMS = 40
_SHORTEST_ITEM_CHARACTERS = 4
_LONGEST_ITEM_CHARACTERS = 60
_CONTEXT_CHARACTERS = 20_000
_ATTENDANCE_BLOCKS = 10
"""Those who attend are listed among so many of the first blocks. Minutes may use their names as headings."""
_NUMBER = re.compile(r"(?:^|\s)(?:TOP ?\d{1,2}:?|\d{1,2} ?[.)/-]|[IVX]{1,4}\.|[A-H][/)])\s+(?=[^\W\d_a-z])")
_END_OF_AN_ITEM = re.compile(r"\s*:(?:\s|$)|(?<=[a-zé]{3})\.(?:\s|$)")
_INITIAL_OR_CONTACT = re.compile(
    r"(?<![\w.])[A-Z]\. ?[A-Z][a-z]|\w@\w|\b\d{3}[-.]\d{4}\b(?<!\d{4}-\d{4})|\b0\d(?:[ .]?\d){8}"
)
_FIGURES = re.compile(r"\d{3}|\d[.:/]\d|[£$€]")
_NO_BUSINESS_PATTERNS = ("routine_item", "minutes", "agenda", "people")
_STANDING_ITEM_SHARE = 0.3
"""An item that comes up at this share of the site's meetings is a standing one."""
_FEWEST_MEETINGS_FOR_A_STANDING_ITEM = 3


def offers_for_meetings(site: Site, paths: Collection[str], titles: Mapping[str, Value]) -> dict[str, list[Offer]]:
    """Returns the offers for each meeting's paper: its title with its items, and its title alone.

    Items that come up at many of the site's meetings go last.
    """
    items = {path: _items_of(site.documents[path], titles[path].text) for path in paths}
    items_by_meeting = {identity_of(site.documents[path]): items[path] for path in paths if site.is_evidence(path)}
    counts: Counter[str] = Counter()
    for meeting_items in items_by_meeting.values():
        counts.update(map(str.lower, meeting_items))
    standing_count = max(_STANDING_ITEM_SHARE * len(items_by_meeting), _FEWEST_MEETINGS_FOR_A_STANDING_ITEM)

    def is_standing(item: str) -> bool:
        return counts[item.lower()] >= standing_count

    columns = site.config.limits.description
    offers: dict[str, list[Offer]] = {}
    for path in paths:
        title = titles[path].text
        lang = primary(site.documents[path].lang)
        offers[path] = []
        if with_items := listed(f"{title}: ", sorted(items[path], key=is_standing), columns, lang, fewest=1):
            offers[path].append(Offer(Value(with_items, Source.OUTLINE), _TITLE_WITH_ITEMS_CHANCE))
        title_alone = shortened(finished(title, lang), columns)
        offers[path].append(Offer(Value(title_alone, Source.TITLE), _TITLE_ALONE_CHANCE))
    return offers


def names_a_person(text: str, lang: str) -> bool:
    """Whether a text has a courtesy title, an initial before a name, or a way to reach someone."""
    words = text.lower().replace(".", " ").split()
    has_courtesy_title = not word_list(lang, "courtesy").isdisjoint(words)
    return has_courtesy_title or bool(_INITIAL_OR_CONTACT.search(text))


def _items_of(document: Document, title: str) -> list[str]:
    """Returns a meeting's business: the numbered items, or the lines that stand as headings if there are more."""
    lang = primary(document.lang)
    blocks = list(islice(document.body.blocks(), _MOST_BLOCKS))
    attendance = [text for kind, text in blocks[:_ATTENDANCE_BLOCKS] if kind == Kind.ASIDE and not _NUMBER.search(text)]
    people = " ".join(attendance)

    def is_wanted(text: str) -> bool:
        return _is_business(text, lang) and text not in people

    numbered = list(filter(is_wanted, _numbered_items(blocks)))
    headings = list(filter(is_wanted, _headings(blocks)))
    items = max(numbered, headings, key=len)[:_MOST_ITEMS]
    context = document.body.text[:_CONTEXT_CHARACTERS]
    return as_entries([in_usual_case(text, lang, context) for text in items], title)


def _numbered_items(blocks: Sequence[tuple[int, str]]) -> list[str]:
    """Returns what follows each item's number, up to a colon or a full stop. One block may hold several items."""
    items = []
    for _, text in blocks:
        for after_number in _NUMBER.split(text)[1:]:
            items.append(_END_OF_AN_ITEM.split(after_number)[0])
    return items


def _headings(blocks: Sequence[tuple[int, str]]) -> list[str]:
    """Returns the headings after the first block. A cell that a paragraph follows counts as one."""
    headings = []
    for (kind, text), (next_kind, _) in pairwise(blocks[1:]):
        is_heading = kind in HEADINGS or (kind == Kind.CELL and next_kind == Kind.PROSE)
        if is_heading and not text.endswith("."):
            headings.append(text.rstrip(": "))
    return headings


def _is_business(text: str, lang: str) -> bool:
    """Whether a text is the short name of a matter, and not a routine item, a person, a sum or a date."""
    if not _SHORTEST_ITEM_CHARACTERS <= len(text) <= _LONGEST_ITEM_CHARACTERS or not text[0].isupper():
        return False
    if ": " in text or ". " in text or _FIGURES.search(text):
        return False
    if any(pattern(lang, name).search(text) for name in _NO_BUSINESS_PATTERNS):
        return False
    return not names_a_person(text, lang) and not any(dates_in(text, lang))
