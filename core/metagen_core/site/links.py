"""The link graph: which documents a visitor can reach, and what the links to each one call it."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from ..language.codes import primary
from ..language.link_text import name_in
from ..model import Document, Reason
from .addresses import ADDRESSES_FOR_A_GUESS, Addresses, Target

Targets = Mapping[str, list[Target | None]]
"""For each document, where each of its links leads."""

_MOST_INBOUND = 60
_MOST_LINKS_OF_AN_ORDINARY_PAGE = 400

# Symbolic links in a loop give a page endless addresses. These bound how many are followed.
_MOST_ADDRESS_DEPTH = 20
_MOST_ADDRESSES_PER_DOCUMENT = 10
_SPARE_ADDRESSES = 1000


class Inbound(NamedTuple):
    """A link, as its target sees it."""

    source: str
    text: str
    """Empty where the link says nothing, as "click here" does."""
    in_content: bool


def resolve_links(documents: Mapping[str, Document], addresses: Addresses) -> Targets:
    """Where each link of each document leads."""
    return {path: _targets(document, path, addresses) for path, document in documents.items()}


def unlinked_documents(
    public: Mapping[str, Document],
    linking: Mapping[str, Document],
    targets: Targets,
    left_out: Mapping[str, Reason],
    addresses: Addresses,
    sitemap: Sequence[str] | None,
) -> frozenset[str]:
    """The public documents that no visitor is led to. `sitemap` is None under a host, all of whose pages count."""
    closed = {path for path, reason in left_out.items() if reason is not Reason.REDIRECT}
    if sitemap is None:
        starts = [path for path, document in public.items() if document.is_page]
    else:
        starts = [addresses.home, *_listed(sitemap, addresses)]
        closed.discard(addresses.home)
    return frozenset(public.keys() - _reachable(starts, linking, targets, closed, addresses))


def _listed(sitemap: Sequence[str], addresses: Addresses) -> Iterator[str]:
    """The files that a sitemap lists. It often keeps the address that the site had when it was made."""
    old_site_url = addresses.guess_site_url(sitemap[:ADDRESSES_FOR_A_GUESS])
    for url in sitemap:
        if old_site_url and url.startswith(old_site_url):
            url = addresses.site_url + url.removeprefix(old_site_url)
        target = addresses.resolve(addresses.folder_of("", ""), url)
        if target and target.exists:
            yield target.path


def _reachable(
    starts: Iterable[str],
    documents: Mapping[str, Document],
    targets: Targets,
    closed: Container[str],
    addresses: Addresses,
) -> set[str]:
    """Every file that links lead to from the starts, without passing through a closed document."""
    queue = [Target(path) for path in starts]
    seen = set(queue)
    most_addresses = _MOST_ADDRESSES_PER_DOCUMENT * len(documents) + _SPARE_ADDRESSES
    while queue:
        path, _, address = queue.pop()
        if path not in documents or path in closed:
            continue
        linked = set(targets[path])
        # Seen through a symbolic link, a page's relative links lead elsewhere.
        if address and address.count("/") < _MOST_ADDRESS_DEPTH and len(seen) < most_addresses:
            linked.update(_targets(documents[path], address, addresses))
        new = sorted(target for target in linked - seen if target and target.exists)
        seen.update(new)
        queue += new
    return {target.path for target in seen}


def inbound_links(
    documents: Mapping[str, Document], targets: Targets, link_sources: Collection[str]
) -> dict[str, list[Inbound]]:
    """The links to each document, the most telling first. A menu counts once, however many pages carry it."""
    inbound: dict[str, list[Inbound]] = defaultdict(list)
    seen_in_menus: set[tuple[str, str]] = set()
    for source in link_sources:
        document = documents[source]
        lang = primary(document.lang)
        seen_in_content: set[tuple[str, str]] = set()
        for link, target in zip(document.links, targets[source], strict=True):
            if target is None or target.path == source or target.path not in documents:
                continue
            key = (target.path, link.text)
            in_content = link.block >= 0
            seen = seen_in_content if in_content else seen_in_menus
            if key not in seen:
                seen.add(key)
                for name in name_in(link.text, lang) or [""]:
                    inbound[target.path].append(Inbound(source, name, in_content))
    for path, links in inbound.items():
        lang = documents[path].lang
        if len(links) > 1:
            links.sort(key=partial(_rank, documents, lang))
        del links[_MOST_INBOUND:]
    return dict(inbound)


def _rank(documents: Mapping[str, Document], lang: str, link: Inbound) -> tuple[bool, bool, bool, bool]:
    """A sort key that puts first the links that have text, are in the target's language, and stand in content.

    An index that links to everything says less about a document than the page that introduces it.
    """
    source = documents[link.source]
    is_from_an_index = len(source.links) > _MOST_LINKS_OF_AN_ORDINARY_PAGE
    return not link.text, source.lang != lang, not link.in_content, is_from_an_index


def _targets(document: Document, address: str, addresses: Addresses) -> list[Target | None]:
    """Where each link of a document leads when it is served at `address`."""
    folder = addresses.folder_of(address, document.base)
    resolve = addresses.resolve
    return [resolve(folder, link.href) for link in document.links]
