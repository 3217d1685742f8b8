"""Leaves each public document with only its own content."""

from collections.abc import Mapping
from dataclasses import replace

from ..model import Body, Document, Reason
from .links import resolve_links
from .site import Site
from .teasers import Teasers
from .template import template_blocks, without_blocks


def with_own_content(site: Site, private_sources: Mapping[str, Document]) -> Site:
    """Takes out the template and what a page quotes from others, marks the listings, and forgets all other words."""
    unseen = {path for path, reason in site.left_out.items() if reason is not Reason.REDIRECT}
    their_targets = resolve_links(private_sources, site.addresses)
    teasers = Teasers({**site.documents, **private_sources}, {**site.targets, **their_targets}, unseen)
    template, documents, unindexed = template_blocks(site.documents), dict(site.documents), dict(site.unindexed)
    for path, document in site.documents.items():
        quoted, repeated = teasers.quoted_by(document), template.get(path, set())
        may_be_listing = path not in unindexed and path != site.home and not site.config.includes(path)
        if may_be_listing and teasers.is_listing(site, document, quoted, repeated):
            unindexed[path] = Reason.LISTING
        if unindexed.get(path) is Reason.LISTING:
            documents[path] = replace(document, body=Body(), words=document.words[:0])
        elif quoted.blocks or repeated:
            documents[path] = without_blocks(document, quoted.blocks | repeated)
    table = site.table.restricted_to(document.words for document in documents.values())
    return replace(site, documents=documents, unindexed=unindexed, table=table)
