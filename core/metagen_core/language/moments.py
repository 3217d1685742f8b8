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
    """As ISO 8601 writes it, as exactly as the text gives it. Nothing, if it can be read in two ways."""
    date = iso_date(text) or _written_date(text, lang)
    clock = _clock_in(text) if has_day(date) else None
    # Midnight is what programs put where they were given only a day.
    if clock is None or clock.replace(tzinfo=None) == time.min:
        return date
    return f"{date}T{clock.isoformat()}"


def _written_date(text: str, lang: str) -> str:
    """A month, or a date in a form that is meant for people."""
    if month := _MONTH.fullmatch(text):
        date = as_iso(int(month[1]), int(month[2]))
    elif re.search(r"\d\d", text):  # The names of the months take a while to load.
        date = next((stated.read(None) for stated in dates_in(text, lang or "en")), "")
    else:
        return ""
    is_set = iso_date(day_of(date))
    return date if is_set else ""


def _clock_in(text: str) -> time | None:
    """The time of day. A bare 4:05 gives none, since it may be in the afternoon."""
    found = _CLOCK.search(text)
    if not found or (len(found["hour"]) == 1 and not found["half"]):
        return None
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + (12 if found["half"].lower() == "p" else 0)
    try:
        return time(hour, int(found["minute"]), int(found["second"] or 0), tzinfo=_zone(found))
    except ValueError:
        return None


def _zone(clock: re.Match[str]) -> timezone | None:
    """A name such as CST gives none, since it stands for several."""
    if not clock["sign"]:
        return UTC if clock["utc"] else None
    offset = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
    return timezone(-offset if clock["sign"] == "-" else offset)
