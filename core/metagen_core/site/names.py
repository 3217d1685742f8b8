"""Finds the document that a person means: by its path, its address, or the path of its source."""

from __future__ import annotations

import copy
from collections import defaultdict
from collections.abc import Mapping, Sequence
from urllib.parse import unquote, urlsplit

from ..config.checks import nearest
from ..formats.table import type_of
from ..model import NO_FACTS, Host
from .addresses import Addresses, Target


class Names:
    """All the names of a site's documents, private ones too."""

    def __init__(self, addresses: Addresses, host: Host | None) -> None:
        self._addresses = addresses
        self._files = host.files if host else {}
        self._base = host.base if host else ""
        """For a subsite, its folder in the main site. The names of its documents start with that."""
        self._names = list(filter(type_of, sorted(addresses.files)))
        self.knows_sources = True
        """False for a plugin's output, where a name that fits nothing may be a source's."""
        self._by_source: dict[str, list[str]] = defaultdict(list)
        self._by_content_path: dict[str, list[str]] = defaultdict(list)
        """By the source's path without its first folder, such as `docs/`."""
        for path, facts in self._files.items():
            if facts.source and type_of(path):
                self._names.append(facts.source)
                self._by_source[facts.source.lower()].append(path)
                self._by_content_path[facts.source.lower().partition("/")[2]].append(path)

    def without_sources(self, paths_by_name: Mapping[str, list[str]]) -> Names:
        """A copy for a plugin's output, whose sources are not known. `paths_by_name` has those that were worked out."""
        names = copy.copy(self)
        names.knows_sources = False
        names._by_content_path = {_as_path(name).lower(): paths for name, paths in paths_by_name.items()}
        return names

    def documents(self, name: str) -> Sequence[str]:
        """The paths that a name stands for. One source may give a page in each language."""
        if not name:
            return []
        name = _as_path(name)
        if name.lower() in self._by_source:
            return self._by_source[name.lower()]
        for target in self._targets_of(name):
            if target and target.exists and type_of(target.path):
                return [target.path]
        return self._by_content_path.get(name.lower(), [])

    def _targets_of(self, name: str) -> list[Target | None]:
        """Where a name leads if it is read as an address, as a file's path, and as a path with percent escapes."""
        targets = []
        is_url = "://" in name
        if is_url or name.startswith("/"):
            targets.append(self._addresses.resolve("/", name))
        path = name.lstrip("/")
        if is_url and not self._addresses.site_url:
            # Without the site's address, any host will do. `urlsplit` would take a bracket for an IPv6 address.
            path = urlsplit(name.replace("[", "%5B")).path.lstrip("/")
        if path.startswith(self._base):
            path = path.removeprefix(self._base)
            unescaped = unquote(path.partition("#")[0].partition("?")[0])
            targets.append(self._addresses.locate(path.rstrip("/")))
            targets.append(self._addresses.locate(unescaped.rstrip("/")))
        return targets

    def name_for(self, path: str) -> str:
        """The name for a document in a new row of the corrections.

        That is its source, which outlasts a change of address, if no other page has the same one. Else it is its path.
        """
        source = self._files.get(path, NO_FACTS).source
        if self._by_source.get(source.lower()) == [path]:
            return source
        return self._base + path

    def hint(self, name: str) -> str:
        """A sentence that names the likeliest document, or nothing if the site has none."""
        known = {other.lower(): other for other in self._names}
        if not known:
            return ""
        return f' The nearest is "{known[nearest(name, known)]}".'


def _as_path(name: str) -> str:
    return name.replace("\\", "/").removeprefix("./")
