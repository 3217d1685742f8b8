"""The kinds of value that an option takes. Each function returns a clean value or raises ValueError."""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from difflib import get_close_matches
from pathlib import Path, PurePosixPath, PureWindowsPath
from urllib.parse import urlsplit

from ..tags import netinsert

DEFAULT_INDEX = "search-index.json"


def nearest(word: object, valid: Iterable[str]) -> str:
    return get_close_matches(str(word).lower(), list(valid), n=1, cutoff=0)[0]


def flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("must be true or false")
    return value


def text(value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise ValueError("must be text")
    return value.strip()


def texts(value: object) -> tuple[str, ...]:
    values = [value] if isinstance(value, str) else value
    if not isinstance(values, list | tuple) or not all(isinstance(item, str) for item in values):
        raise ValueError("must be a list of texts (put numbers, yes and no in quotes)")
    return tuple(line.strip() for item in values for line in item.splitlines() if line.strip())


def words(value: object) -> tuple[str, ...]:
    return tuple(word.strip() for item in texts(value) for word in item.split(",") if word.strip())


def path(value: object) -> Path:
    return (value if isinstance(value, Path) else Path(text(value))).expanduser()


def whole_number(least: int, most: int) -> Callable[[object], int]:
    def check(value: object) -> int:
        if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
            raise ValueError(f"must be a whole number from {least} to {most}")
        return value

    return check


def percentage(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 100:
        raise ValueError("must be a number from 0 to 100")
    return float(value)


def one_of(*choices: str) -> Callable[[object], str]:
    def check(value: object) -> str:
        if value is False and "off" in choices:  # YAML reads a bare `off` as false.
            return "off"
        if value not in choices:
            raise ValueError(f'must be one of {", ".join(choices)}; the nearest is "{nearest(value, choices)}"')
        return str(value)

    return check


def language(value: object) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"[a-zA-Z]{2,3}([-_][a-zA-Z0-9]{1,8})*", value):
        raise ValueError('must be a language code, such as "en" or "pt-BR"')
    return value.replace("_", "-")


def address(value: object) -> str:
    parts = urlsplit(text(value))
    if parts.scheme not in ("http", "https") or not parts.netloc:
        raise ValueError("must be a full address, such as https://example.org/docs/")
    return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}/"


def index_path(value: object) -> str:
    if value is False or value == "false":
        return ""
    if value is True:
        return DEFAULT_INDEX
    found = PurePosixPath(text(value).replace("\\", "/"))
    if PureWindowsPath(found).anchor or ".." in found.parts or not found.name:
        raise ValueError("must be a file's path inside the output, or false")
    if found.parts[0] == "metagen" or found.suffix.lower() in (".html", ".htm", ".xhtml", ".shtml", ".pdf"):
        raise ValueError("must not be a page, a PDF, or in metagen/, which the search box owns")
    return str(found)


def tags(value: object) -> dict[str, str]:
    if not isinstance(value, Mapping):
        raise ValueError("must map tag names to their content")
    for name, content in value.items():
        if not isinstance(name, str) or not re.fullmatch(r"[A-Za-z][\w.:-]*", name, re.ASCII):
            raise ValueError(f"has {name!r}, which is not a tag name")
        if isinstance(content, bool) or not isinstance(content, str | int | float | date) or not str(content).strip():
            raise ValueError(f'needs text for "{name}"')
    return {name: str(content).strip() for name, content in value.items()}


def categories(value: object) -> dict[str, str]:
    found = value if isinstance(value, Mapping) else {"*": value}
    for pattern, category in found.items():
        if not isinstance(pattern, str) or not isinstance(category, str):
            raise ValueError('must be a category in quotes, such as "0.0.1.8", or map path patterns to categories')
        if fault := netinsert.fault_in("netinsert", category):
            raise ValueError(f'has "{category}", which {fault[1]}')
    return dict(found)
