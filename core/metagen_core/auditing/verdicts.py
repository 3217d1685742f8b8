"""Works out each document's findings, and whether it is usable. That is all that the gate needs of an audit."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..derive.metadata import Derived, with_overwrite
from ..formats.table import FORMATS, format_of
from ..model import FIELDS, Finding, Metadata
from ..run import Run
from ..site.site import Site
from ..write.plan import Plan, make_plan
from .findings import site_findings
from .judge import Fault, FieldState, States, faults_in, is_usable, states_after, states_now
from .results import Entry, State

_UNREAD = State(dict.fromkeys(FIELDS, FieldState()), dict.fromkeys(FIELDS, False))

_REMEDY_IF_READ_ONLY = "metagen cannot change this file, so set it in the program that made the file"


def verdicts_on(site: Site, derived: Derived, plan: Plan, pending: Run | None) -> list[Entry]:
    """Returns an entry for each public document, in order of URL.

    `pending` is the run that would carry the plan out, or None if the plan counts as done.
    """
    after = _judged(site, derived, states_after(site, plan))
    if pending:
        now = _judged(site, derived, states_now(site))
        remedies = _Remedies(site, derived, pending, now.states, after.states)
    else:
        now = after
        remedies = None
    other_findings, other_findings_after = site_findings(site, derived, plan, is_done=not pending)

    entries = list(_unread_entries(site))
    for path, document in site.documents.items():
        field_findings = []
        disqualifying = []
        for fault in now.faults[path]:
            finding = remedies.finding_for(fault, path) if remedies else _as_finding(fault)
            field_findings.append(finding)
            if fault.unusable:
                disqualifying.append(finding)
        findings_after = [*map(_as_finding, after.faults[path]), *other_findings_after[path]]
        other_rules = {finding.rule for finding in other_findings[path]}
        entry = Entry(
            path=path,
            url=site.url(path),
            type=document.type,
            now=now.state_of(path),
            after=after.state_of(path),
            findings=[*field_findings, *other_findings[path]],
            disqualifying=disqualifying,
            rules_after=list(dict.fromkeys(finding.rule for finding in findings_after)),
            source=site.facts(path).source,
            weak="description-weak" in other_rules,
            title_weak="title-weak" in other_rules,
            indexed_values=_indexed_values(derived.metadata[path]),
        )
        if not entry.is_scored:
            entry = _with_indexed_values(entry)
        entries.append(entry)
    return sorted(entries, key=lambda entry: entry.url)


@dataclass(frozen=True)
class _Judged:
    """The fields of every document at one time, and their faults. Both are by path."""

    states: States
    faults: dict[str, list[Fault]]

    def state_of(self, path: str) -> State:
        usable = {field: is_usable(self.faults[path], field) for field in FIELDS}
        return State(self.states[path], usable)


def _judged(site: Site, derived: Derived, states: States) -> _Judged:
    """Finds the faults in these states. A description that `omit_weak` leaves out counts as weak, not as missing."""
    faults = faults_in(site, states)
    for path in faults:
        document = site.documents[path]
        if document.read_only and not document.is_page:
            faults[path] = [fault._replace(remedy=_REMEDY_IF_READ_ONLY) for fault in faults[path]]
        if derived.metadata[path].omitted:
            faults[path] = [fault for fault in faults[path] if _rule_of(fault) != "description-missing"]
    return _Judged(states, faults)


class _Remedies:
    """Finds the command that would mend a fault, on a site to which `apply` is still to be done."""

    def __init__(self, site: Site, derived: Derived, pending: Run, now: States, after: States) -> None:
        self._site = site
        self._derived = derived
        self._pending = pending
        self._now = now
        self._after = after
        self._overwritten: dict[tuple[str, str], States] = {}

    def finding_for(self, fault: Fault, path: str) -> Finding:
        """Words a fault. It offers `apply`, with or without `--overwrite`, only if that would change the value."""
        field = fault.field
        command = "metagen apply"
        old = self._now[path][field]
        new = self._after[path][field]
        stays_authored = old.text and not new.generated
        overwriting_may_help = field != "title" and fault.kind != "duplicate"
        if stays_authored and overwriting_may_help:
            mode = "repeated" if fault.kind == "repeated" else "always"
            new = self._states_with_overwrite(mode, field)[path][field]
            command += f" --overwrite {mode}"
        if new.generated and new.text != old.text:
            message = f"{fault.problem}. {fault.remedy}, or run {command}."
            return Finding(_rule_of(fault), message, suggestion=new.text)
        return _as_finding(fault)

    def _states_with_overwrite(self, mode: str, field: str) -> States:
        """Returns how `--overwrite mode` would leave one field of every document. It is planned only once."""
        if (mode, field) not in self._overwritten:
            derived = with_overwrite(self._site, self._derived, self._pending, mode, field)
            plan = make_plan(self._site, derived, self._pending.write_mode)
            self._overwritten[mode, field] = states_after(self._site, plan)
        return self._overwritten[mode, field]


def _rule_of(fault: Fault) -> str:
    return f"{fault.field}-{fault.kind}"


def _as_finding(fault: Fault) -> Finding:
    """Words a fault as a finding that offers no command."""
    return Finding(_rule_of(fault), f"{fault.problem}. {fault.remedy}.")


def _indexed_values(metadata: Metadata) -> dict[str, str]:
    return {field: metadata.fields[tag].text for field, tag in FIELDS.items()}


def _with_indexed_values(entry: Entry) -> Entry:
    """Gives an entry the values that the index gets, for a file that is never changed and so has no faults to find."""
    values = {}
    usable = {}
    for field, text in entry.indexed_values.items():
        values[field] = FieldState(text, generated=True)
        usable[field] = bool(text)
    state = State(values, usable)
    return replace(entry, now=state, after=state)


def _unread_entries(site: Site) -> Iterator[Entry]:
    """Yields an unusable entry for each document or folder that could not be read."""
    causes = {**site.skipped, **site.listing.unreadable}
    for path, cause in causes.items():
        format = format_of(path) or FORMATS[0]
        findings = [Finding("document-skipped", f"Skipped: {cause}.")]
        yield Entry(
            path=path,
            url=site.url(path),
            type=format.name,
            now=_UNREAD,
            after=_UNREAD,
            findings=findings,
            disqualifying=findings,
            rules_after=["document-skipped"],
            source=site.facts(path).source,
        )
