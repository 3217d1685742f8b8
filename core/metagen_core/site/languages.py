"""Settles each document's language. That differs from the site's only where there is evidence."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice

from ..language.codes import normalised, primary
from ..language.detection import language_of, wholly_in
from ..model import HEADINGS, MAIN_TEXT, PARAGRAPHS, Body, Document
from .site import Site

_MOST_BLOCKS = 200
_MOST_PARAGRAPHS = 8
_ENOUGH_PROSE_CHARACTERS = 200
"""A document with less prose is judged by its tables, lists and headings too."""
_OTHER_TEXT = (MAIN_TEXT | HEADINGS) - PARAGRAPHS


def with_languages(site: Site) -> Site:
    """Gives each document the language that it or its host declares, else that of its text, else the expected one.

    That is the one its editor has noted, else for a file that of the first page that links to it, else the site's.
    """
    declared = {}
    noted = {}
    for path in site.documents:
        if lang := _declared(site, path):
            declared[path] = lang
        elif lang := _noted(site, path):
            noted[path] = lang

    known, usual = _with_detected(site, declared, noted)
    for path, lang in _credible(noted, known).items():
        if not known[path]:
            known[path] = lang

    linking = _of_linking_pages(site, known)
    documents = dict(site.documents)
    for path, document in site.documents.items():
        lang = known[path] or linking.get(path) or usual
        if document.lang != lang:
            documents[path] = replace(document, lang=lang)
    return replace(site, documents=documents)


def _with_detected(site: Site, declared: dict[str, str], noted: Mapping[str, str]) -> tuple[dict[str, str], str]:
    """Each document's declared or detected language, empty where its text does not tell, and the site's usual one."""
    linking = _of_linking_pages(site, declared)
    openings = {path: _opening(document.body) for path, document in site.documents.items() if path not in declared}

    def detect(path: str, usual: str) -> str:
        expected = noted.get(path) or linking.get(path) or usual
        return language_of(openings[path], expected, usual)

    default = site.config.language
    known = dict(declared)
    for path in openings:
        known[path] = detect(path, default)
    usual = _usual(known) or default
    if usual != default:  # The first pass assumed the wrong language, so the answers that leant on it are redone.
        for path in openings:
            if known[path] in ("", default) or path in noted:
                known[path] = detect(path, usual)
    return known, usual


def _declared(site: Site, path: str) -> str:
    """The language that a page's host or its `lang` attribute gives, or a noted one that its place bears out.

    A host's default gives way where the whole opening is in another language.
    """
    document = site.documents[path]
    if not document.is_page:
        return ""
    facts = site.facts(path)
    if lang := normalised(facts.lang) or document.lang:
        if facts.lang_is_default:
            return wholly_in(_opening(document.body), lang)
        return lang
    lang = _noted(site, path)
    if lang and _is_a_translation(document, lang):
        return lang
    return ""


def _noted(site: Site, path: str) -> str:
    """A file's language, or that of a page's Content-Language tag. Either is often just its editor's setting."""
    document = site.documents[path]
    tag = document.head.value("http-equiv:content-language")
    return normalised(site.facts(path).lang) or document.lang or normalised(tag)


def _is_a_translation(page: Document, lang: str) -> bool:
    """Whether a page links to translations, or has the language's code in its path."""
    return bool(page.translations) or primary(lang) in re.split(r"[/._-]", page.path.lower())


def _credible(noted: Mapping[str, str], known: Mapping[str, str]) -> dict[str, str]:
    """The noted languages that can be trusted.

    One cannot if a document that notes it is known to be in another language, and no document is known to be in it.
    """
    checked = {primary(lang) for path, lang in noted.items() if known[path]}
    disproved = checked - set(map(primary, known.values()))
    return {path: lang for path, lang in noted.items() if primary(lang) not in disproved}


def _of_linking_pages(site: Site, languages: Mapping[str, str]) -> dict[str, str]:
    """For each file, the language of the first page that links to it and has one."""
    files = {path for path, document in site.documents.items() if not document.is_page}
    if not files:
        return {}
    linking: dict[str, str] = {}
    for path in site.documents:
        if lang := languages.get(path):
            for target in site.targets[path]:
                if target and target.path in files:
                    linking.setdefault(target.path, lang)
    return linking


def _opening(body: Body) -> list[str]:
    """The text to detect a language in: the first paragraphs, and where those are short, the other text as one more."""
    paragraphs = []
    for kind, text in islice(body.blocks(), _MOST_BLOCKS):
        if kind in PARAGRAPHS:
            paragraphs.append(text)
            if len(paragraphs) == _MOST_PARAGRAPHS:
                break
    if sum(map(len, paragraphs)) >= _ENOUGH_PROSE_CHARACTERS:
        return paragraphs
    other_text = " ".join(text for kind, text in islice(body.blocks(), _MOST_BLOCKS) if kind in _OTHER_TEXT)
    return [*paragraphs, other_text]


def _usual(known: Mapping[str, str]) -> str:
    """The language of most documents that have one, in its commonest spelling. A few do not speak for a whole site."""
    spellings = Counter(filter(None, known.values()))
    if not spellings:
        return ""
    [(lang, count)] = Counter(map(primary, spellings.elements())).most_common(1)
    is_the_majority = 2 * count > spellings.total()
    is_over_a_quarter_of_all = 4 * count > len(known)
    if is_the_majority and is_over_a_quarter_of_all:
        for spelling, _ in spellings.most_common():
            if primary(spelling) == lang:
                return spelling
    return ""
