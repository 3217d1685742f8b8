"""Which documents the server keeps from a visitor."""

import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ...model import Reason
from ..addresses import Addresses
from .server import Refusal, Rule, WebServer, refusal_by

_DOOR = re.compile(r"(?:^|/)(?:log-?(?:in|on|out)|sign-?in|maintenance|errors?|[45]\d\d)\b", re.IGNORECASE)
"""A site that is closed as a whole still shows such pages."""


class Refusals(NamedTuple):
    """What the server's rules come to."""

    by_path: dict[str, Refusal]
    is_behind_login: bool
    """Whether a stranger gets nothing at all. The rules that say so count against no single document."""


def server_refusals(
    root: Path, files: Iterable[str], paths: Collection[str], addresses: Addresses, index: str
) -> Refusals:
    """The refusal for each of the `paths` that has one. `index` is where the index would be served from."""
    refusals: dict[str, Refusal] = {}
    is_behind_login = False
    for server in _servers(root, files, addresses):
        bars = _bars_on_the_whole_site(server, paths, index)
        is_behind_login |= any(reason is not Reason.NOINDEX for reason in bars.values())
        for path in paths:
            if refusal := refusal_by(server, path, bars.keys()):
                refusals.setdefault(path, refusal)
    return Refusals(refusals, is_behind_login)


def _servers(root: Path, files: Iterable[str], addresses: Addresses) -> Iterator[WebServer]:
    """Each server's reader is loaded only for a site that has its files."""
    names = [(path, path.rpartition("/")[2].lower()) for path in files]
    if found := [path for path, name in names if name == ".htaccess"]:
        from .apache.answer import Apache

        yield Apache(root, found, addresses)
    if found := [path for path, name in names if name == "web.config"]:
        from .iis import IIS

        yield IIS(root, found, addresses)


def _bars_on_the_whole_site(server: WebServer, paths: Collection[str], index: str) -> dict[Rule, Reason]:
    """The rules that bar every document and the index too. Whoever gets past those may see the index as well."""
    bars: dict[Rule, Reason] = {}
    while (refusal := refusal_by(server, index, bars.keys())) and refusal.rule not in bars:
        if not all(_DOOR.search(path) or refusal_by(server, path, bars.keys()) for path in paths):
            break
        bars[refusal.rule] = refusal.reason
    return bars
