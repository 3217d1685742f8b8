"""The `metagen` command. Each subcommand imports its own stages, so that `--help` and `--version` answer at once."""

from __future__ import annotations

import atexit
import gc
import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import MetagenError, UsageError, cause_of, shortages_explained
from ..site.host_settings import settings_for
from ..system.interpreter import WITHOUT_NUMPY_THREADS
from ..system.terminal import show
from .arguments import build_parser
from .settings import config_from, has_settings

if TYPE_CHECKING:
    from ..write.outcome import Outcome
    from ..write.report import Report

_INTERRUPTED_STATUS = 130
"""What a shell reports for a program that Ctrl+C has ended."""


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the command, and returns its exit status."""
    arguments = build_parser().parse_args(argv)
    atexit.register(gc.freeze)  # Nothing is gained by collecting garbage on the way out.
    for name, value in WITHOUT_NUMPY_THREADS.items():
        os.environ.setdefault(name, value)
    commands = {
        "apply": _apply,
        "audit": _audit,
        "explain": _explain,
        "remove": _remove,
        "suggest": _suggest,
        "export": _export,
        "push": _push,
    }
    try:
        with shortages_explained():
            return commands[arguments.command](arguments)
    except MetagenError as error:
        show(f"metagen: {error}", sys.stderr)
        return error.exit_code
    except BrokenPipeError:
        # The reader has gone, as `head` does. Without this, Python's last flush would fail and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        show(f"metagen: {error.filename or arguments.folder}: {cause_of(error)}.", sys.stderr)
        return 1
    except KeyboardInterrupt:
        show("metagen: interrupted. Every file is whole; run it again to finish.", sys.stderr)
        return _INTERRUPTED_STATUS


def _apply(arguments: Namespace) -> int:
    from ..system.interpreter import tuned
    from ..system.workers import Workers

    config = config_from(arguments)
    with tuned(), closing(Workers()) as workers:
        workers.warm_up(_file_names_in(arguments.folder))
        # The engine is imported only now: it loads faster in a tuned interpreter, and while the workers start.
        from ..pipeline import apply, apply_with_host
        from ..site.guards import require_no_lost_settings

        if settings := settings_for(arguments.folder):
            config_for = partial(config_from, arguments)
            report = apply_with_host(settings, config_for, arguments.dry_run, arguments.out, workers)
        else:
            if not has_settings(arguments, config):
                require_no_lost_settings(arguments.folder, arguments.out)
            report = apply(arguments.folder, config, dry_run=arguments.dry_run, out=arguments.out, workers=workers)
    return _show_report(report, arguments)


def _file_names_in(folder: Path) -> Iterator[str]:
    for _, _, names in os.walk(folder):
        yield from names


def _remove(arguments: Namespace) -> int:
    from ..pipeline import remove

    report = remove(arguments.folder, config_from(arguments), dry_run=arguments.dry_run)
    return _show_report(report, arguments)


def _explain(arguments: Namespace) -> int:
    """Explains the page from the first build that has it. If none does, the main build's error is raised."""
    from ..pipeline import explain
    from .sites import opened

    with opened(arguments) as site:
        errors = []
        for build in site.builds:
            try:
                explanation = explain(build.root, arguments.page, build.config, host=build.host)
            except UsageError as error:
                errors.append(error)
            else:
                show("\n".join(explanation.lines()))
                return 0
        raise errors[0]


def _audit(arguments: Namespace) -> int:
    from .auditing import audit

    return audit(arguments)


def _suggest(arguments: Namespace) -> int:
    from .suggesting import suggest

    return suggest(arguments)


def _export(arguments: Namespace) -> int:
    from .exporting import export

    return export(arguments)


def _push(arguments: Namespace) -> int:
    from .pushing import push

    return push(arguments)


def _show_report(report: Report, arguments: Namespace) -> int:
    """Prints what `apply` or `remove` has done, and returns the exit status."""
    if arguments.dry_run:
        for line in _change_lines(report.outcomes):
            show(line)
    if arguments.verbose:
        for line in report.details:
            show(line)
    for message in (*report.warnings, *report.errors):
        show(f"metagen: {message}", sys.stderr)
    if arguments.dry_run:
        show(f"Dry run, nothing written. {report.summary}")
    else:
        show(report.summary)
    for note in (*report.notes, report.advice):
        if note:
            show(note)
    return 1 if report.errors else 0


def _change_lines(outcomes: Iterable[Outcome]) -> Iterator[str]:
    """Yields the path of each changed file, and its old and new values as a diff."""
    for outcome in outcomes:
        if not outcome.changed:
            continue
        if outcome.deleted:
            yield f"{outcome.path} (deleted)"
        else:
            yield outcome.path
        for tag, old, new in outcome.differences:
            name = tag.strip("<>")
            if old:
                yield f"  - {name}: {old}"
            if new:
                yield f"  + {name}: {new}"
