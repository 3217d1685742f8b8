"""The findings that no tag shows: links, copies, files that cannot be changed, and others."""

import os
from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import replace
from functools import cache

from ..config.rules import rule_for
from ..corrections.digest import values_by_the_model
from ..derive.metadata import Derived
from ..formats.table import writer_of
from ..model import Document, Finding, Link, Reason
from ..site.copies import identical_files
from ..site.site import Site
from ..tags import netinsert
from ..write.plan import Plan
from .weak_titles import weak_titles

Findings = dict[str, list[Finding]]
"""Each document's findings, by its path."""

_LONGEST_QUOTED_LINK = 200


def site_findings(site: Site, derived: Derived, plan: Plan, is_done: bool) -> tuple[Findings, Findings]:
    """Returns the findings of each document now, and those once the plan is carried out."""
    linked_paths = _linked_paths(site)
    file_exists = cache(lambda path: os.path.exists(site.root / path))
    with_weak_title = weak_titles(site, derived)
    originals = _originals_of_copies(site)
    has_pages = any(document.is_page for document in site.documents.values())
    now = {}
    after = {}
    for path, document in site.documents.items():
        lasting: list[Finding] = []  # Those that carrying out the plan does not mend.
        if writer_of(path):
            if has_pages:  # In a folder of PDFs alone there is nothing to link from.
                lasting += _unlinked_page(site, path, linked_paths)
            lasting += _broken_links(site, document, file_exists)
            lasting += _file_problems(document)
        lasting += _weak_values(site, derived, path, with_weak_title)
        lasting += _duplicate_file(site, path, originals)
        lasting += _stale_suggestion(derived, path)

        document_after = replace(document, head=plan.head_after(document))
        after[path] = lasting + _netinsert_findings(site, derived, document_after)
        if is_done:
            now[path] = after[path]
        else:
            now[path] = lasting + _netinsert_findings(site, derived, document)
    return now, after


def _linked_paths(site: Site) -> set[str]:
    """Returns the paths to which another document links."""
    paths = set()
    for source, targets in site.targets.items():
        for target in targets:
            if target and target.path != source:
                paths.add(target.path)
    return paths


def _originals_of_copies(site: Site) -> dict[str, str]:
    """Maps the path of each file that is a copy of another to the path of the original."""
    originals = {}
    for original, *copies in identical_files(site):
        for copy in copies:
            originals[copy] = original
    return originals


def _unlinked_page(site: Site, path: str, linked_paths: Container[str]) -> Iterator[Finding]:
    """Yields a finding if no visitor can reach the document by links."""
    is_generated_list = site.facts(path).unindexed is Reason.LISTING and not site.facts(path).source
    if path == site.home or len(site.documents) <= 1 or is_generated_list:
        return
    if path not in linked_paths:
        problem = "Nothing links here"
    elif path in site.unlinked:
        problem = "Only unreachable or private pages link here"
    else:
        return
    yield Finding("page-unlinked", f"{problem}. Link to it, or delete it.")


def _broken_links(site: Site, document: Document, file_exists: Callable[[str], bool]) -> Iterator[Finding]:
    """Yields one finding for each missing file, however many of the document's links lead to it."""
    links_by_missing_file: dict[str, list[Link]] = defaultdict(list)
    for link, target in zip(document.links, site.targets[document.path], strict=True):
        if target and not target.exists and not file_exists(target.path):
            links_by_missing_file[target.path].append(link)
    for path, links in links_by_missing_file.items():
        href = links[-1].href[:_LONGEST_QUOTED_LINK]
        message = f'The link "{href}" leads to no file. Mend it, or take it out.'
        in_menu = all(link.block < 0 for link in links)  # That is IN_NO_BLOCK or IN_THE_THEME.
        yield Finding("link-broken", message, target=site.base + path, in_menu=in_menu)


def _file_problems(document: Document) -> Iterator[Finding]:
    """Yields findings for a doubtful encoding, and for a file that metagen does not change."""
    if document.warning:
        yield Finding("page-encoding", f"{document.warning.capitalize()}.")
    if document.read_only:
        remedy = 'Set its values at the source, or add it to "exclude"'
        yield Finding(rule_for(document.read_only), f"metagen does not change it ({document.read_only}). {remedy}.")


def _weak_values(site: Site, derived: Derived, path: str, with_weak_title: Container[str]) -> Iterator[Finding]:
    """Yields findings for a derived title and a derived description that a person should review."""
    if path in with_weak_title:
        title = derived.metadata[path].title.text
        yield Finding("title-weak", f'"{title}" may not tell which document this is. Correct it, or keep it.')
    if derived.has_weak_description(path) and not site.is_a_listing(path):
        document = site.documents[path]
        if document.is_page and not document.body.has_text:
            message = "The page has no text to describe. Add some, or write a description."
        else:
            message = "The derived description may miss the point. Correct it, or run metagen suggest."
        yield Finding("description-weak", message)


def _duplicate_file(site: Site, path: str, originals: Mapping[str, str]) -> Iterator[Finding]:
    if path in originals:
        original = site.base + originals[path]
        yield Finding("document-duplicate", f"The same file as {original}. Link to one, and delete the other.")


def _stale_suggestion(derived: Derived, path: str) -> Iterator[Finding]:
    """Yields a finding if the document has changed so much that a model's values for it are no longer used."""
    stale_rows = derived.corrections.stale.get(path, ())
    if path in derived.choices and any(map(values_by_the_model, stale_rows)):
        message = "It no longer bears out the model's values, so they are not used. Run metagen suggest."
        yield Finding("suggestion-stale", message)


def _netinsert_findings(site: Site, derived: Derived, document: Document) -> list[Finding]:
    return list(netinsert.findings(document, derived.metadata[document.path], bool(site.config.netinsert)))
