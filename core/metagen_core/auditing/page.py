"""The audit as one HTML file that needs nothing else."""

from collections import Counter, defaultdict
from importlib.resources import files
from typing import Any

import jinja2

from ..model import FIELDS
from ..system.jsontext import as_json
from .run import Audit, Entry, State, by_format, coverage, percent

SIGNATURE = b"<!DOCTYPE html>\n<!-- A metagen audit. -->"
_MOST_FOLDERS = 24
_LONGEST = 400


def as_html(audit: Audit) -> str:
    """The report as one page that needs no other file."""

    def asset(name: str) -> str:
        return (files(__package__) / "assets" / name).read_text("utf-8")

    rules = Counter(rule for entry in audit.entries for rule in {finding.rule for finding in entry.findings})
    kinds = {name.upper(): entries for name, entries in by_format(audit.entries).items()}
    template = jinja2.Environment(autoescape=True, trim_blocks=True).from_string(asset("report.html"))
    return template.render(
        audit=audit,
        name=audit.root.resolve().name,
        fields={field: coverage(audit.entries, field) for field in FIELDS},
        kinds={name: (len(e), {field: coverage(e, field) for field in FIELDS}) for name, e in kinds.items() if e},
        folders=_folders(audit.entries),
        rules=sorted(rules.items(), key=lambda rule: (-rule[1], rule[0])),
        data=as_json([_row(entry) for entry in audit.entries]).decode(),
        style=asset("report.css"),
        script=asset("report.js"),
    )


def _folders(entries: list[Entry]) -> list[tuple[str, int, float, float]]:
    """Each folder's documents and its score now and after. Sites that keep all in one folder are split a level down."""
    for depth in range(1, 4):
        groups = defaultdict(list)
        for entry in entries:
            groups["".join(f"{name}/" for name in entry.path.split("/")[:-1][:depth]) or "(top level)"].append(entry)
        if len(groups) > 2:
            break
    largest = sorted(groups.items(), key=lambda group: (-len(group[1]), group[0]))
    if rest := [entry for _, group in largest[_MOST_FOLDERS:] for entry in group]:
        largest[_MOST_FOLDERS:] = [(f"{len(largest) - _MOST_FOLDERS:,} other folders", rest)]

    def score(states: list[State]) -> float:
        return percent(sum(all(state.usable.values()) for state in states), len(states))

    return [
        (name, len(group), score([e.now for e in group]), score([e.after for e in group])) for name, group in largest
    ]


def _row(entry: Entry) -> dict[str, Any]:
    def values(state: State) -> list[str]:
        return [held.text[:_LONGEST] for held in state.values.values()]

    return {
        "path": entry.path,
        "type": entry.type,
        "now": values(entry.now),
        "after": values(entry.after),
        "findings": entry.findings,
    }
