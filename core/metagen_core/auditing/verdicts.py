"""Each document's findings, and whether it counts in the score. That is all that the gate needs."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

from ..derive.metadata import Derived, with_overwrite
from ..formats.table import FORMATS, format_of
from ..model import FIELDS, Finding
from ..run import Run
from ..site.site import Site
from ..write.plan import Plan, make_plan
from .findings import site_findings
from .judge import Fault, FieldState, States, faults_in, is_usable, states_after, states_now
from .results import Entry, State

_UNREAD = State(dict.fromkeys(FIELDS, FieldState()), dict.fromkeys(FIELDS, False))
_Overwriting = Callable[[str, str], States]
"""For a value of `overwrite` and a field: how the documents would stand."""


def verdicts_on(site: Site, derived: Derived, plan: Plan, pending: Run | None) -> list[Entry]:
    """In order of URL. `pending` is the run that would carry the plan out, or None if the plan counts as done."""
    after = states_after(site, plan)
    faults_after = _unintended(faults_in(site, after), derived)
    now = states_now(site) if pending else after
    faults = _unintended(faults_in(site, now), derived) if pending else faults_after
    others, others_after = site_findings(site, derived, plan, is_done=not pending)

    @cache
    def overwriting(mode: str, field: str) -> States:
        assert pending
        other = with_overwrite(site, derived, pending, mode, field)
        return states_after(site, make_plan(site, other, pending.write_mode))

    entries = list(_unread(site))
    for path, document in site.documents.items():
        found = [_offered(one, path, now, after, overwriting) if pending else _stated(one) for one in faults[path]]
        left = [*map(_stated, faults_after[path]), *others_after[path]]
        rules = {finding.rule for finding in others[path]}
        entry = Entry(
            path=path,
            url=site.url(path),
            type=document.type,
            now=_state(now[path], faults[path]),
            after=_state(after[path], faults_after[path]),
            findings=[*found, *others[path]],
            disqualifying=[finding for finding, fault in zip(found, faults[path], strict=True) if fault.unusable],
            rules_after=list(dict.fromkeys(finding.rule for finding in left)),
            source=site.facts(path).source,
            weak="description-weak" in rules,
            title_weak="title-weak" in rules,
            indexed_values={name: derived.metadata[path].fields[tag].text for name, tag in FIELDS.items()},
        )
        entries.append(entry if entry.is_scored else _as_indexed(entry))
    return sorted(entries, key=lambda entry: entry.url)


def _unintended(faults: dict[str, list[Fault]], derived: Derived) -> dict[str, list[Fault]]:
    """A description that `omit_weak` leaves out is weak, and not missing."""

    def is_intended(fault: Fault, path: str) -> bool:
        return bool(derived.metadata[path].omitted) and (fault.field, fault.kind) == ("description", "missing")

    return {path: [fault for fault in found if not is_intended(fault, path)] for path, found in faults.items()}


def _state(values: dict[str, FieldState], faults: list[Fault]) -> State:
    return State(values, {field: is_usable(faults, field) for field in FIELDS})


def _as_indexed(entry: Entry) -> Entry:
    """For a file that is never changed, and so has no faults to find: the values that the index gets."""
    values = {field: FieldState(text, generated=True) for field, text in entry.indexed_values.items()}
    state = State(values, {field: bool(value.text) for field, value in values.items()})
    return replace(entry, now=state, after=state)


def _stated(fault: Fault) -> Finding:
    return Finding(f"{fault.field}-{fault.kind}", f"{fault.problem}. {fault.remedy}.")


def _offered(fault: Fault, path: str, now: States, after: States, overwriting: _Overwriting) -> Finding:
    """A finding offers `apply`, with or without `--overwrite`, only where the plan for that changes the value."""
    field = fault.field
    command = "metagen apply"
    old = now[path][field]
    new = after[path][field]
    if not new.generated and old.text and field != "title" and fault.kind != "duplicate":
        mode = "repeated" if fault.kind == "repeated" else "always"
        new = overwriting(mode, field)[path][field]
        command += f" --overwrite {mode}"
    if new.generated and new.text != old.text:
        return Finding(f"{field}-{fault.kind}", f"{fault.problem}. {fault.remedy}, or run {command}.", new.text)
    return _stated(fault)


def _unread(site: Site) -> Iterator[Entry]:
    for path, cause in {**site.skipped, **site.listing.unreadable}.items():
        format = format_of(path) or FORMATS[0]
        found = [Finding("document-skipped", f"Skipped: {cause}.")]
        source = site.facts(path).source
        yield Entry(path, site.url(path), format.name, _UNREAD, _UNREAD, found, found, ["document-skipped"], source)
