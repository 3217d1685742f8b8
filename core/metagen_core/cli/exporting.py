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
from ..site.host_settings import Built, settings_for
from ..system.progress import progress
from ..system.terminal import show
from .sites import opened


def export(arguments: Namespace) -> int:
    """Runs the command, and returns its exit status."""
    with opened(arguments) as site:
        host = site.builds[0].host
        if host is None:
            raise UsageError(
                f"{arguments.folder} is not a site's settings, so it has no sources to write to. "
                "Give mkdocs.yml or the like. To tag a folder of finished pages, use `metagen apply`."
            )
        sources = _sources_of(site.builds, arguments.derived)
    settings = (settings_for(arguments.folder) or arguments.folder).absolute()
    # The settings and the readers are the user's code, so they run as they do in a build.
    with chdir(settings.parent), redirect_stdout(sys.stderr):
        reader = _reader_for(host, settings)
        results = _export_all(sources, reader, arguments.dry_run)
    _show_results(results, reader, arguments.dry_run)
    has_failed = any(result.failure for result in results)
    return 1 if has_failed else 0


def _sources_of(builds: Sequence[Built], with_derived: bool) -> list[SourceFile]:
    """Returns the source files with the values to write into each, in order of name."""
    sources: dict[Path, SourceFile] = {}
    for build in builds:
        site, derived = analyse(build.root, build.config, build.host)
        add_sources(sources, site, derived, with_derived)
        for warning in derived.corrections.warnings:
            show(f"metagen: {warning}", sys.stderr)
    return sorted(sources.values(), key=lambda source: source.name)


def _reader_for(host: Host, settings: Path) -> Reader:
    """Returns the host's own reader of front matter. It is imported by name, since the engine imports no host."""
    if host.plugin == "Pelican":
        reader: Reader = import_module("pelican_metagen.front_matter").PelicanReader(settings)
    elif host.plugin == "Zensical":
        reader = import_module("mkdocs_metagen.zensical.sources").ZensicalReader()
    else:
        reader = import_module("mkdocs_metagen.front_matter").MkDocsReader()
    return reader


def _export_all(sources: Sequence[SourceFile], reader: Reader, dry_run: bool) -> list[Result]:
    results = []
    with progress("Exporting", len(sources)) as advance:
        for source in sources:
            results.append(export_to(source, reader, dry_run))
            advance(1)
    return results


def _show_results(results: Sequence[Result], reader: Reader, dry_run: bool) -> None:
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
