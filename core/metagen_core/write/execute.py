"""Carries a plan out."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..config.options import Config
from ..derive.metadata import Derived
from ..formats.pdf import FROM_OCR
from ..model import Head
from ..outputs.output import Output, OutputContext
from ..outputs.publisher import Publisher
from ..outputs.records import records_of
from ..outputs.table import delete_output
from ..run import Run
from ..site.folder import Listing
from ..site.site import Site
from ..system.files import WriteMode, delete
from ..system.permissions import Grant
from .documents import refresh_twins, rewrite_documents
from .outcome import Difference, Outcome, attempt
from .plan import Plan


def execute(plan: Plan, site: Site, derived: Derived, run: Run, begun: Mapping[Output, object]) -> list[Outcome]:
    """Writes the documents and the outputs, and deletes what is stale. A dry run only finds out what would change."""
    write_mode = run.write_mode
    delete_leftovers(site.root, site.listing, write_mode)
    grant = _grant_for(site)
    # Workers rewrite the documents while this process writes the outputs.
    pending_documents = rewrite_documents(run, list(plan.rewrites.values()))
    context = OutputContext(site, derived, records_of(site, derived), Publisher(site.root, grant, write_mode), run)
    outputs = []
    for path, output in plan.outputs.items():
        output_context = replace(context, begun=begun.get(output))
        outputs.append(attempt(path, partial(_write_output, output_context, path, output)))
    documents = list(pending_documents)
    twins = list(refresh_twins(run, documents, site.listing.sizes))
    if write_mode.dry_run:
        documents = [_with_differences(outcome, plan, site) for outcome in documents]
    blocked = [Outcome(path, failure=cause) for path, cause in plan.blocked.items()]
    deleted = delete_outputs(site.root, plan.deletions, site.config, write_mode)
    return [*documents, *blocked, *twins, *outputs, *deleted]


def delete_leftovers(root: Path, listing: Listing, write_mode: WriteMode) -> None:
    """Deletes the temporary files of a run that was killed."""
    if not write_mode.dry_run:
        for leftover in listing.leftovers:
            with suppress(OSError):  # Someone else's, which a run of theirs will clear.
                delete(root / leftover)


def delete_outputs(root: Path, paths: Iterable[str], config: Config, write_mode: WriteMode) -> Iterator[Outcome]:
    """Deletes files of metagen's own, each as its outcome is taken."""

    def delete_one(path: str) -> Outcome:
        if not write_mode.dry_run:
            delete_output(root, path, config)
        return Outcome(path, changed=True, deleted=True)

    for path in paths:
        yield attempt(path, partial(delete_one, path))


def _grant_for(site: Site) -> Grant:
    """Returns the permissions that new files get."""
    if site.permissions_source:
        return Grant(site.root / site.permissions_source)
    return Grant(None)


def _write_output(context: OutputContext, path: str, output: Output) -> Outcome:
    written = output.write(context, path)
    differences: tuple[Difference, ...] = ()
    if context.publisher.write_mode.dry_run:
        differences = tuple(Difference(name, "", text) for name, text in written.shown.items())
    return Outcome(path, written.changed, note=written.note, differences=differences)


def _with_differences(outcome: Outcome, plan: Plan, site: Site) -> Outcome:
    """Adds to a changed document's outcome how its tags would change, for a dry run to show."""
    if not outcome.changed or outcome.path not in site.documents:
        return outcome
    document = site.documents[outcome.path]
    return outcome._replace(differences=tuple(_differences(document.head, plan.head_after(document))))


def _differences(before: Head, after: Head) -> Iterator[Difference]:
    """Yields each tag that has a generated value before or after, and whose value changes."""
    for name in {**after.generated, **before.generated}:
        if name != FROM_OCR and before.current(name) != after.current(name):
            yield Difference(name, before.current(name), after.current(name))
