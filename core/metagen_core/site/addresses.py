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

from ..formats.html.html_format import HTML

ADDRESSES_FOR_A_GUESS = 200
"""So many of a sitemap's addresses are enough for `Addresses.guess_site_url`."""
_SCRIPT_SUFFIXES = (".php", ".asp", ".aspx", ".jsp", ".cfm", ".phtml")
INDEX_NAMES = (
    *(f"index{suffix}" for suffix in HTML.suffixes),
    *(f"default{suffix}" for suffix in HTML.suffixes),
    *(f"index{suffix}" for suffix in _SCRIPT_SUFFIXES),
    *(f"default{suffix}" for suffix in _SCRIPT_SUFFIXES),
)
"""The files that a server looks for when it is asked for a folder, in order."""
_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:|//")
_MOST_HOPS = 20
"""How many redirects or symbolic links in a row are followed."""
_BASE_DEPTHS = 5
"""A site is looked for at so many depths of a URL's path, from the server's root down."""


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
    """The valid, absolute URL of a link on the page at `base`. Empty unless it is an http or https URL."""
    try:
        address = urljoin(base or "https:", href.replace("\\", "/"))
    except ValueError:
        return ""
    if not re.match("(?i)https?://.", address):
        return ""
    return quote(address, safe="%/:?#[]@!$&'()*+,;=", errors="replace")


def without_index(address: str) -> str:
    """An address without the file name that a server adds by itself."""
    return re.sub(r"(?<=/)index\.html?$", "", address)


def is_folder_index(path: str) -> bool:
    """Whether a server sends this file for its folder's address."""
    return path.rpartition("/")[2].lower() in INDEX_NAMES


class Addresses:
    """Finds the file for an address, as the site's server would."""

    def __init__(self, files: Iterable[str], aliases: Mapping[str, str], site_url: str) -> None:
        self.files = set(files)
        self._aliases = aliases
        # Sites made on Windows or macOS rely on a server that ignores letter case and Unicode form.
        self._by_loose_path = {_loose(path): path for path in sorted([*self.files, *aliases], reverse=True)}
        self._located: dict[str, Target] = {}
        self._redirect_of: Callable[[str], str] | None = None
        self._set_address(site_url)

    def with_redirects(self, redirect_of: Callable[[str], str]) -> Addresses:
        """A copy that follows redirects. `redirect_of` gives the target for an address that has no file."""
        other = self.at(self.site_url)
        other._redirect_of = redirect_of
        return other

    def at(self, site_url: str) -> Addresses:
        """A copy for the same files under another site address."""
        other = copy.copy(self)
        other._set_address(site_url)
        return other

    def _set_address(self, site_url: str) -> None:
        parts = urlsplit(site_url)
        self.site_url = site_url
        """The site's address. Empty while it is not known."""
        self._host = _host(parts.netloc)
        self._base = unquote(parts.path) or "/"
        self._resolved: dict[tuple[str, str], Target | None] = {}

    @cached_property
    def home(self) -> str:
        """The home page's path, if there is one."""
        target = self.locate("")
        return target.path if target.exists else ""

    def folder_of(self, address: str, base: str) -> str:
        """What the relative links of the page at `address` start from. `base` is its `<base href>`, if any.

        The result is a path that begins at the server's root, or another site's URL.
        """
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
        """Where a link leads from a result of `folder_of`. None if it leaves the site or stays on its page."""
        try:
            return self._resolved[folder, href]
        except KeyError:
            target = self._resolved[folder, href] = self._resolve(folder, href)
            return target

    def locate(self, path: str) -> Target:
        """The file that a server sends for a path."""
        if path not in self._located:
            folder = path.rstrip("/") + "/" if path else ""
            index_pages = [folder + name for name in INDEX_NAMES]
            for candidate in (path, *index_pages, f"{path}.html"):
                if target := self._file(candidate):
                    break
            self._located[path] = target or Target(path, exists=False)
        return self._located[path]

    def guess_site_url(self, urls: Iterable[str]) -> str:
        """The address under which most of these absolute URLs name files of the site."""
        votes: Counter[str] = Counter()
        for url in urls:
            match = re.match(r"(https?://[\w.:-]+)(?:/|$)([^?#]*)", url, re.IGNORECASE)
            if not match:
                continue
            origin, path = match.groups()
            segments = path.replace(" ", "%20").split("/")
            for depth in range(min(len(segments), _BASE_DEPTHS)):
                if self.locate(unquote("/".join(segments[depth:]))).exists:
                    votes["/".join([origin, *segments[:depth], ""])] += 1
        return max(votes, key=lambda url: (votes[url], -len(url)), default="")

    def _resolve(self, folder: str, href: str, hops: int = 0) -> Target | None:
        """Does the work of `resolve`. `hops` counts the redirects that have been followed."""
        href = href.strip().replace("\\", "/").replace("\n", "")
        href = href.partition("#")[0].partition("?")[0]
        if _SCHEME.match(href):
            url = re.match(r"(?:https?:)?//(?P<host>[^/]*)(?P<path>.*)", href, re.IGNORECASE | re.DOTALL)
            if not url or not self._host or _host(url["host"]) != self._host:
                return None
            href = url["path"] or "/"
        elif not href or folder[0] != "/":  # It stays on its page, or the page's base is on another site.
            return None
        if "%" in href:
            href = self._unquoted(href, folder)
        from_root = href if href[0] == "/" else folder + href
        path = posixpath.normpath(from_root) + "/"
        if not path.startswith(self._base):
            return None
        target = self.locate(path[len(self._base) :].strip("/"))
        if target.exists or not self._redirect_of or hops == _MOST_HOPS:
            return target
        if not href.endswith("/"):
            path = path.removesuffix("/")
        if redirect := self._redirect_of(path):
            return self._resolve("/", redirect, hops + 1)
        return target

    def _unquoted(self, href: str, folder: str) -> str:
        """The link with its percent escapes decoded."""
        try:
            return unquote(href, errors="strict")
        except UnicodeDecodeError:  # Older pages spell é as %E9, and the file's name may have either spelling.
            raw = unquote(href, errors="surrogateescape")
            if "%" not in raw:
                target = self._resolve(folder, raw)
                if target and target.exists:
                    return raw
            return unquote(href, "cp1252")

    def _file(self, address: str) -> Target | None:
        """The file at exactly this address, reached through any symbolic links and in any letter case."""
        path = address
        for _ in range(_MOST_HOPS):
            if path in self.files:
                if self._aliases and _loose(address) != _loose(path):
                    return Target(path, address=address)
                return Target(path)
            followed = self._aliases.get(path) or self._by_loose_path.get(_loose(path)) or self._through_folder(path)
            if not followed or followed == path:
                return None
            path = followed
        return None

    def _through_folder(self, path: str) -> str:
        """The real path of one that passes through a symbolic link to a folder, or nothing."""
        if not self._aliases:
            return ""
        parts = path.split("/")
        for depth in range(1, len(parts)):
            if folder := self._aliases.get("/".join(parts[:depth])):
                return posixpath.normpath("/".join([folder, *parts[depth:]]))
        return ""


def _loose(path: str) -> str:
    """The path in lower case and in one Unicode form, for comparing."""
    return path.lower() if path.isascii() else unicodedata.normalize("NFC", path).lower()


def _host(netloc: str) -> str:
    """The host in lower case, without `www.` or a default port, for comparing."""
    return re.sub(r"^www\.|:(80|443)$", "", netloc.lower())
