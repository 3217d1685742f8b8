"""Finds a file's own date in its opening, the links to it and its name. When it was saved or scanned does not count."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from ...language.dates import Order, Stated, as_iso, dates_in, full_year, has_day, month_named, month_of, usual_order
from ...language.languages import pattern
from ...model import HEADINGS
from .clues import Clues, OpeningLine, parted
from .meetings import opens_a_record

_ENOUGH_WEIGHT = 2
"""A file gets a date only if the evidence for it weighs this much."""

# The weight of a date, by where it is stated.
_RECORD_WEIGHT = 4
"""In the line that opens minutes or an agenda."""
_STANDING_ALONE_WEIGHT = 3
_CALLED_ITS_OWN_WEIGHT = 2.5
"""After words which say that it is the file's own date."""
_IN_A_SENTENCE_WEIGHT = 0.5
_LINK_WEIGHT = 2.2
_FILE_NAME_WEIGHT = 2.1
_WORKING_TITLE_WEIGHT = 2
_GUESS_WEIGHT = 1

_LINE_PENALTY = 0.05
"""Taken from a date's weight for each line above it."""
_AGREEMENT_BONUS = 0.3
"""What a second statement outside the text adds. It is small, since a link and a name often copy each other."""
_NEARBY_CHARACTERS = 45
"""A date with no more than this beside it stands alone, and a word this far back may say what the date is."""
_SHORT_LINE_CHARACTERS = 90
_FRONT_CHARACTERS = 5000
_BACK_CHARACTERS = 600
_CLEAR_MAJORITY_SHARE = 0.8
_ISSUE = re.compile(r"\d\d?/\d{4}")
"""In a heading, 4/2024 is the year's fourth issue as often as it is April."""
_YEAR_AT_THE_END = re.compile(r"(?<=[^\W\d] )(?:19|20)?(\d\d)$")
_SPACE_IN_A_DATE = re.compile(r"(?<=\d) (?=\d\d?\b)|(?<=\b\d\d) (?=\d{4}\b)")
"""In a file's name, it was a hyphen or an underscore."""
_YEAR_MONTH_DAY = re.compile(r"(?<!\d)((?:19|20)\d\d) ?([01]\d)(?: ?([0-3]\d))?(?!\d)")
_SIX_FIGURES = re.compile(r"(?<!\d)(\d\d)(\d\d)((?:19|20)?\d\d)(?!\d)")
_MONTH_AND_SHORT_YEAR = re.compile(r"(?=(?:\b(\d\d?) )?\b([^\W\d]{3,}) (\d\d)(?!\d| \d))")


class Witness(Enum):
    """Where a date is stated: in the file's text, or outside it."""

    TEXT = auto()
    SITE = auto()


class Statement(NamedTuple):
    """One piece of evidence for a date."""

    date: Stated
    weight: float
    witness: Witness


_Weights = dict[str, dict[Witness, list[float]]]
"""The weight of each statement, by its date in ISO 8601 and then by its witness."""


def usage_of(files: Iterable[Clues]) -> Order | None:
    """Returns whether the site puts the day or the month first, or None unless its unambiguous dates mostly agree."""
    orders: Counter[Order] = Counter()
    for clues in files:
        lines = [line.text for line in clues.lines]
        for text in clues.links + lines:
            for date in dates_in(text, clues.lang):
                if len(date.readings) == 1:
                    orders.update(filter(None, date.readings))
    for order, count in orders.items():
        if count >= _CLEAR_MAJORITY_SHARE * orders.total():
            return order
    return None


def date_of(clues: Clues, usage: Order | None) -> str:
    """Returns the date with the most evidence, or "" if none has enough. Of two with as much, a day beats a month."""
    weights = _weights_by_date(list(_statements(clues)), usage or usual_order(clues.lang))
    totals = {iso: _total_weight(iso, weights) for iso in weights if _is_stated_firmly(iso, weights)}
    if not totals:
        return ""
    best = max(totals, key=lambda iso: (totals[iso], len(iso)))
    return best if totals[best] >= _ENOUGH_WEIGHT else ""


