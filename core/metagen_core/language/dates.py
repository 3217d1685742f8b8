"""Dates as programs and people write them.

A date is kept as ISO 8601 writes it, as exactly as it is known: 2014-04, 2014-04-09 or 2014-04-09T19:30:00+01:00.
"""

import re
import unicodedata
from collections.abc import Iterator
from datetime import date, datetime
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from .languages import pattern

_FOR_PROGRAMS = re.compile(r"\s*(?:D:)?(\d{4})([-/]?)(\d\d)\2(\d\d)")
_UNSET = ("0001-01-01", "1601-01-01", "1900-01-01", "1970-01-01")
"""What programs write when they have no date."""
_YEAR = r"(?P<year>(?:1[89]|20)\d\d)"
_ANY_YEAR = r"(?P<year>(?:1[89]|20)?\d\d)"
_DAY = r"(?P<day>[0-3]?\d)(?:\ ?(?:st|nd|rd|th)|er|º|\.)?"
_LAST_DAY = r"(?:(?:-|\ ?(?:[–/&+]|and|to|und|bis|et|au)\ ?)[0-3]?\d(?:st|nd|rd|th|\.)?)?"
"""Of a span of days or months, the first counts."""
_FILLER = r"(?:\ (?:day\ of|of|de|del))?"
_FIRST_SHORT_YEAR_OF_1900 = 60
_MONTH_ONLY = len("2014-04")
_TWO_FIGURES = re.compile(r"\d\d")
"""Every form of date has them, and most lines do not."""


class Order(Enum):
    """Which comes first in a date that ends with its year."""

    DAY_FIRST = auto()
    MONTH_FIRST = auto()


class Stated(NamedTuple):
    """A date in a text."""

    start: int
    end: int
    readings: dict[Order | None, str]
    """03/04/2014 has one for each order. A date that shows no order, such as April 2014, has one under None."""

    def read(self, usage: Order | None) -> str:
        """The date, or nothing if it can be read in two ways and there is no usage to go by."""
        if len(set(self.readings.values())) == 1:
            return next(iter(self.readings.values()))
        return self.readings.get(usage, "")


def iso_date(text: str) -> str:
    """The day, as yyyy-mm-dd, of a date in the form of ISO 8601, of PDF or of HTTP. Otherwise nothing."""
    if not text:
        return ""
    try:
        if found := _FOR_PROGRAMS.match(text):
            day = date(int(found[1]), int(found[3]), int(found[4])).isoformat()
        else:
            from email.utils import parsedate_to_datetime  # Seldom needed, and slow to load.

            day = parsedate_to_datetime(text).date().isoformat()
    except (ValueError, OverflowError):
        return ""
    return "" if day in _UNSET else day


def has_day(iso: str) -> bool:
    """Whether more than the month is known."""
    return len(iso) > _MONTH_ONLY


def day_of(iso: str) -> str:
    """As yyyy-mm-dd. A month stands as its first day."""
    return iso and f"{iso}-01"[:10]


def dates_in(text: str, lang: str) -> Iterator[Stated]:
    """The dates in a line of text, in words or figures. Months may be named in its language or in English."""
    if not _TWO_FIGURES.search(text):
        return
    end = 0
    found = (match for form in _patterns(lang) for match in form.finditer(text))
    for match in sorted(found, key=lambda match: (match.start(), -match.end())):
        if match.start() >= end and (readings := _readings(match, lang)):
            end = match.end()
            yield Stated(match.start(), end, readings)


def without_dates(text: str, lang: str) -> str:
    """The rest of a text, without the day of the week either."""
    for start, end, _ in reversed(list(dates_in(text, lang))):
        text = text[:start] + text[end:]
    return " ".join(pattern(lang, "weekday").sub("", text).split()).strip(" ,.:-–")


def month_named(word: str, lang: str) -> int:
    """The number of the month with this name or short name, or 0."""
    return _months(lang).get(word.lower().rstrip("."), 0)


