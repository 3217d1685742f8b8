"""The outputs, and which of metagen's files in a site are the site's own."""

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
    """Begins the outputs that the settings ask for."""
    return {output: output.begin(site, run) for output in OUTPUTS if output.paths(site)}


def unwanted_outputs(listing: Listing, config: Config, wanted: Container[str]) -> tuple[list[str], list[str]]:
    """Our files that are not wanted: those that stand where we put them, and the strays, such as backups.

    The first are deleted, since they could go on showing a page that has become private. A stray may be a copy that
    someone wants, or the live output of a sub-folder, so it is only named.
    """
    stale, strays = [], []
    for path, recorded in listing.own_files.items():
        if path in wanted:
            continue
        if recorded == path or (not recorded and any(output.is_usual_path(path, config) for output in OUTPUTS)):
            stale.append(path)
        else:
            strays.append(path)
    return stale, strays


def delete_output(root: Path, path: str, config: Config) -> None:
    """Deletes an output of ours, and its compressed copies."""
    for twin in twins.twins_of(root / path):
        if is_our_content(twins.unpacked(twin, (root / path).stat().st_size) or b""):
            twin.unlink()
    deleters = (output.delete for output in OUTPUTS if output.is_usual_path(path, config))
    next(deleters, delete)(root / path)
