"""The tags that the `extra_tags` option names."""

from ..model import Source, Value
from .family import Family, Page


class ExtraTags(Family):
    """The same tags on every page. A description or keywords among them serve only where there is no other."""

    option = "extra_tags"

    def tags(self, page: Page) -> dict[str, Value]:
        filled_fields = {name for name, value in page.metadata.fields.items() if value.text}
        tags = {}
        for name, text in self.setting.items():
            if name.lower() in filled_fields:
                continue
            if page.site_picture and name.lower().startswith("og:image"):
                continue  # `open_graph` chooses between the site's picture and the page's own.
            tags[name] = Value(text, Source.SETTINGS)
        return tags
