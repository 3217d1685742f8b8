"""Builds a site with its host into a temporary folder, and stops where the plugin would begin to write."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager, redirect_stdout
from contextvars import ContextVar
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from ..config.options import Config
from ..errors import MetagenError, UsageError
from ..model import Host

_ADAPTERS = {".yml": "mkdocs", ".yaml": "mkdocs", ".py": "pelican"}


class Built(NamedTuple):
    """A site that is ready to be read: a folder, or one build's output with what its host knows."""

    root: Path
    config: Config
    host: Host | None = None


class Preview(NamedTuple):
    """What an adapter's `build_into` tells of the real build."""

    output: Path
    has_plugin: bool
    copied: list[Path]
    """The folders of the sources from which the host copies every file into the output."""


collected: ContextVar[list[Built] | None] = ContextVar("collected", default=None)
"""While this is a list, a plugin adds its build to it, and writes nothing."""


def is_host_settings(file: Path) -> bool:
    """Whether a path names a host's settings, such as `mkdocs.yml` or `pelicanconf.py`."""
    return file.suffix.lower() in _ADAPTERS and file.is_file()


@contextmanager
def previewed(settings: Path) -> Iterator[tuple[list[Built], Preview]]:
    """The main build, and then those of any subsites. They are deleted afterwards."""
    name = _ADAPTERS[settings.suffix.lower()]
    try:
        adapter = import_module(f"{name}_metagen.preview")
    except ImportError:
        raise UsageError(f'To read {settings}, install metagen with its "{name}" extra.') from None
    builds: list[Built] = []
    with tempfile.TemporaryDirectory(prefix="metagen-") as scratch:
        file, token, writes_bytecode = settings.absolute(), collected.set(builds), sys.dont_write_bytecode
        sys.dont_write_bytecode = True  # Settings and hooks are Python, and stand among the sources.
        try:
            with chdir(file.parent), redirect_stdout(sys.stderr):
                preview: Preview = adapter.build_into(file, Path(scratch, "site"))
        except MetagenError:
            raise
        except (Exception, SystemExit) as error:
            raise UsageError(f"{settings}: the build failed: {str(error).rstrip('.!')}.") from None
        finally:
            collected.reset(token)
            sys.dont_write_bytecode = writes_bytecode
        if not builds:
            raise UsageError(f"{settings}: the build wrote no pages.")
        yield [_with_own_cache(build, Path(scratch, "cache")) for build in reversed(builds)], preview


def _with_own_cache(build: Built, cache: Path) -> Built:
    """Scans are read as the plugin would read them, without a change to the project's cache."""
    readings = build.config.cache_outside(build.root) / "ocr"
    if readings.is_dir():
        shutil.copytree(readings, cache / "ocr", dirs_exist_ok=True)
    return build._replace(config=replace(build.config, cache_dir=cache))
