"""The files that are metagen's own: the index, the search box, Tipue's file and sidecars."""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from ..config.checks import DEFAULT_INDEX
from ..derive.metadata import Derived
from ..outputs.index import TIPUE_PATH, TIPUE_SIGNATURE, Record, index_chunks, records_of, tipue_chunks
from ..outputs.search_box.folder import delete_search_box, write_search_box
from ..outputs.theme_search import add_to_theme_search
from ..site.folder import JSON_SIGNATURE, SEARCH_FOLDER, starts_with
from ..site.survey import Site
from ..system.files import delete, write_own
from ..system.workers import Workers
from .documents import SIDECAR_SIGNATURE, SIDECAR_SUFFIX
from .report import Outcome, attempt


def write_outputs(site: Site, derived: Derived, workers: Workers, dry_run: bool) -> Iterator[Outcome]:
    root, config = site.root, site.config
    records = records_of(site, derived.metadata, {path: entry.tags for path, entry in derived.authored.items()})
    if config.index:
        yield attempt(
            config.index, partial(write_own, root, config.index, index_chunks(records), JSON_SIGNATURE, dry_run)
        )
    if config.tipue:
        chunks = tipue_chunks(records, config.site_url)
        yield attempt(TIPUE_PATH, partial(write_own, root, TIPUE_PATH, chunks, TIPUE_SIGNATURE, dry_run))
    if config.search_box:
        yield attempt(f"{SEARCH_FOLDER}/", partial(write_search_box, site, derived, records, workers, dry_run))
    if site.host and site.host.theme_index and config.theme_search:
        yield attempt(site.host.theme_index, partial(_theme_search, site, site.host.theme_index, records))
    # A file that is no longer kept up to date could go on showing a page that has since become private.
    yield from (deletion(root, path, dry_run) for path in _stale(site))


def deletion(root: Path, path: str, dry_run: bool) -> Outcome:
    def act() -> bool:
        if not dry_run:
            (delete_search_box if path.endswith("/") else delete)(root / path)
        return True

    return attempt(path, act)._replace(deleted=True)


def _theme_search(site: Site, path: str, records: Mapping[str, Record]) -> bool:
    if not add_to_theme_search(site.root, path, records):
        site.notes.append("The theme's search index is not in a known format, so PDFs were not added to it.")
    return False


def _stale(site: Site) -> Iterator[str]:
    root, config = site.root, site.config
    for path in site.listing.sizes:
        if path.endswith(SIDECAR_SUFFIX):
            wanted = config.sidecar and path.removesuffix(SIDECAR_SUFFIX) in site.documents
            if not wanted and starts_with(root / path, SIDECAR_SIGNATURE):
                yield path
        elif path == DEFAULT_INDEX != config.index and starts_with(root / path, JSON_SIGNATURE):
            yield path
    if not config.tipue and starts_with(root / TIPUE_PATH, TIPUE_SIGNATURE):
        yield TIPUE_PATH
    if not config.search_box and SEARCH_FOLDER in site.listing.search_folders:
        yield f"{SEARCH_FOLDER}/"
