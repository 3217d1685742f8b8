"""Matches the rows of the corrections to the site's documents."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..corrections.dates import DateReader
from ..corrections.digest import values_by_people
from ..corrections.reading import doubtful_word
from ..corrections.sheet import Row, Sheet
from ..corrections.values import deciding_rows
from ..language.dates import day_of
from ..model import Dates, Value
from ..site.copies import main_language
from ..site.site import Site
from .suggestions import Suggestions

_MOST_HINTS = 20


@dataclass(frozen=True)
class Corrections:
    """What the file says about each document, by path."""

    sheet: Sheet = field(default_factory=Sheet)
    documents: Mapping[int, Sequence[str]] = field(default_factory=dict)
    """The documents that each row is about, by its line."""
    values: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """What people wrote, by field, with the date as it was typed."""
    dates: Mapping[str, str] = field(default_factory=dict)
    """The corrected date of a public document, as ISO 8601 writes it, or "" if it is to have none."""
    in_force: Mapping[str, Sequence[Row]] = field(default_factory=dict)
    """The suggestions that are still true to their document."""
    stale: Mapping[str, Sequence[Row]] = field(default_factory=dict)
    """The suggestions for a public document, if none of them is still true to it."""
    warnings: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def corrections_for(site: Site, titles: Mapping[str, Value]) -> Corrections:
    """Finds each row's documents. `titles` are those before any correction."""
    file = site.config.overrides
    if file is None:
        return Corrections()
    sheet = site.inputs.sheet
    suggestions = Suggestions(site, titles)
    documents = _documents_by_line(sheet, site, suggestions)
    rows_by_path: dict[str, list[Row]] = {}
    for row in sheet.rows:
        for path in documents[row.line]:
            rows_by_path.setdefault(path, []).append(row)

    values = {}
    date_rows = {}
    for path, rows in rows_by_path.items():
        deciding = deciding_rows(rows, path, file)
        values[path] = {name: values_by_people(row)[name] for name, row in deciding.items()}
        if "date" in deciding and path in site.documents:
            date_rows[path] = deciding["date"]
    reader = DateReader(sheet, file, main_language(site))
    dates = {path: reader.date_in(row) for path, row in date_rows.items()}

    in_force = {}
    stale = {}
    for path in rows_by_path.keys() & site.documents.keys():
        suggested = [row for row in rows_by_path[path] if row.is_suggestion]
        holding = [row for row in suggested if suggestions.holds(row, path)]
        if holding:
            in_force[path] = holding
        elif suggested:
            stale[path] = suggested

    unmatched = [row for row in sheet.rows if not documents[row.line] and values_by_people(row)]
    warnings = tuple(_warnings(unmatched, site, file))
    notes = (*_notes(sheet, file), *reader.notes(date_rows.values()))
    return Corrections(sheet, documents, values, dates, in_force, stale, warnings, notes)


def _documents_by_line(sheet: Sheet, site: Site, suggestions: Suggestions) -> dict[int, Sequence[str]]:
    """Returns the paths of the documents that each row is about. A suggestion may follow a document that has moved."""
    documents = {row.line: site.names.documents(row.path) for row in sheet.rows}
    orphans = []
    described: set[str] = set()
    for row in sheet.rows:
        if row.is_suggestion:
            described.update(documents[row.line])
            if not documents[row.line]:
                orphans.append(row)
    if orphans:
        documents |= suggestions.moved(orphans, described)
    return documents


def with_corrected_dates(dates: Mapping[str, Dates], corrections: Corrections) -> dict[str, Dates]:
    """Returns the dates with each corrected one as the date of publication.

    The date of a change is kept only if it is later than that, and the document is not to be without a date.
    """
    corrected = dict(dates)
    for path, published in corrections.dates.items():
        modified = dates[path].modified
        is_changed_since = published and day_of(modified) > day_of(published)
        if is_changed_since:
            corrected[path] = Dates(published, modified)
        else:
            corrected[path] = Dates(published)
    return corrected


def _warnings(unmatched: Sequence[Row], site: Site, file: Path) -> Iterator[str]:
    """Yields a warning for each correction that matches no document.

    A source that this build did not render, such as a draft or a subsite's page, is no mistake.
    """
    if site.base or not site.names.knows_sources:
        return
    subsites = site.host.subsites if site.host else ()
    subsite_urls = [site.site_url + folder for folder in subsites]
    elsewhere = (*subsites, *subsite_urls)
    mistaken = [row for row in unmatched if not row.is_suggestion and not row.path.startswith(elsewhere)]
    for number, row in enumerate(mistaken):
        if not row.path:
            yield f"{file.name}, line {row.line}: the row has no path."
        elif not (site.host and site.host.has_source(row.path)):
            hint = site.names.hint(row.path) if number < _MOST_HINTS else ""
            yield f'{file.name}, line {row.line}: "{row.path}" is not a page or PDF of the site.{hint}'


def _notes(sheet: Sheet, file: Path) -> Iterator[str]:
    """Yields a note if the file's encoding had to be guessed."""
    if sheet.guessed_encoding:
        guess = f'{sheet.guessed_encoding}, which gives "{doubtful_word(sheet)}"'
        yield f'{file.name} is not Unicode, and was read as {guess}. If that is wrong, save it as "CSV UTF-8".'
