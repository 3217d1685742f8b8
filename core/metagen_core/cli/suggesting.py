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
from .arguments import has_settings
from .sites import corrections_file, opened

_WAYS = """\
Say which assistant is to write the descriptions:
  a program      metagen suggest {site} --command "llm -m MODEL"
  a chat window  metagen suggest {site} --questions questions.txt    and then    --answers answers.txt
  a server       metagen suggest {site} --url http://localhost:11434/v1 --model MODEL
docs/suggest.md has the commands for Claude, Codex, Gemini and Ollama. --dry-run shows what would be sent."""
_NOTHING_TO_ASK = "Nothing to ask: every indexed document has a person's description, a suggestion, or no text."


def suggest(arguments: Namespace) -> int:
    """Runs the command, and returns its exit status."""
    _check(arguments)
    assistant, model = _assistant(arguments)
    said = read_answers(arguments.answers) if arguments.answers else ""
    work, file = _work(arguments)
    for note in work.notes:
        show(note, sys.stderr)
    ledger = Ledger(file, work.language, MODEL + model, work.documents_of, work.descriptions)
    ledger.renew(work.renewals)
    if arguments.answers:
        return _exchange(arguments, work, ledger, said)
    tasks = work.tasks if arguments.questions else _for_a_model(work.tasks, MODEL + model)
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


def _check(arguments: Namespace) -> None:
    ways = [arguments.program, arguments.url, arguments.questions or arguments.answers]
    given = sum(way is not None for way in ways)
    if given > 1 or not (given or arguments.dry_run):
        raise UsageError(_WAYS.format(site=arguments.folder))
    if arguments.url is not None and not (arguments.model or "").strip():
        raise UsageError("--url needs --model, the model's name on that server.")
    if arguments.limit is not None and arguments.limit < 1:
        raise UsageError("--limit must be a number from 1 up.")


def _assistant(arguments: Namespace) -> tuple[Assistant | None, str]:
    """The assistant, if one is to be asked now, and the name under which its answers are saved."""
    model = (arguments.model or "").strip()
    if arguments.program is not None:
        program = Program(arguments.program)
        return program, model or program.name
    if arguments.url is not None:
        address = base_address(arguments.url)
        return None if arguments.dry_run else Chat(address, model), model
    return None, model or "assistant"


def _work(arguments: Namespace) -> tuple[Work, Path]:
    """What there is to do, and the file of corrections."""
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
        for root, config, host in site.builds:
            work.add(*analyse(root, replace(config, overrides=file if file.exists() else None), host))
    return work, file


def _require_consent(work: Work, arguments: Namespace) -> None:
    """Where a program or a sheet takes the text is not known."""
    stays_here = arguments.url is not None and is_this_machine(base_address(arguments.url))
    if work.is_behind_login and not stays_here and not arguments.send_private:
        raise UsageError(
            "The whole site is behind a login, and its text could leave this machine. "
            "Give --url with a server on localhost, or allow it with --send-private."
        )


def _for_a_model(tasks: Sequence[Task], by: str) -> list[Task]:
    """Without those on which this model has had its tries. Another model starts afresh."""
    fresh = [task if task.refused_by == by else task._replace(refusals=0, fault="") for task in tasks]
    open_tasks = [task for task in fresh if task.refusals < MOST_REFUSALS]
    if given_up := len(tasks) - len(open_tasks):
        remedy = "Try another model, or delete their rows to ask again"
        show(f"{plural(given_up, 'document')} left as derived, since this model's answers were refused. {remedy}.")
    return open_tasks


def _interview(assistant: Assistant, model: str, tasks: Sequence[Task], ledger: Ledger) -> int:
    show(f"Asking {model} about {plural(len(tasks), 'document')}, the weakest first.", sys.stderr)
    try:
        with _ending_as_on_ctrl_c(), progress("Asking", len(tasks)) as advance:
            Interview(assistant, ledger, advance).run(tasks)
    finally:
        _show_results(ledger)
    return 1 if ledger.failures else 0


def _exchange(arguments: Namespace, work: Work, ledger: Ledger, said: str) -> int:
    """Reads a sheet's answers, and writes the next sheet if that is asked for."""
    if arguments.questions:
        _require_consent(work, arguments)
    still_open, unplaced = take_answers(said, work.tasks, ledger)
    if arguments.dry_run:
        show(f"Dry run, nothing saved. {ledger.accepted:,} would be added, and {len(ledger.refused):,} refused.")
        return 0
    ledger.save()
    stream = sys.stderr if arguments.questions == "-" else sys.stdout
    _show_results(ledger, stream)
    if unplaced:
        show(f"{plural(unplaced, 'answer')} passed over: already saved, for a changed page, or a wrong id.", stream)
    if arguments.questions:
        _write_sheet(still_open, arguments)
    elif still_open:
        show(f"{plural(len(still_open), 'document')} to go. --questions writes the next sheet.")
    return 0


def _write_sheet(tasks: Sequence[Task], arguments: Namespace) -> None:
    stream = sys.stderr if arguments.questions == "-" else sys.stdout
    if given_up := sum(task.refusals >= MOST_REFUSALS_ON_SHEETS for task in tasks):
        remedy = "Delete their rows to ask again"
        show(f"{plural(given_up, 'document')} left as derived, since the answers kept being refused. {remedy}.", stream)
        tasks = [task for task in tasks if task.refusals < MOST_REFUSALS_ON_SHEETS]
    asked = tasks[: arguments.limit or SHEET_SIZE]
    write_questions(arguments.questions, sheet_for(asked) if asked else "")
    if not asked:
        show(_NOTHING_TO_ASK, stream)
        return
    more = " --limit N makes a longer sheet." if len(asked) < len(tasks) and not arguments.limit else ""
    counts = f"The sheet asks about {len(asked):,} of {plural(len(tasks), 'open document')}."
    show(f"{counts} Give it to an assistant, and read the reply with --answers FILE.{more}", sys.stderr)


def _show_questions(tasks: Sequence[Task], arguments: Namespace) -> None:
    if arguments.url is None:
        texts = [sheet_for(tasks[start : start + SHEET_SIZE]) for start in range(0, len(tasks), SHEET_SIZE)]
        shown = texts
    else:
        talks = [[message["content"] for message in messages_for(task)] for task in tasks]
        texts = [text for talk in talks for text in talk]
        shown = list(dict.fromkeys(texts))
    for text in shown:
        show(f"{text}\n")
    show(f"Dry run, nothing sent. {plural(len(tasks), 'document')}, about {sum(map(tokens_in, texts)):,} tokens.")


def _show_results(ledger: Ledger, stream: TextIO | None = None) -> None:
    if ledger.saved:
        show(f"{plural(ledger.saved, 'suggestion')} added to {ledger.file}. Review them before you publish.", stream)
    for fault, count in ledger.faults():
        show(f"{count:,} refused, since {fault}.", stream)
    for line in ledger.failures:
        show(f"metagen: {line}", sys.stderr)


@contextmanager
def _ending_as_on_ctrl_c() -> Iterator[None]:
    """A job that is cancelled saves its answers too, and leaves no program running."""
    earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, earlier)
