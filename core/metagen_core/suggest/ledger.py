"""Checks the answers, however they came, and saves them in the corrections."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ..corrections.merging import DocumentsOf, Suggestion, with_suggestions
from ..corrections.saving import update_file
from ..corrections.sheet import Sheet
from .answers import Answer
from .tasks import Task
from .vetting import Refused, Vetter, key_of


class Ledger:
    """What one run has accepted and refused."""

    def __init__(
        self, file: Path, language: str, by: str, documents_of: DocumentsOf, descriptions: Mapping[str, str]
    ) -> None:
        """`descriptions` maps the `key_of` each present description to the text of the document that has it."""
        self.file = file
        self.accepted = 0
        self.saved = 0
        """How many of the accepted answers are in the file."""
        self.refused: dict[str, tuple[str, str]] = {}
        """The document's name and the kind of fault, by the id of each task whose last answer was refused."""
        self.failures: list[str] = []
        self._language = language
        self._by = by
        self._documents_of = documents_of
        self._descriptions = dict(descriptions)
        self._unsaved: list[Suggestion] = []

    def judge(self, task: Task, answers: Sequence[Answer]) -> Task | None:
        """Accepts the answer that fits the document best, and returns None.

        If no answer passes, it returns the task to be asked again, with the reason.
        """
        vetter = Vetter(task.suggestions.grounds(task.path), task.question, task.columns, task.nouns)
        passed = []
        refusal = None
        for answer in answers:
            try:
                passed.append(self._unless_taken(vetter.values(answer), task))
            except Refused as error:
                refusal = error
        if refusal and not passed:
            self.refused[task.id] = task.name, refusal.kind
            again = task._replace(refusals=task.refusals + 1, fault=str(refusal))
            digest = task.suggestions.refusal(task.path, again.refusals, again.fault)
            self._note(task, {}, str(digest))
            return again
        # Of answers that fit equally well, the last wins.
        values = max(reversed(passed), key=lambda values: vetter.share_found(values["description"]))
        self._descriptions[key_of(values["description"])] = task.suggestions.text_of(task.path)
        self.refused.pop(task.id, None)
        self.accepted += 1
        self._note(task, values, str(task.suggestions.digest(task.path, values)))
        return None

    def fail(self, task: Task, reason: str) -> None:
        """Notes that no answer came. Nothing is saved of that, so the next run asks again."""
        self.failures.append(f"{task.name}: not answered: {reason}.")

    def renew(self, suggestions: Iterable[Suggestion]) -> None:
        """Queues earlier suggestions whose rows are to be brought up to date at the next save."""
        self._unsaved += suggestions

    def save(self) -> None:
        """Merges all that is new into the file as it is now."""
        update_file(self.file, self._language, self._merged)
        self._unsaved.clear()
        self.saved = self.accepted

    def faults(self) -> list[tuple[str, list[str]]]:
        """Returns each kind of fault with the names of its documents, the commonest first."""
        names_by_fault: dict[str, list[str]] = {}
        for name, fault in self.refused.values():
            names_by_fault.setdefault(fault, []).append(name)
        return sorted(names_by_fault.items(), key=lambda entry: -len(entry[1]))

    def _merged(self, sheet: Sheet) -> Sheet:
        if not self._unsaved:
            return sheet
        return with_suggestions(sheet, self._unsaved, self._documents_of)

    def _note(self, task: Task, values: Mapping[str, str], digest: str) -> None:
        """Queues a document's row for the next save."""
        self._unsaved.append(Suggestion(task.base + task.path, task.name, values, self._by, digest))

    def _unless_taken(self, values: dict[str, str], task: Task) -> dict[str, str]:
        """Returns the values, or raises `Refused` if another page has that description. Only copies may share one."""
        text = task.suggestions.text_of(task.path)
        key = key_of(values["description"])
        if key in self._descriptions and self._descriptions[key] != text:
            raise Refused("is another page's")
        return values
