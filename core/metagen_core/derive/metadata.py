"""Derives the metadata of every public document. The author's value comes first; nothing is written."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import islice

from ..formats.html.dom import language_of
from ..language.codes import primary
from ..language.function_words import code_named, function_words
from ..language.words import WordTable
from ..model import TITLE, Document, Kind, Metadata, Source, Value
from ..site.site import Site
from ..system.workers import Mapper
from .authored import Authored, find_authored, shared_values
from .description.choosing import Describer
from .evidence import Evidence, gather_evidence
from .keywords.lists import derive_keywords
from .keywords.ranking import Keyword
from .tags import with_tags
from .title import derive_titles


@dataclass(frozen=True, slots=True)
class Derived:
    metadata: dict[str, Metadata]
    authored: dict[str, Authored]
    """What the authors wrote, before `overwrite` set any of it aside."""
    evidence: dict[str, Evidence]
    langs: dict[str, str]
    """The language whose stems and function words apply to each document."""
    explained: list[Keyword]
    table: WordTable
    """The site's words, and those of the evidence."""


def derive(site: Site, mapper: Mapper, explain: str = "") -> Derived:
    site = replace(site, table=site.table.copy())  # Titles, links and paths bring words of their own.
    authored = find_authored(site)
    kept = _after_overwrite(authored, site.config.overwrite)
    langs = {path: _text_language(document) for path, document in site.documents.items()}
    titles = derive_titles(site, authored)
    written = _written_descriptions(site, kept)
    describer = Describer(site, titles, langs, [path for path in kept if path not in written], mapper)
    evidence = gather_evidence(site, titles)
    keywords, explained = derive_keywords(site, kept, evidence, langs, explain)
    descriptions = written | describer.descriptions(taken={value.text for value in written.values()})
    metadata = {}
    for path, document in site.documents.items():
        found = _with_earlier_reading(document, Metadata(titles[path], descriptions[path], keywords[path]))
        metadata[path] = with_tags(site, document, authored[path], found)
    return Derived(metadata, authored, evidence, langs, explained, site.table)


def _after_overwrite(authored: Mapping[str, Authored], overwrite: str) -> Mapping[str, Authored]:
    if overwrite == "never":
        return authored
    descriptions, keywords, social = (shared_values(authored, name) for name in ("description", "keywords", "social"))
    always = overwrite == "always"
    return {
        path: entry._replace(
            description="" if always or entry.description in descriptions else entry.description,
            keywords="" if always or entry.keywords in keywords else entry.keywords,
            social="" if always or entry.social in social else entry.social,
        )
        for path, entry in authored.items()
    }


def _written_descriptions(site: Site, authored: Mapping[str, Authored]) -> dict[str, Value]:
    repeated = shared_values(authored, "social")
    written = {}
    for path, entry in authored.items():
        social = " ".join(entry.social.split())
        if entry.description:
            written[path] = Value(entry.description, Source.AUTHOR)
        elif social and entry.social not in repeated and len(social) <= min(site.config.description_length, 255):
            written[path] = Value(social, Source.SOCIAL)
    return written


def _text_language(document: Document) -> str:
    """Where the language is only assumed, the wrong list of function words would turn `und` into a keyword."""
    lang = primary(document.lang)
    if document.lang_assumed:
        prose = " ".join(text for _, text in islice(document.body.select((Kind.PROSE,)), 8))[:600]
        fits = len(function_words(lang).intersection(prose.split())) > 7
        if len(prose) > 40 and not fits and (code := code_named(language_of(prose))):
            return primary(code)
    return lang


def _with_earlier_reading(document: Document, metadata: Metadata) -> Metadata:
    """A scan that this run could not read keeps what a run that could read it wrote."""
    if not document.unread_pages or not document.head.generated.get("ocr"):
        return metadata
    title, description, keywords = (
        Value(earlier, Source.EARLIER)
        if (earlier := document.head.generated.get(name)) and not value.authored
        else value
        for name, value in zip((TITLE, "description", "keywords"), metadata.fields.values(), strict=True)
    )
    return Metadata(title, description, keywords)
