"""Gitignore-style path patterns."""

from collections.abc import Iterable
from functools import lru_cache


def matches_any(patterns: Iterable[str], path: str) -> bool:
    """Whether a path matches a list of patterns. The last that matches decides, so `!pattern` takes a path back."""
    matched = False
    for pattern in patterns:
        if not pattern.startswith("#") and matches(pattern.removeprefix("!"), path):
            matched = not pattern.startswith("!")
    return matched


def most_specific(patterns: Iterable[str], path: str) -> str | None:
    """Of the patterns that match, the one that names the most folders, then the most characters."""

    def detail(pattern: str) -> tuple[int, int]:
        parts = [part for part in pattern.split("/") if part and "*" not in part]
        return len(parts), len(pattern.replace("*", ""))

    return max((pattern for pattern in patterns if matches(pattern, path)), key=detail, default=None)


def matches(pattern: str, path: str) -> bool:
    """Whether a pattern matches a path, or a folder above it."""
    from wcmatch import glob

    # Letter case is ignored: a pattern that keeps a page private must not miss `Private/`.
    return glob.globmatch(path, _globs(pattern), flags=glob.GLOBSTAR | glob.DOTGLOB | glob.IGNORECASE | glob.FORCEUNIX)


@lru_cache(maxsize=1024)
def _globs(pattern: str) -> list[str]:
    """A backslash escapes in .gitignore and parts folders on Windows, so it is read both ways."""
    readings = dict.fromkeys((pattern, pattern.replace("\\", "/")))
    return [found for reading in readings for found in _globs_of_reading(reading)]


def _globs_of_reading(pattern: str) -> list[str]:
    anchored = "/" in pattern.rstrip("/")
    name = pattern.removeprefix("./").strip("/")
    if not name:
        return ["**"]
    name = name if anchored else f"**/{name}"
    return [f"{name}/**"] if pattern.endswith("/") else [name, f"{name}/**"]
