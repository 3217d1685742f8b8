"""One run: its site, its settings, what it is for, and the workers and the cache that its stages share."""

import os
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from .config.options import Config
from .errors import UsageError
from .model import Host
from .system.cache import Cache
from .system.files import WriteMode
from .system.version import exact_version
from .system.workers import Workers


class Mode(Enum):
    """What a run is for."""

    IN_PLACE = auto()
    """It changes a folder, which may be the only copy of its site."""
    ON_A_COPY = auto()
    """It changes a copy of a folder."""
    BUILD = auto()
    """It changes the output that MkDocs or Pelican has just written."""
    SERVE = auto()
    """It changes the output of a development server, where someone is waiting."""
    LOOK = auto()
    """It shows what `apply` would do to a folder, without waiting for scans to be read."""
    PREVIEW = auto()
    """It finds exactly the values that `apply` or a build would, and writes none."""

    @property
    def reads_scans(self) -> bool:
        """Whether it runs Tesseract on the scans that the cache lacks."""
        return self not in (Mode.SERVE, Mode.LOOK)


@dataclass(frozen=True)
class Run:
    """What every stage may need."""

    root: Path
    config: Config
    mode: Mode
    host: Host | None
    workers: Workers
    cache: Cache
    dry_run: bool = False

    @property
    def write_mode(self) -> WriteMode:
        """How it treats the files that it replaces, or would replace in a dry run."""
        if self.host:
            return WriteMode(touch=self.config.touch, dry_run=self.dry_run)
        is_irreplaceable = self.mode is not Mode.ON_A_COPY
        return WriteMode.in_a_folder(irreplaceable=is_irreplaceable, touch=self.config.touch, dry_run=self.dry_run)


def cache_for(root: Path, config: Config, home: Path | None = None, base: str = "") -> Cache:
    """Returns the cache of the site in `root`, or one that keeps nothing if its folder cannot be used.

    Under a host, `home` is the folder of the settings, and identifies the site in place of `root`. The site's name in
    the cache is its path from the cache's folder, so that a project can be moved with its cache.
    """
    try:
        folder = config.cache_outside(root).resolve()
        site = os.path.relpath((home or root).resolve(), folder)
    except (UsageError, ValueError):  # It would be published, or is on another of Windows' drives.
        return Cache()
    return Cache(folder, f"{site}/{base}", exact_version())
