"""The findings that are not about one field: links, files that cannot be changed, and those of each family of tags."""

import os
from collections.abc import Iterator
from functools import cache

from ..derive.metadata import Derived
from ..model import Document, Finding
from ..site.site import Site
from ..tags.table import FAMILIES


def site_findings(site: Site, derived: Derived) -> dict[str, list[Finding]]:
    """The findings of each document."""
    families = [family(getattr(site.config, family.option)) for family in FAMILIES]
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
        if document.warning:
            yield Finding("page-encoding", f"{document.warning.capitalize()}.")
        if document.read_only:
            rule = f"document-{document.read_only.name.lower().replace('_', '-')}"
            remedy = 'Set its values at the source, or add it to "exclude"'
            yield Finding(rule, f"metagen does not change it ({document.read_only}). {remedy}.")
        for family in families:
            yield from family.findings(document, derived.metadata[path].tags)

    return {path: list(findings(path, document)) for path, document in site.documents.items()}
