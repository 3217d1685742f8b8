"""What a run did, in words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from ..derive.metadata import Derived
from ..formats.office import OFFICE, WHY_UNREAD
from ..formats.pdf import BURIED
from ..formats.table import type_of
from ..model import Reason, Source
from ..outputs import sidecar
from ..site.site import Site
from ..system.terminal import plural
from ..tags import netinsert
from .outcome import Outcome
from .plan import Plan

_ADVICE = "A weak description may miss its page's point. To get better ones, run metagen suggest."
_NAMED = 3
_NOT_DERIVED = (Source.AUTHOR, Source.CORRECTION, Source.SUGGESTION)


@dataclass(frozen=True)
class Report:
    """What `apply` or `remove` did."""

    summary: str
    outcomes: list[Outcome]
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """Only what an author can mend, since a strict build fails on these."""
    left_out: dict[str, str] = field(default_factory=dict)
    """Each document that is not in the index, and each folder that was not read, with the reason."""
    private: dict[str, Reason] = field(default_factory=dict)
    """The documents of which nothing may be kept."""
    unchanged: dict[str, str] = field(default_factory=dict)
    """Each document that metagen must not change, with the reason."""
    gate_message: str = ""
    """Set where the site fails `fail_under` or `fail_on`."""
    advice: str = ""
    """How to get better descriptions, where some are weak."""

    @property
    def changed(self) -> list[str]:
        """The paths of the files that were written or deleted."""
        return [outcome.path for outcome in self.outcomes if outcome.changed]

    @property
    def errors(self) -> list[str]:
        """What makes the command end with status 1, and a build fail."""
        failures = [f"{one.path}: not written: {one.failure.rstrip('.')}." for one in self.outcomes if one.failure]
        return [*failures, self.gate_message] if self.gate_message else failures

    @property
    def details(self) -> list[str]:
        """A line for each document that is left out or not changed."""
        lines = [f"{path}: left out: {reason}" for path, reason in self.left_out.items()]
        return lines + [f"{path}: not changed: {reason}" for path, reason in self.unchanged.items()]


def report_on(site: Site, derived: Derived, plan: Plan, outcomes: list[Outcome], gate_message: str) -> Report:
    """The report of a run. `plan` is the part of the plan that was carried out."""
    notes = [*site.notes, *derived.corrections.notes, *outcome_notes(outcomes)]
    if deleted := [outcome.path for outcome in outcomes if outcome.deleted]:
        notes.append(f"Deleted, as no longer kept up to date: {_first_few(deleted)}.")
    notes += [*stray_notes(plan.strays), *_repeated_description(site, derived), *_mostly_unlinked(site)]
    notes += [*unread_office_files(site), *_about_the_address(site), *_empty_pages(site, derived)]
    return Report(
        summary=_summary(site, derived, outcomes),
        outcomes=outcomes,
        notes=notes,
        warnings=[
            *derived.corrections.warnings,
            *_warnings(site, derived),
            *_unremovable_warnings(site, plan, outcomes),
        ],
        left_out=reasons_left_out(site),
        private=dict(site.left_out),
        unchanged={path: str(document.read_only) for path, document in site.documents.items() if document.read_only},
        gate_message=gate_message,
        advice=_ADVICE if _weak(site, derived) else "",
    )


def report_on_a_plugins_folder(site: Site, gate_message: str) -> Report:
    """The report of a run that has changed nothing, since a plugin had built the folder."""
    remedy = "Give it any options, and build again. To use the command instead, run metagen remove first."
    summary = f"The {site.built_by} plugin has tagged this folder, so nothing was changed. {remedy}"
    return Report(summary, [], left_out=reasons_left_out(site), gate_message=gate_message)


def reasons_left_out(site: Site) -> dict[str, str]:
    """Why each document is not in the index, with the rule or cause where there is one."""
    reasons = {path: str(reason) for path, reason in {**site.left_out, **site.unindexed}.items()}
    for path, detail in {**site.barring_rules, **site.skipped}.items():
        reasons[path] += f" ({detail})"
    reasons |= dict.fromkeys(site.listing.dot_folders, "dot-folder")
    reasons |= {folder: f"unreadable ({cause})" for folder, cause in site.listing.unreadable.items()}
    reasons |= {path: "a link that leads out of the site" for path in site.listing.links_out if type_of(path)}
    return dict(sorted(reasons.items()))


def outcome_notes(outcomes: Iterable[Outcome]) -> Iterator[str]:
    """What there is to say about single files, short of a failure."""
    for outcome in outcomes:
        if outcome.refusal:
            yield f"{outcome.path}: left unchanged: {outcome.refusal}."
        if outcome.note:
            yield outcome.note


def stray_notes(strays: Sequence[str]) -> Iterator[str]:
    """Names the files of ours that stand where this run did not put them."""
    sidecars = [path for path in strays if path.endswith(sidecar.SUFFIX)]
    named = [path for path in strays if path not in sidecars] + ([_first_few(sidecars)] if sidecars else [])
    for paths in named:
        yield f"{paths}: a copy of metagen's output, or a sub-folder's. It was left, and may show text that is gone."


def unremovable_warning(path: str) -> str:
    """Names a PDF that holds values of ours which we cannot take out."""
    return f"{path}: {BURIED}."


def _summary(site: Site, derived: Derived, outcomes: list[Outcome]) -> str:
    config, values = site.config, derived.metadata.values()
    documents = site.documents.keys() | site.left_out.keys()
    changed = sum(
        one.changed and not one.deleted and one.path.removesuffix(sidecar.SUFFIX) in documents for one in outcomes
    )
    described = sum(one.description.source not in _NOT_DERIVED and bool(one.description.text) for one in values)
    authored = sum(metadata.description.authored or metadata.keywords.authored for metadata in values)
    counts = [
        f"{changed:,} changed",
        f"{plural(described, 'description')} derived",
        f"{authored:,} with authored values",
    ]
    for source, label in (Source.CORRECTION, "corrected"), (Source.SUGGESTION, "with a model's values"):
        if count := sum(any(value.source is source for value in one.fields.values()) for one in values):
            counts.append(f"{count:,} {label}")
    groups = []
    if config.index or config.search_box or config.tipue:
        counts.append(f"{len(site.documents) - len(site.unindexed):,} indexed")
        groups += _counted("not indexed", site.unindexed.values())
    if weak := len(_weak(site, derived)):
        groups.append(plural(weak, "weak description") + (", omitted" if config.omit_weak else ""))
    groups += _counted("not changed", (one.read_only for one in site.documents.values() if one.read_only))
    groups += _counted("left out", [*site.left_out.values(), *("dot-folder" for _ in site.listing.dot_folders)])
    return "; ".join([f"{plural(len(site.documents), 'document')}: {', '.join(counts)}", *groups]) + "."


def _weak(site: Site, derived: Derived) -> list[str]:
    """The documents whose descriptions the audit puts up for review."""
    return [path for path in site.documents if derived.has_weak_description(path) and not site.is_a_listing(path)]


def _empty_pages(site: Site, derived: Derived) -> Iterator[str]:
    pages = [site.documents[path] for path in _weak(site, derived) if path not in site.unindexed]
    if empty := [page.path for page in pages if page.is_page and not page.body.has_text]:
        yield f"No text to describe, so only the title and the links to it were used: {_first_few(empty)}."


def _counted(label: str, reasons: Iterable[str]) -> list[str]:
    counts = sorted(Counter(map(str, reasons)).items())
    return [f"{label}: " + ", ".join(f"{count:,} {reason}" for reason, count in counts)] if counts else []


def _first_few(paths: Sequence[str]) -> str:
    more = f" and {len(paths) - _NAMED:,} more" if len(paths) > _NAMED else ""
    return ", ".join(paths[:_NAMED]) + more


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


def unread_office_files(site: Site) -> Iterator[str]:
    """These are no warnings, since such a file may be just as its author wants it."""
    for path, document in site.documents.items():
        if document.type == OFFICE.name and document.read_only in WHY_UNREAD and path not in site.unindexed:
            yield f"{path}: indexed by its links alone, since {WHY_UNREAD[document.read_only]}."


def _about_the_address(site: Site) -> Iterator[str]:
    wanted = [name for name in ("canonical", "open_graph", "json_ld", "llms_txt") if getattr(site.config, name)]
    if wanted and not site.site_url:
        setting = {"Pelican": "SITEURL", "": "--site-url"}.get(site.plugin, "site_url")
        yield f"The site's address is not known, so {', '.join(wanted)} could write no full address. Set {setting}."
    elif wanted and not site.config.site_url:
        yield f"The site's address is taken to be {site.site_url}. If that is wrong, set site_url."


def _warnings(site: Site, derived: Derived) -> Iterator[str]:
    for path, cause in sorted({**site.skipped, **site.listing.unreadable}.items()):
        yield f"{path}: skipped: {cause.rstrip('.')}."
    yield from site.warnings
    pages = [document for document in site.documents.values() if document.is_page]
    yield from (f"{page.path}: {page.warning}." for page in pages if page.warning)
    if site.config.content_selector and pages and not any(page.selected for page in pages):
        yield f'Option "content_selector": "{site.config.content_selector}" matches no page, so it was not used.'
    for page in pages if site.config.netinsert else ():
        yield from netinsert.warnings(page, derived.metadata[page.path])
    if unknown := sum(reason is Reason.UNKNOWN for reason in site.left_out.values()):
        yield f"{plural(unknown, 'page')} came from a build that metagen did not see. Build once without --dirty."
    if lost := [path for path, reason in site.left_out.items() if reason is Reason.NO_SOURCE]:
        yield f"Left alone, since no source was found that could say what is public: {_first_few(lost)}. Build again."


def _unremovable_warnings(site: Site, plan: Plan, outcomes: list[Outcome]) -> Iterator[str]:
    """A value that cannot be removed tells nothing new while the document is public and still gets that value."""
    for path, document in site.documents.items():
        if document.unremovable:
            current = () if document.read_only else plan.head_after(document).generated.values()
            if document.unremovable.difference(current):
                yield unremovable_warning(path)
    yield from (unremovable_warning(one.path) for one in outcomes if one.unremovable and one.path not in site.documents)
