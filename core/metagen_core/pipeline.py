"""The stages, in order: look over, read, survey, derive, plan, and then write or audit. Everything comes through here.

What a plain `apply` does not need is imported where it is used, since a small site's run is mostly start-up.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from .config.options import Config, combined
from .derive.metadata import Derived, derive
from .errors import UsageError, shortages_explained
from .formats.reading import Reading, read_documents
from .model import NO_FACTS, Document, Host
from .outputs.table import begin_outputs
from .run import Mode, Run, cache_for
from .site.folder import list_files
from .site.guards import (
    require_built_site,
    require_corrections_outside,
    require_no_lost_settings,
    require_zensicals_settings,
)
from .site.host_settings import Built, built_from, settings_for
from .site.inputs import read_inputs
from .site.layout import Layout, look_over
from .site.privacy import is_plainly_public
from .site.scans import with_scans_read
from .site.site import Site
from .site.survey import survey
from .system.cache import Cache
from .system.interpreter import tuned
from .system.lock import locked
from .system.progress import progress
from .system.workers import Workers
from .write.execute import execute
from .write.plan import NO_PLAN, Plan, make_plan
from .write.report import Report, report_on, report_on_a_plugins_folder

if TYPE_CHECKING:
    from .auditing.explain import Explanation
    from .auditing.results import Audit

Folder = str | PathLike[str]

_DEFAULTS = Config()


def apply(
    folder: Folder,
    config: Config = _DEFAULTS,
    *,
    dry_run: bool = False,
    out: Folder | None = None,
    workers: Workers | None = None,
) -> Report:
    """Tags the site in a folder and writes its outputs. With `out`, it does so in a copy there.

    The folder may also be given by its host's settings, whose options `config` then adds to.
    """
    if settings := settings_for(Path(folder)):
        config_for = partial(_with_the_plugins_options, config)
        return apply_with_host(settings, config_for, dry_run, out, workers)
    root = _existing_folder(folder)
    if config.cache_dir:
        config.cache_outside(root)  # Raises if the cache would be published.
    if config is _DEFAULTS:
        require_no_lost_settings(root, out)
    if out and not dry_run:
        return _apply_to_a_copy(root, Path(out), config, workers)
    if not dry_run:
        require_built_site(root)
    mode = Mode.ON_A_COPY if out else Mode.IN_PLACE
    with _running(root, config, mode, workers=workers, dry_run=dry_run) as run:
        return _tag(run)


def apply_with_host(
    settings: Path, config_for: Callable[[Built], Config], dry_run: bool, out: Folder | None, workers: Workers | None
) -> Report:
    """Tags what a host has built from its settings, as its plugin would."""
    builds = built_from(settings)
    if not builds:
        return Report(f"metagen is turned off in {settings}, so nothing was changed.", [])
    if len(builds) > 1:
        raise UsageError(f"{settings} builds several sites. Only the plugin can tag those.")
    root, _, host = builds[0]
    config = config_for(builds[0])
    if out and not dry_run:
        return _apply_to_a_copy(root, Path(out), config, workers, host)
    cache = cache_for(root, config, settings.parent)
    with _running(root, config, Mode.BUILD, host, workers, cache, dry_run) as run:
        return _tag(run)


def _with_the_plugins_options(config: Config, build: Built) -> Config:
    """Returns the options that the host's settings give the plugin, with `config` on top of them."""
    return Config(**combined(build.config.changes, config.changes))


def finish_build(output: Path, config: Config, host: Host, workers: Workers, cache: Cache) -> Report:
    """Tags a site for a plugin, whose workers and cache have been at work while its host built the site."""
    mode = Mode.SERVE if host.serving else Mode.BUILD
    with _running(output, config, mode, host, workers, cache) as run:
        return _tag(run)


def audit(folder: Folder, config: Config = _DEFAULTS, *, host: Host | None = None) -> Audit:
    """Judges the site as it stands and as `apply` would leave it, or as a host's plugin would. Nothing is changed."""
    from .auditing.run import audit_of

    with _inspecting(folder, config, host) as run:
        site = _surveyed(run, look_over(run))
        if not site.documents:
            left_out = f" ({len(site.left_out):,} are private or unreadable)" if site.left_out else ""
            raise UsageError(
                f"{site.root} holds no pages or PDFs to audit{left_out}. Give the folder of the built site."
            )
        derived = _as_it_stands(site, derive(site, run))
        if site.built_by:
            return audit_of(site, derived, NO_PLAN, None)
        plan = make_plan(site, derived, run.write_mode)
        if host:
            return audit_of(site, derived, plan, None)
        return audit_of(site, derived, plan, run)


def explain(folder: Folder, page: str, config: Config = _DEFAULTS, *, host: Host | None = None) -> Explanation:
    """Returns one document's values, and where they come from. Nothing is changed."""
    from .auditing.explain import explanation_of, path_of

    with _inspecting(folder, config, host) as run:
        layout = look_over(run)
        path = path_of(page, layout.names, run)
        site = _surveyed(run, layout)
        derived = _as_it_stands(site, derive(site, run, explain=path))
        return explanation_of(path, site, derived)


