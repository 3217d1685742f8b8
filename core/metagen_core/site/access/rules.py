"""Which documents the server keeps from a visitor."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from ...model import Reason
from ..addresses import Addresses
from .server import Refusal, Rule, WebServer, files_named, refusal_by

_SHOWN_WHEN_CLOSED = re.compile(r"(?:^|/)(?:log-?(?:in|on|out)|sign-?in|maintenance|errors?|[45]\d\d)\b", re.IGNORECASE)
"""The paths of login and error pages, which a site still shows when it is closed as a whole."""


class Refusals(NamedTuple):
    """What the server's rules keep from a visitor."""

    by_path: dict[str, Refusal]
    is_behind_login: bool
    """Whether a stranger gets nothing at all. The rules that say so count against no single document."""


def server_refusals(
    root: Path, files: Collection[str], paths: Collection[str], addresses: Addresses, index: str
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


def _servers(root: Path, files: Collection[str], addresses: Addresses) -> Iterator[WebServer]:
    """A model of each server whose rule files the site has. The code for any other server is not imported."""
    if htaccess_files := files_named(".htaccess", files):
        from .apache.answer import Apache

        yield Apache(root, htaccess_files, addresses)
    if web_config_files := files_named("web.config", files):
        from .iis.answer import IIS

        yield IIS(root, web_config_files, addresses)


def _bars_on_the_whole_site(server: WebServer, paths: Collection[str], index: str) -> dict[Rule, Reason]:
    """The rules that bar every document and the index too. Whoever gets past those may see the index as well."""
    bars: dict[Rule, Reason] = {}
    while True:
        refusal = refusal_by(server, index, bars.keys())
        if not refusal or refusal.rule in bars:
            return bars
        for path in paths:
            if not _SHOWN_WHEN_CLOSED.search(path) and not refusal_by(server, path, bars.keys()):
                return bars
        bars[refusal.rule] = refusal.reason
