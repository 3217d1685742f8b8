"""What each public page has to export, and why a value of its cannot go into front matter."""

import html
import posixpath
import re
from typing import NamedTuple

from ..derive.metadata import Derived
from ..derive.placeholders import is_placeholder
from ..model import FIELDS, Reason, Source, Value
from ..site.site import Site

FROM_ROWS = (Source.CORRECTION, Source.SUGGESTION)
"""The sources of the values that the corrections file holds."""
_AUTHORS_OWN = (Source.AUTHOR, Source.EXTENDED)


class Exportable(NamedTuple):
    """One value of one page."""

    value: Value
    wanted: bool
    """Whether this run should export it."""
    obstacle: str = ""
    """Why it cannot be exported, whatever the source holds."""

    @property
    def has_row(self) -> bool:
        """Whether it is a correction or a suggestion."""
        return self.value.source in FROM_ROWS


def offers_of(site: Site, derived: Derived, path: str, with_derived: bool) -> dict[str, Exportable]:
    """Returns what a document has to export: its title, description and keywords, by their keys in front matter."""
    offers = {}
    for key, tag in FIELDS.items():
        value = derived.metadata[path].fields[tag]
        wanted = value.source in FROM_ROWS or (with_derived and _is_worth_exporting(site, derived, path, key, value))
        if wanted:
            offers[key] = Exportable(value, wanted, _obstacle(site, derived, path, key, value))
        else:
            offers[key] = Exportable(value, wanted)
    return offers


def needs_escaping(text: str) -> bool:
    """Returns whether a meta tag would say something else if a theme printed the text into it unescaped."""
    return '"' in text or html.unescape(text) != text


def _is_worth_exporting(site: Site, derived: Derived, path: str, key: str, value: Value) -> bool:
    """Returns whether a value is derived, and good enough to be kept in the source."""
    if not value.text or value.source in _AUTHORS_OWN or getattr(derived.authored[path], key):
        return False
    if site.unindexed.get(path) is Reason.LISTING:  # Its values change with the pages that it lists.
        return False
    choice = derived.choices.get(path)
    is_weak_description = key == "description" and choice and choice.weak
    return not is_weak_description


def _obstacle(site: Site, derived: Derived, path: str, key: str, value: Value) -> str:
    """Returns why a value cannot go into front matter, or "" if it can."""
    if key == "title":
        return _title_obstacle(site, path, value.text)
    authored = getattr(derived.authored[path], key)
    is_site_description = site.plugin != "Pelican" and authored in site.facts(path).fallbacks
    if authored and authored != value.text and not is_site_description:
        return "the author has set another"
    if is_placeholder(value.text):
        return "in front matter it would count as a placeholder"
    if value.source not in FROM_ROWS and needs_escaping(value.text):
        return "it has a quotation mark or an entity, which themes do not escape"
    return ""


def _title_obstacle(site: Site, path: str, title: str) -> str:
    """Returns why a title cannot go into front matter, or "" if it can."""
    facts = site.facts(path)
    if site.plugin == "Pelican":
        if title == facts.title:
            return ""
        return "the author has set another"
    if re.search("<[A-Za-z/!?]", title) or html.unescape(title) != title:
        return "themes would print it as HTML"
    if facts.date and not _is_named_after(path, facts.source):  # A post of Material's blog.
        return "it could change the post's address"
    return ""


def _is_named_after(path: str, source: str) -> bool:
    """Returns whether a page has the same path in the output as its source has among the sources."""
    page = posixpath.splitext("/" + path)[0].removesuffix("/index")
    origin = posixpath.splitext("/" + source)[0].removesuffix("/index").removesuffix("/README")
    return origin.endswith(page)
