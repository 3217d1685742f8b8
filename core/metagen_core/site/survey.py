"""Reads a whole site and settles each document's standing in it. Nothing private gets past this stage."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from ..config.options import Config
from ..errors import DocumentError
from ..formats.office import is_office_file
from ..formats.reading import Reading, read_documents
from ..formats.shelf import Shelf
from ..formats.table import format_of
from ..model import NO_FACTS, Document, Host, PageFacts, ReadOnlyReason, Reason
from ..system.progress import progress
from ..system.reading import digest_of, read_bytes
from ..system.terminal import plural
from ..system.workers import Workers
from .access.robots import robots_text
from .access.sitemap import sitemap_addresses
from .addresses import Addresses
from .content import with_languages, with_own_content
from .copies import main_language
from .folder import Listing, list_files
from .guards import require_corrections_outside
from .home import model_file, read_entrance
from .inputs import read_inputs
from .links import inbound_links, resolve_links, unlinked_documents
from .names import Names
from .pins import pinned_digests
from .plugin_build import plugin_build
from .privacy import private_by_content, private_by_path
from .site import Site
from .teasers import linked_headings

_NEVER_CHANGED = (Reason.EXCLUDED, Reason.UNKNOWN, Reason.SKIPPED)


def survey(root: Path, config: Config, host: Host | None, workers: Workers, shelf: Shelf | None = None) -> Site:
    """Lists, reads and sorts out a site's documents."""
    listing, facts = list_files(root), host.files if host else {}
    require_corrections_outside(root, listing, config, host)
    sizes = {path: size for path, size in listing.sizes.items() if _is_document(path, config, host)}
    robots = robots_text(root)
    sitemap = [] if host else sitemap_addresses(root, listing.sizes, robots)
    addresses = Addresses(listing.sizes, listing.aliases, config.site_url)
    entrance = read_entrance(root, addresses.home, config)
    if not config.site_url:
        addresses.site_url = addresses.guess_site_url([*sitemap[:200], entrance.canonical if entrance else ""])
    model = model_file(root, addresses.home, sizes, listing)

    left_out, rules, is_behind_login = private_by_path(root, sizes, listing, config, facts, addresses, robots, model)
    with progress("Reading", len(sizes) - len(left_out), shown=not host) as advance:
        wanted = {path: size for path, size in sizes.items() if path not in left_out}
        reading = (shelf.read if shelf else read_documents)(root, wanted, config, workers, advance)
    linking = {entrance.path: entrance} | reading.documents if entrance else reading.documents
    included = {path for document in linking.values() for path in document.includes}
    left_out |= private_by_content(reading.documents, included, facts, addresses)
    built = None if host else plugin_build(root, listing, addresses)
    if built:
        left_out = dict.fromkeys(built.left_alone(reading.documents), Reason.BY_THE_PLUGIN) | left_out
    left_out |= dict.fromkeys(reading.skipped, Reason.SKIPPED)

    targets = resolve_links(linking, addresses)
    public = {path: document for path, document in reading.documents.items() if path not in left_out}
    if host or entrance:
        unlinked = unlinked_documents(public, linking, targets, left_out, addresses, None if host else sitemap)
    else:
        linked = {target.path for path in public for target in targets[path] if target}
        unlinked = frozenset(filter(is_office_file, public.keys() - linked))
    unindexed = dict(_unindexed(public, facts, unlinked, config))
    if built and built.indexed is not None:
        unindexed = {path: Reason.NOT_IN_THE_INDEX for path in public if path not in built.indexed}
    pins = pinned_digests(root, listing.sizes)
    for path in pins.keys() & public.keys():
        public[path] = replace(public[path], read_only=ReadOnlyReason.PINNED)
    site = Site(
        root=root,
        config=config,
        host=host,
        listing=listing,
        table=reading.table,
        documents=public,
        left_out=dict(sorted(left_out.items())),
        unindexed=unindexed,
        barring_rules=rules,
        skipped=reading.skipped,
        to_clear=dict(_to_clear(root, left_out, reading, pins)),
        unlinked=unlinked,
        targets={path: targets[path] for path in public},
        inbound={},
        home=addresses.home,
        model_file=model,
        site_url=addresses.site_url,
        is_behind_login=is_behind_login,
        addresses=addresses,
        names=Names(addresses, host),
        notes=tuple(_notes(left_out, rules, bool(addresses.home and not entrance and not host))),
        built_by=built.plugin if built else "",
    )
    private_sources = _private_sources(site, reading, listing, workers)
    site = with_own_content(with_languages(site), private_sources, resolve_links(private_sources, addresses))
    # The home page goes first, so that a link in every page's menu counts as the home page's.
    link_sources = sorted(filter(site.is_evidence, site.documents), key=lambda path: path != site.home)
    site = replace(site, inbound=inbound_links(site.documents, site.targets, link_sources))
    return replace(site, inputs=read_inputs(config, main_language(site)))


