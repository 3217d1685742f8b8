"""The tags from which link previews are drawn."""

from urllib.parse import urljoin

from ..model import Source, Value
from .family import Family, Page


class OpenGraph(Family):
    """Open Graph's basic tags, and the kind of Twitter card."""

    option = "open_graph"

    def tags(self, page: Page) -> dict[str, Value]:
        head = page.document.head
        dated = page.facts.date or head.value("article:published_time")
        values = {
            "og:title": page.metadata.title.text,
            "og:description": page.metadata.description.text,
            "og:url": _preferred_address(page),
            "og:type": "article" if dated else "website",
            "twitter:card": "summary_large_image" if head.value("og:image") else "summary",
        }
        return {name: Value(text, Source.SETTINGS) for name, text in values.items()}


def _preferred_address(page: Page) -> str:
    canonical = page.document.canonical
    if canonical.startswith(("http://", "https://")):
        return canonical
    if page.address and canonical.startswith("/"):
        return urljoin(page.address, canonical)
    return page.address
