"""Keeps a host's facts between builds, for a build that renders only the pages that changed."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from ..model import Reason
from ..system.atomic import write_whole
from ..system.reading import digest_of
from .facts import PageFacts

Remembered = dict[str, tuple[int, PageFacts]]
"""By path: the output file's modification time, and its page's facts."""

_UNKNOWN = PageFacts(private=Reason.UNKNOWN)


def stamped(root: Path, facts: Mapping[str, PageFacts]) -> Remembered:
    return {path: (_modified(root / path), page) for path, page in facts.items() if page.private is not Reason.UNKNOWN}


def recalled(root: Path, paths: Iterable[str], remembered: Remembered) -> dict[str, PageFacts]:
    """A page that was written since its facts were noted may have become private, so it is left alone."""
    found = {path: remembered.get(path, (-1, _UNKNOWN)) for path in paths}
    return {
        path: facts if modified == _modified(root / path) else _UNKNOWN for path, (modified, facts) in found.items()
    }


def save(cache: Path, root: Path, remembered: Remembered) -> None:
    with suppress(OSError):  # The next dirty build will then say that it does not know the pages.
        entries = {path: [time, vars(facts)] for path, (time, facts) in remembered.items()}
        write_whole(_file(cache, root), json.dumps(entries).encode())


def load(cache: Path, root: Path) -> Remembered:
    remembered = {}
    try:
        for path, (time, facts) in json.loads(_file(cache, root).read_bytes()).items():
            reasons = {name: facts[name] and Reason(facts[name]) for name in ("private", "unindexed")}
            lists = {name: tuple(facts[name]) for name in ("tags", "fallbacks")}
            remembered[path] = time, PageFacts(**facts | reasons | lists)
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        return {}
    return remembered


def _file(cache: Path, root: Path) -> Path:
    return cache / "pages" / f"{digest_of(bytes(root.resolve()))}.json"


def _modified(file: Path) -> int:
    try:
        return file.stat().st_mtime_ns
    except OSError:
        return 0
