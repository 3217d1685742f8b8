"""The findings that no tag shows: links, copies, files that cannot be changed, and others."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

from ..config.rules import rule_for
from ..corrections.digest import values_by_the_model
from ..derive.metadata import Derived
from ..formats.table import writer_of
from ..model import Document, Finding, Link
from ..site.copies import identical_files
from ..site.site import Site
from ..tags import netinsert
from ..write.plan import Plan
from .weak_titles import weak_titles

Findings = dict[str, list[Finding]]


def site_findings(site: Site, derived: Derived, plan: Plan, is_done: bool) -> tuple[Findings, Findings]:
    """The findings of each document now, and once the plan is carried out."""
    linked = {
        target.path for path, targets in site.targets.items() for target in targets if target and target.path != path
    }
    is_there = cache(lambda path: os.path.exists(site.root / path))
    weak = weak_titles(site, derived)
    originals = {copy: original for original, *copies in identical_files(site) for copy in copies}

    def findings(path: str, document: Document) -> Iterator[Finding]:
        if path != site.home and len(site.documents) > 1 and (path not in linked or path in site.unlinked):
            state = "Only unreachable or private pages link here" if path in linked else "Nothing links here"
            yield Finding("page-unlinked", f"{state}. Link to it, or delete it.")
        yield from _broken_links(site, document, is_there)
        if document.warning:
            yield Finding("page-encoding", f"{document.warning.capitalize()}.")
        if document.read_only:
            remedy = 'Set its values at the source, or add it to "exclude"'
            yield Finding(rule_for(document.read_only), f"metagen does not change it ({document.read_only}). {remedy}.")

    def of_any_format(path: str) -> Iterator[Finding]:
        if path in weak:
            title = derived.metadata[path].title.text
            yield Finding("title-weak", f'"{title}" may not tell which document this is. Correct it, or keep it.')
        if derived.has_weak_description(path) and not site.is_a_listing(path):
            yield _weak_description(site.documents[path])
        if path in originals:
            original = site.base + originals[path]
            yield Finding("document-duplicate", f"The same file as {original}. Link to one, and delete the other.")
        if path in derived.choices and any(map(values_by_the_model, derived.corrections.stale.get(path, ()))):
            message = "It no longer bears out the model's values, so they are not used. Run metagen suggest."
            yield Finding("suggestion-stale", message)

    def of_netinsert(document: Document) -> list[Finding]:
        return list(netinsert.findings(document, derived.metadata[document.path], bool(site.config.netinsert)))

    now, after = {}, {}
    for path, document in site.documents.items():
        lasting = list(findings(path, document)) if writer_of(path) else []
        lasting += of_any_format(path)
        after[path] = lasting + of_netinsert(replace(document, head=plan.head_after(document)))
        now[path] = after[path] if is_done else lasting + of_netinsert(document)
    return now, after


def _broken_links(site: Site, document: Document, is_there: Callable[[str], bool]) -> Iterator[Finding]:
    """One for each missing file, however many of the document's links lead to it."""
    missing: dict[str, list[Link]] = defaultdict(list)
    for link, target in zip(document.links, site.targets[document.path], strict=True):
        if target and not target.exists and not is_there(target.path):
            missing[target.path].append(link)
    for path, links in missing.items():
        message = f'The link "{links[-1].href[:200]}" leads to no file. Mend it, or take it out.'
        in_menu = all(link.block < 0 for link in links)
        yield Finding("link-broken", message, target=site.base + path, in_menu=in_menu)


def _weak_description(document: Document) -> Finding:
    if document.is_page and not document.body.has_text:
        return Finding("description-weak", "The page has no text to describe. Add some, or write a description.")
    return Finding(
        "description-weak", "The derived description may miss the point. Correct it, or run metagen suggest."
    )
