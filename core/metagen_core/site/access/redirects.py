"""Where a site's own redirects send an address that has no file: those in `_redirects`, and in `.htaccess`."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from ...system.reading import decode_file
from ..addresses import Addresses

_FILE_NAME = "_redirects"
"""Read by Netlify, Cloudflare Pages and GitLab Pages."""
_RULE = re.compile(r"^[ \t]*(/\S*)[ \t]+((?:/|https?:)\S*)(?:[ \t]+(\d{3}))?", re.MULTILINE)
_PLACEHOLDER = re.compile(r"\*|:[a-zA-Z]\w*")


class _Redirect(NamedTuple):
    source: re.Pattern[str]
    placeholders: list[str]
    target: str


class Redirects:
    """A site's redirects. Addresses start at the server's root."""

    def __init__(self, root: Path, files: Collection[str], addresses: Addresses) -> None:
        text = decode_file((root / _FILE_NAME).read_bytes()) if _FILE_NAME in files else ""
        self._rules = [
            _redirect(source, target) for source, target, status in _RULE.findall(text) if _helps(source, status)
        ]
        self._apache = None
        if found := [path for path in files if path.rpartition("/")[2].lower() == ".htaccess"]:
            from .apache.answer import Apache

            self._apache = Apache(root, found, addresses)

    def target_of(self, address: str) -> str:
        """Where the first rule that fits sends a visitor, or nothing."""
        for source, placeholders, target in self._rules:
            if found := source.fullmatch(address):
                for name, value in zip(placeholders, found.groups(""), strict=True):
                    target = target.replace(name, value)
                return target
        return self._apache.redirect_of(address) if self._apache else ""


def _helps(source: str, status: str) -> bool:
    """An error page does not, and nor does a rule that answers every address with one page."""
    is_catch_all = source == "/*" and status == "200"
    return not is_catch_all and not status.startswith(("4", "5"))


def _redirect(source: str, target: str) -> _Redirect:
    """`/news/:year/*` fits /news/2014/may/fair. A closing slash makes no difference."""
    source = unquote(source).rstrip("/")
    placeholders = _PLACEHOLDER.findall(source)
    first, *literals = map(re.escape, _PLACEHOLDER.split(source))
    pattern = first
    for placeholder, literal in zip(placeholders, literals, strict=True):
        pattern += ("(.*)" if placeholder == "*" else "([^/]+)") + literal
    pattern = pattern.replace("/(.*)", "(?:/(.*))?")
    names = [":splat" if placeholder == "*" else placeholder for placeholder in placeholders]
    return _Redirect(re.compile(f"{pattern}/?"), names, target)
