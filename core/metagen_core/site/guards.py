"""Stops a run that would publish what its owner keeps out, before it writes anything."""

from os import PathLike
from pathlib import Path

from ..config.options import CORRECTIONS_NAME, SETTINGS_NAME, Config
from ..corrections.reading import holds_corrections
from ..errors import UsageError
from ..model import Host
from .folder import Listing, list_files
from .own_files import KEEPS_WORDS_OUT, recorded_fields
from .site import Site

_SOURCE_FOLDERS = {
    **dict.fromkeys(("mkdocs.yml", "mkdocs.yaml", "properdocs.yml", "zensical.toml"), "docs"),
    "pelicanconf.py": "content",
}
"""The usual folder of a project's sources, by the name of its settings file."""


def require_corrections_outside(root: Path, listing: Listing, config: Config, host: Host | None) -> None:
    """Raises `UsageError` if the corrections would be published with the site. They may name private pages."""
    config.require_overrides_outside(root)
    for path in listing.sizes:
        has_their_name = path.rpartition("/")[2].lower() == CORRECTIONS_NAME and not config.excludes(path)
        if has_their_name and holds_corrections((root / path).read_bytes()):
            source = ""
            if host and path in host.files:
                source = host.files[path].source
            raise UsageError(
                f"The corrections in {source or root / path} would be published, and are not read there. "
                "Move the file beside the settings, outside the site."
            )


def require_no_lost_settings(root: Path, copy: str | PathLike[str] | None = None) -> None:
    """Stops a run that has found no settings, if the site or its tagged copy shows that it needs some."""
    if (root / SETTINGS_NAME).is_file():
        raise UsageError(
            f"{root / SETTINGS_NAME} was not read, since it is not in the working folder. "
            "Give it with --config, or better, move it out of the site."
        )
    folders = [root]
    if copy:
        folders.append(Path(copy))
    for folder in folders:
        if any(KEEPS_WORDS_OUT in recorded_fields(folder / path) for path in list_files(folder).own_files):
            raise UsageError(
                f"The last run on {folder} kept some pages or words out, and this one has found no settings. Run it "
                f'where {SETTINGS_NAME} is, or give --config or the same flags. To publish all, give --exclude "".'
            )


def require_built_site(root: Path) -> None:
    """Raises `UsageError` if the folder is a project's own. That holds its sources, which are not to be tagged."""
    for settings, folder in _SOURCE_FOLDERS.items():
        if (root / settings).is_file() and (root / folder).is_dir():
            raise UsageError(f"{root} holds {settings} and a site's sources. Give the folder of the built site.")


def require_zensicals_settings(site: Site) -> None:
    """Raises `UsageError` if Zensical built the site and the run was not given its settings.

    What Zensical has built does not show which pages their front matter keeps out.
    """
    if site.host:
        return
    for path in site.documents:
        if site.generator_of(path).startswith("zensical") and not site.config.includes(path):
            raise UsageError(
                f"Zensical built {site.root / path}, and only its sources say which pages have opted out. Give the "
                "settings, as in `metagen apply zensical.toml`. If every page is public, give --include '*'."
            )
