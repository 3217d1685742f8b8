"""The stages, in order: read, survey, derive, plan, and then write or audit. Everything comes through here.

What a plain `apply` does not need is imported where it is used, since a small site's run is mostly start-up.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from .config.options import Config
from .derive.metadata import Derived, derive
from .errors import UsageError, shortages_explained
from .memory import Memory
from .model import Host
from .site.folder import list_files
from .site.guards import require_corrections_outside, require_no_lost_settings
from .site.inputs import read_inputs
from .site.site import Site
from .site.survey import survey
from .system.files import TIME_STEP, Care
from .system.interpreter import tuned
from .system.lock import locked
from .system.workers import Workers
from .write.execute import execute
from .write.plan import Plan, make_plan
from .write.report import Report, report_on

if TYPE_CHECKING:
    from .auditing.explain import Explanation
    from .auditing.results import Audit

Folder = str | PathLike[str]

_DEFAULTS = Config()
_SOURCES = {"mkdocs.yml": "docs", "mkdocs.yaml": "docs", "pelicanconf.py": "content"}


def apply(
    folder: Folder,
    config: Config = _DEFAULTS,
    *,
    dry_run: bool = False,
    out: Folder | None = None,
    host: Host | None = None,
    workers: Workers | None = None,
    memory: Memory | None = None,
) -> Report:
    """Tags the site in a folder and writes its outputs. With `out`, it does so in a copy there."""
    root, care = _folder(folder), Care(touch=config.touch, dry_run=dry_run)
    if config.cache_dir:
        config.cache_outside(root)
    if config is _DEFAULTS:
        require_no_lost_settings(root, out)
    if out and not dry_run:
        from .write.copy import copied

        # A fault in the corrections must not leave an untagged copy.
        require_corrections_outside(root, list_files(root), config, host)
        read_inputs(config, config.language)
        with copied(root, Path(out), config.cache_outside(Path(out))) as warnings:
            report = _apply(Path(out), config, host, care._replace(time_step=TIME_STEP), workers)
        return replace(report, warnings=warnings + report.warnings)
    if not host and not dry_run:
        _refuse_sources(root)
    care = care if host else care._replace(irreplaceable=not out, time_step=TIME_STEP)
    return _apply(root, config, host, care, workers, memory)


def audit(folder: Folder, config: Config = _DEFAULTS, *, host: Host | None = None) -> Audit:
    """Judges the site as it stands and as `apply` would leave it, or as a host's plugin would. Nothing is changed."""
    from .auditing.run import audit_of

    with _running() as workers:
        site, derived = analyse(_folder(folder), config, workers, host, start_ocr=bool(host))
        if not site.documents:
            found = f" ({len(site.left_out):,} are private or unreadable)" if site.left_out else ""
            raise UsageError(f"{site.root} holds no pages or PDFs to audit{found}. Give the folder of the built site.")
        return audit_of(site, derived, make_plan(site, derived, not host), workers.shared, is_done=bool(host))


def explain(folder: Folder, page: str, config: Config = _DEFAULTS, *, host: Host | None = None) -> Explanation:
    """One document's values, and where they come from. Nothing is changed."""
    from .auditing.explain import explanation_of, path_of

    root = _folder(folder)
    path = path_of(root, page, config, host)
    with _running() as workers:
        return explanation_of(path, *analyse(root, config, workers, host, start_ocr=bool(host), explain=path))


def remove(folder: Folder, config: Config = _DEFAULTS, *, dry_run: bool = False) -> Report:
    """Takes out all that metagen wrote. Of the settings, only `index` and `touch` count."""
    from .write.remove import remove_all

    root = _folder(folder)
    with locked(root), _running() as workers:
        return remove_all(root, config, workers, Care(True, TIME_STEP, config.touch, dry_run))


def analysed(folder: Folder, config: Config, host: Host | None) -> tuple[Site, Derived]:
    """A site and its metadata as a build would find them, scans and all. Nothing in the site is changed."""
    with _running() as workers:
        return analyse(_folder(folder), config, workers, host, start_ocr=True)


def analyse(
    root: Path,
    config: Config,
    workers: Workers,
    host: Host | None = None,
    start_ocr: bool = False,
    explain: str = "",
    memory: Memory | None = None,
) -> tuple[Site, Derived]:
    """Reads and surveys a site, and derives its metadata."""
    site = survey(root, config, host, workers, memory.shelf if memory else None)
    if config.ocr and any(document.unread_pages for document in site.documents.values()):
        from .site.scans import with_scans_read

        site = with_scans_read(site, workers, start_ocr)
    return site, derive(site, workers.shared, explain, memory.offered if memory else None)


def _apply(
    root: Path, config: Config, host: Host | None, care: Care, started: Workers | None, memory: Memory | None = None
) -> Report:
    with locked(root), _running(started) as workers:
        site, derived = analyse(root, config, workers, host, start_ocr=not (host and host.serving), memory=memory)
        plan = make_plan(site, derived, care.irreplaceable)
        outcomes = execute(plan, site, derived, workers, care)
        done = plan.without({outcome.path for outcome in outcomes if outcome.failure or outcome.refusal})
        return report_on(site, derived, done, outcomes, _gate(site, derived, done))


def _gate(site: Site, derived: Derived, done: Plan) -> str:
    if site.config.fail_under is None and not site.config.fail_on:
        return ""
    from .auditing.gate import gate_message
    from .auditing.run import audit_of

    return gate_message(audit_of(site, derived, done, is_done=True), site.config)


@contextmanager
def _running(started: Workers | None = None) -> Iterator[Workers]:
    with shortages_explained(), tuned(), closing(started or Workers()) as workers:
        yield workers


def _folder(folder: Folder) -> Path:
    if not Path(folder).is_dir():
        raise UsageError(f"{folder} is not a folder. Give the folder that holds the site's pages.")
    return Path(folder)


def _refuse_sources(root: Path) -> None:
    for settings, folder in _SOURCES.items():
        if (root / settings).is_file() and (root / folder).is_dir():
            raise UsageError(f"{root} holds {settings} and a site's sources. Give the folder of the built site.")
