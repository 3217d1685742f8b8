"""Audits a site."""

import posixpath
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

from ..derive.evidence import opening_of
from ..derive.metadata import Derived, derive
from ..formats.office import OFFICE, is_office_file
from ..formats.table import FORMATS, format_of
from ..model import FIELDS, Document, Finding, Reason, Source
from ..site.site import Site
from ..system.workers import Mapper
from ..write.plan import Plan, make_plan
from ..write.report import reasons_left_out
from .corrections import AuditedCorrections
from .findings import site_findings
from .judge import Fault, FieldState, States, faults_in, is_usable, states_after, states_now
from .results import Audit, Entry, Private, State

_UNREAD = State(dict.fromkeys(FIELDS, FieldState()), dict.fromkeys(FIELDS, False))
_OPENING = 500


def audit_of(site: Site, derived: Derived, plan: Plan, mapper: Mapper = map, is_done: bool = False) -> Audit:
    """Judges a site as it stands, and as the plan would leave it. With `is_done`, the plan counts as carried out."""
    is_built = is_done or bool(site.built_by)
    after = states_after(site, plan)
    now = after if is_built else states_now(site)
    faults_after, reasons = faults_in(site, after), reasons_left_out(site)
    faults = faults_after if is_built else faults_in(site, now)
    others, others_after = site_findings(site, derived, plan, is_built)

    @cache
    def overwriting(mode: str) -> States:
        other = replace(site, config=replace(site.config, overwrite=mode))
        return states_after(other, make_plan(other, derive(other, mapper), irreplaceable=True))

    def entry(path: str, document: Document) -> Entry:
        found = [
            _stated(fault) if is_built else _offered(fault, path, now, after, overwriting) for fault in faults[path]
        ]
        left = [*map(_stated, faults_after[path]), *others_after[path]]
        is_listing = site.unindexed.get(path) in (Reason.LISTING, Reason.NOT_IN_THE_INDEX)  # It may quote any page.
        choice = None if is_listing else derived.choices.get(path)
        if choice and site.built_by and choice.value.text != now[path]["description"].text:
            choice = None  # The plugin knew better, or had a correction.
        is_suggested = derived.metadata[path].description.source is Source.SUGGESTION
        alternatives = choice.alternatives if choice else ()
        whole = Entry(
            path=path,
            url=site.url(path),
            type=document.type,
            now=_state(now[path], faults[path]),
            after=_state(after[path], faults_after[path]),
            findings=[*found, *others[path]],
            grave=[finding for finding, fault in zip(found, faults[path], strict=True) if fault.unusable],
            rules_after=list(dict.fromkeys(finding.rule for finding in left)),
            source=site.facts(path).source,
            name=site.names.name_for(path),
            lang=document.lang,
            reason=reasons.get(path, ""),
            weak=bool(choice and choice.weak and not is_suggested),
            is_suggested=is_suggested,
            alternatives=(choice.value.text, *alternatives[:2]) if choice and is_suggested else alternatives,
            opening="" if is_listing else opening_of(document, _OPENING),
            indexed_values={name: derived.metadata[path].fields[tag].text for name, tag in FIELDS.items()},
        )
        return _as_indexed(whole) if document.type == OFFICE else whole

    entries = [*(entry(path, document) for path, document in site.documents.items()), *_unread(site, reasons)]
    listed = {entry.path for entry in entries}
    return Audit(
        root=site.root,
        entries=sorted(entries, key=lambda entry: entry.url),
        not_read=_not_read(site),
        left_out=dict(sorted(Counter(str(why) for why in site.left_out.values() if why is not Reason.SKIPPED).items())),
        notes=[*site.notes, *derived.corrections.notes, *derived.corrections.warnings],
        private=[Private(path, why, site.facts(path).source) for path, why in reasons.items() if path not in listed],
        corrections=AuditedCorrections.of(site, derived.corrections),
        name=site.host.name if site.host else site.root.resolve().name,
        site_url=site.site_url,
        is_built=is_built,
        description_length=site.config.description_length,
    )


def _state(values: dict[str, FieldState], faults: list[Fault]) -> State:
    return State(values, {field: is_usable(faults, field) for field in FIELDS})


def _as_indexed(entry: Entry) -> Entry:
    """For a file that is never opened, and so has no faults to find: the values that the index gets."""
    values = {field: FieldState(text, generated=True) for field, text in entry.indexed_values.items()}
    state = State(values, {field: bool(value.text) for field, value in values.items()})
    return replace(entry, now=state, after=state, rules_after=())


def _stated(fault: Fault) -> Finding:
    return Finding(f"{fault.field}-{fault.kind}", f"{fault.problem}. {fault.remedy}.")


def _offered(fault: Fault, path: str, now: States, after: States, overwriting: Callable[[str], States]) -> Finding:
    """A finding offers `apply`, with or without `--overwrite`, only where the plan for that changes the value."""
    field, command = fault.field, "metagen apply"
    old, new = now[path][field], after[path][field]
    if not new.generated and old.text and field != "title" and fault.kind != "duplicate":
        mode = "repeated" if fault.kind == "repeated" else "always"
        new, command = overwriting(mode)[path][field], f"{command} --overwrite {mode}"
    if new.generated and new.text != old.text:
        return Finding(f"{field}-{fault.kind}", f"{fault.problem}. {fault.remedy}, or run {command}.", new.text)
    return _stated(fault)


def _unread(site: Site, reasons: dict[str, str]) -> Iterator[Entry]:
    for path, cause in {**site.skipped, **site.listing.unreadable}.items():
        kind, found = format_of(path) or FORMATS[0], [Finding("document-skipped", f"Skipped: {cause}.")]
        entry = Entry(path, site.url(path), kind.name, _UNREAD, _UNREAD, found, found, ["document-skipped"])
        yield replace(entry, source=site.facts(path).source, reason=reasons[path])


def _not_read(site: Site) -> dict[str, int]:
    others = [path for path in site.listing.sizes if not format_of(path)]
    unlisted = (path for path in others if path not in site.documents or path in site.unindexed)
    suffixes = Counter(posixpath.splitext(path)[1].lower() for path in unlisted)
    kinds = sorted(suffixes.items(), key=lambda kind: (not is_office_file(f"a{kind[0]}"), -kind[1], kind[0]))
    return {suffix: count for suffix, count in kinds if suffix}
