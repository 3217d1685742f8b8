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
    """How each derived description was chosen. A document with a written description has no entry."""
    offers: dict[str, list[Offer]]
    """What the text of each of those documents offers."""
    evidence: dict[str, Evidence]
    table: WordTable
    """The site's words, and those of the evidence."""
    explained: list[Keyword]
    """The keywords of the document that is being explained, with their reasons."""
    corrections: Corrections
    titles: dict[str, Value]
    """The titles before any correction or suggestion."""
    doubtful_titles: Mapping[str, tuple[str, ...]]
    """For each derived title that a person should look at, up to three others."""
    dates: dict[str, Dates]

    def has_weak_description(self, path: str) -> bool:
        """Whether the description that a document gets is a derived one that should be reviewed."""
        return _is_weak(self.metadata[path].description, self.choices.get(path))


def derive(site: Site, run: Run, explain: str = "") -> Derived:
    """Derives every document's metadata. It reads no file, and the run's workers and cache only make it faster."""
    authored = find_authored(site)
    kept = _after_overwrite(authored, site.config.overwrite)
    uncorrected_titles, files = derive_titles(site, authored)
    corrections = corrections_for(site, uncorrected_titles)
    titles = uncorrected_titles | _corrected(site, corrections, "title")

    # Worker processes begin on the descriptions here, and work on them while this process ranks the keywords.
    written = _written_descriptions(site, kept) | _corrected(site, corrections, "description")
    undescribed = [path for path in kept if path not in written]
    pending_offers = own_offers(site, undescribed, titles, run)

    table = site.table.copy()
    evidence = gather_evidence(site, titles, table)
    keywords, explained = derive_keywords(site, kept, evidence, table, run.cache, explain)
    keywords |= _corrected(site, corrections, "keywords")

    offers = _adapted_to_files(site, dict(pending_offers), files, titles)
    choices = choose_descriptions(site, offers, titles, _taken(site, written))

    dates = with_corrected_dates(_dates(site, files), corrections)
    around = Surroundings(site, titles, dates)
    metadata = {}
    for path, document in site.documents.items():
        description = written.get(path) or choices[path].value
        values = Metadata(titles[path], description, keywords[path])
        values = _with_better_values(site, path, values, authored[path], corrections)
        if site.config.omit_weak and _is_weak(values.description, choices.get(path)):
            values = replace(values, omitted=("description",))
        metadata[path] = with_tags(around, document, authored[path], values)
    return Derived(
        metadata=metadata,
        authored=authored,
        choices=choices,
        offers=offers,
        evidence=evidence,
        table=table,
        explained=explained,
        corrections=corrections,
        titles=uncorrected_titles,
        doubtful_titles=_doubtful_titles(files, uncorrected_titles),
        dates=dates,
    )


def with_overwrite(site: Site, derived: Derived, run: Run, mode: str, field: str) -> Derived:
    """Derives the descriptions or the keywords again, as if `overwrite` were `mode`.

    In the result's metadata, only that `field` is to be relied on. All else is left out.
    """
    run = replace(run, cache=Cache())  # The cache holds the results of the real settings.
    kept = _after_overwrite(derived.authored, mode)
    corrected = _corrected(site, derived.corrections, field)
    if field == "keywords":
        keywords, _ = derive_keywords(site, kept, derived.evidence, derived.table, run.cache)
        values = keywords | corrected
    else:
        written = _written_descriptions(site, kept) | corrected
        values = written | _remaining_descriptions(site, derived, run, written)
    metadata = {}
    for path, value in values.items():
        if field == "keywords":
            one_field = Metadata(title=Value(), description=Value(), keywords=value)
        else:
            one_field = Metadata(title=Value(), description=value, keywords=Value())
        metadata[path] = adjusted(site, _with_better_values(site, path, one_field, kept[path], derived.corrections))
    return replace(derived, metadata=metadata)


def _remaining_descriptions(site: Site, derived: Derived, run: Run, written: Mapping[str, Value]) -> dict[str, Value]:
    """Derives a description for each document that has no `written` one, and reuses the offers that `derived` has."""
    titles = derived.titles | _corrected(site, derived.corrections, "title")
    undescribed = [path for path in derived.authored if path not in written]
    without_offers = [path for path in undescribed if path not in derived.offers]
    all_offers = derived.offers | dict(own_offers(site, without_offers, titles, run))
    offers = {path: all_offers[path] for path in undescribed}
    choices = choose_descriptions(site, offers, titles, _taken(site, written))
    return {path: choice.value for path, choice in choices.items()}


