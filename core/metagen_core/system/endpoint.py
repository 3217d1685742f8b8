"""What every command that talks to a server needs: a checked address, a key, and the server's words without it."""

import ipaddress
import os
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from urllib.parse import urlsplit

from ..errors import UsageError

_LONGEST_QUOTE = 300


def checked_address(url: str, keys: str, example: str) -> str:
    """A server's address, without a closing slash. `keys` names the variables in which a password belongs."""
    try:
        parts = urlsplit(url.strip())
        is_whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_whole = False
    if not is_whole:
        raise UsageError(f"The server's address must be a full one, such as {example}.")
    if "@" in parts.netloc or parts.query:
        raise UsageError(f"The server's address must hold no password or query. Set {keys}.")
    return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}"


def is_this_machine(address: str) -> bool:
    """Whether an address names the loopback interface."""
    host = urlsplit(address).hostname or ""
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def secret(variable: str) -> str:
    """A key from the environment, or nothing."""
    key = os.environ.get(variable, "").strip()
    if not key.isprintable():
        raise UsageError(f"{variable} holds characters that no key has.")
    return key


def in_brief(said: object, *secrets: str) -> str:
    """What a server said, on one short line and without a key that it may have quoted. A web page gives nothing."""
    text = " ".join(str(said).split())
    for key in filter(None, secrets):
        text = text.replace(key, "…")
    if text.startswith("<"):
        return ""
    return text[:_LONGEST_QUOTE].rstrip(".")


def seconds_to_wait(retry_after: str | None) -> float | None:
    """What a `Retry-After` header asks for, as a number of seconds or as a date. None if it is neither."""
    text = (retry_after or "").strip()
    if text.replace(".", "", 1).isdecimal():
        return float(text)
    try:
        return max(parsedate_to_datetime(text).timestamp() - time.time(), 0)
    except (ValueError, OverflowError):
        return None
