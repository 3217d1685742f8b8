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
    """The corrected date of a public document, as ISO 8601 writes it. Nothing, where it is to have none."""
    in_force: Mapping[str, Sequence[Row]] = field(default_factory=dict)
    """The suggestions that their document still bears out."""
    stale: Mapping[str, Sequence[Row]] = field(default_factory=dict)
    """The suggestions for a public document that bears out none."""
    warnings: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def corrections_for(site: Site, titles: Mapping[str, Value]) -> Corrections:
    """Finds each row's documents. `titles` are those before any correction."""
    file = site.config.overrides
    if file is None:
        return Corrections()
    sheet = site.inputs.sheet
    suggestions = Suggestions(site, titles)
    documents = {row.line: site.names.documents(row.path) for row in sheet.rows}
    orphans = [row for row in sheet.rows if row.is_suggestion and not documents[row.line]]
    if orphans:
        described = {path for row in sheet.rows if row.is_suggestion for path in documents[row.line]}
        documents |= suggestions.moved(orphans, described)

    rows: dict[str, list[Row]] = {}
    for row in sheet.rows:
        for path in documents[row.line]:
            rows.setdefault(path, []).append(row)
    deciding = {path: deciding_rows(own, path, file) for path, own in rows.items()}
    values = {path: {name: values_by_people(row)[name] for name, row in own.items()} for path, own in deciding.items()}
    dated = {path: own["date"] for path, own in deciding.items() if "date" in own and path in site.documents}
    reader = DateReader(sheet, file, main_language(site))
    dates = {path: reader.date_in(row) for path, row in dated.items()}
    in_force = {}
    stale = {}
    for path in rows.keys() & site.documents.keys():
        suggested = [row for row in rows[path] if row.is_suggestion]
        if holding := [row for row in suggested if suggestions.holds(row, path)]:
            in_force[path] = holding
        elif suggested:
            stale[path] = suggested
    unmatched = [row for row in sheet.rows if not documents[row.line] and values_by_people(row)]
    warnings = tuple(_warnings(unmatched, site, file))
    notes = (*_notes(sheet, file), *reader.notes(dated.values()))
    return Corrections(sheet, documents, values, dates, in_force, stale, warnings, notes)


def with_corrected_dates(dates: Mapping[str, Dates], corrections: Corrections) -> dict[str, Dates]:
    """A correction is the date of publication. A later change keeps its date, unless the document is to have none."""
    corrected = dict(dates)
    for path, published in corrections.dates.items():
        modified = dates[path].modified
        is_changed_since = published and day_of(modified) > day_of(published)
        corrected[path] = Dates(published, modified if is_changed_since else "")
    return corrected


def _warnings(unmatched: Sequence[Row], site: Site, file: Path) -> Iterator[str]:
    """A source that this build did not render, such as a draft or a subsite's page, is no mistake."""
    if site.base or not site.names.knows_sources:
        return
    subsites = site.host.subsites if site.host else ()
    elsewhere = (*subsites, *(site.site_url + folder for folder in subsites))
    mistaken = (row for row in unmatched if not row.is_suggestion and not row.path.startswith(elsewhere))
    for number, row in enumerate(mistaken):
        if not row.path:
            yield f"{file.name}, line {row.line}: the row has no path."
        elif not (site.host and site.host.has_source(row.path)):
            hint = site.names.hint(row.path) if number < _MOST_HINTS else ""
            yield f'{file.name}, line {row.line}: "{row.path}" is not a page or PDF of the site.{hint}'


def _notes(sheet: Sheet, file: Path) -> Iterator[str]:
    if sheet.guessed_encoding:
        guess = f'{sheet.guessed_encoding}, which gives "{doubtful_word(sheet)}"'
        yield f'{file.name} is not Unicode, and was read as {guess}. If that is wrong, save it as "CSV UTF-8".'
