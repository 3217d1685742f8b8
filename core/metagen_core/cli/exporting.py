"""`metagen export`."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import chdir, redirect_stdout
from importlib import import_module
from pathlib import Path

from ..errors import UsageError
from ..export import report
from ..export.insertion import Reader
from ..export.sources import SourceFile, add_sources
from ..export.writing import Result, export_to
from ..model import Host
from ..pipeline import analyse
from ..site.host_settings import settings_for
from ..system.progress import progress
from ..system.terminal import show
from .sites import opened


def export(arguments: Namespace) -> int:
    """Runs the command, and returns its exit status."""
    sources: dict[Path, SourceFile] = {}
    with opened(arguments) as (builds, _, _):
        host = builds[0].host
        if host is None:
            raise UsageError(
                f"{arguments.folder} is not a site's settings, so it has no sources to write to. "
                "Give mkdocs.yml or the like. To tag a folder of finished pages, use `metagen apply`."
            )
        for build in builds:
            site, derived = analyse(build.root, build.config, build.host)
            add_sources(sources, site, derived, arguments.derived)
            for warning in derived.corrections.warnings:
                show(f"metagen: {warning}", sys.stderr)
    settings = (settings_for(arguments.folder) or arguments.folder).absolute()
    results = []
    with chdir(settings.parent), redirect_stdout(sys.stderr):  # As in the build: settings and readers are the user's.
        reader = _reader(host, settings)
        with progress("Exporting", len(sources)) as advance:
            for source in sorted(sources.values(), key=lambda source: source.name):
                results.append(export_to(source, reader, arguments.dry_run))
                advance(1)
    _show(results, reader, arguments.dry_run)
    return int(any(result.failure for result in results))


def _reader(host: Host, settings: Path) -> Reader:
    if host.plugin == "Pelican":
        reader: Reader = import_module("pelican_metagen.front_matter").PelicanReader(settings)
    elif host.plugin == "Zensical":
        reader = import_module("mkdocs_metagen.zensical.sources").ZensicalReader()
    else:
        reader = import_module("mkdocs_metagen.front_matter").MkDocsReader()
    return reader


def _show(results: Sequence[Result], reader: Reader, dry_run: bool) -> None:
    for line in (*report.changes(results, with_values=dry_run), *report.omissions(results)):
        show(line)
    for line in report.warnings(results):
        show(f"metagen: {line}", sys.stderr)
    if dry_run:
        show(f"Dry run, nothing written. {report.summary(results)}")
    else:
        show(report.summary(results))
    for line in report.notes(results, reader.dates_from_files):
        show(line)
