"""Settles each document's language. It leaves the site's only on evidence."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice

from ..language.codes import normalised, primary
from ..language.detection import language_of, wholly_in
from ..model import HEADINGS, MAIN_TEXT, PARAGRAPHS, Body, Document
from .site import Site

_MOST_BLOCKS, _MOST_PARAGRAPHS = 200, 8
_ENOUGH_PROSE = 200
"""Characters. A document with less is judged by its tables, lists and headings too."""


def with_languages(site: Site) -> Site:
    """Gives each document the language that it or its host declares, else that of its text, else the expected one.

    That is the one its editor has noted, else for a file that of the first page that links to it, else the site's.
    """
    documents = site.documents
    declared = {path: lang for path in documents if (lang := _declared(site, path))}
    noted = {path: lang for path in documents if path not in declared and (lang := _noted(site, path))}
    linking = _of_linking_pages(site, declared)
    openings = {path: _opening(document.body) for path, document in documents.items() if path not in declared}

    def told(path: str, usual: str) -> str:
        return language_of(openings[path], noted.get(path) or linking.get(path) or usual, usual)

    default = site.config.language
    known = declared | {path: told(path, default) for path in openings}
    usual = _usual(known) or default
    if usual != default:
        known |= {path: told(path, usual) for path in openings if known[path] in ("", default) or path in noted}
    known |= {path: lang for path, lang in _credible(noted, known).items() if not known[path]}
    linking = _of_linking_pages(site, known)
    languages = {path: known[path] or linking.get(path) or usual for path in documents}
    changed = {
        path: replace(one, lang=languages[path]) for path, one in documents.items() if one.lang != languages[path]
    }
    return replace(site, documents={**documents, **changed})


def _declared(site: Site, path: str) -> str:
    """The language that a page's host or its `lang` attribute gives, or a noted one that its place bears out.

    A host's default gives way where the whole opening is in another language.
    """
    document = site.documents[path]
    if not document.is_page:
        return ""
    facts = site.facts(path)
    if lang := normalised(facts.lang) or document.lang:
        return wholly_in(_opening(document.body), lang) if facts.lang_is_default else lang
    lang = _noted(site, path)
    return lang if lang and _is_a_translation(document, lang) else ""


def _noted(site: Site, path: str) -> str:
    """A file's language, or that of a page's Content-Language tag. Either is often just its editor's setting."""
    document = site.documents[path]
    tag = document.head.value("http-equiv:content-language")
    return normalised(site.facts(path).lang) or document.lang or normalised(tag)


def _is_a_translation(page: Document, lang: str) -> bool:
    return bool(page.translations) or primary(lang) in re.split(r"[/._-]", page.path.lower())


def _credible(noted: Mapping[str, str], known: Mapping[str, str]) -> dict[str, str]:
    """The notes, without those of a language that some document's text belies and no document is in."""
    belied = {primary(lang) for path, lang in noted.items() if known[path]} - set(map(primary, known.values()))
    return {path: lang for path, lang in noted.items() if primary(lang) not in belied}


def _of_linking_pages(site: Site, languages: Mapping[str, str]) -> dict[str, str]:
    """For each file, the language of the first page that links to it and has one."""
    files = {path for path, document in site.documents.items() if not document.is_page}
    linking: dict[str, str] = {}
    for path in site.documents if files else ():
        if lang := languages.get(path):
            for target in site.targets[path]:
                if target and target.path in files:
                    linking.setdefault(target.path, lang)
    return linking


def _opening(body: Body) -> list[str]:
    """The first paragraphs, and where those are few, the other text as one more."""
    blocks = islice(body.blocks(), _MOST_BLOCKS)
    paragraphs = list(islice((text for kind, text in blocks if kind in PARAGRAPHS), _MOST_PARAGRAPHS))
    if sum(map(len, paragraphs)) >= _ENOUGH_PROSE:
        return paragraphs
    kinds = (MAIN_TEXT | HEADINGS) - PARAGRAPHS
    return [*paragraphs, " ".join(text for kind, text in islice(body.blocks(), _MOST_BLOCKS) if kind in kinds)]


def _usual(known: Mapping[str, str]) -> str:
    """The language of most documents that have one, in its commonest spelling. A few do not speak for a whole site."""
    spellings = Counter(filter(None, known.values()))
    for lang, count in Counter(map(primary, spellings.elements())).most_common(1):
        if 2 * count > spellings.total() and 4 * count > len(known):
            return next(spelling for spelling, _ in spellings.most_common() if primary(spelling) == lang)
    return ""
