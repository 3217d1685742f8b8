"""Takes out everything that metagen wrote."""

from functools import partial
from pathlib import Path

from ..errors import DocumentError
from ..formats.html.marker import ATTRIBUTE
from ..formats.html.write import untagged
from ..formats.reading import PDF_SECONDS
from ..outputs.index import TIPUE_SIGNATURE
from ..site.folder import JSON_SIGNATURE, list_files, starts_with, type_of
from ..system.files import delete, read_unchanged, replace_document, replace_tail
from ..system.lock import locked
from ..system.progress import progress
from ..system.reading import PAGE_LIMIT, PDF_LIMIT, digest_of
from ..system.workers import Workers
from .documents import SIDECAR_SIGNATURE, SIDECAR_SUFFIX
from .outputs import deletion
from .report import Outcome, attempt

_GROWTH = 20_000_000
"""A file that was just within its limit may be past it with our tags in."""


def remove(root: Path, dry_run: bool) -> list[Outcome]:
    with locked(root), Workers() as workers:
        listing = list_files(root)
        for leftover in () if dry_run else listing.leftovers:
            delete(root / leftover)
        outcomes = [Outcome(path, failure=cause) for path, cause in listing.unreadable.items()]
        with progress("Restoring", len(listing.sizes)) as advance:
            for path, size in listing.sizes.items():
                if type_of(path) == "html" and size <= PAGE_LIMIT + _GROWTH:
                    outcomes.append(attempt(path, partial(_restore_page, root / path, dry_run)))
                elif type_of(path) == "pdf" and size <= PDF_LIMIT + _GROWTH:
                    outcomes.append(attempt(path, partial(_restore_pdf, root / path, workers, dry_run)))
                elif _is_ours(root / path):
                    outcomes.append(deletion(root, path, dry_run))
                advance(1)
        return outcomes + [deletion(root, f"{folder}/", dry_run) for folder in listing.search_folders]


def _restore_page(file: Path, dry_run: bool) -> bool:
    before, data = file.stat(), file.read_bytes()
    if ATTRIBUTE.encode() not in data.replace(b"\x00", b""):
        return False
    original = untagged(data)
    if original != data and not dry_run:
        replace_document(file, [original], before, only_copy=True)
    return original != data


def _restore_pdf(file: Path, workers: Workers, dry_run: bool) -> bool:
    before, data = file.stat(), file.read_bytes()
    if b"/Metagen" not in data and b"/ObjStm" not in data and b"%metagen-update" not in data:
        return False
    [result] = workers.isolated(_undoing_update, [(file, digest_of(data))], PDF_SECONDS)
    if isinstance(result, DocumentError):
        if b"/Metagen" in data:
            raise result
        return False
    return replace_tail(file, data, before, *result, only_copy=True, dry_run=dry_run)


def _undoing_update(job: tuple[Path, str]) -> tuple[int, bytes]:
    from ..formats.pdf.update import checked_update

    return checked_update(read_unchanged(*job)[0], [])


def _is_ours(file: Path) -> bool:
    signatures = [SIDECAR_SIGNATURE] if file.name.endswith(SIDECAR_SUFFIX) else [JSON_SIGNATURE, TIPUE_SIGNATURE]
    try:
        return any(starts_with(file, signature) for signature in signatures)
    except OSError:
        return False
