"""Finds the documents that are one to a reader: translations, canonical copies, print pages and identical files."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping

from ..language.codes import normalised, primary
from ..model import TITLE, Document
from .addresses import Addresses, is_folder_index
from .site import Site

_CODE = re.compile(r"(?:^|(?<=/))([a-z]{2}(?:[-_][a-z]{2,4})?)/|[-_.]([a-z]{2}(?:[-_][a-z]{2,4})?)(?=\.\w+$|/)", re.I)
"""What may be a language's code in a path: a folder, or the end of a name."""
_PRINT = re.compile(r"(?:^|[-_./])print(?:able|er)?(?:page|friendly|version|view)?[-_./]", re.IGNORECASE)
_MOSTLY = 0.7
_MOST_TITLES = 3
"""If pages of more titles name one canonical page, their template is at fault."""


def copies_among(site: Site, paths: Collection[str]) -> list[list[str]]:
    """The documents in groups of one page's copies. Each opens with the original, in the site's usual language."""
    documents = {path: site.documents[path] for path in paths}
    addresses = site.addresses
    if not site.site_url:
        addresses = addresses.at(addresses.guess_site_url(page.canonical for page in documents.values()))
    originals, bare = _originals(documents, addresses), without_languages(documents)
    group_of = {path: [path] for path in paths}
    identical = [(first, copy) for first, *rest in _identical_among(documents.values()) for copy in rest]
    for one, other in (*originals.items(), *identical, *_by_path(documents, bare), *_by_links(documents, addresses)):
        if group_of[one] is not group_of[other]:
            smaller, larger = sorted((group_of[one], group_of[other]), key=len)
            larger += smaller
            group_of.update(dict.fromkeys(smaller, larger))
    usual, audiences = primary(usual_language(site)), audiences_of(documents)
    precedence = {path: (path in originals, primary(audiences[path]) != usual, len(bare[path]), path) for path in paths}
    groups = {group[0]: group for group in group_of.values()}
    return [sorted(group, key=precedence.__getitem__) for group in groups.values()]


def identical_files(site: Site) -> list[list[str]]:
    """The indexed PDFs and Office files that have a twin, in groups. Each opens with the original."""
    return _identical_among(document for path, document in site.documents.items() if path not in site.unindexed)


def print_pages(site: Site, paths: Collection[str]) -> set[str]:
    """Those that are named so, and whose text mostly stands in the others. One may hold a whole manual."""
    named = set(filter(_PRINT.search, paths))
    unique = {line for path in named for line in site.documents[path].body.lines}
    for path in paths if named else ():
        if path not in named:
            unique.difference_update(site.documents[path].body.lines)
    bodies = {path: site.documents[path].body for path in named}
    own = {path: sum(len(line) for line in body.lines if line in unique) for path, body in bodies.items()}
    return {path for path in named if own[path] < (1 - _MOSTLY) * len(bodies[path].text)}


def usual_language(site: Site) -> str:
    """The home page's language, or else that of most documents."""
    if site.home in site.documents and site.documents[site.home].body.text:
        return site.documents[site.home].lang
    return main_language(site)


def main_language(site: Site) -> str:
    """The language of most documents."""
    counts = Counter(document.lang for document in site.documents.values())
    return max(counts, key=counts.__getitem__, default=site.config.language)


def without_languages(documents: Mapping[str, Document]) -> dict[str, str]:
    """Each path without the code of its translation."""
    codes = _codes_in(documents)
    return {path: _CODE.sub(lambda found: "" if found[0] in codes else found[0], path) for path in documents}


def audiences_of(documents: Mapping[str, Document]) -> dict[str, str]:
    """The language of each document's readers. That is its path's, even while its text is not translated yet."""
    codes, audiences = _codes_in(documents), {}
    for path, document in documents.items():
        named = next((codes[found[0]] for found in _CODE.finditer(path) if found[0] in codes), document.lang)
        audiences[path] = document.lang if primary(named) == primary(document.lang) and "-" not in named else named
    return audiences


def _codes_in(documents: Mapping[str, Document]) -> dict[str, str]:
    """The pieces of paths that name a language, with it. A piece does if some document under it is in that language."""
    found = ((code, one) for path, one in documents.items() for code in _CODE.finditer(path))
    named = ((code[0], normalised(code[1] or code[2]), one.lang) for code, one in found)
    return {piece: lang for piece, lang, of_text in named if primary(lang) == primary(of_text)}


def _identical_among(documents: Iterable[Document]) -> list[list[str]]:
    """The shortest path counts as the original, since a copy's name tends to grow, as in `minutes (1).pdf`."""
    by_content = defaultdict(list)
    for document in documents:
        if not document.is_page and (content := document.content_id or document.digest):
            by_content[content].append(document.path)
    groups = (sorted(paths, key=lambda path: (len(path), path)) for paths in by_content.values())
    return sorted(group for group in groups if len(group) > 1)


def _by_path(documents: Mapping[str, Document], bare: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Pages whose paths differ only in a language, or in any code if their text is the same."""
    first: dict[Hashable, str] = {}
    for path, document in documents.items():
        yield path, first.setdefault(bare[path], path)
        if text := document.body.text:
            yield path, first.setdefault((_CODE.sub("", path), text), path)


def _by_links(documents: Mapping[str, Document], addresses: Addresses) -> Iterator[tuple[str, str]]:
    """Pages that name each other as translations. A switcher that leads every page to a home page is not answered."""
    links = {(path, _target(page, href, addresses)) for path, page in documents.items() for href in page.translations}
    return ((one, other) for one, other in sorted(links) if (other, one) in links)


def _originals(documents: Mapping[str, Document], addresses: Addresses) -> dict[str, str]:
    """For each copy, the document that its canonical link names."""
    named = {path: _target(page, page.canonical, addresses) for path, page in documents.items() if page.canonical}
    named = {path: target for path, target in named.items() if target != path and target in documents}
    titles = defaultdict(set)
    for path, target in named.items():
        titles[target].add(documents[path].head.value(TITLE))
    return {
        path: target
        for path, target in named.items()
        if documents[path].head.value(TITLE) == documents[target].head.value(TITLE)
        or (len(titles[target]) <= _MOST_TITLES and not (is_folder_index(target) and "/" not in target))
    }


def _target(page: Document, href: str, addresses: Addresses) -> str:
    target = addresses.resolve(addresses.folder_of(page.path, page.base), href)
    return target.path if target else ""