def _is_document(path: str, config: Config, host: Host | None) -> bool:
    format = format_of(path)
    is_wanted = format.mode(config) != "off" if format else is_office_file(path)
    return is_wanted and (not host or path in host.files)


def _unindexed(
    documents: Mapping[str, Document], facts: Mapping[str, PageFacts], unlinked: Collection[str], config: Config
) -> Iterator[tuple[str, Reason]]:
    extra_tags = {name.lower(): text for name, text in config.extra_tags.items()}
    for path, document in documents.items():
        page = facts.get(path, NO_FACTS)
        if path in unlinked and not (config.index_unlinked or config.includes(path)):
            yield path, Reason.UNLINKED
        elif page.unindexed:
            yield path, page.unindexed
        elif config.families:
            given = extra_tags | {tag.name: tag.value for tag in document.head.tags if tag.value} | dict(page.extra)
            if any(family.has_expired(document, given) for family in config.families):
                yield path, Reason.EXPIRED


def _to_clear(
    root: Path, left_out: Mapping[str, Reason], reading: Reading, pins: Mapping[str, str]
) -> Iterator[tuple[str, str]]:
    """Private documents that may hold earlier values of ours, and pinned ones that those values have spoilt."""
    for path, document in reading.documents.items():
        is_spoilt = pins.get(path, document.digest) != document.digest
        if document.head.generated and (path in left_out or is_spoilt):
            yield path, document.digest
    for path, reason in left_out.items():
        format = format_of(path)
        if format and path not in reading.documents and reason not in _NEVER_CHANGED:
            try:
                data = read_bytes(root / path, format.size_limit)
            except (OSError, DocumentError):  # We could not have tagged it.
                continue
            if format.may_hold_ours(data):
                yield path, digest_of(data)


def _private_sources(site: Site, reading: Reading, listing: Listing, workers: Workers) -> dict[str, Document]:
    """The private documents that headings link to. They are read only to know their teasers, which must go."""
    if not site.left_out:
        return {}
    linked = {source for page in site.documents.values() for _, source in linked_headings(page, site.targets)}
    wanted = sorted(linked & site.left_out.keys() - reading.skipped.keys())
    unread = {path: listing.sizes[path] for path in wanted if path not in reading.documents}
    documents = (
        reading.documents | read_documents(site.root, unread, site.config, workers, lambda count: None).documents
    )
    return {path: documents[path] for path in wanted if path in documents}


def _notes(left_out: Mapping[str, Reason], rules: Mapping[str, str], home_is_unreadable: bool) -> Iterator[str]:
    in_doubt = Counter(rules[path] for path, reason in left_out.items() if reason is Reason.PERHAPS_RESTRICTED)
    for rule, count in sorted(in_doubt.items()):
        documents = plural(count, "document")
        yield f'{rule}: this may bar {documents}, which metagen left out. Put any that are public in "include".'
    if home_is_unreadable:
        yield "The home page's links could not be read, so no document counts as unlinked."
