"""Turns a page's front matter into the facts that the engine needs."""

import html
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import turbohtml

from ..language.codes import normalised
from ..language.markup import is_false, split_keywords
from ..language.moments import moment_in
from ..model import PageFacts, Reason
from ..tags.table import FAMILIES

_IMAGE = ("og_image", "image", "cover", "featured_image", "header_cover")
_MODIFIED = ("modified", "updated", "lastmod")
_CANONICAL = ("external_canonical", "canonical_url", "canonical")
"""The keys that themes and other plugins use, the most exact first."""
_TAG = re.compile(r"</?(\w+)(?:\s[^<>]*)?>")
_LINE_BREAK = re.compile(r"(?<=\S)<br ?/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w+;")


def front_matter_facts(front_matter: Mapping[Any, Any], known: PageFacts) -> PageFacts:
    """A page's facts from its front matter, on top of what the host knows. A private page keeps only its reason."""
    meta = {str(key).lower(): value for key, value in front_matter.items()}
    if known.private or is_false(meta.get("metagen")):
        return PageFacts(source=known.source, private=known.private or Reason.OPTED_OUT)
    search, tags = meta.get("search"), meta.get("tags")
    is_excluded = isinstance(search, Mapping) and search.get("exclude")
    extra = {name: _text(meta.get(name)) for family in FAMILIES for name in family.front_matter}
    image, canonical = _first(meta, _IMAGE), _text(_first(meta, _CANONICAL))
    return replace(
        known,
        lang=known.lang or _text(meta.get("lang")),
        lang_is_default=known.lang_is_default and not meta.get("lang"),
        description=_text(meta.get("description")) or known.description,
        keywords=", ".join(part.strip(", ") for part in _parts(meta.get("keywords"))),
        tags=_tags(tags),
        extra={name: text for name, text in extra.items() if text},
        date=_date(_inner(meta.get("date"), "created"), known.lang),
        modified=_date(_first(meta, _MODIFIED) or _beside(meta.get("date"), "updated"), known.lang),
        authors=known.authors or tuple(_parts(_inner(meta.get("author"), "name"))),
        image=_text(_inner(image, "path", "url", "src", "image")),
        image_alt=_text(_beside(image, "alt") or meta.get("image_alt")),
        canonical=canonical if canonical.startswith(("http", "/")) else "",  # It may be a mere yes or no.
        unindexed=Reason.SEARCH_EXCLUDED if is_excluded else known.unindexed,
        boost=_boost(_beside(search, "boost")),
    )


def plain_text(markup: str) -> str:
    """The text of a piece of HTML, such as a summary."""
    fragment = turbohtml.parse_fragment(re.sub(r"(?i)<(?=br\b|/(?:p|div|li|h\d)>)", " <", markup))
    return " ".join(fragment.remove("script, style").text.split())


def label_text(label: str) -> str:
    """The text of a title or a name, which themes print as HTML. `List<T>` has no closing tag, and so is no markup."""
    closed = {name.lower() for name in re.findall(r"</(\w+)>", label)}

    def without_markup(tag: re.Match[str]) -> str:
        return "" if tag[1].lower() in closed else tag[0]

    text = _TAG.sub(without_markup, _LINE_BREAK.sub(" ", label))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _text(value: object) -> str:
    """Front matter gives a list for a value that runs over several lines."""
    return " ".join(_parts(value))


def _parts(value: object) -> list[str]:
    values = value if isinstance(value, list | tuple) else [value]
    texts = (str(item).strip() for item in values if item is not None)
    return [text for text in texts if text]


def _first(values: Mapping[Any, Any], keys: Iterable[str]) -> object:
    return next(filter(None, map(values.get, keys)), None)


def _inner(value: object, *keys: str) -> object:
    """A value that may stand by itself, or under a key, as in `date: {created: …}`."""
    return _first(value, keys) if isinstance(value, Mapping) else value


def _beside(value: object, key: str) -> object:
    """What may stand beside it there."""
    return value.get(key) if isinstance(value, Mapping) else None


def _date(value: object, lang: str) -> str:
    return moment_in(str(value or ""), normalised(lang))


def _tags(value: object) -> tuple[str, ...]:
    if isinstance(value, str):
        return tuple(split_keywords(label_text(value)))
    return tuple(map(label_text, _parts(value)))


def _boost(value: object) -> float:
    """Material's `search: {boost: 2}`. Anything but a number above zero changes nothing."""
    try:
        boost = float(str(value))
    except ValueError:
        return 1.0
    return boost if 0 < boost < math.inf else 1.0
