"""Translates what Pelican knows about a file that it wrote."""

import os
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from metagen_core.hosts import PageFacts, Reason, front_matter_facts, is_false, label_text, plain_text

LOAN = "_metagen_loan"
"""The attribute in which an item keeps its `Loan`."""
_PRIVATE = {"draft": Reason.DRAFT, "hidden": Reason.HIDDEN}
_BARRED = {"noindex": Reason.NOINDEX, "disallow": Reason.ROBOTS}
_SITE_DESCRIPTIONS = ("SITESUBTITLE", "SITEDESCRIPTION", "SITE_DESCRIPTION")


class Loan(NamedTuple):
    """What an item's metadata was, and the values that were lent to it."""

    metadata: dict[str, Any]
    texts: tuple[str, ...]


def item_in(context: Mapping[str, Any]) -> Any:
    """The article or page that a file shows, or None."""
    found = (context.get(name) for name in ("article", "page"))
    return next((item for item in found if hasattr(item, "metadata")), None)


def facts_of(path: str, context: Mapping[str, Any], folder: Path) -> PageFacts:
    """The facts of the file at a path in the output. `folder` is that of the settings."""
    item = item_in(context)
    fallbacks = tuple(plain_text(str(context[name])) for name in _SITE_DESCRIPTIONS if context.get(name))
    if item is None:
        # A template page is the author's own. Everything else lists articles.
        unindexed = None if _is_template_page(path, context) else Reason.LISTING
        return PageFacts(url=_url(_listings_url(path, context)), fallbacks=fallbacks, unindexed=unindexed)
    summary, is_article = plain_text(item.summary or ""), "article" in context
    category = getattr(item, "category", None) if is_article else None
    loan = getattr(item, LOAN, Loan(item.metadata, ()))
    known = PageFacts(
        url=_url(path if "://" in item.url else item.url),
        source=source_of(item, folder),
        title=plain_text(item.title),
        lang=item.lang,
        lang_is_default=True,
        teaser=summary if "summary" in item.metadata else "",
        fallbacks=(*fallbacks, summary),
        lent=loan.texts,
        authors=tuple(str(author) for author in getattr(item, "authors", ()) if author),
        section=label_text(str(category or "")),
        section_page=(category.save_as or "") if category else "",
        private=_private(item),
    )
    dates = {name: _moment(item, loan.metadata.get(name)) for name in ("date", "modified")}
    if not is_article:
        dates["date"] = None  # A page's date is only DEFAULT_DATE.
    return front_matter_facts(loan.metadata | dates, known)


def own_facts(item: Any) -> PageFacts:
    """What is known of an article or page before anything is rendered."""
    summary = plain_text(item.metadata.get("summary", ""))
    known = PageFacts(title=plain_text(item.title), lang=item.lang, teaser=summary, private=_private(item))
    return front_matter_facts(item.metadata, known)


def source_of(item: Any, folder: Path) -> str:
    """The path of an article's, page's or static file's source, from the folder of the settings."""
    return Path(os.path.relpath(item.source_path, folder)).as_posix() if item.source_path else ""


def claims_its_path(path: str, context: Mapping[str, Any]) -> bool:
    """Whether Pelican keeps this file when something else is written to its path later, as it does with `Save_as`."""
    return hasattr(item_in(context), "override_save_as") or _is_template_page(path, context)


def printed_values(context: Mapping[str, Any]) -> list[str]:
    """What themes put in meta tags without escaping it."""
    metadata = getattr(item_in(context), "metadata", {})
    values = (metadata.get("description"), metadata.get("keywords"), *map(context.get, _SITE_DESCRIPTIONS))
    return [str(value) for value in values if value]


def _private(item: Any) -> Reason | None:
    """By its status, or by the metadata with which pelican-seo keeps it from search engines."""
    barred = (reason for key, reason in _BARRED.items() if item.metadata.get(key) and not is_false(item.metadata[key]))
    return _PRIVATE.get(item.status) or next(barred, None)


def _listings_url(path: str, context: Mapping[str, Any]) -> str:
    """As settings such as `CATEGORY_URL` and `ARCHIVES_URL` give it."""
    for listed in (context.get(name) for name in ("category", "tag", "author", "articles_page")):
        if listed is not None and getattr(listed, "save_as", None) == path:
            return str(listed.url)
    return str(context.get(f"{context.get('page_name', '')}_URL".upper(), path))


def _moment(item: Any, value: object) -> object:
    """One of an item's dates, in the zone that it or the settings name. Of its source's time on disk, only the day."""
    if not isinstance(value, datetime) or value.tzinfo:
        return value
    if item.settings.get("DEFAULT_DATE") == "fs" and value == _time_on_disk(item):
        return value.date()
    names_a_zone = "timezone" in item.metadata or "TIMEZONE" in item.settings
    return value.replace(tzinfo=item.timezone) if names_a_zone else value


def _time_on_disk(item: Any) -> datetime | None:
    try:
        return datetime.fromtimestamp(os.path.getmtime(item.source_path or ""))
    except OSError:  # A plugin may make an item that has no file.
        return None


def _is_template_page(path: str, context: Mapping[str, Any]) -> bool:
    return "page_name" not in context and path in context.get("TEMPLATE_PAGES", {}).values()


def _url(address: str) -> str:
    return "" if address == "index.html" else quote(address.lstrip("/"), safe="/%")
