"""The stages, in order. Both plugins and the command come through here."""

from pathlib import Path

from .auditing.judge import faults_in, held_after, score_of, shortfall
from .config.options import Config
from .derive.metadata import Derived, derive
from .hosts.facts import Host
from .site.scans import with_scans_read
from .site.survey import Site, survey
from .system.files import delete
from .system.lock import locked
from .system.workers import Workers
from .write.documents import write_documents
from .write.outputs import write_outputs
from .write.report import Outcome, Report, report_on


def analyse(
    root: Path, config: Config, workers: Workers, host: Host | None = None, start_ocr: bool = False, explain: str = ""
) -> tuple[Site, Derived]:
    """Reads a site and derives its metadata. Nothing in the site is changed."""
    site = with_scans_read(survey(root, config, host, workers), workers, start_ocr)
    return site, derive(site, workers, explain)


def apply(
    root: Path,
    config: Config,
    workers: Workers,
    host: Host | None = None,
    dry_run: bool = False,
    only_copy: bool = True,
) -> Report:
    """`only_copy`: these files cannot be built again, so read-only ones are respected and writes are synced."""
    with locked(root), workers:
        site, derived = analyse(root, config, workers, host, start_ocr=not (host and host.serving))
        for leftover in () if dry_run else site.listing.leftovers:
            delete(root / leftover)
        documents = write_documents(site, derived.metadata, workers, only_copy and not host, dry_run)
        outputs = list(write_outputs(site, derived, workers, dry_run))
        return _report(site, derived, [*documents, *outputs])


def _report(site: Site, derived: Derived, outcomes: list[Outcome]) -> Report:
    report, config = report_on(site, derived, outcomes), site.config
    if config.fail_under is not None:
        after = held_after(site, derived, {outcome.path for outcome in outcomes if outcome.failure or outcome.refusal})
        report.shortfall = shortfall(score_of(site, faults_in(site, after)), config.fail_under)
    return report
