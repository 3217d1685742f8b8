"""What a run did, in words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from ..derive.metadata import Derived
from ..formats.office import OFFICE, WHY_UNREAD
from ..formats.pdf import BURIED
from ..formats.table import type_of
from ..model import Reason
from ..outputs import sidecar
from ..site.site import Site
from ..system.terminal import plural
from ..tags import netinsert
from .outcome import Outcome
from .plan import Plan
from .summary import summary_of, weakly_described

_ADVICE = "A weak description may miss its page's point. To get better ones, run metagen suggest."
_MOST_PATHS_NAMED = 3
_MOST_QUOTED_CHARACTERS = 60
_FEWEST_REPEATS = 3
_MANY_REPEATS = 10
"""A description that so many documents share always gets a note. On a small site, a fifth of them is enough."""
_FEWEST_UNLINKED = 3
_OPTIONS_THAT_NEED_THE_ADDRESS = ("canonical", "open_graph", "json_ld", "llms_txt")
_ADDRESS_SETTINGS = {"Pelican": "SITEURL", "": "--site-url"}
"""What the setting for the site's address is called, by plugin, where it is not `site_url`. "" is the command."""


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
        errors = []
        for outcome in self.outcomes:
            if outcome.failure:
                errors.append(f"{outcome.path}: not written: {outcome.failure.rstrip('.')}.")
        if self.gate_message:
            errors.append(self.gate_message)
        return errors

    @property
    def details(self) -> list[str]:
        """A line for each document that is left out or not changed."""
        left_out = [f"{path}: left out: {reason}" for path, reason in self.left_out.items()]
        unchanged = [f"{path}: not changed: {reason}" for path, reason in self.unchanged.items()]
        return left_out + unchanged


