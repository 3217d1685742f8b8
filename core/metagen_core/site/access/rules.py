"""Which documents the server keeps from a visitor."""

import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from ..addresses import Addresses
from .server import Refusal, Rule, Server, refusal_by

_DOOR = re.compile(r"(?:^|/)(?:log-?(?:in|on|out)|sign-?in|maintenance|errors?|[45]\d\d)\b", re.IGNORECASE)
"""A site that is closed as a whole still shows such pages."""


def server_refusals(
    root: Path, files: Iterable[str], paths: Collection[str], addresses: Addresses, index: str
) -> dict[str, Refusal]:
    """The refusal for each of the `paths` that has one. `index` is where the index would be served from."""
    refusals: dict[str, Refusal] = {}
    for server in _servers(root, files, addresses):
        ignored = _bars_on_the_whole_site(server, paths, index)
        for path in paths:
            if refusal := refusal_by(server, path, ignored):
                refusals.setdefault(path, refusal)
    return refusals


def _servers(root: Path, files: Iterable[str], addresses: Addresses) -> Iterator[Server]:
    """Each server's reader is loaded only for a site that has its files."""
    names = [(path, path.rpartition("/")[2].lower()) for path in files]
    if found := [path for path, name in names if name == ".htaccess"]:
        from .apache.answer import Apache

        yield Apache(root, found, addresses)
    if found := [path for path, name in names if name == "web.config"]:
        from .iis import IIS

        yield IIS(root, found, addresses)


def _bars_on_the_whole_site(server: Server, paths: Collection[str], index: str) -> set[Rule]:
    """The rules that bar every document and the index too. Whoever gets past those may see the index as well."""
    ignored: set[Rule] = set()
    while (refusal := refusal_by(server, index, ignored)) and refusal.rule not in ignored:
        if not all(_DOOR.search(path) or refusal_by(server, path, ignored) for path in paths):
            break
        ignored.add(refusal.rule)
    return ignored
