"""Asks a model about each document that needs a description, and adds its answers to the corrections."""

import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple

from ..config.corrections_file import MODEL, Row, replace_rows
from ..derive.metadata import Derived
from ..derive.suggestions import Question, digest_for, edited_values, question_for, was_refused
from ..errors import MetagenError, UsageError
from ..formats.office import OFFICE
from ..model import Document, Source
from ..site.site import Site
from .chat import Chat, Unanswered
from .prompt import Message, messages_again, messages_for
from .vetting import Refused, Vetter, key_of

_AT_ONCE, _MOST_FAILURES_IN_A_ROW = 3, 5
_SECONDS_BETWEEN_SAVES = 1


class Task(NamedTuple):
    """One document to ask about."""

    path: str
    document: Document
    question: Question
    columns: int
    needs_title: bool
    confidence: float
    earlier: Row | None

    @property
    def messages(self) -> list[Message]:
        """Exactly what is sent."""
        return messages_for(self.question, self.columns)


class Answer(NamedTuple):
    """What came of one task: values, or why there are none."""

    task: Task
    values: dict[str, str]
    refusal: str = ""
    failure: str = ""


@dataclass
class Tally:
    """What a run has come to so far."""

    accepted: int = 0
    refused: Counter[str] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)


def tasks_in(site: Site, derived: Derived, model: str) -> Iterator[Task]:
    """The indexed documents that have no description from a person, and no current suggestion."""
    if site.built_by:
        raise UsageError(f"The {site.built_by} plugin has built {site.root}. Give the host's settings in its place.")
    columns = site.config.longest("description", site.config.description_length)
    for path, choice in derived.choices.items():
        row, document = derived.corrections.models.get(path), site.documents[path]
        is_settled = row and path not in derived.stale and (row.by == MODEL + model or not was_refused(row))
        if path not in site.unindexed and not is_settled and document.type != OFFICE:  # It has no text to send.
            title, base = derived.titles[path], site.base
            question, needs_title = question_for(site, path, title.text), title.source is not Source.AUTHOR
            yield Task(base + path, document, question, columns, needs_title, choice.confidence, row)


def descriptions_in(derived: Derived) -> Iterator[tuple[str, str]]:
    """Each description's key, with its document's path."""
    return ((key_of(metadata.description.text), path) for path, metadata in derived.metadata.items())


class Run:
    """Asks, a few documents at once, and saves as it goes."""

    def __init__(self, chat: Chat, model: str, file: Path, descriptions: dict[str, str], is_western: bool) -> None:
        self._chat, self._model, self._file, self._descriptions = chat, model, file, descriptions
        self._is_western, self._claiming = is_western, threading.Lock()
        self._unsaved: list[tuple[Row | None, Row]] = []
        self.tally = Tally()

    def ask(self, tasks: Sequence[Task], advance: Callable[[int], None]) -> None:
        """Whatever ends this, the answers so far are in the file."""
        saved, in_a_row = 0.0, 0
        try:
            for number, answer in enumerate(self._answers(tasks)):
                self._note(answer)
                advance(1)
                in_a_row = in_a_row + 1 if answer.failure else 0
                if in_a_row and (number == 0 or in_a_row == _MOST_FAILURES_IN_A_ROW):
                    raise MetagenError(f"The server gives no answers: {answer.failure}.")
                if time.monotonic() > saved + _SECONDS_BETWEEN_SAVES:
                    self._save()
                    saved = time.monotonic()
        finally:
            self._save()

    def _answers(self, tasks: Sequence[Task]) -> Iterator[Answer]:
        """The first goes alone, and shows what the server takes. The threads are daemons, so that Ctrl-C is prompt."""
        yield from map(self._answer, tasks[:1])
        waiting, done = deque(tasks[1:]), SimpleQueue[Answer | Exception]()

        def work() -> None:
            while True:
                with self._claiming:
                    if not waiting:
                        return
                    task = waiting.popleft()
                try:
                    done.put(self._answer(task))
                except Exception as error:
                    done.put(error)
                    return

        for _ in range(_AT_ONCE):
            threading.Thread(target=work, daemon=True).start()
        try:
            for _ in tasks[1:]:
                answer = done.get()
                if isinstance(answer, Exception):
                    raise answer
                yield answer
        finally:
            with self._claiming:
                waiting.clear()

    def _answer(self, task: Task) -> Answer:
        vetter, messages, fault = Vetter(task.document, task.question, task.columns), task.messages, ""
        for _ in range(2):
            try:
                said = self._chat.answer(messages)
                values = vetter.values(said)
                with self._claiming:
                    if self._descriptions.setdefault(key_of(values["description"]), task.path) != task.path:
                        raise Refused("the description is another page's")
                return Answer(task, values)
            except Unanswered as error:
                return Answer(task, {}, failure=str(error))
            except Refused as error:
                fault = str(error)
                messages = messages_again(task.messages, said, fault)
        return Answer(task, {}, refusal=fault)

    def _note(self, answer: Answer) -> None:
        """A refusal gets a row without values, so that the next run does not ask again."""
        task = answer.task
        if answer.failure:
            self.tally.failures.append(f"{task.path}: not answered: {answer.failure}.")
            return
        values = {name: text for name, text in answer.values.items() if name != "title" or task.needs_title}
        row = Row(task.path, values, MODEL + self._model, digest_for(task.document, task.question, values))
        self._unsaved.append((task.earlier, row))
        if answer.refusal:
            self.tally.refused[_kind_of(answer.refusal)] += 1
        else:
            self.tally.accepted += 1

    def _save(self) -> None:
        if self._unsaved:
            rows = {old.path if old else new.path: new for old, new in self._unsaved}
            replace_rows(self._file, rows, _merged, self._is_western)
            self._unsaved.clear()


def _merged(old: Row, new: Row) -> Row:
    """What people have added to an earlier suggestion's row stays."""
    return new._replace(values={**new.values, **edited_values(old)}, others=old.others)


def _kind_of(refusal: str) -> str:
    return "the description has a name or number that the page lacks" if '"' in refusal else refusal
