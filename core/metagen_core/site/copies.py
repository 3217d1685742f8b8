"""Finds the documents that a reader sees as one: translations, canonical copies, print pages and identical files."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping

from ..language.codes import normalised, primary
from ..model import TITLE, Document
from .addresses import Addresses, is_folder_index
from .site import Site

_LANGUAGE_CODE = re.compile(
    r"(?:^|(?<=/))([a-z]{2}(?:[-_][a-z]{2,4})?)/|[-_.]([a-z]{2}(?:[-_][a-z]{2,4})?)(?=\.\w+$|/)", re.I
)
"""What may be a language's code in a path: a folder, or the end of a name."""
_PRINT_NAME = re.compile(r"(?:^|[-_./])print(?:able|er)?(?:page|friendly|version|view)?[-_./]", re.IGNORECASE)
_LEAST_COPIED_SHARE = 0.7
"""More than this share of a print page's text also stands in other pages."""
_MOST_TITLES = 3
"""If pages with more different titles than this name one canonical page, their template is at fault."""


def copies_among(site: Site, paths: Collection[str]) -> list[list[str]]:
    """Groups each document with its copies. A group opens with the original, in the site's usual language."""
    documents = {path: site.documents[path] for path in paths}
    addresses = site.addresses
    if not site.site_url:
        addresses = addresses.at(addresses.guess_site_url(page.canonical for page in documents.values()))
    originals = _originals(documents, addresses)
    bare_paths = without_languages(documents)

    pairs = list(originals.items())
    for first, *copies in _identical_among(documents.values()):
        pairs += [(first, copy) for copy in copies]
    pairs += _pairs_by_path(documents, bare_paths)
    pairs += _pairs_by_links(documents, addresses)

    usual = primary(usual_language(site))
    audiences = audiences_of(documents)

    def precedence(path: str) -> tuple[bool, bool, int, str]:
        is_a_copy = path in originals
        is_a_translation = primary(audiences[path]) != usual
        return is_a_copy, is_a_translation, len(bare_paths[path]), path

    return [sorted(group, key=precedence) for group in _joined(paths, pairs)]


def _joined(paths: Iterable[str], pairs: Iterable[tuple[str, str]]) -> list[list[str]]:
    """The paths in groups, such that the two of each pair are in one group."""
    group_of = {path: [path] for path in paths}
    for first, second in pairs:
        if group_of[first] is not group_of[second]:
            smaller, larger = sorted((group_of[first], group_of[second]), key=len)
            larger += smaller
            group_of.update(dict.fromkeys(smaller, larger))
    distinct = {group[0]: group for group in group_of.values()}
    return list(distinct.values())


def identical_files(site: Site) -> list[list[str]]:
    """The indexed PDFs and Office files that have a twin, in groups. Each opens with the original."""
    return _identical_among(document for path, document in site.documents.items() if path not in site.unindexed)


def print_pages(site: Site, paths: Collection[str]) -> set[str]:
    """The pages that are named as print versions, and whose text mostly stands in others. One may be a whole manual."""
    candidates = set(filter(_PRINT_NAME.search, paths))
    if not candidates:
        return set()
    unique_lines: set[str] = set()
    for path in candidates:
        unique_lines.update(site.documents[path].body.lines)
    for path in paths:
        if path not in candidates:
            unique_lines.difference_update(site.documents[path].body.lines)

    pages = set()
    for path in candidates:
        body = site.documents[path].body
        unique_length = sum(len(line) for line in body.lines if line in unique_lines)
        if unique_length < (1 - _LEAST_COPIED_SHARE) * len(body.text):
            pages.add(path)
    return pages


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
    """Each path without its language code: `de/about.html` and `about.de.html` both give `about.html`."""
    codes = _codes_in(documents)

    def unless_a_language(code: re.Match[str]) -> str:
        return "" if code[0] in codes else code[0]

    return {path: _LANGUAGE_CODE.sub(unless_a_language, path) for path in documents}


def audiences_of(documents: Mapping[str, Document]) -> dict[str, str]:
    """The language of each document's readers. That is its path's, even while its text is not translated yet."""
    codes = _codes_in(documents)
    audiences = {}
    for path, document in documents.items():
        path_lang = document.lang
        for code in _LANGUAGE_CODE.finditer(path):
            if code[0] in codes:
                path_lang = codes[code[0]]
                break
        path_adds_nothing = primary(path_lang) == primary(document.lang) and "-" not in path_lang
        audiences[path] = document.lang if path_adds_nothing else path_lang
    return audiences


def _codes_in(documents: Mapping[str, Document]) -> dict[str, str]:
    """The language that each piece of a path, such as `de/`, names. It counts if a document under it is in that one."""
    codes = {}
    for path, document in documents.items():
        for code in _LANGUAGE_CODE.finditer(path):
            lang = normalised(code[1] or code[2])
            if primary(lang) == primary(document.lang):
                codes[code[0]] = lang
    return codes


def _identical_among(documents: Iterable[Document]) -> list[list[str]]:
    """The groups of PDFs and Office files that have the same content.

    The shortest path comes first, as the original, since a copy's name tends to grow, as in `minutes (1).pdf`.
    """
    by_content = defaultdict(list)
    for document in documents:
        content = document.content_id or document.digest
        if content and not document.is_page:
            by_content[content].append(document.path)
    groups = []
    for paths in by_content.values():
        if len(paths) > 1:
            groups.append(sorted(paths, key=lambda path: (len(path), path)))
    return sorted(groups)


def _pairs_by_path(documents: Mapping[str, Document], bare_paths: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Pairs the pages whose paths differ only in a language, or in any code if their text is the same."""
    first_with: dict[Hashable, str] = {}
    for path, document in documents.items():
        yield path, first_with.setdefault(bare_paths[path], path)
        if text := document.body.text:
            without_codes = _LANGUAGE_CODE.sub("", path)
            yield path, first_with.setdefault((without_codes, text), path)


def _pairs_by_links(documents: Mapping[str, Document], addresses: Addresses) -> list[tuple[str, str]]:
    """Pairs the pages that name each other as translations.

    A link must be returned, since a language switcher may lead every page to a home page.
    """
    links = set()
    for path, page in documents.items():
        for href in page.translations:
            links.add((path, _target(page, href, addresses)))
    return [(source, target) for source, target in sorted(links) if (target, source) in links]


def _originals(documents: Mapping[str, Document], addresses: Addresses) -> dict[str, str]:
    """For each copy, the document that its canonical link names, unless the link looks like a template's mistake."""
    canonical_of = {}
    titles_naming = defaultdict(set)
    for path, page in documents.items():
        if not page.canonical:
            continue
        target = _target(page, page.canonical, addresses)
        if target != path and target in documents:
            canonical_of[path] = target
            titles_naming[target].add(page.head.value(TITLE))

    originals = {}
    for path, target in canonical_of.items():
        has_same_title = documents[path].head.value(TITLE) == documents[target].head.value(TITLE)
        names_the_home_page = is_folder_index(target) and "/" not in target
        looks_mistaken = names_the_home_page or len(titles_naming[target]) > _MOST_TITLES
        if has_same_title or not looks_mistaken:
            originals[path] = target
    return originals


def _target(page: Document, href: str, addresses: Addresses) -> str:
    target = addresses.resolve(addresses.folder_of(page.path, page.base), href)
    return target.path if target else ""
