"""Handles a folder that a plugin has built. Without the host, a theme's values look like an author's."""

import json
from collections.abc import Collection, Mapping
from dataclasses import replace
from urllib.parse import unquote

from ..model import FIELDS, TITLE, Document, Reason
from ..system.reading import decode_file
from .own_files import recorded_fields
from .site import Site


def as_its_plugin_left_it(site: Site) -> Site:
    """In a plugin's output, keeps the plugin's view of what is public, indexed and authored. Other sites pass as is."""
    if site.host:
        return site
    for path, recorded in site.listing.own_files.items():
        if recorded != path:
            continue
        if plugin := recorded_fields(site.root / path).get("plugin"):
            return _as_left(site, plugin, _indexed_in(site, path))
    return site


def _as_left(site: Site, plugin: str, indexed: Collection[str] | None) -> Site:
    """The site without the documents that the plugin left alone. `indexed` is None if the plugin wrote no index."""
    documents = {}
    left_out = dict(site.left_out)
    for path, document in site.documents.items():
        if _was_left_alone(document, indexed):
            left_out[path] = Reason.BY_THE_PLUGIN
        else:
            documents[path] = _without_fallbacks(document)
    if indexed is None:
        unindexed = {path: reason for path, reason in site.unindexed.items() if path in documents}
    else:
        unindexed = {path: Reason.NOT_IN_THE_INDEX for path in documents if path not in indexed}
    return replace(
        site,
        built_by=plugin,
        documents=documents,
        left_out=dict(sorted(left_out.items())),
        unindexed=unindexed,
        names=site.names.without_sources(_named_by_value(site, documents)),
    )


def _indexed_in(site: Site, index: str) -> frozenset[str] | None:
    """The paths in the plugin's index, or None if it wrote only its stamp."""
    try:
        records = json.loads(decode_file((site.root / index).read_bytes()))["documents"]
        urls = [unquote(record["url"], errors="surrogateescape") for record in records]
    except (ValueError, KeyError, TypeError):
        return None
    return frozenset(site.addresses.locate(url.rstrip("/")).path for url in urls)


def _was_left_alone(document: Document, indexed: Collection[str] | None) -> bool:
    """Whether the plugin neither tagged nor indexed it, as with a hidden article or a theme's own page."""
    if document.head.generated:
        return False
    if indexed is not None:
        return document.path not in indexed
    return document.is_page and not document.head.value("keywords")


def _without_fallbacks(document: Document) -> Document:
    """The document without the tags that the plugin has replaced, which were the theme's."""
    head = document.head
    tags = tuple(tag for tag in head.tags if tag.name == TITLE or tag.name not in head.generated)
    return replace(document, head=replace(head, tags=tags))


def _named_by_value(site: Site, documents: Mapping[str, Document]) -> dict[str, list[str]]:
    """The document that each row of the corrections means, where only one holds the row's value.

    Only the host knows the sources that the corrections name, but a row's value shows where it went.
    """
    paths_by_tag: dict[tuple[str, str], list[str]] = {}
    for path, document in documents.items():
        for tag in document.head.generated.items():
            paths_by_tag.setdefault(tag, []).append(path)
    named: dict[str, list[str]] = {}
    for row in site.inputs.sheet.rows:
        for field, text in row.values.items():
            paths = paths_by_tag.get((FIELDS[field], text), [])
            if len(paths) == 1:
                named.setdefault(row.path, paths)
    return named
