"""Reads a value that is a date, such as a meta tag's, with its time and zone where it gives them."""

import re
from datetime import UTC, time, timedelta, timezone

from .dates import as_iso, dates_in, day_of, has_day, iso_date

_MONTH = re.compile(r"\s*(\d{4})[-/](\d\d)\s*")
_CLOCK = re.compile(
    r"""(?<![\d:+-])(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?
    (?:\s*(?P<half>[ap])\.?\s?m\b\.?)?
    \s*(?P<utc>(?:Z|UTC?|GMT)\b)?
    (?:(?P<sign>[+-])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?\b)?""",
    re.IGNORECASE | re.VERBOSE,
)


def moment_in(text: str, lang: str) -> str:
    """Returns the date in a text as ISO 8601 writes it, as exactly as the text gives it.

    Returns an empty string if there is none, or if it can be read in two ways.
    """
    date = iso_date(text) or _written_date(text, lang)
    if not has_day(date):
        return date
    clock = _clock_in(text)
    # Midnight is what programs put where they were given only a day.
    if clock is None or clock.replace(tzinfo=None) == time.min:
        return date
    return f"{date}T{clock.isoformat()}"


def _written_date(text: str, lang: str) -> str:
    """Reads a month such as 2014-04, or the first date that is written for people."""
    date = ""
    if month := _MONTH.fullmatch(text):
        date = as_iso(int(month[1]), int(month[2]))
    elif re.search(r"\d\d", text):  # The names of the months take a while to load.
        stated = next(dates_in(text, lang or "en"), None)
        if stated:
            date = stated.read(None)
    if not iso_date(day_of(date)):  # It may be one that programs write when they have no date.
        return ""
    return date


def _clock_in(text: str) -> time | None:
    """Returns the time of day in a text. A bare 4:05 gives None, since it may be in the afternoon."""
    clock = _CLOCK.search(text)
    if not clock:
        return None
    hour = int(clock["hour"])
    if clock["half"]:
        hour %= 12
        if clock["half"].lower() == "p":
            hour += 12
    elif len(clock["hour"]) == 1:
        return None
    try:
        return time(hour, int(clock["minute"]), int(clock["second"] or 0), tzinfo=_zone(clock))
    except ValueError:
        return None


def _zone(clock: re.Match[str]) -> timezone | None:
    """Returns the zone that a time states. A name such as CST gives None, since it stands for several."""
    if clock["sign"]:
        offset = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
        if clock["sign"] == "-":
            offset = -offset
        return timezone(offset)
    if clock["utc"]:
        return UTC
    return None