def _weights_by_date(statements: list[Statement], usage: Order | None) -> _Weights:
    """Sorts the statements by their date. An ambiguous one is read as the others confirm it, or else by `usage`."""
    certain = {statement.date.read(None) for statement in statements} - {""}
    weights: _Weights = {}
    for date, weight, witness in statements:
        confirmed = [iso for iso in date.readings.values() if iso in certain or month_of(iso) in certain]
        iso = confirmed[0] if len(confirmed) == 1 else date.read(usage)
        if iso:
            by_witness = weights.setdefault(iso, {Witness.TEXT: [], Witness.SITE: []})
            by_witness[witness].append(weight)
    return weights


def _total_weight(iso: str, weights: _Weights) -> float:
    """Adds up the best evidence for a date in the text and outside it. A month is evidence for each of its days."""
    in_text = []
    outside = []
    for agreeing in {iso, month_of(iso)} & weights.keys():
        in_text += weights[agreeing][Witness.TEXT]
        outside += weights[agreeing][Witness.SITE]
    total = max(in_text, default=0) + max(outside, default=0)
    if len(outside) > 1:
        total += _AGREEMENT_BONUS
    return total


def _is_stated_firmly(iso: str, weights: _Weights) -> bool:
    """Whether a date may be chosen. A day that a sentence only mentions must not replace the text's month."""
    month = month_of(iso)
    rivals_its_month = has_day(iso) and month in weights and weights[month][Witness.TEXT]
    if not rivals_its_month:
        return True
    return max(weights[iso][Witness.TEXT] + weights[iso][Witness.SITE]) >= _GUESS_WEIGHT


def _statements(clues: Clues) -> Iterator[Statement]:
    """Yields all the evidence for a file's date."""
    yield from _in_the_opening(clues)
    yield from _in_edition_lines(clues.document.body.text, clues.lang)
    yield from _in_links(clues)
    yield from _beside_links(clues)
    yield from _in_a_name(clues.name, clues.lang)
    for date in dates_in(parted(clues.working_title), clues.lang):
        yield Statement(date, _WORKING_TITLE_WEIGHT, Witness.SITE)


def _in_the_opening(clues: Clues) -> Iterator[Statement]:
    """Yields the dates in a file's first lines."""
    short_years = _YEAR_AT_THE_END.findall(clues.name)
    for number, line in enumerate(clues.lines):
        for date, weight in _in_a_line(line, clues.lang):
            # A notice that is named after a year speaks of one day in it.
            if any(has_day(iso) and iso[2:4] in short_years for iso in date.readings.values()):
                weight = max(weight, _CALLED_ITS_OWN_WEIGHT)
            yield Statement(date, weight - _LINE_PENALTY * number, Witness.TEXT)


def _in_edition_lines(text: str, lang: str) -> Iterator[Statement]:
    """Yields the dates that directly follow a word for an edition. A form has such a line at the foot of a page."""
    front = text[:_FRONT_CHARACTERS]
    back = text[_FRONT_CHARACTERS:][-_BACK_CHARACTERS:]
    for line in f"{front}\n{back}".split("\n"):
        if len(line) >= _SHORT_LINE_CHARACTERS:
            continue
        if cue := pattern(lang, "edition").search(line):
            for date in dates_in(line[cue.end() :].strip(), lang):
                if date.start == 0:
                    yield Statement(date, _ENOUGH_WEIGHT, Witness.TEXT)


def _in_links(clues: Clues) -> Iterator[Statement]:
    """Yields the dates in the links to a file, and in their labels."""
    mention_texts = [mention.text for mention in clues.mentions]
    for text in dict.fromkeys(clues.links + clues.labels + mention_texts):
        for date in _dates_without_issues(text, clues.lang):
            yield Statement(date, _LINK_WEIGHT, Witness.SITE)


