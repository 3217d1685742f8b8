"""A document's tags, and the changes to make to them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

TITLE = "<title>"
"""The name that the title element has among a page's meta tags."""
CANONICAL = "<canonical>"
"""The name that the canonical link has among a page's meta tags."""
FIELDS = {"title": TITLE, "description": "description", "keywords": "keywords"}
"""Maps each field's name in a report to its name among a document's tags."""


def json_ld_name(kind: str) -> str:
    """Returns the name that a JSON-LD script of this kind has among a page's meta tags."""
    return f"<json-ld {kind}>"


class Tag(NamedTuple):
    """A meta tag or the title element, with its span in the page's source."""

    name: str
    value: str
    start: int = -1
    end: int = -1
    broken: bool = False
    fixed: bool = False
    """Whether it cannot be changed, because it comes from an included file, or a script or the server fills it."""


@dataclass(frozen=True)
class Head:
    """A document's tags as they were before metagen wrote any. A PDF's properties go by the same names."""

    tags: tuple[Tag, ...] = ()
    generated: Mapping[str, str] = field(default_factory=dict)
    """What an earlier run wrote, by tag name."""
    insert_at: int = 0
    charset_end: int = 0
    """Where a charset declaration ends that is early enough for every browser to see it, or 0."""
    line_end: str = ""
    xhtml: bool = False
    encoding: str = "UTF-8"

    def named(self, name: str) -> list[Tag]:
        """Returns the tags with a name, in the page's order."""
        return [tag for tag in self.tags if tag.name == name]

    def value(self, name: str) -> str:
        """Returns the last value of a name that is not blank. For the title it is the first, as in a browser."""
        values = [tag.value for tag in self.tags if tag.name == name and tag.value.strip()]
        if not values:
            return ""
        if name == TITLE:
            return values[0]
        return values[-1]

    def current(self, name: str) -> str:
        """Returns the value that the file has now, whoever wrote it."""
        return self.generated.get(name) or self.value(name)


class Change(NamedTuple):
    """A tag or property to write."""

    name: str
    text: str
    """The new content, or "" to take the tag out."""
    marked: bool = True
    """Whether it is marked as metagen's. An author's value is not."""
    replaces: tuple[int, int] | None = None
    """The span of the tag whose place it takes."""
    keeps_original: bool = True
    """Whether the marker holds that tag, so that it can be put back."""
