"""How a site is laid out for its readers: its sections, the order of its documents, and the way down to each."""

import posixpath
import re
from collections.abc import Iterator, Mapping

from ..language.codes import primary
from .addresses import INDEX_NAMES
from .copies import audiences_of, usual_language, without_languages
from .site import Site

_DATED = re.compile(r"\d{4}/\d\d/")


def sections_of(site: Site) -> dict[str, str]:
    """Each document's section: its host's, or in a plain folder its top folder. A file's is that of a link to it."""
    if not site.host:
        return _top_folders(site)
    sections = {path: site.facts(path).section for path in site.documents}
    for path, document in site.documents.items():
        if not document.is_page:
            linking = (site.facts(link.source).section for link in site.inbound.get(path, ()))
            sections[path] = next(filter(None, linking), "")
    return sections


def _top_folders(site: Site) -> dict[str, str]:
    """A folder that only gives one page its address is no section, and nor is the year of a post's address."""
    paths = {path: "" if _DATED.match(bare) else bare for path, bare in without_languages(site.documents).items()}
    inside = {path: bare.partition("/") for path, bare in paths.items()}
    sections = {folder for folder, _, rest in inside.values() if rest and rest.lower() not in INDEX_NAMES}
    return {path: folder if rest and folder in sections else "" for path, (folder, _, rest) in inside.items()}


def homes_of(site: Site) -> dict[str, str]:
    """For each document, the home page of its language. Most sites have only one."""
    audiences = audiences_of(site.documents)
    bare = without_languages(site.documents)
    by_audience = {audiences[path]: path for path in site.documents if bare[path] in INDEX_NAMES and bare[path] != path}
    main = home_of(site)
    return {path: by_audience.get(audiences[path], main) if bare[path] != path else main for path in site.documents}


def documents_by_home(homes: Mapping[str, str]) -> dict[str, list[str]]:
    """What `homes_of` gives, the other way round."""
    by_home: dict[str, list[str]] = {}
    for path, home in homes.items():
        by_home.setdefault(home, []).append(path)
    return by_home


def home_of(site: Site) -> str:
    """The public home page or, where each language has its own, that of the usual one. Else nothing."""
    if site.home in site.documents:
        return site.home
    usual, audiences = primary(usual_language(site)), audiences_of(site.documents)
    homes = (path for path, bare in without_languages(site.documents).items() if bare in INDEX_NAMES)
    return next((path for path in homes if primary(audiences[path]) == usual), "")


def reading_order(site: Site) -> list[str]:
    """The documents in the order of the host's navigation, and then as links lead to them from the home page."""
    starts = (home_of(site), *(site.host.navigation if site.host else ()))
    order = list(dict.fromkeys(path for path in starts if path in site.documents))
    seen = set(order)
    for path in order:  # It grows as it is read.
        for target in site.targets[path]:
            if target and target.path in site.documents and target.path not in seen:
                seen.add(target.path)
                order.append(target.path)
    return order + [path for path in site.documents if path not in seen]


def pages_above(site: Site, path: str, home: str) -> list[str]:
    """From its language's home page down: the public pages that stand for its folders, and then its category's."""
    folders = [folder for folder in _folders_of(path) if not home.startswith(posixpath.join(folder, ""))]
    above = [home, *(index_of(site, folder) for folder in folders), site.facts(path).section_page]
    return [one for one in dict.fromkeys(above) if one != path and site.may_be_named(one) and one not in site.unlinked]


def index_of(site: Site, folder: str) -> str:
    """The public page that stands for a folder, or nothing."""
    pages = (posixpath.join(folder, name) for name in INDEX_NAMES)
    return next((path for path in pages if path in site.documents), "") if folder else site.home


def _folders_of(path: str) -> Iterator[str]:
    parts = path.split("/")
    return ("/".join(parts[:depth]) for depth in range(len(parts)))
