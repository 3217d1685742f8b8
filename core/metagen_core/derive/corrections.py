"""Matches the rows of the corrections to the site's documents."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..config.corrections_file import Row, read_sheet
from ..errors import UsageError
from ..language.codes import primary
from ..model import FIELDS
from ..site.names import Names
from ..site.site import Site
from .suggestions import edited_values

_MOST_HINTS = 20
_WESTERN = {"ca", "da", "de", "en", "es", "fi", "fr", "it", "nb", "nl", "no", "pt", "sv"}


@dataclass(frozen=True)
class Corrections:
    """The rows that hold anything, by the path of their document."""

    people: Mapping[str, Row] = field(default_factory=dict)
    """All that people wrote for a document, as one row."""
    models: Mapping[str, Row] = field(default_factory=dict)
    unmatched: tuple[Row, ...] = ()
    warnings: tuple[str, ...] = ()

    def value(self, path: str, name: str) -> str:
        """A person's correction of one field, in a row of their own or in a model's."""
        own = self.people[path].values.get(name, "") if path in self.people else ""
        return own or (edited_values(self.models[path]).get(name, "") if path in self.models else "")


def corrections_for(site: Site) -> Corrections:
    """Reads the file that `overrides` names. Two people's rows that disagree are an error."""
    file = site.config.overrides
    if file is None:
        return Corrections()
    sheet, names = read_sheet(file, is_western(site)), Names(site.listing, site.site_url, site.host)
    people: dict[str, list[Row]] = {}
    models, unmatched = {}, []
    written = _documents_by_value(site)
    for row in sheet.rows:
        paths = names.documents(row.path) if row.path else ()
        if site.built_by and not paths:  # Only the host knows the sources, but the row's value shows where it went.
            found = (written.get((FIELDS[name], text), []) for name, text in row.values.items())
            paths = next((documents for documents in found if len(documents) == 1), [])
        for path in paths:
            if row.is_suggestion:
                models[path] = row
            else:
                people.setdefault(path, []).append(row)
        if not paths:
            unmatched.append(row)
    merged = {path: _merged(rows, path, file) for path, rows in people.items()}
    return Corrections(merged, models, tuple(unmatched), tuple(_warnings(unmatched, names, site, file)))


def is_western(site: Site) -> bool:
    """Whether its authors' spreadsheets would save in Windows-1252."""
    return all(primary(document.lang) in _WESTERN for document in site.documents.values())


def _documents_by_value(site: Site) -> dict[tuple[str, str], list[str]]:
    written: dict[tuple[str, str], list[str]] = {}
    if site.built_by:
        for path, document in site.documents.items():
            for tag in document.head.generated.items():
                written.setdefault(tag, []).append(path)
    return written


def _merged(rows: list[Row], path: str, file: Path) -> Row:
    firsts: dict[str, Row] = {}
    for row in rows:
        for name, text in row.values.items():
            first = firsts.setdefault(name, row)
            if first.values[name] != text:
                both = f'line {first.line} says "{first.values[name]}", and line {row.line} says "{text}"'
                raise UsageError(f"{file}: two rows disagree on the {name} of {path}: {both}. Keep one.")
    others = {column: text for row in reversed(rows) for column, text in row.others.items() if text}
    return rows[0]._replace(values={name: row.values[name] for name, row in firsts.items()}, others=others)


def _warnings(unmatched: list[Row], names: Names, site: Site, file: Path) -> Iterator[str]:
    """A source that this build did not render, such as a draft or a subsite's page, is no mistake."""
    if site.built_by or site.base:
        return
    subsites = site.host.subsites if site.host else ()
    elsewhere = (*subsites, *(site.site_url + folder for folder in subsites))
    mistaken = (row for row in unmatched if row.values and not row.is_suggestion and not row.path.startswith(elsewhere))
    for number, row in enumerate(mistaken):
        if not row.path:
            yield f"{file.name}, line {row.line}: the row has no path."
        elif not (site.host and site.host.has_source(row.path)):
            hint = names.hint(row.path) if number < _MOST_HINTS else ""
            yield f'{file.name}, line {row.line}: "{row.path}" is not a page or PDF of the site.{hint}'
