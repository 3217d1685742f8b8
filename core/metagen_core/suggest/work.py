"""All that one run of `suggest` needs to know of a site and its subsites."""

from dataclasses import dataclass, field

from ..corrections.merging import Suggestion
from ..corrections.sheet import Row
from ..derive.metadata import Derived
from ..site.copies import main_language
from ..site.names import Names
from ..site.site import Site
from .tasks import Task, in_order, renewals_in, tasks_in
from .vetting import key_of


@dataclass
class Work:
    """The tasks of a site's builds, and what is needed to save their answers. Paths start from the main build."""

    tasks: list[Task] = field(default_factory=list)
    renewals: list[Suggestion] = field(default_factory=list)
    descriptions: dict[str, str] = field(default_factory=dict)
    """The text of each document, by the `key_of` its description."""
    notes: list[str] = field(default_factory=list)
    language: str = ""
    is_behind_login: bool = False
    _names: dict[str, Names] = field(default_factory=dict)
    """The names of each build's documents, by the build's folder."""
    _moved: dict[tuple[str, str], str] = field(default_factory=dict)
    """The document of each suggestion in force, by its row's path and digest. It finds a document that has moved."""

    def add(self, site: Site, derived: Derived) -> None:
        """Adds one build. The main one must come first."""
        self.tasks = in_order([*self.tasks, *tasks_in(site, derived)])
        self.renewals += renewals_in(site, derived)
        for path, metadata in derived.metadata.items():
            self.descriptions[key_of(metadata.description.text)] = site.documents[path].body.text or path
        self.notes += [note for note in (*site.notes, *derived.corrections.notes) if note not in self.notes]
        self.language = self.language or main_language(site)
        self.is_behind_login |= site.is_behind_login
        self._names[site.base] = site.names
        for path, rows in derived.corrections.in_force.items():
            for row in rows:
                self._moved[row.path, row.text("digest")] = site.base + path

    def documents_of(self, row: Row) -> list[str]:
        """Returns the paths of the documents that a row is about. The file may have been edited since it was read."""
        paths = []
        for base, names in self._names.items():
            paths += [base + path for path in names.documents(row.path)]
        if paths:
            return paths
        if moved := self._moved.get((row.path, row.text("digest"))):
            return [moved]
        return []
