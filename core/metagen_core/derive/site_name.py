"""The name of the site as a whole."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from ..language.codes import primary
from ..language.link_text import name_in
from ..model import TITLE, Document, Kind, Value
from ..site.site import Site
from .placeholders import is_placeholder

_SEPARATORS = " -|–—·•»/:｜"
_GREETING = re.compile(r"^welcome to | (?:[-|] home|home ?page)$", re.IGNORECASE)


def site_name(site: Site, titles: Mapping[str, Value], home: str, paths: Iterable[str]) -> str:
    """Returns the site's name for the documents under one home page, or "" if it has none.

    It is the settings' or the host's, else what the pages add to their titles, else the home page's title.
    """
    if given := site.config.tags_by_name.get("og:site_name") or site.facts(home).site_name:
        return given
    if site.host and site.host.name:
        return site.host.name
    pages = [site.documents[path] for path in paths if site.documents[path].is_page]
    names = _names_that_pages_share(pages, titles)
    if site.may_be_named(home):
        names += _names_on_home_page(site.documents[home], titles[home].text)
    for name in names:
        if name and not is_placeholder(name):
            return name
    return ""


def _names_that_pages_share(pages: list[Document], titles: Mapping[str, Value]) -> list[str]:
    """Returns the names that many pages declare in `og:site_name`, and then those that many add to their titles."""
    declared = Counter(page.head.value("og:site_name").strip() for page in pages)
    added: Counter[str] = Counter()
    for page in pages:
        title = titles[page.path]
        if title.authored:
            added[_added_to(page.head.value(TITLE), title.text)] += 1
    # A quarter of the pages and at least three, but never more than half.
    fewest_pages = min(len(pages) / 2, max(len(pages) / 4, 3))
    commonest = declared.most_common(2) + added.most_common(2)  # Two, since the commonest may be the empty name.
    return [name for name, count in commonest if count >= fewest_pages]


def _names_on_home_page(page: Document, title: str) -> list[str]:
    """Returns the home page's `og:site_name`, title and main heading, without words such as "Welcome to"."""
    texts = (page.head.value("og:site_name"), title, page.body.first(Kind.MAIN_HEADING))
    return [_GREETING.sub("", text) for text in texts if name_in(text, primary(page.lang))]


def _added_to(whole_title: str, own_title: str) -> str:
    """Returns what a title element adds to the page's own title, without the separator or the brackets around it."""
    added = whole_title.replace(own_title, "", 1).strip(_SEPARATORS)
    if added.startswith("(") and added.endswith(")"):
        return added[1:-1]
    return added
