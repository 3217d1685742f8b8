"""The table of outputs, and the clearing away of those that the settings no longer ask for."""

from collections.abc import Container
from pathlib import Path

from ..config.options import Config
from ..run import Run
from ..site.folder import Listing
from ..site.own_files import is_our_content
from ..site.site import Site
from ..system import twins
from ..system.files import delete
from .index import INDEX
from .llms_txt import LLMS_TXT
from .output import Output
from .search_box import SEARCH_BOX
from .sidecar import SIDECARS
from .stamp import STAMP
from .theme_search import THEME_SEARCH
from .tipue import TIPUE

OUTPUTS = (
    SIDECARS,
    INDEX,
    STAMP,
    TIPUE,
    LLMS_TXT,
    SEARCH_BOX,
    THEME_SEARCH,
)


def begin_outputs(site: Site, run: Run) -> dict[Output, object]:
    """Starts the early work of each output that the settings ask for, and returns what each `begin` returned."""
    return {output: output.begin(site, run) for output in OUTPUTS if output.paths(site)}


def unwanted_outputs(listing: Listing, config: Config, wanted: Container[str]) -> tuple[list[str], list[str]]:
    """Returns two lists of our files that are not wanted: stale ones, which are where we put them, and strays.

    Stale files are to be deleted, since they could go on showing a page that has become private. A stray may be a
    backup that someone wants, or the live output of a sub-folder, so it is only reported.
    """
    stale = []
    strays = []
    for path, recorded_path in listing.own_files.items():
        if path in wanted:
            continue
        if recorded_path:
            is_where_we_put_it = recorded_path == path
        else:
            is_where_we_put_it = any(output.is_usual_path(path, config) for output in OUTPUTS)
        if is_where_we_put_it:
            stale.append(path)
        else:
            strays.append(path)
    return stale, strays


def delete_output(root: Path, path: str, config: Config) -> None:
    """Deletes an output of ours, and its compressed copies."""
    file = root / path
    for twin in twins.twins_of(file):
        content = twins.unpacked(twin, file.stat().st_size) or b""
        if is_our_content(content):
            twin.unlink()
    for output in OUTPUTS:
        if output.is_usual_path(path, config):
            output.delete(file)
            return
    delete(file)
