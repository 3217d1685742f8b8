"""What a run did, in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from ..errors import DocumentError, cause_of
from ..model import Reason
from ..system.terminal import plural
from ..tags import netinsert

if TYPE_CHECKING:
    from ..derive.metadata import Derived
    from ..site.survey import Site


class Outcome(NamedTuple):
    """What became of one file."""

    path: str
    changed: bool = False
    deleted: bool = False
    failure: str = ""
    """Why it could not be written. The run then ends with status 1."""
    refusal: str = ""
    """Why it was not safe to change."""
    differences: tuple[tuple[str, str, str], ...] = ()
    """In a dry run: each tag's name, old value and new value."""


def attempt(path: str, write: Callable[[], bool]) -> Outcome:
    """`write` returns whether the file changed."""
    try:
        return Outcome(path, write())
    except (OSError, DocumentError) as error:
        return Outcome(path, failure=cause_of(error))


@dataclass(slots=True)
class Report:
    summary: str
    outcomes: list[Outcome]
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """Only what an author can mend, since a strict build fails on these."""
    shortfall: str = ""
    """Set where the audit's score is below `fail_under`."""

    @property
    def errors(self) -> list[str]:
        failures = [f"{o.path}: not written: {o.failure.rstrip('.')}." for o in self.outcomes if o.failure]
        return [*failures, self.shortfall] if self.shortfall else failures


def report_on(site: Site, derived: Derived, outcomes: list[Outcome]) -> Report:
    refused = [f"{outcome.path}: left unchanged: {outcome.refusal}." for outcome in outcomes if outcome.refusal]
    gone = [outcome.path for outcome in outcomes if outcome.deleted and outcome.changed]
    more = f" and {len(gone) - 3:,} more" if len(gone) > 3 else ""
    deleted = [f"Deleted, as no longer kept up to date: {', '.join(gone[:3])}{more}."] if gone else []
    notes = [*site.notes, *refused, *deleted, *_repeated_description(site, derived), *_mostly_unlinked(site)]
    return Report(_summary(site, derived, outcomes), outcomes, notes, list(_warnings(site, derived)))


def _summary(site: Site, derived: Derived, outcomes: list[Outcome]) -> str:
    config = site.config
    unwritten = {outcome.path for outcome in outcomes if outcome.failure or outcome.refusal}
    unchanged = [document.frozen for document in site.documents.values() if document.frozen]
    tagged = authored = 0
    for path, document in site.documents.items():
        metadata = derived.metadata[path]
        writes = site.is_writable(document) or (config.sidecar and document.type == "html")
        values = (*metadata.fields.values(), *metadata.tags.values())
        tagged += writes and path not in unwritten and any(value.text and not value.authored for value in values)
        authored += metadata.description.authored or metadata.keywords.authored
    parts = [f"{plural(len(site.documents), 'document')}: {tagged:,} tagged, {authored:,} with authored values"]
    if config.index or config.search_box or config.tipue:
        parts[0] += f", {len(site.documents) - len(site.unindexed):,} indexed"
        parts += _counted("not indexed", site.unindexed.values())
    parts += _counted("not changed", unchanged)
    parts += _counted("left out", [*site.left_alone.values(), *["dot-folder"] * site.listing.dot_folders])
    return "; ".join(parts) + "."


def _counted(label: str, reasons: Iterable[str]) -> list[str]:
    counts = sorted(Counter(map(str, reasons)).items())
    return [f"{label}: " + ", ".join(f"{count:,} {reason}" for reason, count in counts)] if counts else []


def _repeated_description(site: Site, derived: Derived) -> Iterator[str]:
    kept = Counter(metadata.description.text for metadata in derived.metadata.values() if metadata.description.authored)
    for text, count in kept.most_common(1):
        if count >= max(3, min(10, len(site.documents) // 5)):
            remedy = "overwrite: repeated" if site.host else "--overwrite repeated"
            yield f'{count:,} documents share the description "{text[:60]}". {remedy} gives each its own.'


def _mostly_unlinked(site: Site) -> Iterator[str]:
    count = sum(reason is Reason.UNLINKED for reason in site.unindexed.values())
    if count > 2 and count * 2 > len(site.documents) and not site.host:
        yield f"No link or sitemap leads to {count:,} documents. If they are public, --index-unlinked indexes them."


def _warnings(site: Site, derived: Derived) -> Iterator[str]:
    for path, cause in sorted(site.skipped.items()):
        yield f"{path}: skipped: {cause.rstrip('.')}."
    pages = [document for document in site.documents.values() if document.type == "html"]
    yield from (f"{page.path}: {page.warning}." for page in pages if page.warning)
    if site.config.content_selector and pages and not any(page.selected for page in pages):
        yield f'Option "content_selector": "{site.config.content_selector}" matches no page, so it was not used.'
    for page in pages if site.config.netinsert else ():
        metadata = derived.metadata[page.path]
        written = {name.lower(): value.text for name, value in metadata.by_tag.items()}
        for name in netinsert.LIMITS:
            value = written.get(name) or page.head.value(name)
            if value and (fault := netinsert.fault_in(name, value)):
                yield f'{page.path}: "{name}" {fault[1]}. It was kept as written.'
    unknown = sum(reason is Reason.UNKNOWN for reason in site.left_alone.values())
    if unknown:
        yield f"{plural(unknown, 'page')} came from a build that metagen did not see. Build once without --dirty."
