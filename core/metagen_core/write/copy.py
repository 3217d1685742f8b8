"""Copies a site for `--out`, without ever writing over a file that an earlier copy did not put there."""

import json
import os
import shutil
from pathlib import Path

from ..errors import MetagenError, UsageError, cause_of
from ..system.atomic import TEMPORARY_PREFIX, staged, write_whole
from ..system.files import delete
from ..system.lock import locked
from ..system.reading import digest_of


def copy_site(source: Path, out: Path, cache: Path) -> None:
    source, out = source.resolve(), out.resolve()
    if out.is_relative_to(source) or source.is_relative_to(out):
        raise UsageError(f"--out {out} and the site {source} must not be inside one another.")
    if out.exists() and not out.is_dir():
        raise UsageError(f"--out {out} is not a folder.")
    record = cache / "copies" / f"{digest_of(os.fsencode(out))}.json"
    earlier = set(json.loads(record.read_bytes())) if record.is_file() else set()
    folders, paths = _contents(source)
    for path in paths:
        if path not in earlier and os.path.lexists(out / path):
            raise UsageError(
                f"{out / path} exists, and metagen did not put it there. Give --out a new or empty folder."
            )
    path = "."
    try:
        out.mkdir(parents=True, exist_ok=True)
        with locked(out):
            _note(record, earlier | set(paths))
            for path in sorted(earlier - set(paths)):
                if (out / path).parent.resolve() == (out / path).parent and (
                    not (out / path).is_dir() or (out / path).is_symlink()
                ):
                    delete(out / path)
            for path in folders:
                if (out / path).is_symlink():
                    raise UsageError(f"{out / path} is a symbolic link. Give --out a new or empty folder.")
                (out / path).mkdir((source / path).stat().st_mode & 0o777 | 0o700, exist_ok=True)
            for path in paths:
                _copy(source / path, out / path, source)
            _note(record, set(paths))
    except OSError as error:
        raise MetagenError(f"{error.filename or out / path}: not copied: {cause_of(error)}.") from None


def _contents(source: Path) -> tuple[list[str], list[str]]:
    """The folders, and the files and symbolic links."""
    folders, paths = [], []

    def fail(error: OSError) -> None:
        raise MetagenError(f"{error.filename}: not copied: {cause_of(error)}.")

    for folder, inner, files in os.walk(source, onerror=fail):
        inner[:] = [name for name in inner if not name.startswith(TEMPORARY_PREFIX)]
        for name in sorted(inner + files):
            entry = Path(folder, name)
            path = entry.relative_to(source).as_posix()
            if entry.is_symlink() or (entry.is_file() and not name.startswith(TEMPORARY_PREFIX)):
                paths.append(path)
            elif entry.is_dir():
                folders.append(path)
    return folders, paths


def _copy(file: Path, copy: Path, source: Path) -> None:
    if not file.is_symlink():
        with staged(copy) as (temporary, _):
            shutil.copy2(file, temporary)
        return
    # A link within the site must lead into the copy, and one that leaves it must still lead to the same place.
    target = Path(os.path.normpath(file.parent / os.readlink(file)))
    copy.unlink(missing_ok=True)
    copy.symlink_to(os.path.relpath(target, file.parent) if target.is_relative_to(source) else target)


def _note(record: Path, paths: set[str]) -> None:
    write_whole(record, json.dumps(sorted(paths)).encode())
