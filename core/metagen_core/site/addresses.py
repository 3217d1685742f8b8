"""Turns what a link says into the path of a file in the site, and a path into its address."""

from __future__ import annotations

import copy
import posixpath
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple
from urllib.parse import quote, unquote, urljoin, urlsplit

from ..formats.html import HTML

_SCRIPTS = (".php", ".asp", ".aspx", ".jsp", ".cfm", ".phtml")
INDEX_NAMES = tuple(
    name + suffix for kind in (HTML.suffixes, _SCRIPTS) for name in ("index", "default") for suffix in kind
)
_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:|//")
_MOST_HOPS = 20


class Target(NamedTuple):
    """Where in the site a link leads."""

    path: str
    exists: bool = True
    address: str = ""
    """Where the link led, if that is a symbolic link to `path`."""


def url_of(path: str) -> str:
    """A path as a relative URL."""
    return quote(path, errors="surrogateescape")


def absolute(href: str, base: str) -> str:
    """Where a link leads from an address, as a valid URL. Nothing unless that is on the web."""
    try:
        address = urljoin(base or "https:", href.replace("\\", "/"))
    except ValueError:
        return ""
    return quote(address, safe="%/:?#[]@!$&'()*+,;=", errors="replace") if re.match("(?i)https?://.", address) else ""


def without_index(address: str) -> str:
    """An address without the file name that a server adds by itself."""
    return re.sub(r"(?<=/)index\.html?$", "", address)


def is_folder_index(path: str) -> bool:
    """Whether a server sends this file for its folder's address."""
    return path.rpartition("/")[2].lower() in INDEX_NAMES


class Addresses:
    """The files of a site, as a server finds them."""

    def __init__(self, files: Iterable[str], aliases: Mapping[str, str], site_url: str) -> None:
        self.files = set(files)
        self._aliases = aliases
        # Sites made on Windows or macOS rely on a server that ignores letter case and Unicode form.
        self._loosely = {_loose(path): path for path in sorted([*self.files, *aliases], reverse=True)}
        self._located: dict[str, Target] = {}
        self._redirect_of: Callable[[str], str] | None = None
        self._set_address(site_url)

    def with_redirects(self, redirect_of: Callable[[str], str]) -> Addresses:
        """The same files, on a server that may send a visitor on from an address that has none."""
        other = self.at(self.site_url)
        other._redirect_of = redirect_of
        return other

    def at(self, site_url: str) -> Addresses:
        """The same files under another address."""
        other = copy.copy(self)
        other._set_address(site_url)
        return other

    def _set_address(self, site_url: str) -> None:
        parts = urlsplit(site_url)
        self.site_url = site_url
        """Empty while it is not known."""
        self._host = _host(parts.netloc)
        self._base = unquote(parts.path) or "/"
        self._known: dict[tuple[str, str], Target | None] = {}

    @cached_property
    def home(self) -> str:
        """The home page's path, if there is one."""
        found = self.locate("")
        return found.path if found.exists else ""

    def folder_of(self, address: str, base: str) -> str:
        """What a page's relative links start from: a path that begins at the server's root, or another site's URL."""
        folder = self._base + address[: address.rfind("/") + 1]
        if not base:
            return folder
        try:
            parts = urlsplit(urljoin(quote(folder, errors="surrogateescape"), base.replace("\\", "/")))
        except ValueError:
            return folder
        if parts.netloc and self._host and _host(parts.netloc) != self._host:
            return parts.geturl()
        return unquote(parts.path[: parts.path.rfind("/") + 1]) or "/"

    def resolve(self, folder: str, href: str) -> Target | None:
        """Where a link leads. None for one that leaves the site or stays on its page."""
        try:
            return self._known[folder, href]
        except KeyError:
            target = self._known[folder, href] = self._resolve(folder, href)
            return target

    def locate(self, path: str) -> Target:
        """The file that a server sends for a path."""
        if path not in self._located:
            folder = path.rstrip("/") + "/" if path else ""
            names = [path, *(folder + name for name in INDEX_NAMES), f"{path}.html"]
            found = (target for name in names if (target := self._file(name)))
            self._located[path] = next(found, Target(path, exists=False))
        return self._located[path]

    def guess_site_url(self, urls: Iterable[str]) -> str:
        """The address under which most of these absolute URLs name files of the site."""
        votes: Counter[str] = Counter()
        for url in urls:
            if found := re.match(r"(https?://[\w.:-]+)(?:/|$)([^?#]*)", url, re.IGNORECASE):
                parts = found[2].replace(" ", "%20").split("/")
                for depth in range(min(len(parts), 5)):
                    if self.locate(unquote("/".join(parts[depth:]))).exists:
                        votes["/".join([found[1], *parts[:depth], ""])] += 1
        return max(votes, key=lambda url: (votes[url], -len(url)), default="")

    def _resolve(self, folder: str, href: str, hops: int = 0) -> Target | None:
        href = href.strip().replace("\\", "/").replace("\n", "").partition("#")[0].partition("?")[0]
        if _SCHEME.match(href):
            found = re.match(r"(?:https?:)?//([^/]*)(.*)", href, re.IGNORECASE | re.DOTALL)
            if not found or not self._host or _host(found[1]) != self._host:
                return None
            href = found[2] or "/"
        elif not href or folder[0] != "/":
            return None
        if "%" in href:
            href = self._unquoted(href, folder)
        path = posixpath.normpath(href if href[0] == "/" else folder + href) + "/"
        if not path.startswith(self._base):
            return None
        target = self.locate(path[len(self._base) :].strip("/"))
        if target.exists or not self._redirect_of or hops == _MOST_HOPS:
            return target
        redirect = self._redirect_of(path if href.endswith("/") else path[:-1])
        return self._resolve("/", redirect, hops + 1) if redirect else target

    def _unquoted(self, href: str, folder: str) -> str:
        try:
            return unquote(href, errors="strict")
        except UnicodeDecodeError:  # Older pages spell é as %E9, and the file's name may have either spelling.
            raw = unquote(href, errors="surrogateescape")
            target = self._resolve(folder, raw) if "%" not in raw else None
            return raw if target and target.exists else unquote(href, "cp1252")

    def _file(self, address: str) -> Target | None:
        path = address
        for _ in range(_MOST_HOPS):
            if path in self.files:
                return Target(path, address=address if self._aliases and _loose(address) != _loose(path) else "")
            followed = self._aliases.get(path) or self._loosely.get(_loose(path)) or self._through_folder(path)
            if not followed or followed == path:
                return None
            path = followed
        return None

    def _through_folder(self, path: str) -> str:
        parts = path.split("/") if self._aliases else []
        for depth in range(1, len(parts)):
            if folder := self._aliases.get("/".join(parts[:depth])):
                return posixpath.normpath("/".join([folder, *parts[depth:]]))
        return ""


def _loose(path: str) -> str:
    return path.lower() if path.isascii() else unicodedata.normalize("NFC", path).lower()


def _host(netloc: str) -> str:
    return re.sub(r"^www\.|:(80|443)$", "", netloc.lower())
