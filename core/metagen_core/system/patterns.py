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
    """Returns the matching pattern that names the most folders, then the most characters, or None if none matches."""

    def detail(pattern: str) -> tuple[int, int]:
        parts = [part for part in pattern.split("/") if part and "*" not in part]
        return len(parts), len(pattern.replace("*", ""))

    matching = [pattern for pattern in patterns if matches(pattern, path)]
    return max(matching, key=detail, default=None)


def matches(pattern: str, path: str) -> bool:
    """Whether a pattern matches a path, or a folder above it."""
    from wcmatch import glob

    # Letter case is ignored: a pattern that keeps a page private must not miss `Private/`.
    return glob.globmatch(path, _globs(pattern), flags=glob.GLOBSTAR | glob.DOTGLOB | glob.IGNORECASE | glob.FORCEUNIX)


@lru_cache(maxsize=1024)
def _globs(pattern: str) -> list[str]:
    """Translates a pattern into globs.

    A backslash is an escape in .gitignore and separates folders on Windows, so it is read both ways.
    """
    globs = _globs_of_reading(pattern)
    if "\\" in pattern:
        globs += _globs_of_reading(pattern.replace("\\", "/"))
    return globs


def _globs_of_reading(pattern: str) -> list[str]:
    """Returns the globs for what a pattern names, and for everything below that."""
    starts_at_root = "/" in pattern.rstrip("/")
    name = pattern.removeprefix("./").strip("/")
    if not name:
        return ["**"]
    if not starts_at_root:
        name = f"**/{name}"
    if pattern.endswith("/"):  # It names only a folder.
        return [f"{name}/**"]
    return [name, f"{name}/**"]
