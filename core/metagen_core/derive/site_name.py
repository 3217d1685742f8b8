"""The name of the site as a whole."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from ..language.codes import primary
from ..language.link_text import name_in
from ..model import TITLE, Kind, Value
from ..site.site import Site
from .placeholders import is_placeholder

_SEPARATORS = " -|–—·•»/:｜"
_GREETING = re.compile(r"^welcome to | (?:[-|] home|home ?page)$", re.IGNORECASE)


def site_name(site: Site, titles: Mapping[str, Value], home: str, paths: Iterable[str]) -> str:
    """The name for the documents under one home page.

    It is the settings' or the host's, else what the pages add to their titles, else the home page's title.
    """
    given = site.config.tags_by_name.get("og:site_name")
    if name := given or site.facts(home).site_name or (site.host and site.host.name):
        return name
    pages = [page for path in paths if (page := site.documents[path]).is_page]
    declared = Counter(page.head.value("og:site_name").strip() for page in pages)
    added = Counter(
        _added_to(page.head.value(TITLE), titles[page.path].text) for page in pages if titles[page.path].authored
    )
    least = min(len(pages) / 2, max(len(pages) / 4, 3))
    names = [name for counts in (declared, added) for name, count in counts.most_common(2) if count >= least]
    if site.may_be_named(home):
        page = site.documents[home]
        own = (page.head.value("og:site_name"), titles[home].text, page.body.first(Kind.MAIN_HEADING))
        names += [_GREETING.sub("", name) for name in own if name_in(name, primary(page.lang))]
    return next((name for name in names if name and not is_placeholder(name)), "")


def _added_to(whole_title: str, own_title: str) -> str:
    """Without the separator, or the brackets around it."""
    added = whole_title.replace(own_title, "", 1).strip(_SEPARATORS)
    return added[1:-1] if added.startswith("(") and added.endswith(")") else added
