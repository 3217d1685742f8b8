"""The file of corrections as an audit sees it, and the part of it that a report may repeat."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..config.options import CORRECTIONS_NAME
from ..corrections.merging import without_audit, without_the_model
from ..corrections.sheet import Row, Sheet
from ..derive.corrections import Corrections
from ..site.copies import main_language
from ..site.names import Names
from ..site.site import Site


@dataclass(frozen=True)
class AuditedCorrections:
    """The file of corrections, and what an audit has learned of its rows. Paths start from the main build."""

    file: Path = Path(CORRECTIONS_NAME)
    """Where the file is, or would be."""
    language: str = "en"
    sheet: Sheet = field(default_factory=Sheet)
    documents: Mapping[int, Sequence[str]] = field(default_factory=dict)
    """The documents that each row is about, by its line."""
    in_force: Collection[int] = ()
    """The lines of the suggestions that still hold."""
    values: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """What people wrote, by path and field."""
    names: Mapping[str, Names] = field(default_factory=dict)
    """For each build, by its folder: the names by which a row may refer to its documents."""

    @classmethod
    def of(cls, site: Site, corrections: Corrections) -> AuditedCorrections:
        """Gathers what one build has learned of the file."""
        folder = Path()
        if site.host and site.host.folder:
            folder = site.host.folder
        documents = {}
        for line, paths in corrections.documents.items():
            documents[line] = [site.base + path for path in paths]
        lines_in_force: set[int] = set()
        for rows in corrections.in_force.values():
            lines_in_force.update(row.line for row in rows)
        return cls(
            file=site.config.overrides or folder / CORRECTIONS_NAME,
            language=main_language(site),
            sheet=corrections.sheet,
            documents=documents,
            in_force=lines_in_force,
            values={site.base + path: values for path, values in corrections.values.items()},
            names={site.base: site.names},
        )

    def joined(self, subsite: AuditedCorrections) -> AuditedCorrections:
        """Returns a copy that also holds what a further build has learned of the same file."""
        documents = {}
        for line, paths in self.documents.items():
            documents[line] = [*paths, *subsite.documents.get(line, ())]
        return replace(
            self,
            documents=documents,
            in_force={*self.in_force, *subsite.in_force},
            values={**self.values, **subsite.values},
            names={**self.names, **subsite.names},
        )

    def documents_named(self, row: Row) -> list[str]:
        """Returns the paths of the documents that a row names, in every build. The row may be from any file."""
        paths = []
        for base, names in self.names.items():
            for path in names.documents(row.path):
                paths.append(base + path)
        return paths

    def rows_to_repeat(self) -> Iterator[tuple[Sequence[str], Row]]:
        """Yields the rows that a report may repeat, each after the paths of its documents.

        A row keeps all that people wrote. It loses an earlier audit's cells and a suggestion that no longer holds,
        since those may show what has been made private since.
        """
        for row in self.sheet.rows:
            shown = without_audit(row, self.sheet)
            if row.is_suggestion and row.line not in self.in_force:
                shown = without_the_model(shown)
            has_only_a_path = row.path and not row.filled
            if shown.filled or has_only_a_path:
                yield self.documents.get(row.line, ()), shown
