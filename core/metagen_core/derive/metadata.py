"""Derives the metadata of every public document. A correction comes first, then the author's value."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ..corrections.values import suggested_values
from ..formats.pdf import FROM_OCR
from ..language.codes import primary
from ..language.languages import pattern
from ..language.word_table import WordTable
from ..model import Dates, Document, Metadata, Source, Value
from ..run import Run
from ..site.site import Site
from ..system.cache import Cache
from .authored import Authored, find_authored, shared_values
from .corrections import Corrections, corrections_for, with_corrected_dates
from .description.choosing import Offer
from .description.descriptions import Choice, choose_descriptions, own_offers
from .evidence import Evidence, gather_evidence
from .files.business import names_a_person, offers_for_meetings
from .files.naming import Named
from .keywords.lists import derive_keywords
from .keywords.ranking import Keyword
from .suggestions import with_suggestion
from .tags import Surroundings, adjusted, with_tags
from .title import derive_titles


@dataclass(frozen=True, slots=True)
class Derived:
    """What was derived for a site, by path."""

    metadata: dict[str, Metadata]
    authored: dict[str, Authored]
    """What the authors wrote, before `overwrite` set any of it aside."""
    choices: dict[str, Choice]
    """Of the descriptions that were derived."""
    offers: dict[str, list[Offer]]
    """What the text of each of those documents offers."""
    evidence: dict[str, Evidence]
    table: WordTable
    """The site's words, and those of the evidence."""
    explained: list[Keyword]
    corrections: Corrections
    titles: dict[str, Value]
    """Before any correction or suggestion."""
    doubtful_titles: Mapping[str, tuple[str, ...]]
    """For each derived title that a person should look at, up to three others."""
    dates: dict[str, Dates]

    def has_weak_description(self, path: str) -> bool:
        """Whether the description that a document gets is a derived one that should be reviewed."""
        return _is_weak(self.metadata[path].description, self.choices.get(path))


def derive(site: Site, run: Run, explain: str = "") -> Derived:
    """Derives every document's metadata. It reads no file, and the run's helpers and cache only make it faster."""
    authored = find_authored(site)
    kept = _after_overwrite(authored, site.config.overwrite)
    own_titles, files = derive_titles(site, authored)
    corrections = corrections_for(site, own_titles)
    titles = own_titles | _corrected(site, corrections, "title")
    written = _written_descriptions(site, kept) | _corrected(site, corrections, "description")
    offers = own_offers(site, [path for path in kept if path not in written], titles, run)  # Helpers begin on these.
    table = site.table.copy()
    evidence = gather_evidence(site, titles, table)
    keywords, explained = derive_keywords(site, kept, evidence, table, run.cache, explain)
    keywords |= _corrected(site, corrections, "keywords")
    own = _with_records(site, dict(offers), files, titles)
    choices = choose_descriptions(site, own, titles, _taken(site, written))
    metadata = {}
    doubtful = {
        path: one.alternatives for path, one in files.items() if one.is_doubtful and not own_titles[path].authored
    }
    dates = {path: Dates(files[path].date) if path in files else site.dates(path) for path in site.documents}
    dates = with_corrected_dates(dates, corrections)
    around = Surroundings(site, titles, dates)
    for path, document in site.documents.items():
        found = Metadata(titles[path], written.get(path) or choices[path].value, keywords[path])
        found = _with_better_values(site, path, found, authored[path], corrections)
        if site.config.omit_weak and _is_weak(found.description, choices.get(path)):
            found = replace(found, omitted=("description",))
        metadata[path] = with_tags(around, document, authored[path], found)
    return Derived(
        metadata, authored, choices, own, evidence, table, explained, corrections, own_titles, doubtful, dates
    )


def with_overwrite(site: Site, derived: Derived, run: Run, mode: str, field: str) -> Derived:
    """What another value of `overwrite` would make of the descriptions, or of the keywords. All else is left out."""
    run = replace(run, cache=Cache())  # The cache holds the results of the real settings.
    kept = _after_overwrite(derived.authored, mode)
    corrected = _corrected(site, derived.corrections, field)
    if field == "keywords":
        values = derive_keywords(site, kept, derived.evidence, derived.table, run.cache)[0] | corrected
    else:
        titles = derived.titles | _corrected(site, derived.corrections, "title")
        values = _written_descriptions(site, kept) | corrected
        unwritten = [path for path in kept if path not in values]
        more = dict(own_offers(site, [path for path in unwritten if path not in derived.offers], titles, run))
        offers = {path: (more if path in more else derived.offers)[path] for path in unwritten}
        choices = choose_descriptions(site, offers, titles, _taken(site, values))
        values |= {path: choice.value for path, choice in choices.items()}
    metadata = {}
    for path, value in values.items():
        found = Metadata(Value(), Value(), value) if field == "keywords" else Metadata(Value(), value, Value())
        metadata[path] = adjusted(site, _with_better_values(site, path, found, kept[path], derived.corrections))
    return replace(derived, metadata=metadata)


def _is_weak(description: Value, choice: Choice | None) -> bool:
    return choice is not None and choice.weak and description.source is not Source.SUGGESTION


def _with_records(
    site: Site, offers: Mapping[str, list[Offer]], files: Mapping[str, Named], titles: Mapping[str, Value]
) -> dict[str, list[Offer]]:
    """A meeting's papers are described by its business, and no file by a sentence about a person."""
    changed = {}
    for path in files.keys() & offers.keys():
        lang = primary(site.documents[path].lang)
        lists_people = pattern(lang, "list_of_people").search(titles[path].text)
        changed[path] = [one for one in offers[path] if not lists_people and not names_a_person(one.value.text, lang)]
    meetings = [path for path in offers if path in files and files[path].is_a_meetings]
    return {**offers, **changed, **offers_for_meetings(site, meetings, titles)}


def _taken(site: Site, written: Mapping[str, Value]) -> set[str]:
    return {value.text for path, value in written.items() if site.is_evidence(path)}


def _with_better_values(
    site: Site, path: str, found: Metadata, authored: Authored, corrections: Corrections
) -> Metadata:
    """An earlier reading of a scan, and then a model's suggestion, take the place of derived values."""
    document = site.documents[path]
    found = _with_earlier_reading(document, found)
    if suggested := suggested_values(corrections.in_force.get(path, ())):
        return with_suggestion(found, suggested, authored.tags, document.lang, site.config, site.inputs.ignored_words)
    return found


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
        elif social and entry.social not in repeated and len(social) <= site.config.limits.description:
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
