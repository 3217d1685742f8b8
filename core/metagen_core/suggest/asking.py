"""Puts the questions to an assistant, a few at once, and saves the answers as they come."""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from queue import SimpleQueue

from ..errors import MetagenError
from .assistant import Assistant, Reply
from .ledger import Ledger
from .tasks import MOST_REFUSALS, Task

_QUESTIONS_AT_ONCE = 3
_MOST_FAILURES_IN_A_ROW = 5
_SECONDS_BETWEEN_SAVES = 1
_SHEET_SHRINK_FACTOR = 4


class Interview:
    """One run of questions. `advance` is told of each document that is done with."""

    def __init__(self, assistant: Assistant, ledger: Ledger, advance: Callable[[int], None]) -> None:
        self._assistant = assistant
        self._ledger = ledger
        self._advance = advance
        self._waiting: deque[Task] = deque()
        self._replies: SimpleQueue[tuple[list[Task], Reply | Exception]] = SimpleQueue()
        self._sheet_size = assistant.most_at_once
        self._failures_in_a_row = 0

    def run(self, tasks: Sequence[Task]) -> None:
        """Asks about every task. However it ends, the answers so far are in the file."""
        self._waiting.extend(tasks)
        running = 0
        at_once = 1  # The first question goes alone, and shows what the assistant takes.
        last_saved = 0.0
        try:
            while self._waiting or running:
                while self._waiting and running < at_once:
                    self._start_question()
                    running += 1
                asked, reply = self._replies.get()
                self._handle_reply(asked, reply)
                running -= 1
                if self._ledger.accepted:
                    at_once = _QUESTIONS_AT_ONCE
                if time.monotonic() > last_saved + _SECONDS_BETWEEN_SAVES:
                    self._ledger.save()
                    last_saved = time.monotonic()
        finally:
            self._assistant.close()
            self._ledger.save()

    def _start_question(self) -> None:
        """Asks about the next sheet of waiting tasks in a new thread, which puts the reply in the queue."""
        count = min(self._sheet_size, len(self._waiting))
        tasks = [self._waiting.popleft() for _ in range(count)]

        def ask() -> None:
            try:
                self._replies.put((tasks, self._assistant.ask(tasks)))
            except Exception as error:
                self._replies.put((tasks, error))

        threading.Thread(target=ask, daemon=True).start()  # A daemon, so that Ctrl-C is prompt.

    def _handle_reply(self, tasks: list[Task], reply: Reply | Exception) -> None:
        """Judges the answers in a reply, and queues or gives up the tasks that got none."""
        if isinstance(reply, Exception):
            raise reply
        missing = [task for task in tasks if task.id not in reply.answers]
        for task in tasks:
            if task.id in reply.answers:
                self._judge(task, reply)
        if reply.is_final:
            raise MetagenError(reply.failure)
        if len(missing) < len(tasks):
            self._failures_in_a_row = 0
        if len(tasks) > 1:
            self._ask_again(missing, len(tasks))
        elif missing:
            self._give_up(missing[0], reply)

    def _judge(self, task: Task, reply: Reply) -> None:
        """Has a task's answers checked, and queues it again if they are refused and it has tries left."""
        again = self._ledger.judge(task, reply.answers[task.id])
        if again and again.refusals < MOST_REFUSALS:
            self._waiting.appendleft(again)
        else:
            self._advance(1)

    def _ask_again(self, missing: list[Task], asked: int) -> None:
        """Queues unanswered tasks again. If they were most of a sheet, the model cannot hold so much: sheets shrink."""
        if 2 * len(missing) > asked:
            self._sheet_size = min(self._sheet_size, max(asked // _SHEET_SHRINK_FACTOR, 1))
        self._waiting.extendleft(reversed(missing))

    def _give_up(self, task: Task, reply: Reply) -> None:
        """Notes that a task got no answer, and stops the run if too many in a row have got none."""
        self._ledger.fail(task, reply.failure)
        self._advance(1)
        if not reply.is_about_the_page:
            self._failures_in_a_row += 1
        if self._failures_in_a_row == _MOST_FAILURES_IN_A_ROW:
            raise MetagenError(f"Stopped, since {_MOST_FAILURES_IN_A_ROW} documents in a row got no answer.")
