"""The corrections as a report may show and repeat them."""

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
    """The file, and what an audit has learned of its rows. Paths start from the main build."""

    file: Path = Path(CORRECTIONS_NAME)
    """Where it is, or would be."""
    language: str = "en"
    sheet: Sheet = field(default_factory=Sheet)
    documents: Mapping[int, Sequence[str]] = field(default_factory=dict)
    """The documents that each row is about, by its line."""
    in_force: Collection[int] = ()
    """The lines of the suggestions that still hold."""
    values: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """What people wrote, by path and field."""
    names: Mapping[str, Names] = field(default_factory=dict)
    """Those of each build, by its folder."""

    @classmethod
    def of(cls, site: Site, corrections: Corrections) -> AuditedCorrections:
        """For one build."""
        folder = site.host.folder if site.host else None
        return cls(
            file=site.config.overrides or (folder or Path()) / CORRECTIONS_NAME,
            language=main_language(site),
            sheet=corrections.sheet,
            documents={line: [site.base + path for path in paths] for line, paths in corrections.documents.items()},
            in_force={row.line for rows in corrections.in_force.values() for row in rows},
            values={site.base + path: values for path, values in corrections.values.items()},
            names={site.base: site.names},
        )

    def joined(self, subsite: AuditedCorrections) -> AuditedCorrections:
        """With what a further build has learned of the same file."""
        documents = {line: [*paths, *subsite.documents.get(line, ())] for line, paths in self.documents.items()}
        return replace(
            self,
            documents=documents,
            in_force={*self.in_force, *subsite.in_force},
            values={**self.values, **subsite.values},
            names={**self.names, **subsite.names},
        )

    def documents_named(self, row: Row) -> list[str]:
        """The documents that a row of any file names."""
        return [base + path for base, names in self.names.items() for path in names.documents(row.path)]

    def rows_to_repeat(self) -> Iterator[tuple[Sequence[str], Row]]:
        """Each row with its documents, and with all that people wrote.

        An earlier audit's cells and a suggestion that no longer holds may show what has been made private since.
        """
        for row in self.sheet.rows:
            shown = without_audit(row, self.sheet)
            if row.is_suggestion and row.line not in self.in_force:
                shown = without_the_model(shown)
            if shown.filled or (row.path and not row.filled):
                yield self.documents.get(row.line, ()), shown
