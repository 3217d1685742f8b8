"""`metagen suggest`."""

import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from ..config.corrections_file import DEFAULT_NAME
from ..derive.corrections import is_western
from ..errors import UsageError
from ..hosts.preview import Built
from ..pipeline import analysed
from ..suggest.chat import Chat, base_address
from ..suggest.suggest import Run, Tally, Task, descriptions_in, tasks_in
from ..system.progress import progress
from ..system.terminal import plural, show
from .sites import opened


def suggest(arguments: Namespace) -> int:
    """Runs the command, and returns its exit status."""
    address, model = base_address(arguments.url), arguments.model.strip()
    if not model or (arguments.limit is not None and arguments.limit < 1):
        raise UsageError("--model must be a name, and --limit a number from 1 up.")
    chat = None if arguments.dry_run else Chat(address, model)
    tasks: list[Task] = []
    descriptions: dict[str, str] = {}
    western = True
    with opened(arguments) as (builds, folder):
        file = _corrections_file(builds[0], arguments)
        replace(builds[0].config, overrides=file).require_overrides_outside(folder)
        for root, config, host in builds:
            site, derived = analysed(root, replace(config, overrides=file if file.exists() else None), host)
            western = western and is_western(site)
            tasks += tasks_in(site, derived, model)
            descriptions |= {key: site.base + path for key, path in descriptions_in(derived)}
    tasks = sorted(tasks, key=lambda task: (task.confidence, task.path))[: arguments.limit]
    if not tasks:
        show("Nothing to ask: every indexed document has a person's description or a current suggestion.")
    elif chat is None:
        _show_requests(tasks, address)
    else:
        run = Run(chat, model, file, descriptions, western)
        show(f"Asking {model} about {plural(len(tasks), 'document')}, the weakest first.", sys.stderr)
        try:
            with progress("Asking", len(tasks)) as advance:
                run.ask(tasks, advance)
        finally:
            _show_tally(run.tally, file)
        for line in run.tally.failures:
            show(f"metagen: {line}", sys.stderr)
        return 1 if run.tally.failures else 0
    return 0


def _corrections_file(build: Built, arguments: Namespace) -> Path:
    beside = build.host.folder if build.host else arguments.config and arguments.config.parent
    return build.config.overrides or (beside or Path()) / DEFAULT_NAME


def _show_requests(tasks: list[Task], address: str) -> None:
    show("=== Before each document")
    for message in tasks[0].messages[:-1]:
        show(f"[{message['role']}] {message['content']}")
    for task in tasks:
        show(f"\n=== {task.path}\n{task.messages[-1]['content']}")
    size = sum(len(message["content"]) for task in tasks for message in task.messages)
    show(f"\nDry run, nothing sent. {plural(len(tasks), 'request')} of {size:,} characters in all, for {address}.")


def _show_tally(tally: Tally, file: Path) -> None:
    if tally.accepted or tally.refused:
        show(f"{plural(tally.accepted, 'suggestion')} added to {file}. Review them before you publish.")
    for reason, count in tally.refused.most_common():
        show(f"{count:,} refused, and left as derived: {reason}.")
