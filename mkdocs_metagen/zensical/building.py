"""Gets a build of a project's present sources, for a command that must change nothing in the project."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from metagen_core import UsageError

from .settings import Settings

_CACHE_FOLDER = ".cache"


def fresh_output(settings: Settings, scratch: Path) -> Path:
    """The project's own output if no source is newer, and else a build under `scratch`."""
    if _is_up_to_date(settings):
        return settings.output
    program = shutil.which("zensical", path=sysconfig.get_path("scripts")) or shutil.which("zensical")
    if not program:
        if settings.output.is_dir():
            print(f"metagen: {settings.output} may be older than its sources. Build it again.", file=sys.stderr)
            return settings.output
        extra = "zensical" if settings.file.suffix == ".toml" else "mkdocs"
        raise UsageError(
            f'{settings.file.name} has not been built. Build it, or install metagen with its "{extra}" extra.'
        )
    _mirror(settings.folder, scratch, settings)
    command = [program, "build", "--config-file", settings.file.name]
    done = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False)
    if done.returncode:
        cause = (done.stderr or done.stdout).strip().rpartition("\n")[2]
        raise UsageError(f"{settings.file.name}: the build failed: {cause.rstrip('.')}.")
    return scratch / os.path.relpath(settings.output, settings.folder)


def _is_up_to_date(settings: Settings) -> bool:
    """Whether the output is at least as new as the settings and every source."""
    witness = settings.output / "sitemap.xml"  # Every build writes it, and metagen never does.
    if not witness.is_file():
        return False
    files = (file for file in settings.sources.rglob("*") if not file.is_relative_to(settings.output))
    latest = max(file.lstat().st_mtime for file in (settings.file, settings.sources, *files))
    return latest <= witness.stat().st_mtime


def _mirror(folder: Path, copy: Path, settings: Settings) -> None:
    """Makes a stand-in for a project's folder, in which a build changes nothing of the project.

    Zensical wants its sources and output inside the project, so the sources are copied. All else is linked.
    """
    copy.mkdir()
    for entry in folder.iterdir():
        if entry == settings.output or entry.name == _CACHE_FOLDER:
            continue
        is_source = entry.is_relative_to(settings.sources)
        if entry.is_dir() and (is_source or _holds_sources_or_output(entry, settings)):
            _mirror(entry, copy / entry.name, settings)
        elif entry.is_file() and (is_source or entry == settings.file):
            shutil.copy2(entry, copy / entry.name)
        else:
            (copy / entry.name).symlink_to(entry, entry.is_dir())


def _holds_sources_or_output(folder: Path, settings: Settings) -> bool:
    return settings.sources.is_relative_to(folder) or settings.output.is_relative_to(folder)
