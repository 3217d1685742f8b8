"""The steps of the survey that say which documents are public, which are indexed, and which may be changed."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from ..errors import DocumentError
from ..formats.reading import Reading, read_documents
from ..formats.table import format_at, format_of
from ..model import Document, ReadOnlyReason, Reason
from ..run import Run
from ..system.reading import digest_of, read_bytes
from ..system.terminal import plural
from ..tags import netinsert
from .addresses import Target
from .frames import menu_frames
from .layout import Layout
from .links import Targets, resolve_links, unlinked_documents
from .pins import pinned_digests
from .privacy import private_by_content
from .site import Site
from .teasers import linked_headings

_NEVER_CHANGED = (Reason.EXCLUDED, Reason.UNKNOWN, Reason.SKIPPED)


def public_part(run: Run, layout: Layout, reading: Reading) -> Site:
    """The site without its private documents, and with the links between the others."""
    linking = dict(reading.documents)
    if layout.entrance:
        linking.setdefault(layout.entrance.path, layout.entrance)
    included: set[str] = set()
    for document in linking.values():
        included.update(document.includes)
    facts = run.host.files if run.host else {}
    left_out = layout.private.reasons | private_by_content(reading.documents, included, facts, layout.addresses)
    left_out |= dict.fromkeys(reading.skipped, Reason.SKIPPED)
    public = {path: document for path, document in reading.documents.items() if path not in left_out}
    targets = resolve_links(linking, layout.addresses)
    return Site(
        root=run.root,
        config=run.config,
        host=run.host,
        listing=layout.listing,
        addresses=layout.addresses,
        names=layout.names,
        permissions_source=layout.permissions_source,
        is_behind_login=layout.private.is_behind_login,
        table=reading.table,
        documents=public,
        left_out=dict(sorted(left_out.items())),
        barring_rules=layout.private.rules,
        skipped=reading.skipped,
        unlinked=_unlinked(run, layout, public, linking, targets, left_out),
        targets={path: _without_wrong_guesses(document, targets[path]) for path, document in public.items()},
        notes=tuple(_notes(run, layout)),
    )


def with_unindexed(site: Site) -> Site:
    """Marks the public documents that are tagged but not indexed."""
    config = site.config
    menus = menu_frames(site)
    unindexed = {}
    for path, document in site.documents.items():
        facts = site.facts(path)
        if path in site.unlinked and not (config.index_unlinked or config.includes(path)):
            unindexed[path] = Reason.UNLINKED
        elif facts.unindexed:
            unindexed[path] = facts.unindexed
        elif config.netinsert and netinsert.has_expired(document, facts, config.tags_by_name):
            unindexed[path] = Reason.EXPIRED
        elif path in menus and path != site.home and not config.includes(path):
            unindexed[path] = Reason.MENU_FRAME
    return replace(site, unindexed=unindexed)


def with_pins(site: Site) -> Site:
    """Marks the documents whose hash a service worker checks. One that our values have spoilt is to be restored."""
    documents = dict(site.documents)
    spoilt = {}
    for path, digest in pinned_digests(site.root, site.listing.sizes).items():
        if document := documents.get(path):
            documents[path] = replace(document, read_only=ReadOnlyReason.PINNED)
            if document.head.generated and digest != document.digest:
                spoilt[path] = document.digest
    return replace(site, documents=documents, to_clear={**site.to_clear, **spoilt})


def with_old_tags_to_clear(site: Site, reading: Reading) -> Site:
    """Notes the private documents that may hold earlier values of ours."""
    to_clear = dict(site.to_clear)
    for path, reason in site.left_out.items():
        if document := reading.documents.get(path):
            if document.head.generated:
                to_clear[path] = document.digest
        elif reason not in _NEVER_CHANGED and (digest := _digest_if_tagged(site, path)):
            to_clear[path] = digest
    return replace(site, to_clear=to_clear)


def _digest_if_tagged(site: Site, path: str) -> str:
    """The digest of a document that was not parsed, if its bytes may hold values of ours. Else nothing."""
    format = format_of(path)
    if not format or not format.writer:
        return ""
    try:
        data = read_bytes(site.root / path, format.size_limit)
    except (OSError, DocumentError):  # We could not have tagged it.
        return ""
    return digest_of(data) if format.writer.may_hold_ours(data) else ""


def quoted_private_pages(run: Run, site: Site, reading: Reading) -> dict[str, Document]:
    """The private documents that headings link to. They are read only to know their teasers, which must go."""
    if not site.left_out:
        return {}
    linked = set()
    for page in site.documents.values():
        for _, source in linked_headings(page, site.targets):
            linked.add(source)
    readable_private = site.left_out.keys() - reading.skipped.keys()
    wanted = sorted(linked & readable_private)
    unread = {path: site.listing.sizes[path] for path in wanted if path not in reading.documents}
    documents = reading.documents | read_documents(run, unread).documents
    return {path: documents[path] for path in wanted if path in documents}


def _without_wrong_guesses(page: Document, targets: list[Target | None]) -> list[Target | None]:
    """The targets of a page's links, with None for each address from a script that leads to no file.

    That is no broken link, since the script may add a folder to it.
    """
    if not page.guessed:
        return targets
    kept = []
    for link, target in zip(page.links, targets, strict=True):
        is_wrong_guess = target and not target.exists and link.href in page.guessed
        kept.append(None if is_wrong_guess else target)
    return kept


def _unlinked(
    run: Run,
    layout: Layout,
    public: Mapping[str, Document],
    linking: Mapping[str, Document],
    targets: Targets,
    left_out: Mapping[str, Reason],
) -> frozenset[str]:
    """The public documents that no link leads to. With no home page to start from, only an Office file needs one."""
    if run.host or layout.entrance:
        sitemap = None if run.host else layout.sitemap
        return unlinked_documents(public, linking, targets, left_out, layout.addresses, sitemap)
    linked = set()
    for path in public:
        linked |= {target.path for target in targets[path] if target}
    return frozenset(path for path in public.keys() - linked if format_at(path).needs_a_link)


def _notes(run: Run, layout: Layout) -> Iterator[str]:
    """Yields what the owner should know of the guesses that were made about privacy and links."""
    private = layout.private
    in_doubt: Counter[str] = Counter()
    for path, reason in private.reasons.items():
        if reason is Reason.PERHAPS_RESTRICTED:
            in_doubt[private.rules[path]] += 1
    for rule, count in sorted(in_doubt.items()):
        documents = plural(count, "document")
        yield f'{rule}: this may bar {documents}, which metagen left out. Put any that are public in "include".'
    if layout.addresses.home and not layout.entrance and not run.host:
        yield "The home page's links could not be read, so no document counts as unlinked."
