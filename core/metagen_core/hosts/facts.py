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

# The keys that themes and other plugins use, the most exact first.
_IMAGE_KEYS = ("og_image", "image", "cover", "featured_image", "header_cover")
_MODIFIED_KEYS = ("modified", "updated", "lastmod")
_CANONICAL_KEYS = ("external_canonical", "canonical_url", "canonical")

_TAG = re.compile(r"</?(\w+)(?:\s[^<>]*)?>")
_LINE_BREAK = re.compile(r"(?<=\S)<br ?/?>", re.IGNORECASE)
_BREAK_OR_BLOCK_END = re.compile(r"(?i)<(?=br\b|/(?:p|div|li|h\d)>)")
_ENTITY = re.compile(r"&#?\w+;")


def front_matter_facts(front_matter: Mapping[Any, Any], known: PageFacts) -> PageFacts:
    """A page's facts from its front matter, on top of what the host knows. A private page keeps only its reason."""
    meta = {str(key).lower(): value for key, value in front_matter.items()}
    if known.private or is_false(meta.get("metagen")):
        return PageFacts(source=known.source, private=known.private or Reason.OPTED_OUT)
    search = meta.get("search")
    unindexed = Reason.SEARCH_EXCLUDED if _nested(search, "exclude") else known.unindexed
    image = _first(meta, _IMAGE_KEYS)
    created = _plain_or_nested(meta.get("date"), "created")
    modified = _first(meta, _MODIFIED_KEYS) or _nested(meta.get("date"), "updated")
    return replace(
        known,
        lang=known.lang or _text(meta.get("lang")),
        lang_is_default=known.lang_is_default and not meta.get("lang"),
        description=_text(meta.get("description")) or known.description,
        keywords=", ".join(part.strip(", ") for part in _parts(meta.get("keywords"))),
        tags=_tags(meta.get("tags")),
        extra=_for_tag_families(meta),
        date=_date(created, known.lang),
        modified=_date(modified, known.lang),
        authors=known.authors or tuple(_parts(_plain_or_nested(meta.get("author"), "name"))),
        image=_text(_plain_or_nested(image, "path", "url", "src", "image")),
        image_alt=_text(_nested(image, "alt") or meta.get("image_alt")),
        canonical=_canonical(meta),
        unindexed=unindexed,
        boost=_boost(_nested(search, "boost")),
    )


def plain_text(markup: str) -> str:
    """The text of a piece of HTML, such as a summary."""
    fragment = turbohtml.parse_fragment(_BREAK_OR_BLOCK_END.sub(" <", markup))
    return " ".join(fragment.remove("script, style").text.split())


def label_text(label: str) -> str:
    """The text of a title or a name, which themes print as HTML. `List<T>` has no closing tag, and so is no markup."""
    closed = {name.lower() for name in re.findall(r"</(\w+)>", label)}

    def without_markup(tag: re.Match[str]) -> str:
        return "" if tag[1].lower() in closed else tag[0]

    text = _TAG.sub(without_markup, _LINE_BREAK.sub(" ", label))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _for_tag_families(meta: Mapping[str, Any]) -> dict[str, str]:
    """The front matter that families of tags ask for."""
    values = {}
    for family in FAMILIES:
        for name in family.front_matter:
            if text := _text(meta.get(name)):
                values[name] = text
    return values


def _canonical(meta: Mapping[str, Any]) -> str:
    """The canonical address, or nothing. The key may also hold a mere yes or no."""
    address = _text(_first(meta, _CANONICAL_KEYS))
    return address if address.startswith(("http", "/")) else ""


def _text(value: object) -> str:
    """A value as one string. Front matter gives a list for a value that runs over several lines."""
    return " ".join(_parts(value))


def _parts(value: object) -> list[str]:
    """The non-empty items of a list as strings. Any other value counts as a list of one."""
    items = value if isinstance(value, list | tuple) else [value]
    parts = []
    for item in items:
        if item is None:
            continue
        if text := str(item).strip():
            parts.append(text)
    return parts


def _first(values: Mapping[Any, Any], keys: Iterable[str]) -> object:
    """The value of the first of the keys that has a non-empty one, or None."""
    for key in keys:
        if value := values.get(key):
            return value
    return None


def _plain_or_nested(value: object, *keys: str) -> object:
    """A value that may stand by itself, or under a key, as in `date: {created: …}`."""
    return _first(value, keys) if isinstance(value, Mapping) else value


def _nested(value: object, key: str) -> object:
    """What a value holds under a key, as in `date: {updated: …}`, or None if it is no mapping."""
    return value.get(key) if isinstance(value, Mapping) else None


def _date(value: object, lang: str) -> str:
    return moment_in(str(value or ""), normalised(lang))


def _tags(value: object) -> tuple[str, ...]:
    if isinstance(value, str):
        return tuple(split_keywords(label_text(value)))
    return tuple(map(label_text, _parts(value)))


def _boost(value: object) -> float:
    """The factor in Material's `search: {boost: 2}`. Anything but a number above zero changes nothing."""
    try:
        boost = float(str(value))
    except ValueError:
        return 1.0
    return boost if 0 < boost < math.inf else 1.0
