"""Writes the metadata into pages and PDFs, or beside them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..errors import DocumentError, cause_of
from ..formats.html.write import changes_for, markup, tagged, writable
from ..formats.reading import PDF_SECONDS
from ..model import TITLE, Change, Document, Head, Metadata
from ..site.survey import Site
from ..system.files import Replacement, read_unchanged, replace_tail, write_own
from ..system.progress import progress
from ..system.workers import Workers
from .report import Outcome, attempt

SIDECAR_SUFFIX = ".meta.text"
SIDECAR_SIGNATURE = b"<!-- Written by metagen. -->\n"
_BATCH, _SYNCING_AT_ONCE = 100, 4


class Job(NamedTuple):
    root: Path
    path: str
    digest: str
    head: Head
    changes: list[Change]
    only_copy: bool
    dry_run: bool


def write_documents(
    site: Site, metadata: Mapping[str, Metadata], workers: Workers, only_copy: bool, dry_run: bool
) -> Iterator[Outcome]:
    """Helpers start on the pages at once. The work is finished as the outcomes are taken."""
    pages = [document for document in site.documents.values() if document.type == "html"]
    if site.config.sidecar:
        return (_write_sidecar(site.root, page, metadata[page.path], dry_run) for page in pages)

    def jobs(documents: Sequence[Document]) -> Iterator[Job]:
        for document in filter(site.is_writable, documents):
            if document.type == "pdf":
                changes = _pdf_changes(document, metadata[document.path])
            else:
                from_host = site.facts(document.path).url is not None
                changes = changes_for(document.head, metadata[document.path], from_host, bool(site.config.netinsert))
            if changes or document.head.generated:
                yield Job(site.root, document.path, document.digest, document.head, changes, only_copy, dry_run)

    page_jobs = list(jobs(pages))
    pdf_jobs = list(jobs([d for d in site.documents.values() if d.type == "pdf"]))
    written = workers.shared(_write_pages, [page_jobs[at : at + _BATCH] for at in range(0, len(page_jobs), _BATCH)])

    def outcomes() -> Iterator[Outcome]:
        with progress("Writing", len(page_jobs) + len(pdf_jobs), shown=not site.host) as advance:
            for batch in written:
                yield from batch
                advance(len(batch))
            for job, update in zip(pdf_jobs, workers.isolated(_pdf_update, pdf_jobs, PDF_SECONDS), strict=True):
                yield _write_pdf(job, update)
                advance(1)

    return outcomes()


def _write_pages(jobs: list[Job]) -> list[Outcome]:
    outcomes, waiting = {}, {}
    for job in jobs:
        file = f"{job.root}/{job.path}"  # A Path costs as much to make as the file does to read.
        try:
            data, before = read_unchanged(file, job.digest)
            new = tagged(data, job.head, job.changes)
            if new != data and not job.dry_run:
                waiting[job.path] = Replacement(file, [new], before, job.only_copy)
            outcomes[job.path] = _outcome(job, new != data)
        except (OSError, DocumentError) as error:
            outcomes[job.path] = Outcome(job.path, failure=cause_of(error))

    def commit(share: list[str]) -> None:
        for path in share:
            try:
                waiting[path].commit()
            except (OSError, DocumentError) as error:
                outcomes[path] = Outcome(path, failure=cause_of(error))

    with ThreadPoolExecutor(_SYNCING_AT_ONCE) as threads:
        list(threads.map(commit, (list(waiting)[start::_SYNCING_AT_ONCE] for start in range(_SYNCING_AT_ONCE))))
    return list(outcomes.values())


def _pdf_changes(document: Document, metadata: Metadata) -> list[Change]:
    """The author's values go along too, so that Info and XMP end in agreement."""
    changes = [
        Change(name, writable(value.text), not value.authored) for name, value in metadata.fields.items() if value.text
    ]
    if not any(change.marked for change in changes):
        return []
    from_ocr = document.head.generated.get("ocr") if document.unread_pages else document.recognised
    return [*changes, Change("ocr", "yes")] if from_ocr else changes


def _pdf_update(job: Job) -> tuple[int, bytes]:
    from ..formats.pdf.update import checked_update  # Only the helper processes load the PDF libraries.

    return checked_update(read_unchanged(job.root / job.path, job.digest)[0], job.changes)


def _write_pdf(job: Job, result: tuple[int, bytes] | DocumentError) -> Outcome:
    if isinstance(result, DocumentError):
        return Outcome(job.path, refusal=str(result))
    file = job.root / job.path

    def write() -> bool:
        return replace_tail(file, *read_unchanged(file, job.digest), *result, job.only_copy, job.dry_run)

    outcome = attempt(job.path, write)
    return outcome if outcome.failure else _outcome(job, outcome.changed)


def _outcome(job: Job, changed: bool) -> Outcome:
    if not (changed and job.dry_run):
        return Outcome(job.path, changed)
    new = {change.name: change.text for change in job.changes if change.marked and change.name != "ocr"}
    old = {name: job.head.generated.get(name.lower(), job.head.value(name.lower())) for name in new}
    gone = {
        name: text for name, text in job.head.generated.items() if name not in map(str.lower, new) and name != "ocr"
    }
    differences = [(name, old[name], text) for name, text in new.items() if old[name] != text]
    return Outcome(
        job.path, True, differences=(*differences, *((n, text, job.head.value(n)) for n, text in gone.items()))
    )


def _write_sidecar(root: Path, page: Document, metadata: Metadata, dry_run: bool) -> Outcome:
    values = metadata.by_tag
    tags = {
        name: writable(value.text)
        for name, value in values.items()
        if value.text and not (name == TITLE and value.authored)
    }
    content = SIDECAR_SIGNATURE + "".join(markup(*tag, xhtml=page.head.xhtml) + "\n" for tag in tags.items()).encode()
    path = page.path + SIDECAR_SUFFIX
    outcome = attempt(path, partial(write_own, root, path, [content], SIDECAR_SIGNATURE, dry_run))
    shown = dry_run and not outcome.failure
    return outcome._replace(differences=tuple((name, "", text) for name, text in tags.items())) if shown else outcome
