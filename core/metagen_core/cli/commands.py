"""The `metagen` command. Each subcommand imports its own stages, so that `--help` and `--version` answer at once."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import MetagenError, UsageError, cause_of
from ..system.terminal import plural, show
from .arguments import build_parser, config_from

if TYPE_CHECKING:
    from ..write.report import Outcome, Report

_SOURCES = {"mkdocs.yml": "docs", "mkdocs.yaml": "docs", "pelicanconf.py": "content"}


def main(argv: Sequence[str] | None = None) -> int:
    arguments = build_parser().parse_args(argv)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its thread pool takes longer to start than our sums take.
    commands = {"apply": _apply, "audit": _audit, "explain": _explain, "remove": _remove}
    try:
        if not arguments.folder.is_dir():
            raise UsageError(f"{arguments.folder} is not a folder. Give the folder that holds the site's pages.")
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
    from ..system.workers import Workers

    workers = Workers()
    workers.warm_up(name for _, _, names in os.walk(arguments.folder) for name in names)
    from ..pipeline import apply
    from ..write.copy import copy_site

    config, root = config_from(arguments), arguments.folder
    if config.cache_dir:
        config.cache_outside(root)
    if arguments.out and not arguments.dry_run:
        copy_site(root, arguments.out, config.cache_outside(arguments.out))
        root = arguments.out
    elif not arguments.dry_run:
        _refuse_sources(root)
    return _print(
        apply(root, config, workers, dry_run=arguments.dry_run, only_copy=not arguments.out), arguments.dry_run
    )


def _remove(arguments: Namespace) -> int:
    from ..write.remove import remove
    from ..write.report import Report

    outcomes = remove(arguments.folder, arguments.dry_run)
    deleted = sum(outcome.changed and outcome.deleted for outcome in outcomes)
    restored = sum(outcome.changed for outcome in outcomes) - deleted
    summary = f"{plural(restored, 'document')} restored, {plural(deleted, 'file')} of metagen's own deleted."
    return _print(Report(summary, outcomes), arguments.dry_run)


def _explain(arguments: Namespace) -> int:
    from ..auditing.explain import explain

    for line in explain(arguments.folder, arguments.page, config_from(arguments)):
        show(line)
    return 0


def _audit(arguments: Namespace) -> int:
    from ..auditing.formats import deliver
    from ..auditing.judge import shortfall
    from ..auditing.run import audit

    config = config_from(arguments)
    result = audit(arguments.folder, config)
    deliver(result, arguments.format, arguments.output)
    if config.fail_under is not None and (message := shortfall(result.score, config.fail_under)):
        raise MetagenError(message)
    return 0


def _refuse_sources(root: Path) -> None:
    for settings, folder in _SOURCES.items():
        if (root / settings).is_file() and (root / folder).is_dir():
            raise UsageError(f"{root} holds {settings} and a site's sources. Give the folder of the built site.")


def _print(report: Report, dry_run: bool) -> int:
    for line in _changes(report.outcomes) if dry_run else ():
        show(line)
    for message in (*report.warnings, *report.errors):
        show(f"metagen: {message}", sys.stderr)
    show(f"Dry run, nothing written. {report.summary}" if dry_run else report.summary)
    for note in report.notes:
        show(note)
    return 1 if report.errors else 0


def _changes(outcomes: Iterable[Outcome]) -> Iterable[str]:
    for outcome in outcomes:
        if outcome.changed:
            yield outcome.path + (" (deleted)" if outcome.deleted else "")
            for name, old, new in outcome.differences:
                yield from (f"  {sign} {name.strip('<>')}: {text}" for sign, text in (("-", old), ("+", new)) if text)
