"""The address by which each page is known, where that is not simply its path."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from urllib.parse import unquote

from .addresses import Target, is_folder_index, url_of, without_index
from .site import Site

_SUFFIX = ".html"
_MOST_PAGES = 200
"""The links of so many are enough to show a habit."""


def with_preferred_urls(site: Site, sitemap: Sequence[str]) -> Site:
    """Takes a host's addresses where they lead to their pages, and notes whether a folder's leave out `.html`."""
    if site.host:
        return replace(site, urls=dict(_of_the_host(site)))
    folder = site.addresses.folder_of("", "")
    habits = _habits((url, site.addresses.resolve(folder, url)) for url in sitemap[:_MOST_PAGES])
    habits = habits or _habits(_first_links(site))
    return replace(site, omits_html=habits[False] > habits[True])


def _of_the_host(site: Site) -> Iterator[tuple[str, str]]:
    """Pelican gives a page that has only `Save_as` the address of a file that it never writes."""
    for path, facts in site.host.files.items() if site.host else ():
        if facts.url is not None:
            named = unquote(facts.url, errors="surrogateescape").rstrip("/")
            leads_there = site.addresses.locate(named).path == path
            yield path, facts.url if leads_there else without_index(f"/{url_of(path)}")[1:]


def _first_links(site: Site) -> Iterator[tuple[str, Target | None]]:
    for path in list(site.documents)[:_MOST_PAGES]:
        hrefs = (link.href for link in site.documents[path].links)
        yield from zip(hrefs, site.targets[path], strict=True)


def _habits(links: Iterable[tuple[str, Target | None]]) -> Counter[bool]:
    """How many pages are named with their suffix, and how many without."""
    ways = set()
    for href, target in links:
        if target and target.exists and target.path.endswith(_SUFFIX) and not is_folder_index(target.path):
            ways.add((target.path, _SUFFIX in href.lower()))
    return Counter(has_suffix for _, has_suffix in ways)
