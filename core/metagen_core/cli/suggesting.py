"""`metagen suggest`."""

import signal
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TextIO

from ..corrections.sheet import MODEL
from ..errors import UsageError
from ..pipeline import analyse
from ..site.guards import require_no_lost_settings
from ..suggest.asking import Interview
from ..suggest.assistant import SHEET_SIZE, Assistant
from ..suggest.chat import Chat, base_address
from ..suggest.ledger import Ledger
from ..suggest.program import Program
from ..suggest.sheet_files import read_answers, require_place_for_questions, take_answers, write_questions
from ..suggest.tasks import MOST_REFUSALS, MOST_REFUSALS_ON_SHEETS, Task
from ..suggest.wording import messages_for, sheet_for, tokens_in
from ..suggest.work import Work
from ..system.endpoint import is_this_machine
from ..system.progress import progress
from ..system.terminal import plural, show
from ..system.workers import in_batches
from .settings import has_settings
from .sites import corrections_file, opened

_WAYS_TO_ASK = """\
Say which assistant is to write the descriptions:
  a program      metagen suggest {site} --command "llm -m MODEL"
  a chat window  metagen suggest {site} --questions questions.txt    and then    --answers answers.txt
  a server       metagen suggest {site} --url http://localhost:11434/v1 --model MODEL
docs/suggest.md has the commands for Claude, Codex, Gemini and Ollama. --dry-run shows what would be sent."""
_MOST_NAMES_SHOWN = 5
_NOTHING_TO_ASK = "Nothing to ask: every indexed document has a person's description, a suggestion, or no text."


def suggest(arguments: Namespace) -> int:
    """Runs the command, and returns its exit status."""
    _check_arguments(arguments)
    assistant, model = _assistant_and_model(arguments)
    reply = read_answers(arguments.answers) if arguments.answers else ""
    work, file = _work_and_corrections_file(arguments)
    for note in work.notes:
        show(note, sys.stderr)
    author = MODEL + model
    ledger = Ledger(file, work.language, author, work.documents_of, work.descriptions)
    ledger.renew(work.renewals)
    if arguments.answers:
        return _take_reply(arguments, work, ledger, reply)
    if arguments.questions:
        tasks = work.tasks
    else:
        tasks = _tasks_open_to(author, work.tasks)
    if arguments.dry_run:
        _show_questions(tasks[: arguments.limit], arguments)
        return 0
    _require_consent(work, arguments)
    ledger.save()
    if assistant and tasks:
        return _interview(assistant, model, tasks[: arguments.limit], ledger)
    if arguments.questions:
        _write_sheet(tasks, arguments)
    elif not work.tasks:
        show(_NOTHING_TO_ASK)
    return 0


def _check_arguments(arguments: Namespace) -> None:
    """Requires exactly one way to ask, or none for a dry run, and refuses flags that make no sense."""
    sheet = arguments.questions or arguments.answers
    ways = [way for way in (arguments.program, arguments.url, sheet) if way is not None]
    lacks_a_way = not ways and not arguments.dry_run
    if len(ways) > 1 or lacks_a_way:
        raise UsageError(_WAYS_TO_ASK.format(site=arguments.folder))
    if arguments.url is not None and not (arguments.model or "").strip():
        raise UsageError("--url needs --model, the model's name on that server.")
    if arguments.limit is not None and arguments.limit < 1:
        raise UsageError("--limit must be a number from 1 up.")


def _assistant_and_model(arguments: Namespace) -> tuple[Assistant | None, str]:
    """Returns the assistant, if one is to be asked now, and the name under which its answers are saved."""
    model = (arguments.model or "").strip()
    if arguments.program is not None:
        program = Program(arguments.program)
        return program, model or program.name
    if arguments.url is not None:
        address = base_address(arguments.url)
        if arguments.dry_run:
            return None, model
        return Chat(address, model), model
    return None, model or "assistant"


def _work_and_corrections_file(arguments: Namespace) -> tuple[Work, Path]:
    """Reads the site, and returns what there is to ask, and the file in which the answers are to be saved."""
    work = Work()
    with opened(arguments) as site:
        main = site.builds[0]
        if not main.host and not has_settings(arguments, main.config):
            require_no_lost_settings(main.root)
        file = corrections_file(main, arguments)
        for folder in site.published:
            replace(main.config, overrides=file).require_overrides_outside(folder)
        if arguments.questions:
            require_place_for_questions(arguments.questions, site.published)
        overrides = file if file.exists() else None
        for build in site.builds:
            surveyed, derived = analyse(build.root, replace(build.config, overrides=overrides), build.host)
            work.add(surveyed, derived)
    return work, file


def _require_consent(work: Work, arguments: Namespace) -> None:
    """Refuses to let the text of a site behind a login leave this machine without `--send-private`.

    Only a server on this machine is known to keep it here. A program or a sheet may take it anywhere.
    """
    stays_here = arguments.url is not None and is_this_machine(base_address(arguments.url))
    if work.is_behind_login and not stays_here and not arguments.send_private:
        raise UsageError(
            "The whole site is behind a login, and its text could leave this machine. "
            "Give --url with a server on localhost, or allow it with --send-private."
        )


