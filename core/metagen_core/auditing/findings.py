"""The findings that are not about one field: links, expiry, and NetInsert's rules."""

import os
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ..derive.metadata import Derived
from ..model import TITLE, Document
from ..site.survey import Site
from ..tags import netinsert


class Finding(NamedTuple):
    rule: str
    message: str
    suggestion: str = ""
    """The value that `apply` would write."""


def site_findings(site: Site, derived: Derived) -> dict[str, list[Finding]]:
    linked = {
        target.path for path, targets in site.targets.items() for target in targets if target and target.path != path
    }
    is_there = cache(lambda path: os.path.exists(site.root / path))

    def findings(path: str, document: Document) -> Iterator[Finding]:
        if path != site.home and len(site.documents) > 1 and (path not in linked or path in site.unlinked):
            state = "Only unreachable or private pages link here" if path in linked else "Nothing links here"
            yield Finding("page-unlinked", f"{state}. Link to it, or delete it.")
        links = zip(document.links, site.targets[path], strict=True)
        missing = {target.path: link.href for link, target in links if target and not target.exists}
        for href in (href for target, href in missing.items() if not is_there(target)):
            yield Finding("link-broken", f'The link "{href[:200]}" leads to no file. Mend it, or take it out.')
        if netinsert.is_expired(expire := document.head.generated.get("expire") or document.head.value("expire")):
            yield Finding("page-expired", f"It expired on {expire}. Bring it up to date, or take it down.")
        if document.warning:
            yield Finding("page-encoding", f"{document.warning.capitalize()}.")
        if document.frozen:
            yield Finding(f"document-{document.frozen.name.lower().replace('_', '-')}", _FROZEN.format(document.frozen))
        if site.config.netinsert and document.type == "html":
            category = derived.metadata[path].tags.get("netinsert")
            yield from _netinsert(document, category.text if category else "")

    return {path: list(findings(path, document)) for path, document in site.documents.items()}


_FROZEN = 'metagen does not change it ({}). Set its values at the source, or add it to "exclude".'


def _netinsert(page: Document, category: str) -> Iterator[Finding]:
    head = page.head
    values = {name: value for name in netinsert.LIMITS if (value := head.generated.get(name) or head.value(name))}
    if "netinsert" not in values:
        remedy = "Run metagen apply" if category else 'Add a pattern for it to "netinsert"'
        yield Finding("netinsert-missing", f"No category. {remedy}.", category)
    for name, value in values.items():
        if fault := netinsert.fault_in(name, value):
            yield Finding(fault[0], f'"{name}" {fault[1]}. Correct it.')
        elif netinsert.normalised(name, value) != value.lower().removesuffix("days").strip() and name == "revisit":
            yield Finding(
                "netinsert-revisit", f'"revisit" counts as {netinsert.normalised(name, value)}. Use 4 to 31 days.'
            )
        if len(head.named(name)) > 1:
            yield Finding("netinsert-duplicate", f'NetInsert takes only the last "{name}" tag. Keep one.')
        if name not in head.generated and head.named(name)[-1].end > netinsert.READ_LIMIT:
            yield Finding(
                "netinsert-late", f'"{name}" is past the first 16 KB, which is all that NetInsert reads. Move it up.'
            )
    title = head.generated.get(TITLE) or head.value(TITLE)
    if "title" in values and head.value(TITLE):
        yield Finding(
            "netinsert-title-ignored", 'The "title" tag is ignored, since the page has a <title>. Take it out.'
        )
    if len(title) > netinsert.LIMITS["title"]:
        yield Finding(
            "netinsert-too-long", f"The title has {len(title)} characters, and NetInsert allows 64. Shorten it."
        )
