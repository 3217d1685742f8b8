"""Dates as programs and people write them.

A date is kept as ISO 8601 writes it, as exactly as it is known: 2014-04, 2014-04-09 or 2014-04-09T19:30:00+01:00.
"""

import re
import unicodedata
from collections.abc import Container, Iterator
from datetime import date, datetime
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from .languages import pattern

_MACHINE_DATE = re.compile(r"\s*(?:D:)?(?P<year>\d{4})(?P<mark>[-/]?)(?P<month>\d\d)(?P=mark)(?P<day>\d\d)")
_UNSET = ("0001-01-01", "1601-01-01", "1900-01-01", "1970-01-01")
"""What programs write when they have no date."""
_YEAR = r"(?P<year>(?:1[89]|20)\d\d)"
_ANY_YEAR = r"(?P<year>(?:1[89]|20)?\d\d)"
_DAY = r"(?P<day>[0-3]?\d)(?:\ ?(?:st|nd|rd|th)|er|º|\.)?"
_LAST_DAY = r"(?:(?:-|\ ?(?:[–/&+]|and|to|und|bis|et|au)\ ?)[0-3]?\d(?:st|nd|rd|th|\.)?)?"
"""The end of a span such as "9–11 April", which is passed over. Only a span's first day or month counts."""
_FILLER = r"(?:\ (?:day\ of|of|de|del))?"
_FIRST_SHORT_YEAR_OF_1900 = 60
_MONTH_LENGTH = len("2014-04")
_DAY_LENGTH = len("2014-04-09")
_TWO_FIGURES = re.compile(r"\d\d")
"""Every form of date has two figures in a row and most lines do not, so this test saves most of the searching."""


class Order(Enum):
    """Which comes first in a date that ends with its year."""

    DAY_FIRST = auto()
    MONTH_FIRST = auto()


class Stated(NamedTuple):
    """A date in a text."""

    start: int
    end: int
    readings: dict[Order | None, str]
    """The days that it may mean. 03/04/2014 has one for each order, and April 2014, which shows none, one for None."""

    def read(self, usage: Order | None) -> str:
        """Returns the date, or an empty string if it can be read in two ways and there is no usage to go by."""
        if len(set(self.readings.values())) == 1:
            return next(iter(self.readings.values()))
        return self.readings.get(usage, "")


def iso_date(text: str) -> str:
    """Returns the day of a date in the form of ISO 8601, of PDF or of HTTP as yyyy-mm-dd, or else an empty string."""
    if not text:
        return ""
    try:
        if parts := _MACHINE_DATE.match(text):
            day = date(int(parts["year"]), int(parts["month"]), int(parts["day"])).isoformat()
        else:
            from email.utils import parsedate_to_datetime  # Seldom needed, and slow to load.

            day = parsedate_to_datetime(text).date().isoformat()
    except (ValueError, OverflowError):
        return ""
    return "" if day in _UNSET else day


def has_day(iso: str) -> bool:
    """Whether a date gives the day, and not only the month."""
    return len(iso) > _MONTH_LENGTH


def month_of(iso: str) -> str:
    """Returns a date's month, such as 2014-04."""
    return iso[:_MONTH_LENGTH]


def day_of(iso: str) -> str:
    """Returns a date as yyyy-mm-dd, without its time. A month gives its first day, and no date gives none."""
    if not iso:
        return iso
    return f"{iso}-01"[:_DAY_LENGTH]


def dates_in(text: str, lang: str) -> Iterator[Stated]:
    """Yields the dates in a line of text, in words or figures. Months may be named in its language or in English."""
    if not _TWO_FIGURES.search(text):
        return
    matches: list[re.Match[str]] = []
    for form in _patterns(lang):
        matches += form.finditer(text)
    # Where matches overlap, the earliest counts, and then the longest.
    matches.sort(key=lambda match: (match.start(), -match.end()))
    end = 0
    for match in matches:
        if match.start() < end:
            continue
        if readings := _readings(match, lang):
            end = match.end()
            yield Stated(match.start(), end, readings)


def without_dates(text: str, lang: str) -> str:
    """Returns a text without its dates and days of the week."""
    for start, end, _ in reversed(list(dates_in(text, lang))):
        text = text[:start] + text[end:]
    return " ".join(pattern(lang, "weekday").sub("", text).split()).strip(" ,.:-–")


def month_named(word: str, lang: str) -> int:
    """Returns the number of the month with this name or short name, or 0."""
    return _months(lang).get(word.lower().rstrip("."), 0)


def usual_order(lang: str) -> Order | None:
    """Returns the order in which a language or region writes day and month. English without a region has none."""
    if lang == "en":
        return None
    sample = datetime(2001, 2, 23, 12)
    figures = re.findall(r"\d+", _formatted("short", lang, sample))
    orders = {sample.day: Order.DAY_FIRST, sample.month: Order.MONTH_FIRST}
    return orders.get(int(figures[0]))


