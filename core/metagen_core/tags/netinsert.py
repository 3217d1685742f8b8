"""The rules of the NetInsert directory's meta tags."""

import os
import re
from datetime import UTC, date, datetime

from ..errors import UsageError

LIMITS = {
    **dict.fromkeys(("netinsert", "title", "hover", "revision", "email", "expire", "revisit"), 64),
    **dict.fromkeys(("author", "news"), 128),
    **dict.fromkeys(("description", "keywords"), 255),
}
PAGE_TAGS = ("netinsert", "author", "hover", "news", "revision", "email", "expire", "revisit")
INDEXED_TAGS = ("author", "hover", "news", "revision")
READ_LIMIT = 16 * 1024
REVISIT_DAYS = (4, 31)
MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>")


def fault_in(name: str, value: str) -> tuple[str, str] | None:
    """The rule that a tag's value breaks, if any, and what is wrong."""
    if name not in LIMITS:
        return None
    if len(value) > LIMITS[name]:
        return "netinsert-too-long", f"has {len(value)} characters, and NetInsert allows {LIMITS[name]}"
    if MARKUP.search(value):
        return "netinsert-markup", "holds HTML, so NetInsert ignores it"
    if name == "netinsert" and not re.fullmatch(r"[0-9]+(\.[0-9]+)*", value):
        return "netinsert-category", "is not a category: use dotted numbers, such as 0.0.1.8.1.1"
    if name == "expire" and not expiry(value):
        return "netinsert-expire", "is not a date written as yyyy-mm-dd"
    if name == "revisit" and _days(value) is None:
        return "netinsert-revisit", "is not a number of days"
    return None


def normalised(name: str, value: str) -> str:
    if name == "revisit" and (days := _days(value)) is not None:
        return str(min(max(days, REVISIT_DAYS[0]), REVISIT_DAYS[1]))
    return value


def expiry(value: str) -> date | None:
    try:
        return date.fromisoformat(value.strip()) if re.fullmatch(r"\s*\d{4}-\d\d-\d\d\s*", value) else None
    except ValueError:
        return None


def is_expired(value: str) -> bool:
    last_day = expiry(value)
    return last_day is not None and last_day < today()


def today() -> date:
    epoch = os.environ.get("SOURCE_DATE_EPOCH")
    try:
        return (datetime.fromtimestamp(int(epoch), UTC) if epoch else datetime.now(UTC)).date()
    except (ValueError, OverflowError, OSError):
        raise UsageError(f"SOURCE_DATE_EPOCH must be a number of seconds, not {epoch!r}.") from None


def _days(value: str) -> int | None:
    found = re.fullmatch(r"\s*(-?[0-9]{1,9})\s*(days?)?\s*", value, re.IGNORECASE)
    return int(found[1]) if found else None
