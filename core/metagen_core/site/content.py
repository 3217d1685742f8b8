"""Leaves each public document with only its own content."""

from collections.abc import Mapping
from dataclasses import replace

from ..model import Body, Document, Reason
from .links import resolve_links
from .site import Site
from .teasers import Teasers
from .template import template_blocks, without_blocks


def with_own_content(site: Site, private_sources: Mapping[str, Document]) -> Site:
    """Takes the template and the teasers of other pages out of each document, and marks the listings.

    The word table keeps only the words that are left. `private_sources` has the private pages that teasers may quote.
    """
    teasers = _teasers_of(site, private_sources)
    template_by_path = template_blocks(site.documents)
    documents = dict(site.documents)
    unindexed = dict(site.unindexed)
    for path, document in site.documents.items():
        quoted = teasers.quoted_by(document)
        template = template_by_path.get(path, set())
        may_be_listing = path not in unindexed and path != site.home and not site.config.includes(path)
        if may_be_listing and teasers.is_listing(site, document, quoted, template):
            unindexed[path] = Reason.LISTING
        if unindexed.get(path) is Reason.LISTING:
            documents[path] = replace(document, body=Body(), words=document.words[:0])
        elif quoted.blocks or template:
            documents[path] = without_blocks(document, quoted.blocks | template)
    table = site.table.restricted_to(document.words for document in documents.values())
    return replace(site, documents=documents, unindexed=unindexed, table=table)


def _teasers_of(site: Site, private_sources: Mapping[str, Document]) -> Teasers:
    private = {path for path, reason in site.left_out.items() if reason is not Reason.REDIRECT}
    sources = {**site.documents, **private_sources}
    targets = {**site.targets, **resolve_links(private_sources, site.addresses)}
    return Teasers(sources, targets, private)
