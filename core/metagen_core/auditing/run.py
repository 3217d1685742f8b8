"""Audits a site."""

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

_OPENING = 1000


def audit_of(site: Site, derived: Derived, plan: Plan, pending: Run | None) -> Audit:
    """Judges a site as it stands, and as the plan would leave it. Without a `pending` run, the plan counts as done."""
    reasons = reasons_left_out(site)
    weak = weak_titles(site, derived)
    verdicts = verdicts_on(site, derived, plan, pending)
    entries = [_for_review(entry, site, derived, reasons, weak) for entry in verdicts]
    listed = {entry.path for entry in entries}
    left_out = Counter(str(reason) for reason in site.left_out.values() if reason is not Reason.SKIPPED)
    return Audit(
        root=site.root,
        entries=entries,
        not_read=_not_read(site),
        left_out=dict(sorted(left_out.items())),
        notes=[*site.notes, *unread_office_files(site), *derived.corrections.notes, *derived.corrections.warnings],
        private=[Private(path, why, site.facts(path).source) for path, why in reasons.items() if path not in listed],
        corrections=AuditedCorrections.of(site, derived.corrections),
        sources=site.host.folder if site.host else None,
        aliases={site.base + alias: site.base + path for alias, path in site.listing.aliases.items()},
        name=site.host.name if site.host else site.root.resolve().name,
        site_url=site.site_url,
        is_built=not pending,
        config=site.config,
    )


def _for_review(
    entry: Entry, site: Site, derived: Derived, reasons: Mapping[str, str], weak: Mapping[str, Sequence[str]]
) -> Entry:
    """A verdict, with all that someone needs to correct the document."""
    path = entry.path
    if path not in site.documents:
        return replace(entry, reason=reasons[path])
    document = site.documents[path]
    is_listing = site.is_a_listing(path)
    is_suggested = derived.metadata[path].description.source is Source.SUGGESTION
    choice = None if is_listing else derived.choices.get(path)
    alternatives = choice.alternatives if choice else ()
    if choice and is_suggested:
        alternatives = (choice.value.text, *alternatives[:2])
    return replace(
        entry,
        name=site.names.name_for(path),
        lang=document.lang,
        reason=reasons.get(path, ""),
        confidence=choice.confidence if choice else 1.0,
        is_suggested=is_suggested,
        alternatives=alternatives,
        title_alternatives=() if is_listing else weak.get(path, ()),
        date=next(filter(None, derived.dates[path]), "").partition("T")[0],
        may_be_pictured=not is_listing and document.read_only is not ReadOnlyReason.ENCRYPTED,
        opening="" if is_listing else opening_of(document, _OPENING),
    )


def _not_read(site: Site) -> dict[str, int]:
    others = [path for path in site.listing.sizes if not writer_of(path)]
    unlisted = (path for path in others if path not in site.documents or path in site.unindexed)
    suffixes = Counter(posixpath.splitext(path)[1].lower() for path in unlisted)
    kinds = sorted(suffixes.items(), key=lambda kind: (not format_of(f"file{kind[0]}"), -kind[1], kind[0]))
    return {suffix: count for suffix, count in kinds if suffix}
