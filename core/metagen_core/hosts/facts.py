"""What a site generator knows that its output does not show. An adapter fills these in."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..model import Reason
from ..tags.netinsert import PAGE_TAGS


@dataclass(frozen=True)
class PageFacts:
    url: str | None = None
    title: str = ""
    lang: str = ""
    description: str = ""
    keywords: str = ""
    tags: tuple[str, ...] = ()
    fallbacks: tuple[str, ...] = ()
    """Texts that a theme may print, whole or cut short, where the author gave no description."""
    extra: Mapping[str, str] = field(default_factory=dict)
    """NetInsert's tags, from the front matter."""
    date: str = ""
    section: str = ""
    private: Reason | None = None
    unindexed: Reason | None = None


NO_FACTS = PageFacts()


@dataclass(frozen=True, slots=True)
class Host:
    files: Mapping[str, PageFacts]
    """The output files of this build, by path. Static files have `NO_FACTS`."""
    name: str = ""
    """The site's name."""
    serving: bool = False
    theme_index: str = ""
    """The path of the theme's own search index, if it has one."""


def front_matter_facts(front_matter: Mapping[Any, Any], **known: Any) -> PageFacts:
    """A page's facts from its front matter, on top of what the host knows. A private page keeps only its reason."""
    meta = {str(key).lower(): value for key, value in front_matter.items()}
    if private := known.get("private") or (is_false(meta.get("metagen")) and Reason.OPTED_OUT):
        return PageFacts(private=private)
    search = meta.get("search")
    if isinstance(search, Mapping) and search.get("exclude"):
        known["unindexed"] = Reason.SEARCH_EXCLUDED
    tags = meta.get("tags")
    found: dict[str, Any] = {
        "description": as_text(meta.get("description")),
        "keywords": ", ".join(part.strip(", ") for part in _parts(meta.get("keywords"))),
        "tags": tuple(split_keywords(tags) if isinstance(tags, str) else _parts(tags)),
        "extra": {name: text for name in PAGE_TAGS if (text := as_text(meta.get(name)))},
        "date": _date(meta.get("date")),
    }
    return PageFacts(**known | {name: value for name, value in found.items() if value})


def as_text(value: object) -> str:
    """Front matter gives a list for a value that runs over several lines."""
    return " ".join(_parts(value))


def is_false(value: object) -> bool:
    return str(value).strip().lower() in ("false", "no", "off")


def split_keywords(text: str) -> list[str]:
    return list(filter(None, map(str.strip, re.split("[,;，、；،]", " ".join(text.split())))))


def _parts(value: object) -> list[str]:
    values = value if isinstance(value, list | tuple) else [value]
    return [text for item in values if item is not None and (text := str(item).strip())]


def _date(value: object) -> str:
    found = re.match(r"\d{4}-\d\d-\d\d", str(value.get("created") if isinstance(value, Mapping) else value))
    return found[0] if found else ""
