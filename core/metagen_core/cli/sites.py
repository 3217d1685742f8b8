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
from .arguments import config_from


class OpenedSite(NamedTuple):
    """A site that a command may read."""

    builds: list[Built]
    """The main one first."""
    folder: Path
    """Where the user keeps their pages."""
    published: list[Path]
    """The folders whose files reach visitors."""


@contextmanager
def opened(arguments: Namespace) -> Iterator[OpenedSite]:
    """Builds the site if it has a host. Flags win over a plugin's options."""
    settings = settings_for(arguments.folder)
    if not settings:
        yield OpenedSite([Built(arguments.folder, config_from(arguments))], arguments.folder, [arguments.folder])
        return
    with previewed(settings) as (builds, preview):
        if not preview.has_plugin:
            show(f"metagen: {arguments.folder} does not list the plugin. This is what it would build.", sys.stderr)
        builds = [build._replace(config=config_from(arguments, build)) for build in builds]
        yield OpenedSite(builds, preview.output, [preview.output, *preview.copied])


def corrections_file(build: Built, arguments: Namespace) -> Path:
    """The file that the next run will read its corrections from, whether or not it is there yet."""
    beside = build.host.folder if build.host else arguments.config and arguments.config.parent
    return build.config.overrides or (beside or Path()) / CORRECTIONS_NAME