def _tasks_open_to(author: str, tasks: Sequence[Task]) -> list[Task]:
    """Returns the tasks on which a model has tries left, and says how many others there are.

    The refusals of another model's answers do not count against this one.
    """
    open_tasks = []
    for task in tasks:
        if task.refused_by != author:
            task = task._replace(refusals=0, fault="")
        if task.refusals < MOST_REFUSALS:
            open_tasks.append(task)
    given_up = len(tasks) - len(open_tasks)
    if given_up:
        remedy = "Try another model, or delete their rows to ask again"
        show(f"{plural(given_up, 'document')} left as derived, since this model's answers were refused. {remedy}.")
    return open_tasks


def _interview(assistant: Assistant, model: str, tasks: Sequence[Task], ledger: Ledger) -> int:
    """Asks a program or a server about each task, and returns the exit status."""
    show(f"Asking {model} about {plural(len(tasks), 'document')}, the weakest first.", sys.stderr)
    try:
        with _ending_as_on_ctrl_c(), progress("Asking", len(tasks)) as advance:
            Interview(assistant, ledger, advance).run(tasks)
    finally:
        _show_results(ledger)
    return 1 if ledger.failures else 0


def _take_reply(arguments: Namespace, work: Work, ledger: Ledger, reply: str) -> int:
    """Reads a sheet's answers, and writes the next sheet if that is asked for."""
    if arguments.questions:
        _require_consent(work, arguments)
    still_open, unplaced = take_answers(reply, work.tasks, ledger)
    if arguments.dry_run:
        show(f"Dry run, nothing saved. {ledger.accepted:,} would be added, and {len(ledger.refused):,} refused.")
        return 0
    ledger.save()
    stream = _stream_for_messages(arguments)
    _show_results(ledger, stream)
    if unplaced:
        show(f"{plural(unplaced, 'answer')} passed over: already saved, for a changed page, or a wrong id.", stream)
    if arguments.questions:
        _write_sheet(still_open, arguments)
    elif still_open:
        show(f"{plural(len(still_open), 'document')} to go. --questions writes the next sheet.")
    return 0


def _stream_for_messages(arguments: Namespace) -> TextIO:
    """Returns standard output, unless the sheet of questions goes there."""
    return sys.stderr if arguments.questions == "-" else sys.stdout


def _write_sheet(tasks: Sequence[Task], arguments: Namespace) -> None:
    """Writes a sheet of questions about the first open tasks, or an empty one if there are none."""
    stream = _stream_for_messages(arguments)
    open_tasks = [task for task in tasks if task.refusals < MOST_REFUSALS_ON_SHEETS]
    given_up = len(tasks) - len(open_tasks)
    if given_up:
        remedy = "Delete their rows to ask again"
        show(f"{plural(given_up, 'document')} left as derived, since the answers kept being refused. {remedy}.", stream)
    asked = open_tasks[: arguments.limit or SHEET_SIZE]
    if not asked:
        write_questions(arguments.questions, "")
        show(_NOTHING_TO_ASK, stream)
        return
    write_questions(arguments.questions, sheet_for(asked))
    sentences = [
        f"The questions cover {plural(len(asked), 'document')}, of {len(open_tasks):,} still to be described.",
        "Give them to an assistant, and read the reply with --answers FILE.",
    ]
    if len(asked) < len(open_tasks) and not arguments.limit:
        sentences.append("--limit N makes a longer sheet.")
    show(" ".join(sentences), sys.stderr)


def _show_questions(tasks: Sequence[Task], arguments: Namespace) -> None:
    """Prints what would be sent, and about how many tokens that is."""
    texts = []
    if arguments.url is None:
        for batch in in_batches(tasks, SHEET_SIZE):
            texts.append(sheet_for(batch))
        shown = texts
    else:
        for task in tasks:
            texts += [message["content"] for message in messages_for(task)]
        shown = list(dict.fromkeys(texts))  # The instructions are sent with each task, but shown once.
    for text in shown:
        show(f"{text}\n")
    tokens = sum(map(tokens_in, texts))
    show(f"Dry run, nothing sent. {plural(len(tasks), 'document')}, about {tokens:,} tokens.")


def _show_results(ledger: Ledger, stream: TextIO | None = None) -> None:
    if ledger.saved:
        show(f"{plural(ledger.saved, 'suggestion')} added to {ledger.file}. Review them before you publish.", stream)
    for fault, names in ledger.faults():
        show(f"{len(names):,} refused, since {fault}.", stream)
        for name in names[:_MOST_NAMES_SHOWN]:
            show(f"  {name}", stream)
        if len(names) > _MOST_NAMES_SHOWN:
            show(f"  and {len(names) - _MOST_NAMES_SHOWN:,} more", stream)
    for line in ledger.failures:
        show(f"metagen: {line}", sys.stderr)


@contextmanager
def _ending_as_on_ctrl_c() -> Iterator[None]:
    """Treats SIGTERM as Ctrl+C, so that a cancelled job saves its answers too, and leaves no program running."""
    earlier_handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, earlier_handler)
