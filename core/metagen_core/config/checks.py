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


def nearest(word: object, valid: Iterable[str]) -> str:
    """The valid word that is most like a mistyped one."""
    return get_close_matches(str(word).lower(), list(valid), n=1, cutoff=0)[0]


def flag(value: object) -> bool:
    """True or false."""
    if not isinstance(value, bool):
        raise ValueError("must be true or false")
    return value


def text(value: object) -> str:
    """Text that is not empty."""
    if not isinstance(value, str) or not value.strip():
        raise ValueError("must be text")
    return value.strip()


def texts(value: object) -> tuple[str, ...]:
    """A list of texts, or one text with an item a line."""
    values = [value] if isinstance(value, str) else value
    if not isinstance(values, list | tuple) or not all(isinstance(item, str) for item in values):
        raise ValueError("must be a list of texts (put numbers, yes and no in quotes)")
    return tuple(line.strip() for item in values for line in item.splitlines() if line.strip())


def words(value: object) -> tuple[str, ...]:
    """A list whose items may hold several words or phrases, parted by commas."""
    return tuple(word.strip() for item in texts(value) for word in item.split(",") if word.strip())


def groups(value: object) -> tuple[tuple[str, ...], ...]:
    """Groups of two or more words and phrases. A group is a list, or one text with commas."""
    if not isinstance(value, list | tuple):
        raise ValueError("must be a list of groups, such as [[leave, vacation, time off]]")
    found = tuple(map(words, value))
    if any(len(group) < 2 for group in found):
        raise ValueError("must have two or more words in each group, such as [[leave, vacation, time off]]")
    return found


def path(value: object) -> Path:
    """A path, in which `~` is the home folder."""
    return (value if isinstance(value, Path) else Path(text(value))).expanduser()


def whole_number(least: int, most: int) -> Callable[[object], int]:
    """Makes the check for a whole number within bounds."""

    def check(value: object) -> int:
        if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
            raise ValueError(f"must be a whole number from {least} to {most}")
        return value

    return check


def percentage(value: object) -> float:
    """A number from 0 to 100."""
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
    """A language code."""
    if not isinstance(value, str) or not re.fullmatch(r"[a-zA-Z]{2,3}([-_][a-zA-Z0-9]{1,8})*", value):
        raise ValueError('must be a language code, such as "en" or "pt-BR"')
    return normalised(value) or value


def address(value: object) -> str:
    """A site's address as a valid URL: that of its folder, with a closing slash."""
    if holds_password(value):
        raise ValueError("must hold no name or password, since it is written to every page")
    parts = urlsplit(text(value))
    if parts.scheme not in ("http", "https") or not re.fullmatch(r"[^\s<>\"']+", parts.netloc):
        raise ValueError("must be a full address, such as https://example.org/docs/")
    folder = re.sub(r"(?i)/(?:index|default)\.(?:s?html?|php|aspx?)$", "", parts.path).rstrip("/")
    return f"{parts.scheme}://{parts.netloc}{quote(folder, safe=_SAFE_IN_A_PATH)}/"


def holds_password(value: object) -> bool:
    """Whether it is an address with a login in it, which no page and no message may show."""
    return bool(re.match(r"\s*(?:\w+:)?//[^/]*@|\s*(?:\w+://)?[^/]*:(?!//|\d+/).*@", str(value)))


def index_path(value: object) -> str:
    """The index's path in the site, or nothing for no index."""
    if str(value).lower() in ("false", "no", "off", ""):
        return ""
    if str(value).lower() in ("true", "yes", "on"):
        return DEFAULT_INDEX
    if isinstance(value, Path):
        value = value.as_posix()
    found = PurePosixPath(text(value).replace("\\", "/"))
    if PureWindowsPath(found).anchor or ".." in found.parts or not found.name:
        raise ValueError("must be a file's path inside the output, or false")
    if found.parts[0] == "metagen" or found.suffix.lower() in (".html", ".htm", ".xhtml", ".shtml", ".pdf"):
        raise ValueError("must not be a page, a PDF, or in metagen/, which the search box owns")
    return str(found)


def tags(value: object) -> dict[str, str]:
    """Tag names and their content."""
    if not isinstance(value, Mapping):
        raise ValueError("must map tag names to their content")
    for name, content in value.items():
        if not isinstance(name, str) or not re.fullmatch(r"[A-Za-z][\w.:-]*", name, re.ASCII):
            raise ValueError(f"has {name!r}, which is not a tag name")
        if isinstance(content, bool) or not isinstance(content, str | int | float | date) or not str(content).strip():
            raise ValueError(f'needs text for "{name}"')
    return {name: str(content).strip() for name, content in value.items()}


def selector(value: object) -> str:
    """A CSS selector."""
    import turbohtml  # Not at the top, where `--version` would load the parser.

    clean = text(value)
    try:
        turbohtml.parse("").select(clean)
    except ValueError as error:
        raise ValueError(f'has "{clean}", which is not a CSS selector ({error})') from None
    return clean


def selectors(value: object) -> tuple[str, ...]:
    """A list of CSS selectors."""
    return tuple(map(selector, texts(value)))