@lru_cache(maxsize=4096)
def in_words(iso: str, lang: str, usage: Order | None = None) -> str:
    """Writes a date as a reader of the language would, such as "9 April 2014" or "avril 2014"."""
    if lang.partition("-")[0] == "en":
        order = usage or usual_order(lang)
        lang = "en-US" if order is Order.MONTH_FIRST else "en-GB"
    noon = datetime.fromisoformat(day_of(iso)).replace(hour=12)
    style = "long" if has_day(iso) else "::yMMMM"
    return " ".join(_formatted(style, lang, noon).split())


def _formatted(style: str, lang: str, moment: datetime) -> str:
    """Formats a date in one of ICU's styles."""
    from icu4py.messageformat import MessageFormat

    return MessageFormat(f"{{moment,date,{style}}}", f"{lang}@calendar=gregorian").format({"moment": moment})


@cache
def _months(lang: str) -> dict[str, int]:
    """Returns each month's number by its names: as in a date, as it stands alone, and short."""
    styles = [("en", "MMMM"), ("en", "MMM"), ("en-GB", "MMM"), (lang, "MMMM"), (lang, "LLLL"), (lang, "MMM")]
    months = {}
    for number in range(1, 13):
        for code, style in styles:
            name = _formatted(style, code, datetime(2001, number, 15)).lower().rstrip(".")
            if not name[0].isdigit():
                months[name] = number
                months[_without_accents(name)] = number
    return months


def _without_accents(name: str) -> str:
    """Returns a name without its accents, as capitals and file names often have it."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name))


@cache
def _patterns(lang: str) -> list[re.Pattern[str]]:
    """Returns a pattern for each way to write a date. An empty group says which of day and month comes first."""
    names = "|".join(map(re.escape, sorted(_months(lang), key=len, reverse=True)))
    month = rf"(?<![^\W\d_])(?P<month>{names})(?![^\W\d_])\.?"
    last_month = rf"(?:\ ?[-–/]\ ?(?:{names})\.?)*"
    forms = (
        rf"(?P<day_first>){_DAY}{_LAST_DAY}{_FILLER},?[-\ ]*{month}{_FILLER}[-,\ ]*{_YEAR}",
        rf"(?P<day_first>){_DAY}-{month}-{_ANY_YEAR}",
        rf"(?P<month_first>){month}[-\ ]*{_DAY}{_LAST_DAY}[-,\ ]+{_YEAR}",
        rf"{month}{last_month}{_FILLER}[-,\ ]*{_YEAR}",
        rf"{_YEAR}(?P<mark>[-/.])(?P<month>[01]?\d)(?P=mark)(?P<day>[0-3]?\d)",
        rf"{_YEAR}\ ?[年년]\ ?(?P<month>[01]?\d)\ ?[月월](?:\ ?(?P<day>[0-3]?\d)\ ?[日일])?",
        rf"(?P<month>[01]?\d)/{_YEAR}",
        rf"(?P<first>[0-3]?\d)(?P<mark>[-/.])(?P<second>[0-3]?\d)(?P=mark){_YEAR}",
        rf"(?P<first>[0-3]?\d)(?P<mark>[-/])(?P<second>[0-3]?\d)(?P=mark){_ANY_YEAR}",
        rf"(?P<first>[0-3]\d)\.(?P<second>[0-3]\d)\.{_ANY_YEAR}",  # Without its zeros it is a section's number.
    )
    return [re.compile(rf"(?<![a-z\d])(?<!\d[/.]){form}(?!\d|[/.]\d)", re.IGNORECASE | re.VERBOSE) for form in forms]


def _readings(match: re.Match[str], lang: str) -> dict[Order | None, str]:
    """Returns the dates that a match may mean, by order. Those that do not exist are left out."""
    parts = match.groupdict()
    year = full_year(parts["year"])
    readings: dict[Order | None, str] = {}
    if "first" in parts:
        first = int(parts["first"])
        second = int(parts["second"])
        readings[Order.DAY_FIRST] = as_iso(year, month=second, day=first)
        readings[Order.MONTH_FIRST] = as_iso(year, month=first, day=second)
    else:
        if parts["month"].isdigit():
            month = int(parts["month"])
        else:
            month = month_named(parts["month"], lang)
        day = int(parts["day"]) if parts.get("day") else None
        readings[_order_shown(parts)] = as_iso(year, month, day)
    return {order: iso for order, iso in readings.items() if iso}


def _order_shown(group_names: Container[str]) -> Order | None:
    """Returns the order that a date shows, by the groups of the pattern that matched it."""
    if "day_first" in group_names:
        return Order.DAY_FIRST
    if "month_first" in group_names:
        return Order.MONTH_FIRST
    return None


def full_year(figures: str) -> int:
    """Returns the year that some figures name. One of two figures is taken to lie between 1960 and 2059."""
    year = int(figures)
    if len(figures) > 2:
        return year
    if year >= _FIRST_SHORT_YEAR_OF_1900:
        return 1900 + year
    return 2000 + year


def as_iso(year: int, month: int, day: int | None = None) -> str:
    """Returns a day or a month as ISO 8601 writes it, or an empty string if there is no such date."""
    try:
        if day is None:
            return month_of(date(year, month, 1).isoformat())
        return date(year, month, day).isoformat()
    except ValueError:
        return ""
