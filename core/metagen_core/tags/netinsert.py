"""The tags of the NetInsert directory, and its rules for them."""

import os
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, date, datetime
from typing import NamedTuple

from ..errors import UsageError
from ..language.markup import MARKUP
from ..model import TITLE, Document, Finding, Head, Limits, Metadata, PageFacts, Source, Value
from ..system.patterns import most_specific
from .family import Family, Page

_MOST_CHARACTERS = {
    **dict.fromkeys(("netinsert", "title", "hover", "revision", "email", "expire", "revisit"), 64),
    **dict.fromkeys(("author", "news"), 128),
    **dict.fromkeys(("description", "keywords"), 255),
}
_READ_LIMIT_BYTES = 16 * 1024
"""NetInsert reads only so much of a page."""
_FEWEST_REVISIT_DAYS = 4
_MOST_REVISIT_DAYS = 31
_FAULTS = ("missing", "category", "too-long", "markup", "expire", "revisit", "duplicate", "late", "title-ignored")
RULES = ("page-expired", *(f"netinsert-{name}" for name in _FAULTS))
_INDEXED_TAGS = ("author", "hover", "news", "revision")


class _Fault(NamedTuple):
    """What is wrong with a tag's value."""

    rule: str
    predicate: str
    """The rest of a sentence whose subject is the tag, such as "is not a number of days"."""


class NetInsert(Family):
    """A category for each page, and the tags that describe the page's entry. The setting gives categories by path."""

    option = "netinsert"
    front_matter = ("netinsert", "author", "hover", "news", "revision", "email", "expire", "revisit")

    def tags(self, page: Page) -> dict[str, Value]:
        tags = {}
        pattern = most_specific(self.setting, page.document.path)
        if pattern:
            tags["netinsert"] = Value(self.setting[pattern], Source.SETTINGS)
        for name, text in page.facts.extra.items():
            if name in self.front_matter:
                tags[name] = Value(text, Source.AUTHOR)
        return tags


def within_its_limits(usual: Limits) -> Limits:
    """Returns the usual limits, tightened to those of NetInsert."""
    return Limits(
        description=min(usual.description, _MOST_CHARACTERS["description"]),
        title=_MOST_CHARACTERS["title"],
        caps_every_word=True,
        head_bytes=_READ_LIMIT_BYTES,
    )


def adjusted(metadata: Metadata) -> Metadata:
    """Brings `revisit` into range, and replaces angle brackets in our values, which NetInsert would take for HTML."""
    title, description, keywords = (_adjusted(name, value) for name, value in metadata.fields.items())
    tags = {name: _adjusted(name.lower(), value) for name, value in metadata.tags.items()}
    return Metadata(title, description, keywords, tags, metadata.omitted)


def _adjusted(name: str, value: Value) -> Value:
    if name == "revisit":
        return value._replace(text=_revisit(value.text))
    is_ours = value.source not in (Source.CORRECTION, Source.AUTHOR, Source.EXTENDED, Source.SETTINGS)
    if is_ours and MARKUP.search(value.text):
        return value._replace(text=value.text.replace("<", "‹").replace(">", "›"))
    return value


def fault_in(name: str, text: str) -> str:
    """Says what is wrong with a tag's value, as in "is not a number of days". A good value gives an empty string."""
    fault = _fault_in(name, text)
    return fault.predicate if fault else ""


def has_expired(document: Document, facts: PageFacts, extra_tags: Mapping[str, str]) -> bool:
    """Whether a document's `expire` date has passed. That comes from its front matter, its own tag or the settings."""
    expire = facts.extra.get("expire") or document.head.value("expire") or extra_tags.get("expire", "")
    return _is_past(expire)


def indexed_tags(document: Document, metadata: Metadata) -> dict[str, str]:
    """Returns a document's values for the NetInsert tags that go into the index."""
    added = {name.lower(): value.text for name, value in metadata.tags.items()}
    tags = {}
    for name in _INDEXED_TAGS:
        if text := added.get(name) or document.head.value(name):
            tags[name] = text
    return tags


def warnings(page: Document, metadata: Metadata) -> Iterator[str]:
    """Yields a warning for each value that is written although NetInsert will not take it."""
    written = {name.lower(): value.text for name, value in metadata.by_tag.items()}
    for name in _MOST_CHARACTERS:
        value = written.get(name) or page.head.value(name)
        if value and (fault := fault_in(name, value)):
            yield f'{page.path}: "{name}" {fault}. It was kept as written.'


def findings(document: Document, metadata: Metadata, is_on: bool) -> Iterator[Finding]:
    """Yields the audit's findings about a document. An expired page is reported even where the option is off."""
    expire = document.head.current("expire")
    if _is_past(expire):
        yield Finding("page-expired", f"It expired on {expire}. Bring it up to date, or take it down.")
    if is_on and document.is_page:
        category = metadata.tags.get("netinsert", Value()).text
        yield from _broken_rules(document.head, category)


