"""Derives the metadata of every public document. A correction comes first, then the author's value."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..corrections.values import suggested_values
from ..formats.pdf import FROM_OCR
from ..language.words import WordTable
from ..model import Document, Metadata, Source, Value
from ..site.site import Site
from ..system.workers import Mapper
from .authored import Authored, find_authored, shared_values
from .corrections import Corrections, corrections_for
from .description.descriptions import Choice, Offered, choose_descriptions, own_offers
from .evidence import Evidence, gather_evidence
from .keywords.lists import derive_keywords
from .keywords.ranking import Keyword
from .suggestions import with_suggestion
from .tags import Surroundings, with_tags
from .title import derive_titles


@dataclass(frozen=True, slots=True)
class Derived:
    """What was derived for a site, by path."""

    metadata: dict[str, Metadata]
    authored: dict[str, Authored]
    """What the authors wrote, before `overwrite` set any of it aside."""
    choices: dict[str, Choice]
    """Of the descriptions that were derived."""
    evidence: dict[str, Evidence]
    table: WordTable
    """The site's words, and those of the evidence."""
    explained: list[Keyword]
    corrections: Corrections
    titles: dict[str, Value]
    """Before any correction or suggestion."""


def derive(site: Site, mapper: Mapper = map, explain: str = "", offered: Offered | None = None) -> Derived:
    """Derives every document's metadata. `mapper` may share the work out, and begin on it before it is asked."""
    authored = find_authored(site)
    kept = _after_overwrite(authored, site.config.overwrite)
    own_titles = derive_titles(site, authored)
    corrections = corrections_for(site, site.inputs.sheet, own_titles)
    titles = own_titles | _corrected(site, corrections, "title")
    written = _written_descriptions(site, kept) | _corrected(site, corrections, "description")
    undescribed = [path for path in kept if path not in written]
    offers = own_offers(site, undescribed, titles, mapper, offered)
    table = site.table.copy()
    evidence = gather_evidence(site, titles, table)
    keywords, explained = derive_keywords(site, kept, evidence, table, explain)
    keywords |= _corrected(site, corrections, "keywords")
    taken = {value.text for path, value in written.items() if site.is_evidence(path)}
    choices = choose_descriptions(site, dict(offers), titles, taken)
    metadata = {}
    around = Surroundings(site, titles)
    for path, document in site.documents.items():
        found = Metadata(titles[path], written.get(path) or choices[path].value, keywords[path])
        found = _with_earlier_reading(document, found)
        if suggested := suggested_values(corrections.in_force.get(path, ())):
            tags = authored[path].tags
            found = with_suggestion(found, suggested, tags, document.lang, site.config, site.inputs.ignored_words)
        metadata[path] = with_tags(around, document, authored[path], found)
    return Derived(metadata, authored, choices, evidence, table, explained, corrections, own_titles)


def _corrected(site: Site, corrections: Corrections, field: str) -> dict[str, Value]:
    texts = {path: corrections.values.get(path, {}).get(field) for path in site.documents}
    return {path: Value(text, Source.CORRECTION) for path, text in texts.items() if text}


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
        elif (
            social
            and entry.social not in repeated
            and len(social) <= site.config.longest("description", site.config.description_length)
        ):
            written[path] = Value(social, Source.SOCIAL)
    return written


def _with_earlier_reading(document: Document, metadata: Metadata) -> Metadata:
    """A scan that this run could not read keeps what a run that could read it wrote."""
    if not document.unread_pages or FROM_OCR not in document.head.generated:
        return metadata
    values = []
    for name, value in metadata.fields.items():
        earlier = document.head.generated.get(name)
        values.append(
            Value(earlier, Source.EARLIER)
            if earlier and not (value.authored or value.source is Source.CORRECTION)
            else value
        )
    title, description, keywords = values
    return Metadata(title, description, keywords)
