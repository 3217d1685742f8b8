"""The link graph: which documents a visitor can reach, and what the links to each one call it."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Mapping
from functools import partial
from typing import NamedTuple

from ..language.function_words import primary
from ..language.link_text import name_in
from ..model import Document
from .addresses import Addresses, Target

Targets = Mapping[str, list[Target | None]]
"""For each document, where each of its links leads."""

_MOST_INBOUND = 60


class Inbound(NamedTuple):
    source: str
    text: str
    """Empty where the link says nothing, as "click here" does."""
    in_content: bool


def resolve_links(documents: Mapping[str, Document], addresses: Addresses) -> Targets:
    return {path: _targets(document, path, addresses) for path, document in documents.items()}


def reachable(
    starts: Iterable[str],
    documents: Mapping[str, Document],
    targets: Targets,
    closed: Container[str],
    addresses: Addresses,
) -> set[str]:
    """Every file that links lead to from the starts, without passing through a closed document."""
    queue = [Target(path) for path in starts]
    seen = set(queue)
    while queue:
        path, _, address = queue.pop()
        if path in documents and path not in closed:
            # Seen through a symbolic link, a page's relative links lead elsewhere.
            aliased = address and address.count("/") < 20 and len(seen) < 10 * len(documents) + 1000
            found = {*targets[path], *(_targets(documents[path], address, addresses) if aliased else ())}
            new = sorted(target for target in found - seen if target and target.exists)
            seen.update(new)
            queue += new
    return {target.path for target in seen}


def inbound_links(
    documents: Mapping[str, Document], targets: Targets, lenders: Collection[str]
) -> dict[str, list[Inbound]]:
    """The links to each document, the most telling first. A menu counts once, however many pages carry it."""
    inbound: dict[str, list[Inbound]] = defaultdict(list)
    menus: set[tuple[str, str]] = set()
    for source in lenders:
        document = documents[source]
        lang = primary(document.lang)
        here: set[tuple[str, str]] = set()
        for link, target in zip(document.links, targets[source], strict=True):
            if target is None or target.path == source or target.path not in documents:
                continue
            key, in_content = (target.path, link.text), link.block >= 0
            seen = here if in_content else menus
            if key not in seen:
                seen.add(key)
                inbound[target.path] += [Inbound(source, name, in_content) for name in name_in(link.text, lang) or [""]]
    for path, links in inbound.items():
        lang = documents[path].lang
        if len(links) > 1:
            links.sort(key=partial(_rank, documents, lang))
        del links[_MOST_INBOUND:]
    return dict(inbound)


def _rank(documents: Mapping[str, Document], lang: str, link: Inbound) -> tuple[bool, bool, bool, bool]:
    """An index that links to everything says less about a document than the page that introduces it."""
    source = documents[link.source]
    return not link.text, source.lang != lang, not link.in_content, len(source.links) > 400


def _targets(document: Document, address: str, addresses: Addresses) -> list[Target | None]:
    folder, resolve = addresses.folder_of(address, document.base), addresses.resolve
    return [resolve(folder, link.href) for link in document.links]
