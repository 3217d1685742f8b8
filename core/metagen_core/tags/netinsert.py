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

_LONGEST = {
    **dict.fromkeys(("netinsert", "title", "hover", "revision", "email", "expire", "revisit"), 64),
    **dict.fromkeys(("author", "news"), 128),
    **dict.fromkeys(("description", "keywords"), 255),
}
_READ_LIMIT = 16 * 1024
_FEWEST_DAYS, _MOST_DAYS = 4, 31
_FAULTS = ("missing", "category", "too-long", "markup", "expire", "revisit", "duplicate", "late", "title-ignored")
RULES = ("page-expired", *(f"netinsert-{name}" for name in _FAULTS))
_INDEXED = ("author", "hover", "news", "revision")


class _Fault(NamedTuple):
    rule: str
    predicate: str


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
    """The bounds that NetInsert sets, where they are tighter."""
    description = min(usual.description, _LONGEST["description"])
    return Limits(description, _LONGEST["title"], caps_every_word=True, head_bytes=_READ_LIMIT)


def adjusted(metadata: Metadata) -> Metadata:
    """With `revisit` in range, and without angle brackets of ours, which NetInsert would take for HTML."""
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
    """What is wrong with a tag's value, as a predicate: "is too long"."""
    fault = _fault_in(name, text)
    return fault.predicate if fault else ""


def has_expired(document: Document, facts: PageFacts, extra_tags: Mapping[str, str]) -> bool:
    """By its front matter, else its own tag, else the settings."""
    return _is_past(facts.extra.get("expire") or document.head.value("expire") or extra_tags.get("expire", ""))


def indexed_tags(document: Document, metadata: Metadata) -> dict[str, str]:
    """The tags that go into the index, where the document has them."""
    added = {name.lower(): value.text for name, value in metadata.tags.items()}
    values = {name: added.get(name) or document.head.value(name) for name in _INDEXED}
    return {name: text for name, text in values.items() if text}


def warnings(page: Document, metadata: Metadata) -> Iterator[str]:
    """About each value that is written although NetInsert will not take it."""
    written = {name.lower(): value.text for name, value in metadata.by_tag.items()}
    for name in _LONGEST:
        value = written.get(name) or page.head.value(name)
        if value and (fault := fault_in(name, value)):
            yield f'{page.path}: "{name}" {fault}. It was kept as written.'


def findings(document: Document, metadata: Metadata, is_on: bool) -> Iterator[Finding]:
    """For the audit. An expired page is reported even where the option is off."""
    expire = document.head.current("expire")
    if _is_past(expire):
        yield Finding("page-expired", f"It expired on {expire}. Bring it up to date, or take it down.")
    if is_on and document.is_page:
        yield from _broken_rules(document.head, metadata.tags.get("netinsert", Value()).text)


def categories(value: object) -> dict[str, str]:
    """Checks the option's value, and gives the categories by pattern."""
    found = value if isinstance(value, Mapping) else {"*": value}
    for pattern, category in found.items():
        if not isinstance(pattern, str) or not isinstance(category, str):
            raise ValueError('must be a category in quotes, such as "0.0.1.8", or map path patterns to categories')
        if fault := _fault_in("netinsert", category):
            raise ValueError(f'has "{category}", which {fault.predicate}')
    return dict(found)


def _broken_rules(head: Head, category: str) -> Iterator[Finding]:
    values = {name: head.current(name) for name in _LONGEST if head.current(name)}
    if "netinsert" not in values:
        remedy = "Run metagen apply" if category else 'Add a pattern for it to "netinsert"'
        yield Finding("netinsert-missing", f"No category. {remedy}.", category)
    for name, value in values.items():
        if fault := _fault_in(name, value):
            yield Finding(fault.rule, f'"{name}" {fault.predicate}. Correct it.')
        elif name == "revisit" and _revisit(value) != str(_days(value)):
            yield Finding("netinsert-revisit", f'"revisit" counts as {_revisit(value)}. Use 4 to 31 days.')
        if len(head.named(name)) > 1:
            yield Finding("netinsert-duplicate", f'NetInsert takes only the last "{name}" tag. Keep one.')
        if name not in head.generated and head.named(name)[-1].end > _READ_LIMIT:
            message = f'"{name}" is past the first 16 KB, which is all that NetInsert reads. Move it up.'
            yield Finding("netinsert-late", message)
    if "title" in values and head.value(TITLE):
        message = 'The "title" tag is ignored, since the page has a <title>. Take it out.'
        yield Finding("netinsert-title-ignored", message)
    length = len(head.current(TITLE))
    if length > _LONGEST["title"]:
        yield Finding("netinsert-too-long", f"The title has {length} characters, and NetInsert allows 64. Shorten it.")


def _fault_in(name: str, value: str) -> _Fault | None:
    if name not in _LONGEST:
        return None
    if len(value) > _LONGEST[name]:
        return _Fault("netinsert-too-long", f"has {len(value)} characters, and NetInsert allows {_LONGEST[name]}")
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
    days = _days(value)
    return value if days is None else str(min(max(days, _FEWEST_DAYS), _MOST_DAYS))


def _days(value: str) -> int | None:
    found = re.fullmatch(r"\s*(-?[0-9]{1,9})\s*(days?)?\s*", value, re.IGNORECASE)
    return int(found[1]) if found else None


def _date(value: str) -> date | None:
    try:
        return date.fromisoformat(value.strip()) if re.fullmatch(r"\s*\d{4}-\d\d-\d\d\s*", value) else None
    except ValueError:
        return None


def _is_past(value: str) -> bool:
    last_day = _date(value)
    return last_day is not None and last_day < _today()


def _today() -> date:
    epoch = os.environ.get("SOURCE_DATE_EPOCH")
    try:
        return (datetime.fromtimestamp(int(epoch), UTC) if epoch else datetime.now(UTC)).date()
    except (ValueError, OverflowError, OSError):
        raise UsageError(f"SOURCE_DATE_EPOCH must be a number of seconds, not {epoch!r}.") from None
