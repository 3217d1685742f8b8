"""What `Redirect` and `RewriteRule` share: their result, and the making of its address."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..server import Rule
from .request import DOCUMENT_ROOT, UNKNOWN, Request

STATUS_WORDS = {"permanent": "301", "temp": "302", "seeother": "303", "gone": "410"}
_ORIGIN = re.compile(r"[a-z\x00]+(?:\x00|s)?://[^/]*", re.IGNORECASE)
"""The scheme and host of an address. Either may hold `UNKNOWN`."""
_REFERENCE = re.compile(r"\\(?P<escaped>.)|(?P<sign>[$%])(?P<number>\d)|[$%]\{[^{}]*\}")


class Diversion(NamedTuple):
    """What a rule does with a request."""

    rule: Rule
    uri: str = ""
    """The new address on the same server, or nothing for a refusal."""
    external: bool = False
    """Whether the browser is told to ask again."""
    final: bool = False
    """Whether no further rewrite may follow."""
    origin: str = ""
    """The scheme and host, where the rule spells them out."""


def filled(text: str, rule_groups: Sequence[str], condition_groups: Sequence[str], request: Request) -> str:
    """The text with the rule's groups (`$1`), the conditions' groups (`%1`) and variables filled in."""

    def value_of(reference: re.Match[str]) -> str:
        if reference["escaped"]:
            return reference["escaped"]
        if reference["number"]:
            groups = rule_groups if reference["sign"] == "$" else condition_groups
            number = int(reference["number"])
            return groups[number] if number < len(groups) else ""
        if reference[0].startswith("%"):
            return request.expanded(reference[0])
        return UNKNOWN  # `${map:key}` reads a map that only the server has.

    return _REFERENCE.sub(value_of, text)


def is_absolute(address: str) -> bool:
    """Whether an address has a scheme and a host."""
    return _ORIGIN.match(address) is not None


def origin_of(address: str) -> str:
    """The scheme and host of an address, or nothing if it has none or they are not known."""
    origin = _ORIGIN.match(address)
    if origin and UNKNOWN not in origin[0]:
        return origin[0]
    return ""


def uri_of(address: str, base: str) -> str:
    """An address without its scheme, host and query. A relative one starts from `base`."""
    address = re.split("[?#]", address)[0]
    if origin := _ORIGIN.match(address):
        address = "/" + address[origin.end() :]
    address = address.removeprefix(DOCUMENT_ROOT)
    if not address.startswith("/"):
        address = base + address
    return re.sub("/+", "/", address)
