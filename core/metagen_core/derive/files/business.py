"""Describes minutes or an agenda by the meeting's business. Their sentences are about who came, and who did not."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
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

_WITH_ITEMS, _WITHOUT = 0.8, 0.62
"""The chance of each offer. The second is above that of any offer from the links."""
_MOST_BLOCKS, _MOST_ITEMS = 400, 40
_LONGEST_ITEM = 60
_OPENING = 10
"""Blocks, among which those who attend are listed. Minutes may use their names as headings."""
_NUMBER = re.compile(r"(?:^|\s)(?:TOP ?\d{1,2}:?|\d{1,2} ?[.)/-]|[IVX]{1,4}\.|[A-H][/)])\s+(?=[^\W\d_a-z])")
_END_OF_AN_ITEM = re.compile(r"\s*:(?:\s|$)|(?<=[a-zé]{3})\.(?:\s|$)")
_INITIAL_OR_CONTACT = re.compile(
    r"(?<![\w.])[A-Z]\. ?[A-Z][a-z]|\w@\w|\b\d{3}[-.]\d{4}\b(?<!\d{4}-\d{4})|\b0\d(?:[ .]?\d){8}"
)
_FIGURES = re.compile(r"\d{3}|\d[.:/]\d|[£$€]")
_STANDING_SHARE, _FEWEST_STANDING = 0.3, 3


def offers_for_meetings(site: Site, paths: Collection[str], titles: Mapping[str, Value]) -> dict[str, list[Offer]]:
    """The title and the items. Those that come up at most of the site's meetings go last."""
    items = {path: _items_of(site.documents[path], titles[path].text) for path in paths}
    distinct = {identity_of(site.documents[path]): items[path] for path in paths if site.is_evidence(path)}
    counts = Counter(item.lower() for found in distinct.values() for item in found)
    standing = max(_STANDING_SHARE * len(distinct), _FEWEST_STANDING)
    columns = site.config.limits.description

    def offers(path: str) -> Iterator[Offer]:
        title, lang = titles[path].text, primary(site.documents[path].lang)
        ordered = sorted(items[path], key=lambda item: counts[item.lower()] >= standing)
        if text := listed(f"{title}: ", ordered, columns, lang, 1):
            yield Offer(Value(text, Source.OUTLINE), _WITH_ITEMS)
        yield Offer(Value(shortened(finished(title, lang), columns), Source.TITLE), _WITHOUT)

    return {path: list(offers(path)) for path in paths}


def names_a_person(text: str, lang: str) -> bool:
    """Whether it has a courtesy title, an initial before a name, or a way to reach someone."""
    words = text.lower().replace(".", " ").split()
    return not word_list(lang, "courtesy").isdisjoint(words) or bool(_INITIAL_OR_CONTACT.search(text))


def _items_of(document: Document, title: str) -> list[str]:
    """The numbered items, or else the lines that stand as headings."""
    lang, context = primary(document.lang), document.body.text[:20_000]
    blocks = list(islice(document.body.blocks(), _MOST_BLOCKS))
    numbered = [_END_OF_AN_ITEM.split(piece)[0] for _, text in blocks for piece in _NUMBER.split(text)[1:]]
    headings = [
        text.rstrip(": ")
        for (kind, text), (following, _) in pairwise(blocks[1:])
        if (kind in HEADINGS or (kind == Kind.CELL and following == Kind.PROSE)) and not text.endswith(".")
    ]
    people = " ".join(text for kind, text in blocks[:_OPENING] if kind == Kind.ASIDE and not _NUMBER.search(text))
    groups = (
        [text for text in group if _is_business(text, lang) and text not in people] for group in (numbered, headings)
    )
    items = max(groups, key=len)[:_MOST_ITEMS]
    return as_entries((in_usual_case(text, lang, context) for text in items), title)


def _is_business(text: str, lang: str) -> bool:
    if (
        not 3 < len(text) <= _LONGEST_ITEM
        or ": " in text
        or ". " in text
        or not text[0].isupper()
        or _FIGURES.search(text)
    ):
        return False
    is_routine = any(pattern(lang, name).search(text) for name in ("routine_item", "minutes", "agenda"))
    return not (
        is_routine or pattern(lang, "people").search(text) or names_a_person(text, lang) or any(dates_in(text, lang))
    )
