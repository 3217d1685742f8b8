"""Copies a site for `--out`, without ever writing over a file that an earlier copy did not put there."""

import json
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ..errors import MetagenError, UsageError, cause_of
from ..formats.table import writer_of
from ..site.folder import list_files
from ..system.atomic import TEMPORARY_PREFIX, staged, write_whole
from ..system.files import TIME_STEP, delete, is_link, is_real_folder
from ..system.lock import locked
from ..system.reading import digest_of
from ..system.twins import SUFFIXES

_NEW_FOLDER = "Give --out a new or empty folder."
_PERMISSION_BITS = 0o777
_OWNER_BITS = 0o700


class _State(NamedTuple):
    """A file's content and modification time."""

    digest: str
    time_ns: int


@contextmanager
def copied(source: Path, out: Path, cache: Path) -> Iterator[list[str]]:
    """Refreshes the copy, for the block to tag. Yields a warning for each thing that could not be copied."""
    source = source.resolve()
    out = out.resolve()
    if out.is_relative_to(source) or source.is_relative_to(out):
        raise UsageError(f"--out {out} and the site {source} must not be inside one another.")
    if out.exists() and not out.is_dir():
        raise UsageError(f"--out {out} is not a folder.")
    record = cache / "copies" / f"{digest_of(os.fsencode(out))}.json"
    copied_earlier = _read_record(record)
    warnings: list[str] = []
    folders, paths = _contents(source, warnings)
    _refuse_to_overwrite(out, paths, copied_earlier)
    states_before = _states(out, copied_earlier)
    try:
        out.mkdir(parents=True, exist_ok=True)
        with locked(out):
            _write_record(record, copied_earlier | set(paths))  # In case the run is killed halfway.
            _refresh(source, out, folders, paths, copied_earlier)
            _write_record(record, set(paths))
    except OSError as error:
        raise MetagenError(f"{error.filename or out}: not copied: {cause_of(error)}.") from None
    yield warnings
    _set_times(out, states_before)


def _refuse_to_overwrite(out: Path, paths: list[str], copied_earlier: set[str]) -> None:
    """Raises `UsageError` if one of the paths exists in `out`, and is neither an earlier copy nor metagen's output."""
    own_files = list_files(out).own_files
    own_folders = tuple(path for path in own_files if path.endswith("/"))
    for path in paths:
        if path in copied_earlier or not os.path.lexists(out / path):
            continue
        if path not in own_files and not path.startswith(own_folders):
            raise UsageError(f"{out / path} exists, and metagen did not put it there. {_NEW_FOLDER}")


def _set_times(out: Path, states_before: Mapping[str, _State]) -> None:
    """Gives each unchanged file its old modification time again, and each changed file a later one.

    Each run tags a fresh copy, but a deployment compares the result with that of the run before.
    """
    for path, state in _states(out, states_before).items():
        before = states_before[path]
        if state.digest == before.digest:
            new_time = before.time_ns
        else:
            new_time = max(state.time_ns, before.time_ns + TIME_STEP)
        os.utime(out / path, ns=(new_time, new_time))


def _refresh(source: Path, out: Path, folders: list[str], paths: list[str], copied_earlier: set[str]) -> None:
    """Deletes the copies of files that the site no longer has, and then copies its folders and files."""
    for path in sorted(copied_earlier - set(paths)):
        stale = out / path
        is_behind_a_link = stale.parent.resolve() != stale.parent
        if not is_behind_a_link and not is_real_folder(stale):
            delete(stale)
    for path in folders:
        _copy_folder(source / path, out / path)
    for path in paths:
        _copy_file(source / path, out / path, source)


def _states(out: Path, paths: Iterable[str]) -> dict[str, _State]:
    """Returns the state of each document and compressed copy among the paths."""
    files = {}
    for path in paths:
        if not writer_of(path) and not path.endswith(SUFFIXES):
            continue
        file = out / path
        if file.is_file() and not file.is_symlink():
            files[path] = file
    return {path: _State(digest_of(file.read_bytes()), file.stat().st_mtime_ns) for path, file in files.items()}


def _contents(source: Path, warnings: list[str]) -> tuple[list[str], list[str]]:
    """Lists the site's folders, and its files and links. Adds a warning for each that cannot be read."""
    folders = []
    paths = []
    waiting = [source]
    for folder in waiting:  # The list grows as folders are found.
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


def _copy_folder(folder: Path, copy: Path) -> None:
    """Makes a folder with the group and permissions of the site's, but which its owner can always write."""
    if os.path.lexists(copy) and is_link(copy.lstat()):
        raise UsageError(f"{copy} is a link. {_NEW_FOLDER}")
    copy.mkdir(_OWNER_BITS, exist_ok=True)
    _keep_group(folder, copy)
    permissions = folder.stat().st_mode & _PERMISSION_BITS
    copy.chmod(permissions | _OWNER_BITS)


def _copy_file(file: Path, copy: Path, source: Path) -> None:
    """Copies a file or a link of the site in `source`."""
    if is_link(file.lstat()):
        _copy_link(file, copy, source)
        return
    with staged(copy) as (temporary, _):
        _keep_group(file, Path(temporary))
        shutil.copy2(file, temporary)


def _copy_link(link: Path, copy: Path, source: Path) -> None:
    """Copies a link. One within the site leads into the copy, and one that leaves it still leads to the same place."""
    target = Path(os.path.normpath(link.parent / os.readlink(link)))
    copy.unlink(missing_ok=True)
    if target.is_relative_to(source):
        copy.symlink_to(os.path.relpath(target, link.parent))
    else:
        copy.symlink_to(target)


def _keep_group(file: Path, copy: Path) -> None:
    """Gives a copy its original's group, where that is allowed. The group is part of who may read a file."""
    if file.stat().st_gid != copy.stat().st_gid:
        with suppress(OSError):
            os.chown(copy, -1, file.stat().st_gid)


def _read_record(record: Path) -> set[str]:
    """Returns the paths that earlier runs have copied."""
    if not record.is_file():
        return set()
    return set(json.loads(record.read_bytes()))


def _write_record(record: Path, paths: set[str]) -> None:
    write_whole(record, json.dumps(sorted(paths)).encode())
