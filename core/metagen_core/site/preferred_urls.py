"""The address by which each page is known, where that is not simply its path."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from urllib.parse import unquote

from ..model import Host
from .addresses import Target, is_folder_index, url_of, without_index
from .site import Site

_SUFFIX = ".html"
_MOST_PAGES = 200
"""The links of so many pages are enough to show how a site writes its addresses."""


def with_preferred_urls(site: Site, sitemap: Sequence[str]) -> Site:
    """Notes the addresses that a host gives its pages or, for a plain folder, whether its links leave out `.html`."""
    if site.host:
        return replace(site, urls=_host_urls(site, site.host))
    folder = site.addresses.folder_of("", "")
    listed = [(url, site.addresses.resolve(folder, url)) for url in sitemap[:_MOST_PAGES]]
    pages_by_has_suffix = _count_by_suffix(listed) or _count_by_suffix(_first_links(site))
    return replace(site, omits_html=pages_by_has_suffix[False] > pages_by_has_suffix[True])


def _host_urls(site: Site, host: Host) -> dict[str, str]:
    """Each rendered page's address: the host's if that leads to the page, and else one made from its path.

    Pelican gives a page that has only `Save_as` the address of a file that it never writes.
    """
    urls = {}
    for path, facts in host.files.items():
        if facts.url is None:
            continue
        named_path = unquote(facts.url, errors="surrogateescape").rstrip("/")
        if site.addresses.locate(named_path).path == path:
            urls[path] = facts.url
        else:
            urls[path] = without_index(f"/{url_of(path)}").removeprefix("/")
    return urls


def _first_links(site: Site) -> Iterator[tuple[str, Target | None]]:
    """Each link of the site's first pages, as it is written and with its target."""
    for path in list(site.documents)[:_MOST_PAGES]:
        hrefs = (link.href for link in site.documents[path].links)
        yield from zip(hrefs, site.targets[path], strict=True)


def _count_by_suffix(links: Iterable[tuple[str, Target | None]]) -> Counter[bool]:
    """How many pages the links name with `.html` (under True), and how many without (under False)."""
    spellings = set()
    for href, target in links:
        if target and target.exists and target.path.endswith(_SUFFIX) and not is_folder_index(target.path):
            spellings.add((target.path, _SUFFIX in href.lower()))
    return Counter(has_suffix for _, has_suffix in spellings)
