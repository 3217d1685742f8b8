"""The audit as one HTML file that needs nothing else, in which documents are reviewed and corrected."""

import os
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from ..language.languages import ANY, pattern
from ..model import FIELDS
from ..site.addresses import url_of
from ..system.bundling import bundled
from ..system.jsontext import as_json
from ..system.reading import digest_of
from .download import download_data
from .judge import LONGEST_TITLE
from .pictures import to_picture
from .results import (
    Audit,
    Entry,
    Private,
    State,
    apart_from_the_score,
    by_format,
    coverage,
    percent,
    rounded,
    totals_by_rule,
)
from .summaries import changes_by_document, comparison_in_words

SIGNATURE = b"<!DOCTYPE html>\n<!-- A metagen audit. -->"
"""Every report starts with these bytes, by which a later run knows it."""
_TOP_LEVEL = "(top level)"
_LONGEST_VALUE = 2000
_FEWEST_FOLDERS = 3
_DEEPEST_FOLDER = 3


class Folder(NamedTuple):
    """One bar of the chart: a folder's counts of documents, and its score now and after `apply`."""

    name: str
    documents: int
    weak: int
    now: float
    after: float


def as_html(audit: Audit, place: Path, is_published: bool = False) -> str:
    """Returns the report, for a file in the folder `place`. A published one hides where the corrections are."""
    depth = _folder_depth(audit.entries)
    made = datetime.now(UTC)
    corrections_file = audit.corrections.file
    shown_file = corrections_file.name if is_published else corrections_file.absolute()
    environment = jinja2.Environment(autoescape=True, trim_blocks=True)
    environment.filters |= {"rounded": rounded, "commas": "{:,}".format, "encoded": url_of}
    return environment.from_string(_asset("report.html")).render(
        audit=audit,
        made=made,
        file=shown_file,
        fields=_coverage_by_field(audit.scored),
        kinds=_coverage_by_format(audit.entries),
        apart=apart_from_the_score(audit.entries),
        comparison=comparison_in_words(audit),
        changes=changes_by_document(audit),
        to_picture=len(to_picture(audit)),
        folders=_folders(audit.scored, depth),
        rules=totals_by_rule(audit.entries),
        data=as_json(_script_data(audit, place, depth, made)).decode(),
        style=_asset("report.css"),
        script=bundled(__package__, "report.js", {}),
    )


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text("utf-8")


def _coverage_by_field(entries: Sequence[Entry]) -> dict[str, dict[str, Any]]:
    return {field: coverage(entries, field) for field in FIELDS}


def _coverage_by_format(entries: Sequence[Entry]) -> dict[str, tuple[int, dict[str, dict[str, Any]]]]:
    """Returns the number of documents and their coverage, for each format that the site has."""
    figures = {}
    for name, documents in by_format(entries).items():
        if documents:
            figures[name.upper()] = (len(documents), _coverage_by_field(documents))
    return figures


def _folder_of(path: str, depth: int) -> str:
    """Returns the folder under which the chart counts a document, at most `depth` levels down."""
    folder_names = path.split("/")[:-1]
    if not folder_names:
        return _TOP_LEVEL
    return "/".join(folder_names[:depth]) + "/"


def _folder_depth(entries: Sequence[Entry]) -> int:
    """Returns the level at which the chart splits the site. One that keeps all in one folder is split further down."""
    for depth in range(1, _DEEPEST_FOLDER):
        folders = {_folder_of(entry.path, depth) for entry in entries}
        if len(folders) >= _FEWEST_FOLDERS:
            return depth
    return _DEEPEST_FOLDER


def _folders(entries: Sequence[Entry], depth: int) -> list[Folder]:
    """Returns the bars of the chart, the worst first."""
    groups = defaultdict(list)
    for entry in entries:
        groups[_folder_of(entry.path, depth)].append(entry)
    folders = []
    for name, group in groups.items():
        weak = sum(entry.weakness > 0 for entry in group)
        usable_now = sum(entry.now.is_usable for entry in group)
        usable_after = sum(entry.after.is_usable for entry in group)
        total = len(group)
        folders.append(Folder(name, total, weak, percent(usable_now, total), percent(usable_after, total)))
    return sorted(folders, key=lambda folder: (folder.after, folder.now, -folder.weak, -folder.documents, folder.name))


def _script_data(audit: Audit, place: Path, depth: int, made: datetime) -> dict[str, Any]:
    """Returns all that the report's script works from. `assets/data.js` describes each key."""
    files_address = _address_of(audit.root, place) if audit.root.is_dir() else ""
    sources_address = _address_of(audit.sources, place) if audit.sources else ""
    return {
        "site": digest_of(os.fsencode(audit.root.resolve())),
        "files": files_address,
        "sources": sources_address,
        "aliases": audit.aliases,
        "placeholder": pattern(ANY, "placeholder").pattern,
        "siteUrl": audit.site_url,
        "isBuilt": audit.is_built,
        "limits": {"title": LONGEST_TITLE, "description": audit.config.description_length},
        "made": made.timestamp() * 1000,
        "corrections": download_data(audit.corrections),
        "rows": [_public_row(entry, depth, audit.is_built) for entry in audit.entries],
        "pictures": audit.pictures,
        "private": [_private_row(document, depth) for document in audit.private],
    }


def _address_of(folder: Path, place: Path) -> str:
    """Returns a folder's address as seen from `place`.

    It is relative if it can be, so that it still holds when the report and the site are moved together.
    """
    try:
        relative = Path(os.path.relpath(folder.resolve(), place.resolve()))
        return url_of(relative.as_posix()) + "/"
    except ValueError:  # They are on two of Windows' drives.
        return folder.resolve().as_uri() + "/"


def _public_row(entry: Entry, depth: int, is_built: bool) -> dict[str, Any]:
    weak_fields = []
    if entry.title_weak:
        weak_fields.append("title")
    if entry.weak:
        weak_fields.append("description")
    values_now = None if is_built else _texts_of(entry.now)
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
        "weak": weak_fields,
        "weakness": entry.weakness,
        "isSuggested": entry.is_suggested,
        "now": values_now,
        "after": _values_after(entry),
        "alternatives": {"title": entry.title_alternatives, "description": entry.alternatives},
        "opening": entry.opening,
        "findings": [(finding.rule, finding.message, finding.suggestion) for finding in entry.findings],
        "rulesAfter": entry.rules_after,
    }


def _private_row(document: Private, depth: int) -> dict[str, str]:
    return {**document._asdict(), "folder": _folder_of(document.path, depth)}


def _texts_of(state: State) -> dict[str, str]:
    return {field: value.text[:_LONGEST_VALUE] for field, value in state.values.items()}


def _values_after(entry: Entry) -> dict[str, str]:
    """Returns a document's values after `apply`. Where the file will have none, it is the one that the index gets."""
    values = {}
    for field, text in _texts_of(entry.after).items():
        values[field] = text or entry.indexed_values.get(field, "")
    if entry.title_weak:  # It is the one to review, also where the file cannot be changed and has a placeholder.
        values["title"] = entry.indexed_values["title"]
    values["date"] = entry.date
    return values
