"""Where a site's own redirects send an address that has no file: those in `_redirects`, and in `.htaccess`."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from ...system.reading import decode_file
from ..addresses import Addresses
from .server import files_named

_FILE_NAME = "_redirects"
"""Read by Netlify, Cloudflare Pages and GitLab Pages."""
_RULE = re.compile(r"^[ \t]*(/\S*)[ \t]+((?:/|https?:)\S*)(?:[ \t]+(\d{3}))?", re.MULTILINE)
_PLACEHOLDER = re.compile(r"\*|:[a-zA-Z]\w*")


class _Redirect(NamedTuple):
    """A line of `_redirects`. `placeholders` has the name by which `target` refers to each group of `source`."""

    source: re.Pattern[str]
    placeholders: list[str]
    target: str


class Redirects:
    """A site's redirects. Addresses start at the server's root."""

    def __init__(self, root: Path, files: Collection[str], addresses: Addresses) -> None:
        self._rules: list[_Redirect] = []
        if _FILE_NAME in files:
            for source, target, status in _RULE.findall(_text_of(root / _FILE_NAME)):
                if _leads_to_a_page(source, status):
                    self._rules.append(_parse_redirect(source, target))
        self._apache = None
        if htaccess_files := files_named(".htaccess", files):
            from .apache.answer import Apache

            self._apache = Apache(root, htaccess_files, addresses)

    def target_of(self, address: str) -> str:
        """Where the first rule that fits sends a visitor, or nothing."""
        for source, placeholders, target in self._rules:
            if match := source.fullmatch(address):
                return _filled(target, dict(zip(placeholders, match.groups(""), strict=True)))
        return self._apache.redirect_of(address) if self._apache else ""


def _text_of(file: Path) -> str:
    """The text of a file of redirects. One that cannot be read has none, since it makes nothing private."""
    try:
        return decode_file(file.read_bytes())
    except OSError:
        return ""


def _filled(target: str, values: dict[str, str]) -> str:
    """A rule's target with the values of its placeholders."""
    return _PLACEHOLDER.sub(lambda placeholder: values.get(placeholder[0], placeholder[0]), target)


def _leads_to_a_page(source: str, status: str) -> bool:
    """Whether a rule is worth following: it neither gives an error nor answers every address with one page."""
    is_catch_all = source == "/*" and status == "200"
    return not is_catch_all and not status.startswith(("4", "5"))


def _parse_redirect(source: str, target: str) -> _Redirect:
    """Compiles a rule. `/news/:year/*` fits /news/2014/may/fair, and a closing slash makes no difference."""
    source = unquote(source).rstrip("/")
    pattern, *literals = map(re.escape, _PLACEHOLDER.split(source))
    names = []
    for placeholder, literal in zip(_PLACEHOLDER.findall(source), literals, strict=True):
        if placeholder == "*":
            pattern += "(.*)" + literal
            names.append(":splat")
        else:
            pattern += "([^/]+)" + literal
            names.append(placeholder)
    pattern = pattern.replace("/(.*)", "(?:/(.*))?")
    return _Redirect(re.compile(f"{pattern}/?"), names, target)
