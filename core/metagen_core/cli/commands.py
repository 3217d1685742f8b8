"""The `metagen` command. Each subcommand imports its own stages, so that `--help` and `--version` answer at once."""

from __future__ import annotations

import atexit
import gc
import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from ..errors import MetagenError, UsageError, cause_of, shortages_explained
from ..site.host_settings import settings_for
from ..system.interpreter import WITHOUT_NUMPY_THREADS
from ..system.terminal import show
from .arguments import build_parser, config_from, has_settings

if TYPE_CHECKING:
    from ..write.outcome import Outcome
    from ..write.report import Report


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
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        show(f"metagen: {error.filename or arguments.folder}: {cause_of(error)}.", sys.stderr)
        return 1
    except KeyboardInterrupt:
        show("metagen: interrupted. Every file is whole; run it again to finish.", sys.stderr)
        return 130


def _apply(arguments: Namespace) -> int:
    from ..system.interpreter import tuned
    from ..system.workers import Workers

    config = config_from(arguments)
    with tuned(), closing(Workers()) as workers:  # Loading is faster that way too.
        workers.warm_up(name for _, _, names in os.walk(arguments.folder) for name in names)
        from ..pipeline import apply, apply_with_host
        from ..site.guards import require_no_lost_settings

        if settings := settings_for(arguments.folder):
            config_for = partial(config_from, arguments)
            report = apply_with_host(settings, config_for, arguments.dry_run, arguments.out, workers)
        else:
            if not has_settings(arguments, config):
                require_no_lost_settings(arguments.folder, arguments.out)
            report = apply(arguments.folder, config, dry_run=arguments.dry_run, out=arguments.out, workers=workers)
    return _print(report, arguments)


def _remove(arguments: Namespace) -> int:
    from ..pipeline import remove

    return _print(remove(arguments.folder, config_from(arguments), dry_run=arguments.dry_run), arguments)


def _explain(arguments: Namespace) -> int:
    from ..pipeline import explain
    from .sites import opened

    with opened(arguments) as site:
        errors = []
        for build in site.builds:
            try:
                lines = list(explain(build.root, arguments.page, build.config, host=build.host).lines())
            except UsageError as error:
                errors.append(error)
            else:
                show("\n".join(lines))
                return 0
        raise errors[0]


def _audit(arguments: Namespace) -> int:
    from ..auditing.baseline import compared, read_baseline
    from ..auditing.delivery import deliver, form_for
    from ..auditing.gate import gate_message
    from ..auditing.pictures import with_pictures
    from ..auditing.results import with_subsite
    from ..pipeline import audit
    from .sites import corrections_file, opened

    form = form_for(arguments.format, arguments.output)
    baseline = arguments.baseline and read_baseline(arguments.baseline)
    with opened(arguments) as ([main, *subsites], folder, published):
        result = audit(main.root, main.config, host=main.host)
        for root, config, host in subsites:
            result = with_subsite(result, audit(root, config, host=host), host.base if host else "")
        if form == "html":  # Here, while a host's build is still there.
            result = with_pictures(result)
    if baseline:
        result = compared(result, baseline)
    corrections = replace(result.corrections, file=corrections_file(main, arguments))
    deliver(replace(result, root=folder, corrections=corrections), form, arguments.output, published)
    if message := gate_message(result.entries, main.config, has_baseline=bool(baseline)):
        raise MetagenError(message)
    return 0


def _suggest(arguments: Namespace) -> int:
    from .suggesting import suggest

    return suggest(arguments)


def _export(arguments: Namespace) -> int:
    from .exporting import export

    return export(arguments)


def _push(arguments: Namespace) -> int:
    from .pushing import push

    return push(arguments)


def _print(report: Report, arguments: Namespace) -> int:
    if arguments.dry_run:
        for line in _changes(report.outcomes):
            show(line)
    if arguments.verbose:
        for line in report.details:
            show(line)
    for message in (*report.warnings, *report.errors):
        show(f"metagen: {message}", sys.stderr)
    show(f"Dry run, nothing written. {report.summary}" if arguments.dry_run else report.summary)
    for note in filter(None, (*report.notes, report.advice)):
        show(note)
    return 1 if report.errors else 0


def _changes(outcomes: Iterable[Outcome]) -> Iterable[str]:
    for outcome in outcomes:
        if outcome.changed:
            yield outcome.path + (" (deleted)" if outcome.deleted else "")
            for name, old, new in outcome.differences:
                yield from (f"  {sign} {name.strip('<>')}: {text}" for sign, text in (("-", old), ("+", new)) if text)
