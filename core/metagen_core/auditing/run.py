"""Puts an audit together: each document's verdict, what a reviewer needs beside it, and the files left out."""

import posixpath
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..derive.evidence import opening_of
from ..derive.metadata import Derived
from ..formats.table import format_of, writer_of
from ..model import ReadOnlyReason, Reason, Source
from ..run import Run
from ..site.site import Site
from ..write.plan import Plan
from ..write.report import reasons_left_out, unread_office_files
from .corrections import AuditedCorrections
from .results import Audit, Entry, Private
from .verdicts import verdicts_on
from .weak_titles import weak_titles

_OPENING_LENGTH = 1000
_MOST_ALTERNATIVES = 3


def audit_of(site: Site, derived: Derived, plan: Plan, pending: Run | None) -> Audit:
    """Judges a site as it stands, and as the plan would leave it.

    `pending` is the run that would carry the plan out. Without one, the plan counts as done.
    """
    reasons = reasons_left_out(site)
    other_titles = weak_titles(site, derived)
    verdicts = verdicts_on(site, derived, plan, pending)
    entries = [_for_review(verdict, site, derived, reasons, other_titles) for verdict in verdicts]
    if site.host:
        name = site.host.name
        sources = site.host.folder
    else:
        name = site.root.resolve().name
        sources = None
    return Audit(
        root=site.root,
        entries=entries,
        not_read=_count_not_read(site),
        left_out=_count_left_out(site),
        notes=_notes(site, derived),
        private=_private_documents(site, entries, reasons),
        corrections=AuditedCorrections.of(site, derived.corrections),
        sources=sources,
        aliases=_symbolic_links(site),
        name=name,
        site_url=site.site_url,
        is_built=not pending,
        config=site.config,
    )


def _for_review(
    entry: Entry, site: Site, derived: Derived, reasons: Mapping[str, str], other_titles: Mapping[str, Sequence[str]]
) -> Entry:
    """Adds to a verdict all that someone needs to correct the document."""
    path = entry.path
    if path not in site.documents:
        return replace(entry, reason=reasons[path])
    document = site.documents[path]
    entry = replace(
        entry,
        name=site.names.name_for(path),
        lang=document.lang,
        reason=reasons.get(path, ""),
        is_suggested=derived.metadata[path].description.source is Source.SUGGESTION,
        date=derived.dates[path].indexed.partition("T")[0],
    )
    if site.is_a_listing(path):  # It may quote a private page, so none of its text is shown.
        return entry

    confidence = 1.0
    alternatives: Sequence[str] = ()
    if choice := derived.choices.get(path):
        confidence = choice.confidence
        alternatives = choice.alternatives
        if entry.is_suggested:  # The derived description is then an alternative to the model's.
            alternatives = (choice.value.text, *alternatives)[:_MOST_ALTERNATIVES]
    return replace(
        entry,
        confidence=confidence,
        alternatives=alternatives,
        title_alternatives=other_titles.get(path, ()),
        may_be_pictured=document.read_only is not ReadOnlyReason.ENCRYPTED,
        opening=opening_of(document, _OPENING_LENGTH),
    )


def _count_not_read(site: Site) -> dict[str, int]:
    """Counts by suffix the files that are neither tagged nor indexed.

    Formats that metagen could index come first, and then the commonest suffixes.
    """
    counts: Counter[str] = Counter()
    for path in site.listing.sizes:
        is_indexed = path in site.documents and path not in site.unindexed
        if not writer_of(path) and not is_indexed:
            suffix = posixpath.splitext(path)[1].lower()
            counts[suffix] += 1

    def order(suffix: str) -> tuple[bool, int, str]:
        is_unknown_format = not format_of(f"file{suffix}")
        return is_unknown_format, -counts[suffix], suffix

    return {suffix: counts[suffix] for suffix in sorted(counts, key=order) if suffix}


def _count_left_out(site: Site) -> dict[str, int]:
    """Counts by reason the documents that are left out. A skipped one has an entry instead."""
    counts = Counter(str(reason) for reason in site.left_out.values() if reason is not Reason.SKIPPED)
    return dict(sorted(counts.items()))


def _notes(site: Site, derived: Derived) -> list[str]:
    corrections = derived.corrections
    return [*site.notes, *unread_office_files(site), *corrections.notes, *corrections.warnings]


def _private_documents(site: Site, entries: Sequence[Entry], reasons: Mapping[str, str]) -> list[Private]:
    """Lists the documents and folders that are left out and have no entry."""
    public_paths = {entry.path for entry in entries}
    private = []
    for path, reason in reasons.items():
        if path not in public_paths:
            private.append(Private(path, reason, site.facts(path).source))
    return private


def _symbolic_links(site: Site) -> dict[str, str]:
    """Maps each symbolic link to its target. Both paths start from the main build."""
    return {site.base + link: site.base + target for link, target in site.listing.aliases.items()}
