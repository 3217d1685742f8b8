"""Reads a whole site and settles each document's standing in it. Nothing private gets past this stage."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..config.options import Config
from ..formats.reading import read_documents
from ..hosts.facts import NO_FACTS, Host, PageFacts
from ..language.words import WordTable
from ..model import Body, Document, Kind, Reason
from ..system.progress import progress
from ..system.workers import Workers
from .addresses import Addresses, url_of
from .folder import Listing, list_files, type_of
from .links import Inbound, Targets, inbound_links, reachable, resolve_links
from .privacy import private_by_content, private_by_path, unindexed_reason
from .quotations import quoted_blocks
from .sitemap import sitemap_addresses
from .template import template_blocks, without_blocks


@dataclass(frozen=True, slots=True)
class Site:
    root: Path
    config: Config
    host: Host | None
    listing: Listing
    table: WordTable
    documents: dict[str, Document]
    """The public documents, by path."""
    left_alone: dict[str, Reason]
    skipped: dict[str, str]
    unindexed: dict[str, Reason]
    unlinked: frozenset[str]
    targets: Targets
    inbound: dict[str, list[Inbound]]
    home: str
    site_url: str
    """As set, or else as the sitemap or the home page gives it."""
    notes: list[str] = field(default_factory=list)

    def facts(self, path: str) -> PageFacts:
        return self.host.files.get(path, NO_FACTS) if self.host else NO_FACTS

    def url(self, path: str) -> str:
        url = self.facts(path).url
        return url_of(path) if url is None else url

    def is_writable(self, document: Document) -> bool:
        return not (document.frozen or self.config.sidecar or (document.type == "pdf" and self.config.pdf != "tag"))

    def lends_text(self, path: str) -> bool:
        """A listing only quotes other pages, and may quote private ones."""
        return self.unindexed.get(path) not in (Reason.UNLINKED, Reason.EXPIRED, Reason.LISTING)


def survey(root: Path, config: Config, host: Host | None, workers: Workers) -> Site:
    listing = list_files(root)
    facts = host.files if host else {}
    types = ("html",) if config.pdf == "off" else ("html", "pdf")
    sizes = {
        path: size for path, size in listing.sizes.items() if type_of(path) in types and (not host or path in facts)
    }
    private = private_by_path(root, sizes, listing.sizes, config, facts)
    wanted = {path: size for path, size in sizes.items() if path not in private}
    with progress("Reading", len(wanted), shown=not host) as advance:
        reading = read_documents(root, wanted, config, workers, advance)
    private |= private_by_content(reading.documents)
    private |= dict.fromkeys(reading.not_pages, Reason.FRAGMENT) | dict.fromkeys(reading.skipped, Reason.SKIPPED)

    addresses = Addresses(listing.sizes, listing.aliases, config.site_url)
    sitemap = [] if host else sitemap_addresses(root, listing.sizes)
    if not config.site_url:
        home = reading.documents.get(addresses.home)
        addresses.site_url = addresses.guess_site_url([*sitemap[:200], home.canonical if home else ""])
    targets = resolve_links(reading.documents, addresses)
    unlinked = _unlinked(reading.documents, targets, private, addresses, sitemap, host)

    public = {path: document for path, document in reading.documents.items() if path not in private}
    unindexed = {path: why for path in public if (why := unindexed_reason(public[path], facts.get(path), config))}
    unindexed |= {} if config.index_unlinked else dict.fromkeys(unlinked, Reason.UNLINKED)
    site = Site(
        root=root,
        config=config,
        host=host,
        listing=listing,
        table=reading.table,
        documents=public,
        left_alone=private,
        skipped=reading.skipped | listing.unreadable,
        unindexed=unindexed,
        unlinked=unlinked,
        targets=targets,
        inbound={},
        home=addresses.home,
        site_url=addresses.site_url,
    )
    documents = _own_content(site, _with_languages(site))
    # The home page goes first, so that a link in every page's menu counts as the home page's.
    lenders = sorted(filter(site.lends_text, documents), key=site.home.__ne__)
    return replace(site, documents=documents, inbound=inbound_links(documents, targets, lenders))


def _unlinked(
    documents: Mapping[str, Document],
    targets: Targets,
    private: Mapping[str, Reason],
    addresses: Addresses,
    sitemap: list[str],
    host: Host | None,
) -> frozenset[str]:
    if host:
        starts = [path for path, document in documents.items() if document.type == "html" and path not in private]
    elif addresses.home:
        # A sitemap often keeps the address that the site had when it was made.
        own = addresses.site_url
        moved = addresses.guess_site_url(sitemap[:200]) or own
        urls = (own + url.removeprefix(moved) if url.startswith(moved) and moved else url for url in sitemap)
        found = (addresses.resolve(addresses.folder_of("", ""), url) for url in urls)
        starts = [addresses.home, *(target.path for target in found if target and target.exists)]
    else:
        return frozenset()
    closed = {path for path, why in private.items() if why is not Reason.REDIRECT and (host or path != addresses.home)}
    return frozenset(documents.keys() - private.keys() - reachable(starts, documents, targets, closed, addresses))


def _with_languages(site: Site) -> dict[str, Document]:
    """A PDF that declares no language takes that of the first page that links to it."""

    def language(path: str) -> str:
        return site.facts(path).lang or site.documents[path].lang

    linking: dict[str, str] = {}
    if any(document.type == "pdf" for document in site.documents.values()):
        for path in site.documents:
            for target in site.targets[path] if language(path) else ():
                if target and type_of(target.path) == "pdf":
                    linking.setdefault(target.path, language(path))
    return {
        path: document
        if document.lang and document.lang == language(path)
        else replace(
            document,
            lang=language(path) or linking.get(path) or site.config.language,
            lang_assumed=not language(path),
        )
        for path, document in site.documents.items()
    }


def _own_content(site: Site, documents: dict[str, Document]) -> dict[str, Document]:
    """Takes out the template, and what a page quotes from other pages. A page of nothing but teasers is a listing."""
    template, own = template_blocks(documents), dict(documents)
    unseen = {path for path, why in site.left_alone.items() if why is not Reason.REDIRECT}
    for path, document in documents.items():
        quoted, teasers = quoted_blocks(document, site.targets[path], documents, unseen)
        if blocks := quoted | template.get(path, set()):
            own[path] = without_blocks(document, blocks)
        if teasers > 1 and path != site.home and not site.host and len(own[path].body.first(Kind.PROSE)) < 40:
            site.unindexed.setdefault(path, Reason.LISTING)
        if site.unindexed.get(path) is Reason.LISTING:
            own[path] = replace(document, body=Body(), words=site.table.encode(""))
    return own
