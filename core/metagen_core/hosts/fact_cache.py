"""Keeps a host's facts between builds, for a build that renders only the pages that changed."""

import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from ..model import PageFacts, Reason
from ..system.atomic import write_whole
from ..system.reading import digest_of

_Stamped = dict[str, tuple[int, PageFacts]]
"""By path: the output file's modification time, and its page's facts."""

_UNKNOWN = PageFacts(private=Reason.UNKNOWN)
_in_memory: dict[Path, _Stamped] = {}
"""By output folder. A development server's output is a temporary folder, of which the disk should keep nothing."""


def remember(cache: Path, root: Path, facts: Mapping[str, PageFacts], on_disk: bool) -> None:
    """Notes the facts of the files in an output folder."""
    stamped = {path: (_modified(root / path), page) for path, page in facts.items() if page != _UNKNOWN}
    if not on_disk:
        _in_memory[root] = stamped
        return
    with suppress(OSError):  # The next dirty build will then say that it does not know the pages.
        entries = {path: [time, vars(page)] for path, (time, page) in stamped.items()}
        write_whole(_file(cache, root), json.dumps(entries).encode())


def recalled(cache: Path, root: Path, paths: Collection[str]) -> dict[str, PageFacts]:
    """The facts of some files. One that was written since they were noted may have become private, so it is unknown."""
    if not paths:
        return {}
    stamped, found = _in_memory.get(root) or _loaded(cache, root), {}
    for path in paths:
        modified, facts = stamped.get(path, (-1, _UNKNOWN))
        found[path] = facts if modified == _modified(root / path) else _UNKNOWN
    return found


def _loaded(cache: Path, root: Path) -> _Stamped:
    stamped = {}
    try:
        for path, (time, facts) in json.loads(_file(cache, root).read_bytes()).items():
            reasons = {name: facts[name] and Reason(facts[name]) for name in ("private", "unindexed")}
            lists = {name: tuple(facts[name]) for name in ("tags", "fallbacks", "lent", "authors")}
            stamped[path] = time, PageFacts(**facts | reasons | lists)
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        return {}
    return stamped


def _file(cache: Path, root: Path) -> Path:
    return cache / "pages" / f"{digest_of(bytes(root.resolve()))}.json"


def _modified(file: Path) -> int:
    try:
        return file.stat().st_mtime_ns
    except OSError:
        return 0
