"""How a site is laid out for its readers: its sections, the order of its documents, and the way down to each."""

import posixpath
import re
from collections.abc import Mapping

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
            sections[path] = _section_of_linking_page(site, path)
    return sections


def _section_of_linking_page(site: Site, path: str) -> str:
    for link in site.inbound.get(path, ()):
        if section := site.facts(link.source).section:
            return section
    return ""


def _top_folders(site: Site) -> dict[str, str]:
    """Each document's top folder, where that is a section, or else nothing.

    A folder that only gives one page its address is no section, and nor is the year of a post's address.
    """
    top_folders = {}
    sections = set()
    for path, bare_path in without_languages(site.documents).items():
        folder, _, rest = bare_path.partition("/")
        if not rest or _DATED.match(bare_path):
            top_folders[path] = ""
            continue
        top_folders[path] = folder
        if rest.lower() not in INDEX_NAMES:
            sections.add(folder)
    return {path: folder if folder in sections else "" for path, folder in top_folders.items()}


def homes_of(site: Site) -> dict[str, str]:
    """For each document, the home page of its language. Most sites have only one."""
    audiences = audiences_of(site.documents)
    bare_paths = without_languages(site.documents)
    translations = [path for path in site.documents if bare_paths[path] != path]
    home_by_audience = {audiences[path]: path for path in translations if bare_paths[path] in INDEX_NAMES}
    main_home = home_of(site)
    homes = dict.fromkeys(site.documents, main_home)
    for path in translations:
        homes[path] = home_by_audience.get(audiences[path], main_home)
    return homes


def documents_by_home(homes: Mapping[str, str]) -> dict[str, list[str]]:
    """The documents under each home page, from the result of `homes_of`."""
    by_home: dict[str, list[str]] = {}
    for path, home in homes.items():
        by_home.setdefault(home, []).append(path)
    return by_home


def home_of(site: Site) -> str:
    """The public home page or, where each language has its own, that of the usual one. Else nothing."""
    if site.home in site.documents:
        return site.home
    usual = primary(usual_language(site))
    audiences = audiences_of(site.documents)
    for path, bare_path in without_languages(site.documents).items():
        if bare_path in INDEX_NAMES and primary(audiences[path]) == usual:
            return path
    return ""


def reading_order(site: Site) -> list[str]:
    """The documents in the order of the host's navigation, and then as links lead to them from the home page."""
    starts = [home_of(site)]
    if site.host:
        starts += site.host.navigation
    order = list(dict.fromkeys(path for path in starts if path in site.documents))
    seen = set(order)
    for path in order:  # It grows as it is read.
        for target in site.targets[path]:
            if target and target.path in site.documents and target.path not in seen:
                seen.add(target.path)
                order.append(target.path)
    return order + [path for path in site.documents if path not in seen]


def pages_above(site: Site, path: str, home: str) -> list[str]:
    """A document's breadcrumbs: its language's home page, the public pages for its folders, and its category's page."""
    candidates = [home]
    for folder in _folders_of(path):
        holds_the_home_page = home.startswith(posixpath.join(folder, ""))
        if not holds_the_home_page:
            candidates.append(index_of(site, folder))
    candidates.append(site.facts(path).section_page)
    above = []
    for page in dict.fromkeys(candidates):
        if page != path and site.may_be_named(page) and page not in site.unlinked:
            above.append(page)
    return above


def index_of(site: Site, folder: str) -> str:
    """The public page that stands for a folder, or nothing."""
    if not folder:
        return site.home
    for name in INDEX_NAMES:
        path = posixpath.join(folder, name)
        if path in site.documents:
            return path
    return ""


def _folders_of(path: str) -> list[str]:
    """The folders that hold a path, from the top down: `a/b/c.html` gives "", `a` and `a/b`."""
    parts = path.split("/")
    return ["/".join(parts[:depth]) for depth in range(len(parts))]
