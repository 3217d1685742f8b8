"""The browser search: its terms, weights and shards. Its modules are imported only for a site that has it."""

from pathlib import Path

from ...run import Run
from ...site.own_files import SEARCH_FOLDER
from ...site.site import Site
from ..output import Output, OutputContext, Written


def _begin(site: Site, run: Run) -> object:
    from .batches import Counting

    return Counting(site, run)


def _write(context: OutputContext, path: str) -> Written:
    from .folder import write_folder

    return write_folder(context, path)


def _delete(folder: Path) -> None:
    from .folder import delete_folder

    delete_folder(folder)


SEARCH_BOX = Output(
    paths=lambda site: [SEARCH_FOLDER] if site.config.search_box else [],
    write=_write,
    is_usual_path=lambda path, config: path == SEARCH_FOLDER,
    delete=_delete,
    begin=_begin,
)
