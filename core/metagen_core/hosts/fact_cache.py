"""Keeps a host's facts between builds, for a build that renders only the pages that changed."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from ..model import PageFacts, Reason
from ..system.atomic import write_whole
from ..system.cache import private_folder
from ..system.reading import digest_of

_Stamped = dict[str, tuple[int, PageFacts]]
"""By path: the output file's modification time, and its page's facts."""

_UNKNOWN = PageFacts(private=Reason.UNKNOWN)
_in_memory: dict[Path, _Stamped] = {}
"""By output folder. A development server's output is a temporary folder, of which the disk should keep nothing."""


def remember(cache: Path, root: Path, facts: Mapping[str, PageFacts], on_disk: bool) -> None:
    """Notes the facts of the files in an output folder."""
    stamped = {}
    for path, page in facts.items():
        if page.private is not Reason.UNKNOWN:
            stamped[path] = (_modified(root / path), page)
    if not on_disk:
        _in_memory[root] = stamped
        return
    with suppress(OSError, UnicodeError):  # The next dirty build will then say that it does not know the pages.
        private_folder(cache)
        write_whole(_file(cache, root), msgspec.json.encode(stamped), 0o600)


def recalled(cache: Path, root: Path, paths: Collection[str]) -> dict[str, PageFacts]:
    """The facts of some files. One that was written since they were noted may have become private, so it is unknown."""
    if not paths:
        return {}
    stamped = _in_memory.get(root) or _loaded(cache, root)
    facts_by_path = dict.fromkeys(paths, _UNKNOWN)
    for path in paths:
        if path in stamped:
            modified, facts = stamped[path]
            if modified == _modified(root / path):
                facts_by_path[path] = facts
    return facts_by_path


def _loaded(cache: Path, root: Path) -> _Stamped:
    try:
        return msgspec.json.decode(_file(cache, root).read_bytes(), type=_Stamped)
    except (OSError, ValueError):
        return {}


def _file(cache: Path, root: Path) -> Path:
    return cache / "pages" / f"{digest_of(bytes(root.resolve()))}.json"


def _modified(file: Path) -> int:
    try:
        return file.stat().st_mtime_ns
    except OSError:
        return 0