def _beside_links(clues: Clues) -> Iterator[Statement]:
    """Yields the date in the rest of a link's line, and in the heading above it, where either has exactly one."""
    for mention in clues.mentions:
        rest_of_line = ""
        if len(mention.line) < _SHORT_LINE_CHARACTERS:
            rest_of_line = mention.line.replace(mention.text, " ")
        for text in rest_of_line, mention.heading:
            dates = list(dates_in(text, clues.lang))
            if len(dates) == 1:
                [date] = dates
                weight = _ENOUGH_WEIGHT if has_day(min(date.readings.values())) else _GUESS_WEIGHT
                yield Statement(date, weight, Witness.SITE)


def _in_a_line(line: OpeningLine, lang: str) -> Iterator[tuple[Stated, float]]:
    """Yields each date in a line, with its weight.

    A deadline, or the day of an earlier meeting, is not the file's date. Nor is any date after one in its line.
    """
    dates = _dates_without_issues(line.text, lang)
    for date in dates:
        before = line.text[max(date.start - _NEARBY_CHARACTERS, 0) : date.start]
        if pattern(lang, "other_date").search(before):
            return
        other_characters = len(line.text) - (date.end - date.start)
        if date is dates[0] and opens_a_record(line.text, lang):
            yield date, _RECORD_WEIGHT
        elif len(dates) == 1 and (line.kind in HEADINGS or other_characters <= _NEARBY_CHARACTERS):
            yield date, _STANDING_ALONE_WEIGHT
        elif pattern(lang, "own_date").search(before):
            yield date, _CALLED_ITS_OWN_WEIGHT
        else:
            yield date, _IN_A_SENTENCE_WEIGHT


def _dates_without_issues(text: str, lang: str) -> list[Stated]:
    """Returns the dates in a text, except for any that may be the number of an issue."""
    return [date for date in dates_in(text, lang) if not _ISSUE.fullmatch(text, date.start, date.end)]


def _in_a_name(name: str, lang: str) -> Iterator[Statement]:
    """Yields the date in a file's name. A name has forms that no text has, such as 20140409, 2014_04 and jun14."""
    readings, is_clear = _readings_of_a_name(name, lang)
    valid = {order: iso for order, iso in readings.items() if iso}
    if valid:
        weight = _FILE_NAME_WEIGHT if is_clear else _GUESS_WEIGHT
        yield Statement(Stated(start=0, end=0, readings=valid), weight, Witness.SITE)


def _readings_of_a_name(name: str, lang: str) -> tuple[dict[Order | None, str], bool]:
    """Returns the ways to read the date in a file's name, and whether its form is clear. An impossible date is ""."""
    if dates := list(dates_in(_SPACE_IN_A_DATE.sub("-", name), lang)):
        readings = dates[0].readings
        has_full_year = any(iso[:4] in name for iso in readings.values())  # 13_03_14 may open with its year.
        return readings, has_full_year
    if match := _YEAR_MONTH_DAY.search(name):
        year = int(match[1])
        month = int(match[2])
        day = int(match[3] or 0)
        may_be_a_season = not day and month == (year + 1) % 100
        return {None: as_iso(year, month, day or None)}, not may_be_a_season
    if match := _SIX_FIGURES.search(name):
        first = int(match[1])
        second = int(match[2])
        year = full_year(match[3])
        readings = {Order.DAY_FIRST: as_iso(year, second, first), Order.MONTH_FIRST: as_iso(year, first, second)}
        has_full_year = len(match[3]) > 2
        return readings, has_full_year
    for match in _MONTH_AND_SHORT_YEAR.finditer(name):
        if month := month_named(match[2], lang):
            year = full_year(match[3])
            if match[1]:
                return {None: as_iso(year, month, int(match[1]))}, True
            return {None: as_iso(year, month)}, False  # In jun14, the 14 may be a day.
    return {}, False
