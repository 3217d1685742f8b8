"""The dates that people type in the corrections, and what spreadsheets make of them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from ..errors import UsageError
from ..language.dates import Order, Stated, as_iso, dates_in, full_year, has_day, in_words, month_named, usual_order
from .sheet import NEW, Row, Sheet

NO_DATE = "none"
"""What a cell says of a document that has no date."""
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d.*)?")
_TIME = re.compile(r",? \d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?$", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d]+\.?,? ")
_SPAN = re.compile(r"\d ?[-–] ?\d\d?(?:st|nd|rd|th|\.)?,? \w")
"""As in "9-10 April 2014"."""
_DOTTED = re.compile(r"(\d\d?)\. ?(\d\d?)\. ?(\d{4}|\d\d)\.?")
_MONTHS = (
    re.compile(r"(?P<year>\d{4})[-/.](?P<month>\d\d?)"),
    re.compile(r"(?P<month>\d\d?)[-/.](?P<year>\d{4})"),
    re.compile(r"(?P<month>[^\W\d]+)\.?-(?P<year>\d\d)"),  # Excel saves 2014-04 as Apr-14.
)

Readings = Mapping[Order | None, str]
"""As ISO 8601 writes them. Only figures that end with the year, such as 25/12/2014, show an order."""


class DateReader:
    """Reads the `new_date` cells of one file. `lang` is the site's main language."""

    def __init__(self, sheet: Sheet, file: Path, lang: str) -> None:
        self._file = file
        self._lang = lang
        self._readings = {row.date: readings_of(row.date, lang) for row in sheet.rows if row.date}
        certain = (readings for readings in self._readings.values() if len(readings) == 1)
        self._orders_shown = {order for readings in certain for order in readings if order}

    def date_in(self, row: Row) -> str:
        """As ISO 8601 writes it, or nothing for no date. One that is impossible or ambiguous is an error."""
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
        """Shows the first of these rows' dates whose order had to be inferred."""
        inferred = [row for row in rows if len(set(self._readings[row.date].values())) > 1]
        for row in inferred[:1]:
            reading = f'"{row.date}" was read as {in_words(self.date_in(row), "en")}'
            yield f"{self._file.name}, line {row.line}: {reading}. If that is wrong, write such dates' months in words."


def readings_of(cell: str, lang: str) -> Readings:
    """Each date that a whole cell may mean."""
    if cell.lower() == NO_DATE:
        return {None: ""}
    text = _TIME.sub("", cell)
    if iso := _as_programs_write(cell) or _with_dots(text) or _month_in(text, lang):
        return {None: iso}
    for stated in () if _SPAN.search(text) else dates_in(text, lang):
        if stated.end == len(text) and (not stated.start or _is_weekday(text[: stated.start], stated)):
            is_in_figures = not any(map(str.isalpha, text[stated.start :]))
            return {order if is_in_figures else None: iso for order, iso in stated.readings.items()}
    return {}


def _is_weekday(before: str, stated: Stated) -> bool:
    """Whether what stands before a day is one word, as in a spreadsheet's long form."""
    return bool(_WORD.fullmatch(before)) and all(map(has_day, stated.readings.values()))


def _as_programs_write(text: str) -> str:
    """A time is kept only with its zone."""
    if _ISO.fullmatch(text):
        with suppress(ValueError):
            moment = datetime.fromisoformat(text)
            return moment.isoformat(timespec="seconds") if moment.tzinfo else moment.date().isoformat()
    return ""


def _with_dots(text: str) -> str:
    """Wherever dates are written with dots, the day comes first."""
    found = _DOTTED.fullmatch(text)
    return as_iso(full_year(found[3]), int(found[2]), int(found[1])) if found else ""


def _month_in(text: str, lang: str) -> str:
    for pattern in _MONTHS:
        if found := pattern.fullmatch(text):
            month = int(found["month"]) if found["month"].isdecimal() else month_named(found["month"], lang)
            return as_iso(full_year(found["year"]), month)
    return ""
