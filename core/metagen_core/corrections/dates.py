"""Reads the dates that people type in the corrections, and the forms in which spreadsheets save them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from pathlib import Path

from ..errors import UsageError
from ..language.dates import Order, Stated, as_iso, dates_in, full_year, has_day, in_words, month_named, usual_order
from .sheet import NEW, Row, Sheet

NO_DATE = "none"
"""What to type in the cell of a document that has no date."""
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d.*)?")
_TIME = re.compile(r",? \d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?$", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d]+\.?,? ")
_SPAN = re.compile(r"\d ?[-–] ?\d\d?(?:st|nd|rd|th|\.)?,? \w")
"""Matches a range of days, such as "9-10 April 2014", which is not one date."""
_DOTTED = re.compile(r"(\d\d?)\. ?(\d\d?)\. ?(\d{4}|\d\d)\.?")
_MONTH_PATTERNS = (
    re.compile(r"(?P<year>\d{4})[-/.](?P<month>\d\d?)"),
    re.compile(r"(?P<month>\d\d?)[-/.](?P<year>\d{4})"),
    re.compile(r"(?P<month>[^\W\d]+)\.?-(?P<year>\d\d)"),  # Excel saves 2014-04 as Apr-14.
)

Readings = Mapping[Order | None, str]
"""The ISO 8601 dates that a cell may mean, by the order of day and month that each assumes.

Only figures that end with the year, such as 25/12/2014, have an order. Any other form is under None.
"""


class DateReader:
    """Reads the `new_date` cells of one file. `lang` is the site's main language."""

    def __init__(self, sheet: Sheet, file: Path, lang: str) -> None:
        self._file = file
        self._lang = lang
        self._readings = {row.date: readings_of(row.date, lang) for row in sheet.rows if row.date}
        # A date that can be read in only one way, such as 25/12/2014, shows which order the file uses.
        self._orders_shown: set[Order] = set()
        for readings in self._readings.values():
            if len(readings) == 1:
                self._orders_shown.update(order for order in readings if order)

    def date_in(self, row: Row) -> str:
        """Returns a row's date in ISO 8601, or "" for no date. An impossible or ambiguous one is a `UsageError`."""
        readings = self._readings[row.date]
        place = f'{self._file}, line {row.line}: the {NEW["date"]} "{row.date}"'
        if not readings:
            fix = f'Write a day as 2014-04-09, a month as 2014-04, or "{NO_DATE}" for a document that has no date.'
            raise UsageError(f"{place} is not a day or month of the calendar. {fix}")
        if len(set(readings.values())) == 1:
            return next(iter(readings.values()))
        orders: set[Order | None] = set(self._orders_shown) or {usual_order(self._lang)}
        fitting = [iso for order, iso in readings.items() if order in orders]
        if len(fitting) != 1:
            meanings = " or ".join(f'"{in_words(iso, "en")}"' for iso in readings.values())
            raise UsageError(f"{place} can be read in two ways. Write {meanings}.")
        return fitting[0]

    def notes(self, rows: Iterable[Row]) -> Iterator[str]:
        """Yields a note about the first of these rows whose order of day and month had to be inferred, if any."""
        inferred = [row for row in rows if len(set(self._readings[row.date].values())) > 1]
        if inferred:
            row = inferred[0]
            reading = f'"{row.date}" was read as {in_words(self.date_in(row), "en")}'
            yield f"{self._file.name}, line {row.line}: {reading}. If that is wrong, write such dates' months in words."


def readings_of(cell: str, lang: str) -> Readings:
    """Returns each date that the whole of a cell may mean. The result is empty if the cell is not a date."""
    if cell.lower() == NO_DATE:
        return {None: ""}
    text = _TIME.sub("", cell)
    if iso := _iso_date(cell) or _dotted_date(text) or _month_in(text, lang):
        return {None: iso}
    if _SPAN.search(text):
        return {}
    for stated in dates_in(text, lang):
        if stated.end != len(text):
            continue
        if stated.start > 0 and not _follows_a_weekday(text[: stated.start], stated):
            continue
        has_words = any(map(str.isalpha, text[stated.start :]))
        if has_words:  # A month's name says nothing about the order of figures.
            return {None: list(stated.readings.values())[-1]}
        return dict(stated.readings)
    return {}


def _follows_a_weekday(before: str, stated: Stated) -> bool:
    """Returns whether a date has a day and follows just one word, as in a spreadsheet's "Monday, 7 April 2014"."""
    return bool(_WORD.fullmatch(before)) and all(map(has_day, stated.readings.values()))


def _iso_date(text: str) -> str:
    """Reads a date in ISO 8601, and keeps its time only if that has a zone. Returns "" for any other text."""
    if not _ISO.fullmatch(text):
        return ""
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return ""
    if moment.tzinfo:
        return moment.isoformat(timespec="seconds")
    return moment.date().isoformat()


def _dotted_date(text: str) -> str:
    """Reads a date such as 9.4.2014, or returns "". Wherever dates are written with dots, the day comes first."""
    match = _DOTTED.fullmatch(text)
    if not match:
        return ""
    day, month, year = match.groups()
    return as_iso(full_year(year), int(month), int(day))


def _month_in(text: str, lang: str) -> str:
    """Reads a month without a day, such as 2014-04, 4/2014 or Apr-14, or returns ""."""
    for pattern in _MONTH_PATTERNS:
        if match := pattern.fullmatch(text):
            year = full_year(match["year"])
            if match["month"].isdecimal():
                return as_iso(year, int(match["month"]))
            return as_iso(year, month_named(match["month"], lang))
    return ""
