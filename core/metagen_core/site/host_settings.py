"""Lets a command take a site's settings file: MkDocs or Pelican describes the site, if need be by building it."""

import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, redirect_stdout, suppress
from contextvars import ContextVar
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from ..config.options import Config
from ..errors import MetagenError, UsageError
from ..model import Host
from .zensical_output import is_zensicals_output

_ADAPTERS = {".yml": "mkdocs", ".yaml": "mkdocs", ".toml": "mkdocs", ".py": "pelican"}
_ZENSICALS_SETTINGS = ("zensical.toml", "mkdocs.yml", "mkdocs.yaml")
"""Zensical's settings files, in the order in which it looks for them."""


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
    is_turned_off: bool = False
    """The settings' entry for metagen says `enabled: false`."""


collected: ContextVar[list[Built] | None] = ContextVar("collected", default=None)
"""While this is a list, a plugin adds its build to it, and writes nothing."""


def settings_for(site: Path) -> Path | None:
    """The host's settings that a user means: the file itself, or those above a folder that Zensical has built."""
    if site.suffix.lower() in _ADAPTERS and site.is_file():
        return site
    if not is_zensicals_output(site):
        return None
    for folder in site.resolve().parents:
        for name in _ZENSICALS_SETTINGS:
            file = folder / name
            with suppress(UsageError):
                if file.is_file() and _adapter_for(file).output_of(file).resolve() == site.resolve():
                    return file
    return None


@contextmanager
def previewed(settings: Path) -> Iterator[tuple[list[Built], Preview]]:
    """Yields the main build, and then those of any subsites. Any that was made for this is deleted afterwards."""
    with tempfile.TemporaryDirectory(prefix="metagen-") as scratch:
        builds, preview = _described(settings, _adapter_for(settings).build_into, Path(scratch, "site"))
        yield [_with_own_cache(build, Path(scratch, "cache")) for build in builds], preview


def built_from(settings: Path) -> list[Built]:
    """The site that stands in the host's own output folder, and any subsites. Empty if metagen is turned off."""
    with tempfile.TemporaryDirectory(prefix="metagen-") as scratch:
        builds, preview = _described(settings, _adapter_for(settings).describe_output, Path(scratch, "site"))
    if not preview.output.is_dir():
        raise UsageError(f"{preview.output} is not there. Build the site first.")
    if preview.is_turned_off:
        return []
    return [_in_place(build, preview.output) for build in builds]


def _in_place(build: Built, output: Path) -> Built:
    """A build's facts, applied to the host's real output folder."""
    assert build.host
    files = {path: replace(facts, is_tagged_in_place=True) for path, facts in build.host.files.items()}
    return Built(output / build.host.base, build.config, replace(build.host, files=files))


def _adapter_for(settings: Path) -> ModuleType:
    name = _ADAPTERS[settings.suffix.lower()]
    try:
        return import_module(f"{name}_metagen.preview")
    except ImportError:
        raise UsageError(f'To read {settings}, install metagen with its "{name}" extra.') from None


def _described(settings: Path, describe: Callable[[Path, Path], Preview], scratch: Path) -> tuple[list[Built], Preview]:
    """Runs one of an adapter's functions in the settings' folder, and collects the builds that it hands over."""
    builds: list[Built] = []
    file = settings.absolute()
    token = collected.set(builds)
    wrote_no_bytecode = sys.dont_write_bytecode
    sys.dont_write_bytecode = True  # Settings and hooks are Python, and stand among the sources.
    try:
        with chdir(file.parent), redirect_stdout(sys.stderr):
            preview = describe(file, scratch)
    except MetagenError:
        raise
    except (Exception, SystemExit) as error:
        raise UsageError(f"{settings}: the build failed: {str(error).rstrip('.!')}.") from None
    finally:
        collected.reset(token)
        sys.dont_write_bytecode = wrote_no_bytecode
    if not builds:
        raise UsageError(f"{settings}: the build wrote no pages.")
    return builds[::-1], preview  # A subsite's build ends before the main one.


def _with_own_cache(build: Built, cache: Path) -> Built:
    """Gives a build a temporary cache, with a copy of the text that OCR has already read.

    Scans are then read as the plugin would read them, without a change to the project's cache.
    """
    readings = build.config.cache_outside(build.root) / "ocr"
    if readings.is_dir():
        shutil.copytree(readings, cache / "ocr", dirs_exist_ok=True)
    return build._replace(config=replace(build.config, cache_dir=cache))
