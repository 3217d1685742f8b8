"""The link that names a page's preferred address: RFC 6596."""

from ..model import CANONICAL, Source, Value
from .family import Family, Page


class Canonical(Family):
    """A canonical link, where a page has none and its address is known."""

    option = "canonical"

    def tags(self, page: Page) -> dict[str, Value]:
        if page.document.canonical:
            return {}
        return {CANONICAL: Value(page.address, Source.SETTINGS)}
