"""Takes out everything that metagen wrote."""

from collections.abc import Iterator
from pathlib import Path

from ..errors import cause_of
from ..formats.table import format_of
from ..model import Head
from ..outputs.table import unwanted_outputs
from ..run import Run
from ..site.folder import Listing, list_files
from ..site.pins import pinned_digests
from ..system.reading import digest_of
from ..system.terminal import plural
from .documents import refresh_twins, rewrite_documents
from .execute import delete_leftovers, delete_outputs
from .outcome import Outcome
from .plan import Rewrite
from .report import Report, outcome_notes, stray_notes, unremovable_warning

_GROWTH = 20_000_000
"""A file that was just within its limit may be past it with our tags in."""


def remove_all(run: Run) -> Report:
    """Restores every document, private and excluded ones too, and deletes the site's outputs and its cache."""
    root = run.root
    config = run.config
    write_mode = run.write_mode
    listing = list_files(root)
    delete_leftovers(root, listing, write_mode)
    if not run.dry_run:
        run.cache.keep_only(())
    found = list(_tagged_documents(root, listing))
    rewrites = [rewrite for rewrite in found if isinstance(rewrite, Rewrite)]
    documents = [
        outcome._replace(failure=outcome.failure or outcome.refusal, refusal="")  # What stays in was asked to go.
        for outcome in rewrite_documents(run, rewrites, restoring=True)
    ]
    twins = list(refresh_twins(run, documents, listing.sizes))
    stale, strays = unwanted_outputs(listing, config, wanted=())
    deleted = list(delete_outputs(root, stale, config, write_mode))
    restored = plural(sum(outcome.changed for outcome in documents), "document")
    gone = plural(sum(outcome.changed for outcome in deleted), "file")
    outcomes = [*documents, *(outcome for outcome in found if isinstance(outcome, Outcome)), *twins, *deleted]
    outcomes += [Outcome(folder, failure=cause) for folder, cause in listing.unreadable.items()]
    return Report(
        summary=f"{restored} restored, {gone} of metagen's own deleted.",
        outcomes=outcomes,
        notes=[*outcome_notes(outcomes), *stray_notes(strays)],
        warnings=[unremovable_warning(outcome.path) for outcome in documents if outcome.unremovable],
    )


def _tagged_documents(root: Path, listing: Listing) -> Iterator[Rewrite | Outcome]:
    """A rewrite for each document that may hold something of ours, or an outcome if it cannot be restored."""
    pins = pinned_digests(root, listing.sizes)
    for path, size in listing.sizes.items():
        format = format_of(path)
        if not (format and format.writer) or size > format.size_limit + _GROWTH:
            continue
        try:
            data = (root / path).read_bytes()
        except OSError as error:
            yield Outcome(path, failure=cause_of(error))
            continue
        if not format.writer.may_hold_ours(data):
            continue
        if pins.get(path) == digest_of(data):
            yield Outcome(path, refusal="ngsw.json pins it as it is")
        else:
            yield Rewrite(path, digest_of(data), Head(), [])