def report_on(site: Site, derived: Derived, plan: Plan, outcomes: list[Outcome], gate_message: str) -> Report:
    """Returns the report of a run. `plan` is the part of the plan that was carried out."""
    notes = [
        *site.notes,
        *derived.corrections.notes,
        *outcome_notes(outcomes),
        *_deletion_note(outcomes),
        *stray_notes(plan.strays),
        *_repeated_description_note(site, derived),
        *_unlinked_note(site),
        *unread_office_files(site),
        *_address_note(site),
        *_empty_pages_note(site, derived),
    ]
    warnings = [
        *derived.corrections.warnings,
        *_skipped_warnings(site),
        *site.warnings,
        *_page_warnings(site, derived),
        *_build_warnings(site),
        *_unremovable_warnings(site, plan, outcomes),
    ]
    unchanged = {path: str(document.read_only) for path, document in site.documents.items() if document.read_only}
    advice = _ADVICE if weakly_described(site, derived) else ""
    return Report(
        summary=summary_of(site, derived, outcomes),
        outcomes=outcomes,
        notes=notes,
        warnings=warnings,
        left_out=reasons_left_out(site),
        private=dict(site.left_out),
        unchanged=unchanged,
        gate_message=gate_message,
        advice=advice,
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
    for folder in site.listing.dot_folders:
        reasons[folder] = "dot-folder"
    for folder, cause in site.listing.unreadable.items():
        reasons[folder] = f"unreadable ({cause})"
    for path in site.listing.links_out:
        if type_of(path):
            reasons[path] = "a link that leads out of the site"
    return dict(sorted(reasons.items()))


def outcome_notes(outcomes: Iterable[Outcome]) -> Iterator[str]:
    """Yields what there is to say about single files, other than failures."""
    for outcome in outcomes:
        if outcome.refusal:
            yield f"{outcome.path}: left unchanged: {outcome.refusal}."
        if outcome.note:
            yield outcome.note


def stray_notes(strays: Sequence[str]) -> Iterator[str]:
    """Yields a note for each file of metagen's that this run did not put where it is. Sidecars share one note."""
    sidecars = [path for path in strays if path.endswith(sidecar.SUFFIX)]
    named = [path for path in strays if not path.endswith(sidecar.SUFFIX)]
    if sidecars:
        named.append(_first_few(sidecars))
    for paths in named:
        yield f"{paths}: a copy of metagen's output, or a sub-folder's. It was left, and may show text that is gone."


def unremovable_warning(path: str) -> str:
    """Returns the warning for a PDF that holds generated values which cannot be taken out."""
    return f"{path}: {BURIED}."


def unread_office_files(site: Site) -> Iterator[str]:
    """Yields a note for each indexed Office file whose text could not be read.

    They are not warnings, since such a file may be just as its author wants it.
    """
    for path, document in site.documents.items():
        if document.type == OFFICE.name and document.read_only in WHY_UNREAD and path not in site.unindexed:
            yield f"{path}: indexed by its links alone, since {WHY_UNREAD[document.read_only]}."


def _first_few(paths: Sequence[str]) -> str:
    """Names the first paths and counts the rest: "a, b, c and 2 more"."""
    text = ", ".join(paths[:_MOST_PATHS_NAMED])
    if len(paths) > _MOST_PATHS_NAMED:
        text += f" and {len(paths) - _MOST_PATHS_NAMED:,} more"
    return text


def _deletion_note(outcomes: list[Outcome]) -> Iterator[str]:
    deleted = [outcome.path for outcome in outcomes if outcome.deleted]
    if deleted:
        yield f"Deleted, as no longer kept up to date: {_first_few(deleted)}. This run's settings do not ask for that."


def _empty_pages_note(site: Site, derived: Derived) -> Iterator[str]:
    """Yields a note if any indexed pages have a weak description because they have no text."""
    empty = []
    for path in weakly_described(site, derived):
        document = site.documents[path]
        if path not in site.unindexed and document.is_page and not document.body.has_text:
            empty.append(document.path)
    if empty:
        yield f"No text to describe, so only the title and the links to it were used: {_first_few(empty)}."


def _repeated_description_note(site: Site, derived: Derived) -> Iterator[str]:
    """Yields a note if many documents have the same authored description."""
    descriptions = [metadata.description for metadata in derived.metadata.values()]
    authored = Counter(description.text for description in descriptions if description.authored)
    if not authored:
        return
    text, count = authored.most_common(1)[0]
    a_fifth = len(site.documents) // 5
    if count >= max(_FEWEST_REPEATS, min(_MANY_REPEATS, a_fifth)):
        remedy = "overwrite: repeated" if site.host else "--overwrite repeated"
        quote = text[:_MOST_QUOTED_CHARACTERS]
        yield f'{count:,} documents share the description "{quote}". {remedy} gives each its own.'


def _unlinked_note(site: Site) -> Iterator[str]:
    """Yields a note if the command leaves most documents out of the index because nothing links to them."""
    count = list(site.unindexed.values()).count(Reason.UNLINKED)
    are_most = count * 2 > len(site.documents)
    if count >= _FEWEST_UNLINKED and are_most and not site.host:
        yield f"No link or sitemap leads to {count:,} documents. If they are public, --index-unlinked indexes them."


def _address_note(site: Site) -> Iterator[str]:
    """Yields a note if an option needs the site's address, and that is unknown or was guessed."""
    options = [name for name in _OPTIONS_THAT_NEED_THE_ADDRESS if getattr(site.config, name)]
    if not options:
        return
    if not site.site_url:
        setting = _ADDRESS_SETTINGS.get(site.plugin, "site_url")
        yield f"The site's address is not known, so {', '.join(options)} could write no full address. Set {setting}."
    elif not site.config.site_url:
        yield f"The site's address is taken to be {site.site_url}. If that is wrong, set site_url."


def _skipped_warnings(site: Site) -> Iterator[str]:
    causes = {**site.skipped, **site.listing.unreadable}
    for path, cause in sorted(causes.items()):
        yield f"{path}: skipped: {cause.rstrip('.')}."


def _page_warnings(site: Site, derived: Derived) -> Iterator[str]:
    """Yields the warnings about single pages, and about a content selector that matches none of them."""
    pages = [document for document in site.documents.values() if document.is_page]
    for page in pages:
        if page.warning:
            yield f"{page.path}: {page.warning}."
    selector = site.config.content_selector
    if selector and pages and not any(page.selected for page in pages):
        yield f'Option "content_selector": "{selector}" matches no page, so it was not used.'
    if site.config.netinsert:
        for page in pages:
            yield from netinsert.warnings(page, derived.metadata[page.path])


def _build_warnings(site: Site) -> Iterator[str]:
    """Yields the warnings about pages that were left out because the build did not tell whether they are public."""
    unknown = list(site.left_out.values()).count(Reason.UNKNOWN)
    if unknown:
        yield f"{plural(unknown, 'page')} came from a build that metagen did not see. Build once without --dirty."
    lost = [path for path, reason in site.left_out.items() if reason is Reason.NO_SOURCE]
    if lost:
        yield f"Left alone, since no source was found that could say what is public: {_first_few(lost)}. Build again."


def _unremovable_warnings(site: Site, plan: Plan, outcomes: list[Outcome]) -> Iterator[str]:
    """Yields a warning for each PDF that holds earlier values which cannot be taken out.

    A value needs no warning while the document is public and still gets that value, since it then tells nothing new.
    """
    for path, document in site.documents.items():
        if not document.unremovable:
            continue
        outdated = document.unremovable
        if not document.read_only:
            outdated = outdated.difference(plan.head_after(document).generated.values())
        if outdated:
            yield unremovable_warning(path)
    for outcome in outcomes:
        if outcome.unremovable and outcome.path not in site.documents:
            yield unremovable_warning(outcome.path)
