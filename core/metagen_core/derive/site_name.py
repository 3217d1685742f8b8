"""The name of the site as a whole."""

import re
from collections import Counter
from collections.abc import Mapping

from ..language.codes import primary
from ..language.link_text import name_in
from ..model import TITLE, Kind, Value
from ..site.navigation import home_of
from ..site.site import Site
from .placeholders import is_placeholder

_SEPARATORS = " -|–—·•»/:｜()"
_GREETING = re.compile(r"^welcome to | (?:[-|] home|home ?page)$", re.IGNORECASE)


def site_name(site: Site, titles: Mapping[str, Value]) -> str:
    """The host's or the settings', else what the pages add to their titles, else the home page's title."""
    given = site.config.tags_by_name.get("og:site_name")
    if name := given or (site.host and site.host.name):
        return name
    pages = [page for page in site.documents.values() if page.is_page]
    declared = Counter(page.head.value("og:site_name").strip() for page in pages)
    added = Counter(
        page.head.value(TITLE).replace(titles[page.path].text, "", 1).strip(_SEPARATORS)
        for page in pages
        if titles[page.path].authored
    )
    least = min(len(pages) / 2, max(len(pages) / 4, 3))
    names = [name for counts in (declared, added) for name, count in counts.most_common(2) if count >= least]
    if site.may_be_named(home_of(site)):
        home = site.documents[home_of(site)]
        own = (home.head.value("og:site_name"), titles[home.path].text, home.body.first(Kind.MAIN_HEADING))
        names += [_GREETING.sub("", name) for name in own if name_in(name, primary(home.lang))]
    return next((name for name in names if name and not is_placeholder(name)), "")
