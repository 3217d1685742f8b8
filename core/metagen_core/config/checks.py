"""The kinds of value that an option takes. Each function returns a clean value or raises ValueError."""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from difflib import get_close_matches
from pathlib import Path, PurePosixPath, PureWindowsPath
from urllib.parse import quote, urlsplit

from ..language.codes import normalised

DEFAULT_INDEX = "search-index.json"
_SAFE_IN_A_PATH = "%/:@!$&'()*+,;="
_LOGIN_IN_AN_ADDRESS = re.compile(r"\s*(?:\w+:)?//[^/]*@|\s*(?:\w+://)?[^/]*:(?!//|\d+/).*@")
_DOCUMENT_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml", ".pdf")


def nearest(word: object, valid: Iterable[str]) -> str:
    """Returns the valid word that is most like a mistyped one."""
    return get_close_matches(str(word).lower(), list(valid), n=1, cutoff=0)[0]


def flag(value: object) -> bool:
    """Accepts true or false."""
    if not isinstance(value, bool):
        raise ValueError("must be true or false")
    return value


def text(value: object) -> str:
    """Accepts text that is not empty, and strips it."""
    if not isinstance(value, str) or not value.strip():
        raise ValueError("must be text")
    return value.strip()


def texts(value: object) -> tuple[str, ...]:
    """Accepts a list of texts, or a single text. Each line that is not blank becomes an item."""
    values = [value] if isinstance(value, str) else value
    if not isinstance(values, list | tuple) or not all(isinstance(item, str) for item in values):
        raise ValueError("must be a list of texts (put numbers, yes and no in quotes)")
    lines = []
    for item in values:
        lines += item.splitlines()
    return _stripped(lines)


def words(value: object) -> tuple[str, ...]:
    """Accepts what `texts` does, and also splits each item at commas."""
    pieces = []
    for item in texts(value):
        pieces += item.split(",")
    return _stripped(pieces)


def _stripped(items: Iterable[str]) -> tuple[str, ...]:
    """Strips each item, and drops the blank ones."""
    return tuple(item.strip() for item in items if item.strip())


def groups(value: object) -> tuple[tuple[str, ...], ...]:
    """Accepts a list of groups of two or more words or phrases. A group is a list, or one text with commas."""
    if not isinstance(value, list | tuple):
        raise ValueError("must be a list of groups, such as [[leave, vacation, time off]]")
    clean = tuple(map(words, value))
    if any(len(group) < 2 for group in clean):
        raise ValueError("must have two or more words in each group, such as [[leave, vacation, time off]]")
    return clean


def path(value: object) -> Path:
    """Accepts a path, and expands `~` to the home folder."""
    if isinstance(value, Path):
        return value.expanduser()
    return Path(text(value)).expanduser()


def whole_number(least: int, most: int) -> Callable[[object], int]:
    """Makes the check for a whole number within bounds."""

    def check(value: object) -> int:
        if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
            raise ValueError(f"must be a whole number from {least} to {most}")
        return value

    return check


def percentage(value: object) -> float:
    """Accepts a number from 0 to 100."""
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 100:
        raise ValueError("must be a number from 0 to 100")
    return float(value)


def one_of(*choices: str) -> Callable[[object], str]:
    """Makes the check for one of a few words."""

    def check(value: object) -> str:
        if value is False and "off" in choices:  # YAML reads a bare `off` as false.
            return "off"
        if value not in choices:
            raise ValueError(f'must be one of {", ".join(choices)}; the nearest is "{nearest(value, choices)}"')
        return str(value)

    return check


def language(value: object) -> str:
    """Accepts a language code, and returns it in its standard spelling."""
    if not isinstance(value, str) or not re.fullmatch(r"[a-zA-Z]{2,3}([-_][a-zA-Z0-9]{1,8})*", value):
        raise ValueError('must be a language code, such as "en" or "pt-BR"')
    return normalised(value) or value


def address(value: object) -> str:
    """Accepts a site's address. Returns the URL of its folder, escaped and with a closing slash."""
    if holds_password(value):
        raise ValueError("must hold no name or password, since it is written to every page")
    parts = urlsplit(text(value))
    if parts.scheme not in ("http", "https") or not re.fullmatch(r"[^\s<>\"']+", parts.netloc):
        raise ValueError("must be a full address, such as https://example.org/docs/")
    folder = re.sub(r"(?i)/(?:index|default)\.(?:s?html?|php|aspx?)$", "", parts.path).rstrip("/")
    return f"{parts.scheme}://{parts.netloc}{quote(folder, safe=_SAFE_IN_A_PATH)}/"


def holds_password(value: object) -> bool:
    """Returns whether a value is an address with a login in it, which no page and no message may show."""
    return bool(_LOGIN_IN_AN_ADDRESS.match(str(value)))


def index_path(value: object) -> str:
    """Accepts the index's path in the site, or a word for on or off. Returns "" for no index."""
    if str(value).lower() in ("false", "no", "off", ""):
        return ""
    if str(value).lower() in ("true", "yes", "on"):
        return DEFAULT_INDEX
    if isinstance(value, Path):
        value = value.as_posix()
    index = PurePosixPath(text(value).replace("\\", "/"))
    leaves_the_site = PureWindowsPath(index).anchor or ".." in index.parts
    if leaves_the_site or not index.name:
        raise ValueError("must be a file's path inside the output, or false")
    if index.parts[0] == "metagen" or index.suffix.lower() in _DOCUMENT_SUFFIXES:
        raise ValueError("must not be a page, a PDF, or in metagen/, which the search box owns")
    return str(index)


def tags(value: object) -> dict[str, str]:
    """Accepts a mapping from tag names to their content, and turns numbers and dates into text."""
    if not isinstance(value, Mapping):
        raise ValueError("must map tag names to their content")
    for name, content in value.items():
        if not isinstance(name, str) or not re.fullmatch(r"[A-Za-z][\w.:-]*", name, re.ASCII):
            raise ValueError(f"has {name!r}, which is not a tag name")
        can_be_text = isinstance(content, str | int | float | date) and not isinstance(content, bool)
        if not can_be_text or not str(content).strip():
            raise ValueError(f'needs text for "{name}"')
    return {name: str(content).strip() for name, content in value.items()}


def selector(value: object) -> str:
    """Accepts a CSS selector."""
    import turbohtml  # Not at the top, where `--version` would load the parser.

    clean = text(value)
    try:
        turbohtml.parse("").select(clean)
    except ValueError as error:
        raise ValueError(f'has "{clean}", which is not a CSS selector ({error})') from None
    return clean


def selectors(value: object) -> tuple[str, ...]:
    """Accepts a list of CSS selectors."""
    return tuple(map(selector, texts(value)))
