"""Finds the document that a person means: by its path, its address, or the path of its source."""

from __future__ import annotations

import copy
from collections import defaultdict
from collections.abc import Mapping, Sequence
from urllib.parse import unquote, urlsplit

from ..config.checks import nearest
from ..formats.table import type_of
from ..model import NO_FACTS, Host
from .addresses import Addresses


class Names:
    """All the names of a site's documents, private ones too."""

    def __init__(self, addresses: Addresses, host: Host | None) -> None:
        self._addresses = addresses
        self._files = host.files if host else {}
        self._base = host.base if host else ""
        self._names = list(filter(type_of, sorted(addresses.files)))
        self.knows_sources = True
        """False for a plugin's output, where a name that fits nothing may be a source's."""
        self._by_source: dict[str, list[str]] = defaultdict(list)
        self._by_content_path: dict[str, list[str]] = defaultdict(list)
        for path, facts in self._files.items():
            if facts.source and type_of(path):
                self._names.append(facts.source)
                self._by_source[facts.source.lower()].append(path)
                self._by_content_path[facts.source.lower().partition("/")[2]].append(path)

    def without_sources(self, found: Mapping[str, list[str]]) -> Names:
        """The same names for a plugin's output, with the documents that have been found for some others."""
        names = copy.copy(self)
        names.knows_sources = False
        names._by_content_path = {name.replace("\\", "/").removeprefix("./").lower(): found[name] for name in found}
        return names

    def documents(self, name: str) -> Sequence[str]:
        """The paths that a name stands for. One source may give a page in each language."""
        if not name:
            return []
        name = name.replace("\\", "/").removeprefix("./")
        if name.lower() in self._by_source:
            return self._by_source[name.lower()]
        path = name.lstrip("/")
        targets = [self._addresses.resolve("/", name)] if name.startswith("/") or "://" in name else []
        if "://" in name and not self._addresses.site_url:
            path = urlsplit(name.replace("[", "%5B")).path.lstrip("/")
        if path.startswith(self._base):
            path = path.removeprefix(self._base)
            spellings = path, unquote(path.partition("#")[0].partition("?")[0])
            targets += [self._addresses.locate(spelling.rstrip("/")) for spelling in spellings]
        found = [target.path for target in targets if target and target.exists and type_of(target.path)]
        return found[:1] or self._by_content_path.get(name.lower(), [])

    def name_for(self, path: str) -> str:
        """What a new row calls a document: its source, which outlasts a change of address, if no other page has it."""
        source = self._files.get(path, NO_FACTS).source
        return source if self._by_source.get(source.lower()) == [path] else self._base + path

    def hint(self, name: str) -> str:
        """A sentence that names the likeliest document, or nothing if the site has none."""
        known = {other.lower(): other for other in self._names}
        return f' The nearest is "{known[nearest(name, known)]}".' if known else ""
