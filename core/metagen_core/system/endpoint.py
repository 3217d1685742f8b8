"""What the commands that talk to a server share: checking its address, reading a key, and quoting its replies."""

import ipaddress
import os
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from urllib.parse import urlsplit

from ..errors import UsageError

_MOST_QUOTED_CHARACTERS = 300


def checked_address(url: str, keys: str, example: str) -> str:
    """Checks a server's address, and returns it without a closing slash.

    For the error messages, `keys` names the variables in which a password belongs, and `example` is a good address.
    """
    try:
        parts = urlsplit(url.strip())
        is_full_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_full_address = False
    if not is_full_address:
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
    """Returns the key in an environment variable, or "" if that is not set."""
    key = os.environ.get(variable, "").strip()
    if not key.isprintable():
        raise UsageError(f"{variable} holds characters that no key has.")
    return key


def in_brief(said: object, *secrets: str) -> str:
    """Returns a server's reply on one short line, with any key that it quotes blanked. A web page gives ""."""
    text = " ".join(str(said).split())
    for key in filter(None, secrets):
        text = text.replace(key, "…")
    if text.startswith("<"):
        return ""
    return text[:_MOST_QUOTED_CHARACTERS].rstrip(".")


def seconds_to_wait(retry_after: str | None) -> float | None:
    """Returns the wait that a `Retry-After` header asks for, or None if it is neither a number nor a date."""
    text = (retry_after or "").strip()
    if text.replace(".", "", 1).isdecimal():
        return float(text)
    try:
        return max(parsedate_to_datetime(text).timestamp() - time.time(), 0)
    except (ValueError, OverflowError):
        return None