def analyse(folder: Folder, config: Config, host: Host | None = None) -> tuple[Site, Derived]:
    """Returns a site and its metadata as a build would find them, for `suggest` and `export`. Nothing is changed."""
    with _running(_existing_folder(folder), config, Mode.PREVIEW, host) as run:
        site = _surveyed(run, look_over(run))
        if site.built_by:
            raise UsageError(f"The {site.built_by} plugin has built {folder}. Give the host's settings in its place.")
        require_zensicals_settings(site)
        return site, derive(site, run)


def remove(folder: Folder, config: Config = _DEFAULTS, *, dry_run: bool = False) -> Report:
    """Takes out all that metagen wrote. Of the settings, only `index`, `touch` and `cache_dir` count."""
    from .write.remove import remove_all

    with _running(_existing_folder(folder), config, Mode.IN_PLACE, dry_run=dry_run) as run, locked(run.root):
        return remove_all(run)


def _tag(run: Run) -> Report:
    """Runs every stage, from looking over the folder to writing, while it holds the folder's lock."""
    with locked(run.root):
        site = _surveyed(run, look_over(run))
        if site.built_by:  # Only its host knows enough to do that again.
            return report_on_a_plugins_folder(site, _gate(site, derive(site, run), NO_PLAN))
        require_zensicals_settings(site)
        begun = begin_outputs(site, run)
        derived = derive(site, run)
        plan = make_plan(site, derived, run.write_mode)
        outcomes = execute(plan, site, derived, run, begun)
        unwritten = {outcome.path for outcome in outcomes if outcome.failure or outcome.refusal}
        done = plan.without(unwritten)
        return report_on(site, derived, done, outcomes, _gate(site, derived, done))


def _surveyed(run: Run, layout: Layout) -> Site:
    """Reads and surveys the site, reads its scans, and drops all other documents from the cache."""
    reading = _read(run, layout)
    site = survey(run, layout, reading)
    del reading  # It holds the private documents, and each page with its template.
    site = with_scans_read(site, run)
    run.cache.keep_only(site.documents.keys())
    return site


def _read(run: Run, layout: Layout) -> Reading:
    """Reads the documents, shows the progress, and lets the cache keep those that are plainly public."""
    facts = run.host.files if run.host else {}
    with progress("Reading", len(layout.to_read), shown=not run.host) as advance:

        def on_read(document: Document) -> None:
            advance(1)
            if is_plainly_public(document, facts.get(document.path, NO_FACTS), layout.addresses):
                run.cache.allow(document.path)

        return read_documents(run, layout.to_read, on_read)


def _as_it_stands(site: Site, derived: Derived) -> Derived:
    """Returns the derived values or, for a folder that a plugin has built, the values that the plugin wrote."""
    from .auditing.plugin_values import with_the_plugins_values

    if site.built_by:
        return with_the_plugins_values(site, derived)
    return derived


def _gate(site: Site, derived: Derived, done: Plan) -> str:
    """Returns why the site fails `fail_under` or `fail_on` once the plan is carried out, or "" if it passes."""
    if site.config.fail_under is None and not site.config.fail_on:
        return ""
    from .auditing.gate import gate_message
    from .auditing.verdicts import verdicts_on

    return gate_message(verdicts_on(site, derived, done, None), site.config)


def _apply_to_a_copy(
    root: Path, out: Path, config: Config, workers: Workers | None, host: Host | None = None
) -> Report:
    """Copies the site to `out`, and tags the copy."""
    from .write.copy import copied

    # A fault in the corrections must not leave an untagged copy.
    require_corrections_outside(root, list_files(root), config, host)
    read_inputs(config, config.language)
    with (
        copied(root, out, config.cache_outside(out)) as warnings,
        _running(out, config, Mode.ON_A_COPY, host, workers) as run,
    ):
        report = _tag(run)
    return replace(report, warnings=warnings + report.warnings)


def _inspecting(folder: Folder, config: Config, host: Host | None) -> AbstractContextManager[Run]:
    """Opens a run that changes nothing, for `audit` and `explain`."""
    mode = Mode.PREVIEW if host else Mode.LOOK
    return _running(_existing_folder(folder), config, mode, host)


@contextmanager
def _running(
    root: Path,
    config: Config,
    mode: Mode,
    host: Host | None = None,
    workers: Workers | None = None,
    cache: Cache | None = None,
    dry_run: bool = False,
) -> Iterator[Run]:
    """Opens a run, and closes its workers and its cache afterwards."""
    if not cache:
        if host:  # The host has built into a temporary folder for a command, and nothing of that is kept.
            cache = Cache()
        else:
            cache = cache_for(root, config)
    with shortages_explained(), tuned(), closing(workers or Workers()) as workers, closing(cache):
        yield Run(root, config, mode, host, workers, cache, dry_run)


def _existing_folder(folder: Folder) -> Path:
    if not Path(folder).is_dir():
        raise UsageError(f"{folder} is not a folder. Give the folder that holds the site's pages.")
    return Path(folder)