def usual_order(lang: str) -> Order | None:
    """That of a language or region. English without a region has none."""
    if lang == "en":
        return None
    figures = re.findall(r"\d+", _formatted("short", lang, datetime(2001, 2, 23, 12)))
    return {23: Order.DAY_FIRST, 2: Order.MONTH_FIRST}.get(int(figures[0]))


@lru_cache(maxsize=4096)
def in_words(iso: str, lang: str, usage: Order | None = None) -> str:
    """As a reader of the language writes it, such as "9 April 2014" or "avril 2014"."""
    if lang.partition("-")[0] == "en":
        lang = "en-US" if (usage or usual_order(lang)) is Order.MONTH_FIRST else "en-GB"
    noon = datetime.fromisoformat(day_of(iso)).replace(hour=12)
    return " ".join(_formatted("long" if has_day(iso) else "::yMMMM", lang, noon).split())


def _formatted(style: str, lang: str, moment: datetime) -> str:
    from icu4py.messageformat import MessageFormat

    return MessageFormat(f"{{moment,date,{style}}}", f"{lang}@calendar=gregorian").format({"moment": moment})


@cache
def _months(lang: str) -> dict[str, int]:
    """Each month's number, by its names: in a date, by itself, and short."""
    styles = [("en", "MMMM"), ("en", "MMM"), ("en-GB", "MMM"), (lang, "MMMM"), (lang, "LLLL"), (lang, "MMM")]
    months = {}
    for number in range(1, 13):
        for code, style in styles:
            name = _formatted(style, code, datetime(2001, number, 15)).lower().rstrip(".")
            if not name[0].isdigit():
                months[name] = months[_without_accents(name)] = number
    return months


def _without_accents(name: str) -> str:
    """As capitals and file names often have it."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name))


@cache
def _patterns(lang: str) -> list[re.Pattern[str]]:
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
        rf"(?P<one>[0-3]?\d)(?P<mark>[-/.])(?P<other>[0-3]?\d)(?P=mark){_YEAR}",
        rf"(?P<one>[0-3]?\d)(?P<mark>[-/])(?P<other>[0-3]?\d)(?P=mark){_ANY_YEAR}",
        rf"(?P<one>[0-3]\d)\.(?P<other>[0-3]\d)\.{_ANY_YEAR}",  # Without its zeros it is a section's number.
    )
    return [re.compile(rf"(?<![a-z\d])(?<!\d[/.]){form}(?!\d|[/.]\d)", re.IGNORECASE | re.VERBOSE) for form in forms]


def _readings(match: re.Match[str], lang: str) -> dict[Order | None, str]:
    parts = match.groupdict()
    year = full_year(parts["year"])
    ways: dict[Order | None, tuple[int, int | None]]
    if "one" in parts:
        one, other = int(parts["one"]), int(parts["other"])
        ways = {Order.DAY_FIRST: (other, one), Order.MONTH_FIRST: (one, other)}
    else:
        order = Order.DAY_FIRST if "day_first" in parts else Order.MONTH_FIRST if "month_first" in parts else None
        month = int(parts["month"]) if parts["month"].isdigit() else month_named(parts["month"], lang)
        ways = {order: (month, int(parts["day"]) if parts.get("day") else None)}
    return {order: iso for order, (month, day) in ways.items() if (iso := as_iso(year, month, day))}


def full_year(figures: str) -> int:
    """A year of two figures is taken to lie between 1960 and 2059."""
    year = int(figures)
    return year if len(figures) > 2 else year + (1900 if year >= _FIRST_SHORT_YEAR_OF_1900 else 2000)


def as_iso(year: int, month: int, day: int | None = None) -> str:
    """Nothing, if there is no such day or month."""
    try:
        iso = date(year, month, 1 if day is None else day).isoformat()
    except ValueError:
        return ""
    return iso[:_MONTH_ONLY] if day is None else iso
