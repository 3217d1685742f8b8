"""Copies a site for `--out`, without ever writing over a file that an earlier copy did not put there."""

import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import MetagenError, UsageError, cause_of
from ..formats.table import writer_of
from ..site.folder import list_files
from ..system.atomic import TEMPORARY_PREFIX, staged, write_whole
from ..system.files import TIME_STEP, delete, is_link, is_real_folder
from ..system.lock import locked
from ..system.reading import digest_of
from ..system.twins import SUFFIXES

_NEW_FOLDER = "Give --out a new or empty folder."


@contextmanager
def copied(source: Path, out: Path, cache: Path) -> Iterator[list[str]]:
    """Refreshes the copy, for the block to tag. Gives a warning for each thing that could not be copied."""
    source, out = source.resolve(), out.resolve()
    if out.is_relative_to(source) or source.is_relative_to(out):
        raise UsageError(f"--out {out} and the site {source} must not be inside one another.")
    if out.exists() and not out.is_dir():
        raise UsageError(f"--out {out} is not a folder.")
    record = cache / "copies" / f"{digest_of(os.fsencode(out))}.json"
    earlier = set(json.loads(record.read_bytes())) if record.is_file() else set()
    warnings: list[str] = []
    folders, paths = _contents(source, warnings)
    own = list_files(out).own_files
    own_folders = tuple(path for path in own if path.endswith("/"))
    for path in paths:
        if path not in earlier and os.path.lexists(out / path) and path not in own and not path.startswith(own_folders):
            raise UsageError(f"{out / path} exists, and metagen did not put it there. {_NEW_FOLDER}")
    before = _states(out, earlier)
    try:
        out.mkdir(parents=True, exist_ok=True)
        with locked(out):
            _note(record, earlier | set(paths))
            _refresh(source, out, folders, paths, earlier)
            _note(record, set(paths))
    except OSError as error:
        raise MetagenError(f"{error.filename or out}: not copied: {cause_of(error)}.") from None
    yield warnings
    for path, (digest, time) in _states(out, before).items():
        # Each run tags a fresh copy, but a deployment compares the result with that of the run before.
        old_digest, old_time = before[path]
        new_time = old_time if digest == old_digest else max(time, old_time + TIME_STEP)
        os.utime(out / path, ns=(new_time, new_time))


def _refresh(source: Path, out: Path, folders: list[str], paths: list[str], earlier: set[str]) -> None:
    for path in sorted(earlier - set(paths)):
        if (out / path).parent.resolve() == (out / path).parent and not is_real_folder(out / path):
            delete(out / path)
    for path in folders:
        if os.path.lexists(out / path) and is_link((out / path).lstat()):
            raise UsageError(f"{out / path} is a link. {_NEW_FOLDER}")
        (out / path).mkdir(0o700, exist_ok=True)
        _keep_group(source / path, out / path)
        (out / path).chmod((source / path).stat().st_mode & 0o777 | 0o700)
    for path in paths:
        _copy(source / path, out / path, source)


def _states(out: Path, paths: Iterable[str]) -> dict[str, tuple[str, int]]:
    """The digest and the time of each document and compressed copy among the paths."""
    files = {path: out / path for path in paths if writer_of(path) or path.endswith(SUFFIXES)}
    regular = {path: file for path, file in files.items() if file.is_file() and not file.is_symlink()}
    return {path: (digest_of(file.read_bytes()), file.stat().st_mtime_ns) for path, file in regular.items()}


def _contents(source: Path, warnings: list[str]) -> tuple[list[str], list[str]]:
    """The folders, and the files and links. What cannot be read gets a warning."""
    folders, paths, waiting = [], [], [source]
    for folder in waiting:
        try:
            entries = {entry: entry.lstat() for entry in sorted(folder.iterdir())}
        except OSError as error:
            warnings.append(f"{folder.relative_to(source).as_posix()}/: not copied: {cause_of(error)}.")
            continue
        for entry, status in entries.items():
            path = entry.relative_to(source).as_posix()
            if entry.name.startswith(TEMPORARY_PREFIX):
                continue
            if is_link(status) or (entry.is_file() and os.access(entry, os.R_OK)):
                paths.append(path)
            elif entry.is_dir():
                folders.append(path)
                waiting.append(entry)
            elif entry.is_file():
                warnings.append(f"{path}: not copied: it cannot be read.")
    return folders, paths


def _copy(file: Path, copy: Path, source: Path) -> None:
    if not is_link(file.lstat()):
        with staged(copy) as (temporary, _):
            _keep_group(file, Path(temporary))
            shutil.copy2(file, temporary)
        return
    # A link within the site must lead into the copy, and one that leaves it must still lead to the same place.
    target = Path(os.path.normpath(file.parent / os.readlink(file)))
    copy.unlink(missing_ok=True)
    copy.symlink_to(os.path.relpath(target, file.parent) if target.is_relative_to(source) else target)


def _keep_group(file: Path, copy: Path) -> None:
    """The group is part of who may read a file."""
    if file.stat().st_gid != copy.stat().st_gid:
        with suppress(OSError):
            os.chown(copy, -1, file.stat().st_gid)


def _note(record: Path, paths: set[str]) -> None:
    write_whole(record, json.dumps(sorted(paths)).encode())
