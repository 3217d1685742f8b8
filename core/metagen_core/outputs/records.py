"""A document's record in the index. This is a public contract, which docs/formats.md describes."""

from typing import NotRequired, TypedDict, cast

from ..derive.metadata import Derived
from ..language.dates import day_of, has_day
from ..language.markup import split_keywords
from ..model import HEADINGS, Document, Metadata
from ..site.navigation import sections_of
from ..site.site import Site
from ..tags import netinsert


class Heading(TypedDict):
    """A heading, with the fragment that leads to it."""

    id: str
    text: str


class Record(TypedDict):
    """One document in the index. NetInsert's tags add further keys, each with a text."""

    url: str
    type: str
    lang: str
    title: str
    description: str
    keywords: list[str]
    headings: list[Heading]
    text: NotRequired[str]
    date: NotRequired[str]
    date_precision: NotRequired[str]
    tags: NotRequired[list[str]]
    section: NotRequired[str]


def records_of(site: Site, derived: Derived) -> dict[str, Record]:
    """Returns the record of each indexed document, by path, in order of URL."""
    indexed = sorted((path for path in site.documents if path not in site.unindexed), key=site.url)
    sections = sections_of(site)
    return {path: _record(site, site.documents[path], derived, sections[path]) for path in indexed}


def indexed_tags(site: Site, document: Document, metadata: Metadata) -> dict[str, str]:
    """Returns the further tags that go into the index, which are NetInsert's if that option is on."""
    if not site.config.netinsert:
        return {}
    return netinsert.indexed_tags(document, metadata)


def _record(site: Site, document: Document, derived: Derived, section: str) -> Record:
    body = document.body
    metadata = derived.metadata[document.path]
    record = Record(
        url=site.url(document.path),
        type=document.type,
        lang=document.lang,
        title=metadata.title.text,
        description=metadata.description.text,
        keywords=split_keywords(metadata.keywords.text),
        headings=[Heading(id=body.anchors.get(number, ""), text=text) for number, text in body.select(HEADINGS)],
    )
    if site.config.index_text:
        record["text"] = body.text
    if date := derived.dates[document.path].indexed:
        record["date"] = day_of(date)
        if not has_day(date):
            record["date_precision"] = "month"
    if tags := derived.authored[document.path].tags:
        record["tags"] = list(tags)
    if section:
        record["section"] = section
    return cast(Record, {**record, **indexed_tags(site, document, metadata)})