def _is_weak(description: Value, choice: Choice | None) -> bool:
    """Whether a description was derived with little confidence, and no suggestion has taken its place."""
    return choice is not None and choice.weak and description.source is not Source.SUGGESTION


def _dates(site: Site, files: Mapping[str, Named]) -> dict[str, Dates]:
    """Returns each document's dates before any correction."""
    dates = {}
    for path in site.documents:
        if path in files:
            dates[path] = Dates(published=files[path].date)
        else:
            dates[path] = site.dates(path)
    return dates


def _doubtful_titles(files: Mapping[str, Named], titles: Mapping[str, Value]) -> dict[str, tuple[str, ...]]:
    """Returns the alternatives for each file whose title is derived and doubtful."""
    return {path: file.alternatives for path, file in files.items() if file.is_doubtful and not titles[path].authored}


def _adapted_to_files(
    site: Site, offers: Mapping[str, list[Offer]], files: Mapping[str, Named], titles: Mapping[str, Value]
) -> dict[str, list[Offer]]:
    """Returns the offers, changed so that no sentence about a person describes a file.

    The minutes or the agenda of a meeting are described by its business instead.
    """
    adapted = dict(offers)
    for path in files.keys() & offers.keys():
        lang = primary(site.documents[path].lang)
        if pattern(lang, "list_of_people").search(titles[path].text):
            adapted[path] = []
        else:
            adapted[path] = [offer for offer in offers[path] if not names_a_person(offer.value.text, lang)]
    meetings = [path for path in offers if path in files and files[path].is_meeting_paper]
    return adapted | offers_for_meetings(site, meetings, titles)


def _taken(site: Site, written: Mapping[str, Value]) -> set[str]:
    """Returns the written descriptions that no derived one may repeat."""
    return {value.text for path, value in written.items() if site.is_evidence(path)}


def _with_better_values(
    site: Site, path: str, metadata: Metadata, authored: Authored, corrections: Corrections
) -> Metadata:
    """Replaces derived values by those from an earlier reading of a scan, and then by a model's suggestion."""
    document = site.documents[path]
    metadata = _with_earlier_reading(document, metadata)
    suggested = suggested_values(corrections.in_force.get(path, ()))
    if not suggested:
        return metadata
    return with_suggestion(metadata, suggested, authored.tags, document.lang, site.config, site.inputs.ignored_words)


def _corrected(site: Site, corrections: Corrections, field: str) -> dict[str, Value]:
    """Returns the corrections of one field, by path."""
    corrected = {}
    for path in site.documents:
        if text := corrections.values.get(path, {}).get(field):
            corrected[path] = Value(text, Source.CORRECTION)
    return corrected


def _after_overwrite(authored: Mapping[str, Authored], overwrite: str) -> Mapping[str, Authored]:
    """Blanks the descriptions and keywords that `overwrite` sets aside: none, all, or those that documents share."""
    if overwrite == "never":
        return authored
    always = overwrite == "always"
    shared_descriptions = shared_values(authored, "description")
    shared_keywords = shared_values(authored, "keywords")
    shared_social = shared_values(authored, "social")
    kept = {}
    for path, entry in authored.items():
        if always or entry.description in shared_descriptions:
            entry = entry._replace(description="")
        if always or entry.keywords in shared_keywords:
            entry = entry._replace(keywords="")
        if always or entry.social in shared_social:
            entry = entry._replace(social="")
        kept[path] = entry
    return kept


def _written_descriptions(site: Site, authored: Mapping[str, Authored]) -> dict[str, Value]:
    """Returns the authors' descriptions, by path. One for link previews will do, if it fits and is not shared."""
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
    """For a scan that this run could not read, replaces derived values by those from a run that could."""
    if not document.unread_pages or FROM_OCR not in document.head.generated:
        return metadata
    values = []
    for name, value in metadata.fields.items():
        earlier = document.head.generated.get(name)
        is_by_a_person = value.authored or value.source is Source.CORRECTION
        if earlier and not is_by_a_person:
            values.append(Value(earlier, Source.EARLIER))
        else:
            values.append(value)
    title, description, keywords = values
    return Metadata(title, description, keywords)
