"""Opens the SITE of a command: a folder, or a host's settings."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from ..config.options import CORRECTIONS_NAME
from ..site.host_settings import Built, previewed, settings_for
from ..system.terminal import show
from .settings import config_from


class OpenedSite(NamedTuple):
    """A site that a command may read."""

    builds: list[Built]
    """The main build, and then those of any subsites."""
    folder: Path
    """Where the user keeps their pages."""
    published: list[Path]
    """The folders whose files reach visitors."""


@contextmanager
def opened(arguments: Namespace) -> Iterator[OpenedSite]:
    """Opens the site that the arguments name, and builds it if it has a host. Flags win over a plugin's options."""
    settings = settings_for(arguments.folder)
    if not settings:
        build = Built(arguments.folder, config_from(arguments))
        yield OpenedSite([build], arguments.folder, published=[arguments.folder])
        return
    with previewed(settings) as (builds, preview):
        if not preview.has_plugin:
            show(f"metagen: {arguments.folder} does not list the plugin. This is what it would build.", sys.stderr)
        builds = [build._replace(config=config_from(arguments, build)) for build in builds]
        yield OpenedSite(builds, preview.output, published=[preview.output, *preview.copied])


def base_of(build: Built) -> str:
    """Returns a subsite's folder within the main build, or an empty string for the main build itself."""
    return build.host.base if build.host else ""


def corrections_file(build: Built, arguments: Namespace) -> Path:
    """Returns the file that the next run will read its corrections from, whether or not it is there yet."""
    if build.config.overrides:
        return build.config.overrides
    folder = None
    if build.host:
        folder = build.host.folder
    elif arguments.config:
        folder = arguments.config.parent
    return (folder or Path()) / CORRECTIONS_NAME
