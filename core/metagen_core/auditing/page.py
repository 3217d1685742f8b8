"""The audit as one HTML file that needs nothing else, in which documents are reviewed and corrected."""

import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from ..language.languages import ANY, pattern
from ..model import FIELDS
from ..site.addresses import url_of
from ..system.jsontext import as_json
from ..system.reading import digest_of
from .download import download_data
from .judge import LONGEST_TITLE
from .pictures import to_picture
from .results import Audit, Entry, State, apart_from_the_score, by_format, coverage, percent, rounded, totals_by_rule
from .summaries import changes_by_document, comparison_in_words

SIGNATURE = b"<!DOCTYPE html>\n<!-- A metagen audit. -->"
_SCRIPTS = ("text", "edits", "download", "view", "judging", "field", "editor", "row", "keys", "report")
"""They are joined into one module, in this order."""
_TOP_LEVEL = "(top level)"
_LONGEST = 2000


class Folder(NamedTuple):
    """One bar of the chart."""

    name: str
    documents: int
    weak: int
    now: float
    after: float


def as_html(audit: Audit, place: Path, is_published: bool = False) -> str:
    """The report, for a file in the folder `place`."""

    def asset(name: str) -> str:
        return (files(__package__) / "assets" / name).read_text("utf-8")

    depth = _folder_depth(audit.entries)
    made = datetime.now(UTC)
    file = audit.corrections.file
    data = {
        "site": digest_of(os.fsencode(audit.root.resolve())),
        "files": _address_of(audit.root, place) if audit.root.is_dir() else "",
        "sources": _address_of(audit.sources, place) if audit.sources else "",
        "aliases": audit.aliases,
        "placeholder": pattern(ANY, "placeholder").pattern,
        "siteUrl": audit.site_url,
        "isBuilt": audit.is_built,
        "limits": {"title": LONGEST_TITLE, "description": audit.config.description_length},
        "made": made.timestamp() * 1000,
        "corrections": download_data(audit.corrections),
        "rows": [_row(entry, depth, audit.is_built) for entry in audit.entries],
        "pictures": audit.pictures,
        "private": [{**one._asdict(), "folder": _folder_of(one.path, depth)} for one in audit.private],
    }
    kinds = {name.upper(): entries for name, entries in by_format(audit.entries).items()}
    environment = jinja2.Environment(autoescape=True, trim_blocks=True)
    environment.filters |= {"rounded": rounded, "commas": "{:,}".format, "encoded": url_of}
    return environment.from_string(asset("report.html")).render(
        audit=audit,
        made=made,
        file=file.name if is_published else file.absolute(),
        fields={field: coverage(audit.scored, field) for field in FIELDS},
        kinds={name: (len(e), {field: coverage(e, field) for field in FIELDS}) for name, e in kinds.items() if e},
        apart=apart_from_the_score(audit.entries),
        comparison=comparison_in_words(audit),
        changes=changes_by_document(audit),
        to_picture=len(to_picture(audit)),
        folders=_folders(audit.scored, depth),
        rules=totals_by_rule(audit.entries),
        data=as_json(data).decode(),
        style=asset("report.css"),
        script="\n".join(asset(f"{name}.js") for name in _SCRIPTS),
    )


def _address_of(root: Path, place: Path) -> str:
    """A relative address still holds when the report and the site are moved together."""
    try:
        return url_of(Path(os.path.relpath(root.resolve(), place.resolve())).as_posix()) + "/"
    except ValueError:  # They are on two of Windows' drives.
        return root.resolve().as_uri() + "/"


def _folder_of(path: str, depth: int) -> str:
    return "".join(f"{name}/" for name in path.split("/")[:-1][:depth]) or _TOP_LEVEL


def _folder_depth(entries: Sequence[Entry]) -> int:
    """A site that keeps all in one folder is split a level further down."""
    return next((depth for depth in (1, 2) if len(Counter(_folder_of(one.path, depth) for one in entries)) > 2), 3)


def _folders(entries: Sequence[Entry], depth: int) -> list[Folder]:
    """The worst first."""
    groups = defaultdict(list)
    for entry in entries:
        groups[_folder_of(entry.path, depth)].append(entry)
    folders = [
        Folder(
            name,
            len(group),
            sum(bool(entry.weakness) for entry in group),
            percent(sum(entry.now.is_usable for entry in group), len(group)),
            percent(sum(entry.after.is_usable for entry in group), len(group)),
        )
        for name, group in groups.items()
    ]
    return sorted(folders, key=lambda one: (one.after, one.now, -one.weak, -one.documents, one.name))


def _row(entry: Entry, depth: int, is_built: bool) -> dict[str, Any]:
    def values(state: State) -> dict[str, str]:
        return {field: held.text[:_LONGEST] for field, held in state.values.items()}

    after = {field: text or entry.indexed_values.get(field, "") for field, text in values(entry.after).items()}
    if entry.title_weak:  # The one to review, also where the file cannot be changed and has a placeholder.
        after["title"] = entry.indexed_values["title"]
    return {
        "path": entry.path,
        "name": entry.name or entry.path,
        "file": url_of(entry.path),
        "url": entry.url,
        "source": entry.source,
        "folder": _folder_of(entry.path, depth),
        "type": entry.type,
        "lang": entry.lang,
        "reason": entry.reason,
        "weak": [field for field, is_weak in (("title", entry.title_weak), ("description", entry.weak)) if is_weak],
        "weakness": entry.weakness,
        "isSuggested": entry.is_suggested,
        "now": None if is_built else values(entry.now),
        "after": {**after, "date": entry.date},
        "alternatives": {"title": entry.title_alternatives, "description": entry.alternatives},
        "opening": entry.opening,
        "findings": [(one.rule, one.message, one.suggestion) for one in entry.findings],
        "rulesAfter": entry.rules_after,
    }