def categories(value: object) -> dict[str, str]:
    """Checks the option's value, and gives the categories by pattern."""
    by_pattern = value if isinstance(value, Mapping) else {"*": value}
    for pattern, category in by_pattern.items():
        if not isinstance(pattern, str) or not isinstance(category, str):
            raise ValueError('must be a category in quotes, such as "0.0.1.8", or map path patterns to categories')
        if fault := _fault_in("netinsert", category):
            raise ValueError(f'has "{category}", which {fault.predicate}')
    return dict(by_pattern)


def _broken_rules(head: Head, category: str) -> Iterator[Finding]:
    """Yields a finding for each of NetInsert's rules that a page breaks. `category` is what `apply` would write."""
    if not head.current("netinsert"):
        remedy = "Run metagen apply" if category else 'Add a pattern for it to "netinsert"'
        yield Finding("netinsert-missing", f"No category. {remedy}.", category)
    for name in _MOST_CHARACTERS:
        if value := head.current(name):
            yield from _tag_findings(head, name, value)
    if head.current("title") and head.value(TITLE):
        message = 'The "title" tag is ignored, since the page has a <title>. Take it out.'
        yield Finding("netinsert-title-ignored", message)
    length = len(head.current(TITLE))
    if length > _MOST_CHARACTERS["title"]:
        yield Finding("netinsert-too-long", f"The title has {length} characters, and NetInsert allows 64. Shorten it.")


def _tag_findings(head: Head, name: str, value: str) -> Iterator[Finding]:
    """Yields the findings about one tag: its value, its duplicates and its place."""
    if fault := _fault_in(name, value):
        yield Finding(fault.rule, f'"{name}" {fault.predicate}. Correct it.')
    elif name == "revisit" and _revisit(value) != str(_days(value)):
        yield Finding("netinsert-revisit", f'"revisit" counts as {_revisit(value)}. Use 4 to 31 days.')
    if len(head.named(name)) > 1:
        yield Finding("netinsert-duplicate", f'NetInsert takes only the last "{name}" tag. Keep one.')
    if name not in head.generated and head.named(name)[-1].end > _READ_LIMIT_BYTES:
        message = f'"{name}" is past the first 16 KB, which is all that NetInsert reads. Move it up.'
        yield Finding("netinsert-late", message)


def _fault_in(name: str, value: str) -> _Fault | None:
    if name not in _MOST_CHARACTERS:
        return None
    limit = _MOST_CHARACTERS[name]
    if len(value) > limit:
        return _Fault("netinsert-too-long", f"has {len(value)} characters, and NetInsert allows {limit}")
    if MARKUP.search(value):
        return _Fault("netinsert-markup", "holds HTML, so NetInsert ignores it")
    if name == "netinsert" and not re.fullmatch(r"[0-9]+(\.[0-9]+)*", value):
        return _Fault("netinsert-category", "is not a category: use dotted numbers, such as 0.0.1.8.1.1")
    if name == "expire" and not _date(value):
        return _Fault("netinsert-expire", "is not a date written as yyyy-mm-dd")
    if name == "revisit" and _days(value) is None:
        return _Fault("netinsert-revisit", "is not a number of days")
    return None


def _revisit(value: str) -> str:
    """Returns the number of days that NetInsert takes a `revisit` value for. One that is no number stays as it is."""
    days = _days(value)
    if days is None:
        return value
    return str(min(max(days, _FEWEST_REVISIT_DAYS), _MOST_REVISIT_DAYS))


def _days(value: str) -> int | None:
    """Reads a value such as "7" or "7 days"."""
    days = re.fullmatch(r"\s*(-?[0-9]{1,9})\s*(days?)?\s*", value, re.IGNORECASE)
    return int(days[1]) if days else None


def _date(value: str) -> date | None:
    """Reads a date that is written as yyyy-mm-dd."""
    if not re.fullmatch(r"\s*\d{4}-\d\d-\d\d\s*", value):
        return None
    try:
        return date.fromisoformat(value.strip())
    except ValueError:
        return None


def _is_past(value: str) -> bool:
    last_day = _date(value)
    return last_day is not None and last_day < _today()


def _today() -> date:
    """Returns today's date in UTC, or the day that `SOURCE_DATE_EPOCH` sets for a repeatable build."""
    epoch = os.environ.get("SOURCE_DATE_EPOCH")
    if not epoch:
        return datetime.now(UTC).date()
    try:
        return datetime.fromtimestamp(int(epoch), UTC).date()
    except (ValueError, OverflowError, OSError):
        raise UsageError(f"SOURCE_DATE_EPOCH must be a number of seconds, not {epoch!r}.") from None
