"""Translates what Pelican knows about a file that it wrote."""

import os
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from metagen_core.hosts import PageFacts, Reason, front_matter_facts, is_false, label_text, plain_text

LOAN = "_metagen_loan"
"""The attribute in which an item keeps its `Loan`."""
_REASON_BY_STATUS = {"draft": Reason.DRAFT, "hidden": Reason.HIDDEN}
_REASON_BY_SEO_KEY = {"noindex": Reason.NOINDEX, "disallow": Reason.ROBOTS}
_SITE_DESCRIPTIONS = ("SITESUBTITLE", "SITEDESCRIPTION", "SITE_DESCRIPTION")


class Loan(NamedTuple):
    """What an item's metadata was, and the values that were lent to it."""

    metadata: dict[str, Any]
    texts: tuple[str, ...]


def item_in(context: Mapping[str, Any]) -> Any:
    """The article or page that a file shows, or None."""
    for name in ("article", "page"):
        item = context.get(name)
        if hasattr(item, "metadata"):
            return item
    return None


def facts_of(path: str, context: Mapping[str, Any], folder: Path) -> PageFacts:
    """The facts of the file at a path in the output. `folder` is that of the settings."""
    item = item_in(context)
    fallbacks = tuple(plain_text(str(context[name])) for name in _SITE_DESCRIPTIONS if context.get(name))
    if item is None:
        # A template page is the author's own. Everything else lists articles.
        unindexed = None if _is_template_page(path, context) else Reason.LISTING
        return PageFacts(url=_url(_listings_url(path, context)), fallbacks=fallbacks, unindexed=unindexed)

    is_article = "article" in context
    summary = plain_text(item.summary or "")
    teaser = summary if "summary" in item.metadata else ""
    address = path if "://" in item.url else item.url
    loan = getattr(item, LOAN, Loan(item.metadata, ()))
    known = PageFacts(
        url=_url(address),
        source=source_of(item, folder),
        title=plain_text(item.title),
        lang=item.lang,
        lang_is_default=True,
        teaser=teaser,
        fallbacks=(*fallbacks, summary),
        lent=loan.texts,
        authors=tuple(str(author) for author in getattr(item, "authors", ()) if author),
        private=_private(item),
    )
    dates = {"date": None, "modified": _moment(item, loan.metadata.get("modified"))}
    if is_article:  # A page's date and category are only the defaults.
        dates["date"] = _moment(item, loan.metadata.get("date"))
        if category := getattr(item, "category", None):
            known = replace(known, section=label_text(str(category)), section_page=category.save_as or "")
    return front_matter_facts(loan.metadata | dates, known)


def own_facts(item: Any) -> PageFacts:
    """What is known of an article or page before anything is rendered."""
    summary = plain_text(item.metadata.get("summary", ""))
    known = PageFacts(title=plain_text(item.title), lang=item.lang, teaser=summary, private=_private(item))
    return front_matter_facts(item.metadata, known)


def source_of(item: Any, folder: Path) -> str:
    """The path of an article's, page's or static file's source, from the folder of the settings."""
    if not item.source_path:
        return ""
    return Path(os.path.relpath(item.source_path, folder)).as_posix()


def claims_its_path(path: str, context: Mapping[str, Any]) -> bool:
    """Whether Pelican keeps this file when something else is written to its path later, as it does with `Save_as`."""
    return hasattr(item_in(context), "override_save_as") or _is_template_page(path, context)


def printed_values(context: Mapping[str, Any]) -> list[str]:
    """The values that themes put in meta tags without escaping them."""
    metadata = getattr(item_in(context), "metadata", {})
    values = (metadata.get("description"), metadata.get("keywords"), *map(context.get, _SITE_DESCRIPTIONS))
    return [str(value) for value in values if value]


def _private(item: Any) -> Reason | None:
    """Why an item is private: its status, or the metadata with which pelican-seo keeps it from search engines."""
    if item.status in _REASON_BY_STATUS:
        return _REASON_BY_STATUS[item.status]
    for key, reason in _REASON_BY_SEO_KEY.items():
        value = item.metadata.get(key)
        if value and not is_false(value):
            return reason
    return None


def _listings_url(path: str, context: Mapping[str, Any]) -> str:
    """The address of a page that lists articles, as settings such as `CATEGORY_URL` and `ARCHIVES_URL` give it."""
    for name in ("category", "tag", "author", "articles_page"):
        listed = context.get(name)
        if listed is not None and getattr(listed, "save_as", None) == path:
            return str(listed.url)
    setting = f"{context.get('page_name', '')}_URL".upper()
    return str(context.get(setting, path))


def _moment(item: Any, value: object) -> object:
    """One of an item's dates, in the time zone that the item or the settings name.

    A date that is only the source's time on disk is cut to its day.
    """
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
    if address == "index.html":
        return ""
    return quote(address.lstrip("/"), safe="/%")
