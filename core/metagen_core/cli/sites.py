"""Opens the SITE of a command: a folder, or a host's settings."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..hosts.preview import Built, is_host_settings, previewed
from ..system.terminal import show
from .arguments import config_from


@contextmanager
def opened(arguments: Namespace) -> Iterator[tuple[list[Built], Path]]:
    """The builds to read, and the folder in which the user keeps their pages. Flags win over a plugin's options."""
    if not is_host_settings(arguments.folder):
        yield [Built(arguments.folder, config_from(arguments))], arguments.folder
        return
    with previewed(arguments.folder) as (builds, preview):
        if not preview.has_plugin:
            show(f"metagen: {arguments.folder} does not list the plugin. This is what it would build.", sys.stderr)
        yield [build._replace(config=config_from(arguments, build.config)) for build in builds], preview.output
