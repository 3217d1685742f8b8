"""Dates as documents write them for programs."""

import re
from datetime import date

_NUMERIC = re.compile(r"\s*(?:D:)?(\d{4})([-/]?)(\d\d)\2(\d\d)")
_UNSET = ("0001-01-01", "1601-01-01", "1900-01-01", "1970-01-01")
"""What programs write when they have no date."""


def iso_date(text: str) -> str:
    """The day, as yyyy-mm-dd, of a date in the form of ISO 8601, of PDF or of HTTP. Otherwise nothing."""
    if not text:
        return ""
    try:
        if found := _NUMERIC.match(text):
            day = date(int(found[1]), int(found[3]), int(found[4])).isoformat()
        else:
            from email.utils import parsedate_to_datetime  # Seldom needed, and slow to load.

            day = parsedate_to_datetime(text).date().isoformat()
    except (ValueError, OverflowError):
        return ""
    return "" if day in _UNSET else day
