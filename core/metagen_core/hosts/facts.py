"""Turns a page's front matter into the facts that the engine needs."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import turbohtml

from ..language.markup import is_false, split_keywords
from ..model import PageFacts, Reason
from ..tags.table import FAMILIES


def front_matter_facts(front_matter: Mapping[Any, Any], known: PageFacts) -> PageFacts:
    """A page's facts from its front matter, on top of what the host knows. A private page keeps only its reason."""
    meta = {str(key).lower(): value for key, value in front_matter.items()}
    if known.private or is_false(meta.get("metagen")):
        return PageFacts(source=known.source, private=known.private or Reason.OPTED_OUT)
    search, tags = meta.get("search"), meta.get("tags")
    is_excluded = isinstance(search, Mapping) and search.get("exclude")
    extra = {name: _text(meta.get(name)) for family in FAMILIES for name in family.front_matter}
    return replace(
        known,
        description=_text(meta.get("description")) or known.description,
        keywords=", ".join(part.strip(", ") for part in _parts(meta.get("keywords"))),
        tags=tuple(split_keywords(tags) if isinstance(tags, str) else _parts(tags)),
        extra={name: text for name, text in extra.items() if text},
        date=_date(meta.get("date")),
        unindexed=Reason.SEARCH_EXCLUDED if is_excluded else known.unindexed,
    )


def plain_text(markup: str) -> str:
    """The text of a piece of HTML, such as a summary."""
    fragment = turbohtml.parse_fragment(re.sub(r"(?i)<(?=br\b|/(?:p|div|li|h\d)>)", " <", markup))
    return " ".join(fragment.remove("script, style").text.split())


def _text(value: object) -> str:
    """Front matter gives a list for a value that runs over several lines."""
    return " ".join(_parts(value))


def _parts(value: object) -> list[str]:
    values = value if isinstance(value, list | tuple) else [value]
    texts = (str(item).strip() for item in values if item is not None)
    return [text for text in texts if text]


def _date(value: object) -> str:
    created = value.get("created") if isinstance(value, Mapping) else value
    found = re.match(r"\d{4}-\d\d-\d\d", str(created))
    return found[0] if found else ""
