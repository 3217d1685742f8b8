"""Finds the document that a person means: by its path, its address, or the path of its source."""

from collections import defaultdict
from collections.abc import Collection
from urllib.parse import unquote, urlsplit

from ..config.checks import nearest
from ..formats.table import type_of
from ..model import Host
from .addresses import Addresses
from .folder import Listing


class Names:
    """All the names of a site's documents, private ones too."""

    def __init__(self, listing: Listing, site_url: str, host: Host | None) -> None:
        self._addresses, self._knows_address = Addresses(listing.sizes, listing.aliases, site_url), bool(site_url)
        self._base, self._names = host.base if host else "", list(filter(type_of, listing.sizes))
        self._by_source: dict[str, list[str]] = defaultdict(list)
        self._by_content_path: dict[str, list[str]] = defaultdict(list)
        for path, facts in (host.files if host else {}).items():
            if facts.source and type_of(path):
                self._names.append(facts.source)
                self._by_source[facts.source.lower()].append(path)
                self._by_content_path[facts.source.lower().partition("/")[2]].append(path)

    def documents(self, name: str) -> Collection[str]:
        """The paths that a name stands for. One source may give a page in each language."""
        name = name.replace("\\", "/").removeprefix("./")
        if name.lower() in self._by_source:
            return self._by_source[name.lower()]
        path = name.lstrip("/")
        targets = [self._addresses.resolve("/", name)] if name.startswith("/") or "://" in name else []
        if "://" in name and not self._knows_address:
            path = urlsplit(name.replace("[", "%5B")).path.lstrip("/")
        if path.startswith(self._base):
            path = path.removeprefix(self._base)
            spellings = path, unquote(path.partition("#")[0].partition("?")[0])
            targets += [self._addresses.locate(spelling.rstrip("/")) for spelling in spellings]
        found = [target.path for target in targets if target and target.exists and type_of(target.path)]
        return found[:1] or self._by_content_path.get(name.lower(), [])

    def hint(self, name: str) -> str:
        """A sentence that names the likeliest document, or nothing if the site has none."""
        known = {other.lower(): other for other in self._names}
        return f' The nearest is "{known[nearest(name, known)]}".' if known else ""
