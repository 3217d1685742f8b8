"""Matches the rows of the corrections to the site's documents."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..config.corrections_file import Row, read_sheet
from ..errors import UsageError
from ..site.names import Names
from ..site.site import Site
from .suggestions import edited_values

_MOST_HINTS = 20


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
    sheet, names = read_sheet(file), Names(site.listing, site.site_url, site.host)
    people: dict[str, list[Row]] = {}
    models, unmatched = {}, []
    for row in sheet.rows:
        paths = names.documents(row.path) if row.path else ()
        for path in paths:
            if row.is_suggestion:
                models[path] = row
            else:
                people.setdefault(path, []).append(row)
        if not paths:
            unmatched.append(row)
    merged = {path: _merged(rows, path, file) for path, rows in people.items()}
    return Corrections(merged, models, tuple(unmatched), tuple(_warnings(unmatched, names, site, file)))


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
    if site.host and site.host.base:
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
