"""Takes out everything that metagen wrote."""

from pathlib import Path

from ..errors import cause_of
from ..formats.table import format_of
from ..model import Head
from ..outputs.table import unwanted_outputs
from ..outputs.theme_search import take_out_ours
from ..run import Run
from ..site.folder import Listing, list_files
from ..site.pins import pinned_digests
from ..site.zensical_output import ZENSICALS_INDEX, is_zensicals_output
from ..system.reading import digest_of
from ..system.terminal import plural
from .documents import refresh_twins, rewrite_documents
from .execute import delete_leftovers, delete_outputs
from .outcome import Outcome, attempt
from .plan import Rewrite
from .report import Report, outcome_notes, stray_notes, unremovable_warning

_MOST_GROWTH_BYTES = 20_000_000
"""How far past its size limit a file is still restored. One that was just within it may be past it with our tags in."""


def remove_all(run: Run) -> Report:
    """Restores every document, private and excluded ones too, and deletes the site's outputs and its cache."""
    root = run.root
    config = run.config
    write_mode = run.write_mode
    listing = list_files(root)
    delete_leftovers(root, listing, write_mode)
    if not run.dry_run:
        run.cache.keep_only(())
    rewrites, unrestorable = _find_tagged_documents(root, listing)
    documents = [_refusal_as_failure(outcome) for outcome in rewrite_documents(run, rewrites, restoring=True)]
    twins = list(refresh_twins(run, documents, listing.sizes))
    stale, strays = unwanted_outputs(listing, config, wanted=())
    deleted = list(delete_outputs(root, stale, config, write_mode))
    unreadable = [Outcome(folder, failure=cause) for folder, cause in listing.unreadable.items()]
    outcomes = [*documents, *unrestorable, *twins, *deleted, *unreadable, *_restore_theme_search(run, listing)]
    restored = plural(_count_changed(documents), "document")
    gone = plural(_count_changed(deleted), "file")
    return Report(
        summary=f"{restored} restored, {gone} of metagen's own deleted.",
        outcomes=outcomes,
        notes=[*outcome_notes(outcomes), *stray_notes(strays)],
        warnings=[unremovable_warning(outcome.path) for outcome in documents if outcome.unremovable],
    )


def _find_tagged_documents(root: Path, listing: Listing) -> tuple[list[Rewrite], list[Outcome]]:
    """Returns a rewrite for each document that may hold our values, and an outcome for each that cannot be restored."""
    pins = pinned_digests(root, listing.sizes)
    rewrites = []
    unrestorable = []
    for path, size in listing.sizes.items():
        format = format_of(path)
        if not format or not format.writer:
            continue
        if size > format.size_limit + _MOST_GROWTH_BYTES:
            continue
        try:
            data = (root / path).read_bytes()
        except OSError as error:
            unrestorable.append(Outcome(path, failure=cause_of(error)))
            continue
        if not format.writer.may_hold_ours(data):
            continue
        digest = digest_of(data)
        if pins.get(path) == digest:
            unrestorable.append(Outcome(path, refusal="ngsw.json pins it as it is"))
        else:
            rewrites.append(Rewrite(path, digest, Head(), []))
    return rewrites, unrestorable


def _restore_theme_search(run: Run, listing: Listing) -> list[Outcome]:
    """Takes the files that `apply` added out of Zensical's own search."""
    if not listing.own_files or not is_zensicals_output(run.root):
        return []

    def restore() -> Outcome:
        return Outcome(ZENSICALS_INDEX, changed=take_out_ours(run.root / ZENSICALS_INDEX, run.write_mode))

    return [attempt(ZENSICALS_INDEX, restore)]


def _refusal_as_failure(outcome: Outcome) -> Outcome:
    """Turns a refusal to change a document into a failure, since the user asked for its values to go."""
    return outcome._replace(failure=outcome.failure or outcome.refusal, refusal="")


def _count_changed(outcomes: list[Outcome]) -> int:
    return len([outcome for outcome in outcomes if outcome.changed])
