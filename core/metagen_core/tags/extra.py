"""The tags that the `extra_tags` option names."""

from ..model import Source, Value
from .family import Family, Page


class ExtraTags(Family):
    """The same tags on every page. A description or keywords among them serve only where there is no other."""

    option = "extra_tags"

    def tags(self, page: Page) -> dict[str, Value]:
        filled = {name for name, value in page.metadata.fields.items() if value.text}
        if page.site_picture:  # `open_graph` chooses between that and the page's own.
            filled |= {name.lower() for name in self.setting if name.lower().startswith("og:image")}
        return {name: Value(text, Source.SETTINGS) for name, text in self.setting.items() if name.lower() not in filled}
