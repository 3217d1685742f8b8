"""What there is to do in a site: the documents to ask about, and the rows to bring up to date."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..corrections.digest import Digest, values_by_the_model
from ..corrections.merging import Suggestion
from ..corrections.sheet import Row
from ..derive import released_digests
from ..derive.metadata import Derived
from ..derive.site_name import site_name
from ..derive.suggestions import BY_PEOPLE, Suggestions
from ..site.navigation import home_of
from ..site.site import Site
from ..system.reading import digest_of
from .nouns import Nouns
from .question import Question, question_for

MOST_REFUSALS = 2
"""After this many refused answers, a server or program is not asked about a document again."""
MOST_REFUSALS_ON_SHEETS = 3
"""The limit for files of questions. It is higher, since a sheet may go to a stronger model than the refused one."""
_ID_LENGTH = 12


class Task(NamedTuple):
    """One document to ask about."""

    path: str
    """The document's path in its own build."""
    base: str
    """That build's folder in the main one."""
    name: str
    """What its row in the corrections calls it."""
    question: Question
    columns: int
    """The greatest width of a description."""
    confidence: float
    """How good its derived description is. The weakest are asked about first."""
    suggestions: Suggestions
    nouns: Nouns
    refusals: int = 0
    """How many answers about it have been refused."""
    fault: str = ""
    """Why the last answer was refused."""
    refused_by: str = ""
    """The model that gave that answer."""

    @property
    def id(self) -> str:
        """A checksum of its path and its question, so that an answer fits no other page, and no later state of it."""
        return digest_of(f"{self.base}{self.path} {self.question}".encode(errors="replace"))[:_ID_LENGTH]


def tasks_in(site: Site, derived: Derived) -> Iterator[Task]:
    """Yields a task for each indexed document that needs a description or, unless it is a page, a title.

    A value from a person or a model meets the need.
    """
    suggestions = Suggestions(site, derived.titles)
    nouns = Nouns(site.table.forms)
    name = site_name(site, derived.titles, home_of(site), site.documents)
    columns = site.config.limits.description
    for path in filter(site.is_evidence, site.documents):
        choice = derived.choices.get(path)
        needs_title = derived.metadata[path].title.source not in BY_PEOPLE
        is_file_without_title = needs_title and not site.documents[path].is_page
        if not choice and not is_file_without_title:
            continue
        rows = derived.corrections.in_force.get(path, ())
        if not all(Digest.of(row).is_refusal for row in rows):
            continue  # It has a suggestion already.
        question = question_for(site, path, derived.titles, name, needs_title)
        if not (question.text or question.headings or question.links or question.file_name):
            continue  # A model could only make something up.
        stale_rows = derived.corrections.stale.get(path, ())
        confidence = choice.confidence if choice else 1
        task = Task(
            path=path,
            base=site.base,
            name=_name_of(site, path, [*rows, *stale_rows]),
            question=question,
            columns=columns,
            confidence=confidence,
            suggestions=suggestions,
            nouns=nouns,
        )
        if rows:
            digest = Digest.of(rows[-1])
            task = task._replace(refusals=digest.refusals, fault=digest.fault, refused_by=rows[-1].text("by"))
        yield task


def in_order(tasks: Iterable[Task]) -> list[Task]:
    """Sorts tasks: first those to be asked a second time, then the weakest, and last those that keep being refused."""
    return sorted(tasks, key=lambda task: (task.refusals >= MOST_REFUSALS, not task.refusals, task.confidence))


def renewals_in(site: Site, derived: Derived) -> Iterator[Suggestion]:
    """Yields a fresh copy of each suggestion in force whose row is outdated.

    That is one whose document has moved, or whose digest is of an earlier version and would not outlast a mended typo.
    """
    suggestions = Suggestions(site, derived.titles)
    for path, rows in derived.corrections.in_force.items():
        row = rows[0]
        old = Digest.of(row)
        name = _name_of(site, path, rows)
        is_outdated = name != row.path or old.document.startswith(released_digests.LETTER)
        if is_outdated and len(rows) == 1 and not old.is_refusal:
            values = values_by_the_model(row)
            digest = replace(suggestions.digest(path, values), checksums=old.checksums)
            yield Suggestion(site.base + path, name, values, row.text("by"), str(digest))


def _name_of(site: Site, path: str, rows: Sequence[Row]) -> str:
    """Returns the name that one of these rows has for the document, or else a new one."""
    for row in rows:
        if path in site.names.documents(row.path):
            return row.path
    return site.names.name_for(path)
