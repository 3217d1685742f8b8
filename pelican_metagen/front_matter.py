"""Reads a source as Pelican does, for `metagen export`."""

import logging
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pelican.readers import Readers
from pelican.settings import read_settings

_NAMES_A_FILE = re.compile(rb"(?im)^\s*(?:\.\. +include *::|:file:)")
"""reStructuredText that reads another file, by its path from the source."""


class PelicanReader:
    """The site's own readers, with its settings. Those of plugins are known once the site has been built."""

    def __init__(self, settings_file: Path) -> None:
        with _leaving_no_trace():
            settings = read_settings(str(settings_file))
            self._readers = Readers(settings).readers
        sites = (settings, *settings.get("I18N_SUBSITES", {}).values())
        self.dates_from_files = any(site.get("DEFAULT_DATE") == "fs" for site in sites)

    def read(self, file: Path, data: bytes) -> tuple[dict[str, Any], str]:
        """The metadata and the HTML that Pelican would find, if the file held `data`. Its readers take only files."""
        folder = None
        if file.suffix == ".rst" and _NAMES_A_FILE.search(data):
            folder = file.parent  # The copy must lie beside the source, or its includes would not be found.
        with _copy(data, file.suffix, folder) as copy, _leaving_no_trace():
            body, metadata = self._readers[file.suffix[1:]].read(copy)
        return metadata, body


@contextmanager
def _copy(data: bytes, suffix: str, folder: Path | None) -> Iterator[str]:
    """Yields the path of a temporary file that holds `data`, in `folder` or else in the system's own."""
    descriptor, name = tempfile.mkstemp(suffix, ".metagen-tmp-", folder)
    try:
        with open(descriptor, "wb") as stream:
            stream.write(data)
        yield name
    finally:
        Path(name).unlink()


@contextmanager
def _leaving_no_trace() -> Iterator[None]:
    """Turns off logging and the writing of bytecode.

    The build has already given its warnings, and the settings stand among the sources, where no bytecode belongs.
    """
    writes_no_bytecode = sys.dont_write_bytecode
    disabled_level = logging.root.manager.disable
    sys.dont_write_bytecode = True
    logging.disable(logging.CRITICAL)
    try:
        yield
    finally:
        sys.dont_write_bytecode = writes_no_bytecode
        logging.disable(disabled_level)
