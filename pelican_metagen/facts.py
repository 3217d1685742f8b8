"""Translates what Pelican knows about a file that it wrote."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from metagen_core.formats.html.dom import plain_text
from metagen_core.hosts.facts import PageFacts, front_matter_facts
from metagen_core.model import Reason

_PRIVATE = {"draft": Reason.DRAFT, "hidden": Reason.HIDDEN}
_SITE_DESCRIPTIONS = ("SITESUBTITLE", "SITEDESCRIPTION", "SITE_DESCRIPTION")


def item_in(context: Mapping[str, Any]) -> Any:
    """The article or page that a file shows, or None."""
    found = (context.get(name) for name in ("article", "page"))
    return next((item for item in found if hasattr(item, "metadata")), None)


def facts_of(path: str, context: Mapping[str, Any]) -> PageFacts:
    item = item_in(context)
    fallbacks = tuple(plain_text(str(context[name])) for name in _SITE_DESCRIPTIONS if context.get(name))
    if item is None:
        # A template page is the author's own. Everything else lists articles.
        own = path in context.get("TEMPLATE_PAGES", {}).values()
        return PageFacts(url=_url(path), fallbacks=fallbacks, unindexed=None if own else Reason.LISTING)
    summary = plain_text(item.summary or "")
    return front_matter_facts(
        item.metadata if "article" in context else item.metadata | {"date": None},  # A page's is only DEFAULT_DATE.
        url=_url(item.url if "://" not in item.url else path),
        title=plain_text(item.title),
        lang=item.lang.replace("_", "-"),
        description=summary if "summary" in item.metadata else "",
        fallbacks=(*fallbacks, summary[:600]),
        section=str(getattr(item, "category", "") or "") if "article" in context else "",
        private=_PRIVATE.get(item.status),
    )


def printed_values(context: Mapping[str, Any]) -> list[str]:
    """What themes put in meta tags without escaping it."""
    metadata = getattr(item_in(context), "metadata", {})
    values = (metadata.get("description"), metadata.get("keywords"), *map(context.get, _SITE_DESCRIPTIONS))
    return [str(value) for value in values if value]


def _url(address: str) -> str:
    return "" if address == "index.html" else quote(address.lstrip("/"), safe="/%")
