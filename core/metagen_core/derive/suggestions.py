"""What a model is told of a document, and which of its suggestions still hold."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from ..config.corrections_file import Row
from ..config.options import Config
from ..formats.checksum import checksum
from ..language.markup import split_keywords
from ..language.sentences import shortened, width
from ..model import FIELDS, HEADINGS, MAIN_TEXT, Document, Kind, Metadata, Source, Value
from ..site.site import Site
from .authored import Authored
from .evidence import LITTLE_TEXT
from .keywords.lists import allowed_list

_OPENING, _MOST_HEADINGS, _MOST_LINKS, _LONGEST_LINE = 1300, 12, 5, 120
_NOTHING = "none"
"""In a digest, for a field that the model did not fill."""
_BY_PEOPLE = (Source.CORRECTION, Source.AUTHOR, Source.EXTENDED, Source.SOCIAL, Source.TITLE_TAG)


class Question(NamedTuple):
    """All that is sent about one document."""

    language: str
    title: str
    headings: list[str]
    links: list[str]
    text: str


def question_for(site: Site, path: str, title: str) -> Question:
    """`title` is the document's before any correction or suggestion."""
    document = site.documents[path]
    headings = [text[:_LONGEST_LINE] for _, text in document.body.select(HEADINGS) if text != title]
    links = dict.fromkeys(link.text[:_LONGEST_LINE] for link in site.inbound.get(path, ()) if link.text)
    text = opening_of(document, _OPENING)
    return Question(document.lang, title[:300], headings[:_MOST_HEADINGS], list(links)[:_MOST_LINKS], text)


def opening_of(document: Document, columns: int) -> str:
    """The start of a document's main text, or else of its links and asides."""
    lines = list(zip(document.body.kinds, document.body.text[: 20 * columns].split("\n"), strict=False))
    main = [line for kind, line in lines if kind in MAIN_TEXT]
    return shortened(" ".join(main or [line for kind, line in lines if kind in (Kind.MENU, Kind.ASIDE)]), columns)


def digest_for(document: Document, question: Question, values: Mapping[str, str]) -> str:
    """A checksum of what was sent, and one of each suggested value."""
    return "-".join([_of_the_page(document, question), *(_of_a_value(values.get(field, "")) for field in FIELDS)])


def edited_values(row: Row) -> dict[str, str]:
    """The values of a suggestion that someone has changed. They are a person's."""
    checksums = dict(zip(FIELDS, row.digest.lower().split("-")[1:], strict=False))
    return {field: text for field, text in row.values.items() if checksums.get(field) not in (None, _of_a_value(text))}


def is_current(row: Row, document: Document, question: Question) -> bool:
    """Whether the document still says what the model was told."""
    return not row.digest or row.digest.lower().partition("-")[0] == _of_the_page(document, question)


def was_refused(row: Row) -> bool:
    """Whether the row only notes that the model gave no good description."""
    return row.digest.lower().split("-")[2:3] == [_NOTHING]


def with_suggestion(config: Config, lang: str, metadata: Metadata, authored: Authored, row: Row) -> Metadata:
    """The metadata with the model's values in place of derived ones, where the settings allow them."""
    texts = dict(row.values)
    if width(texts.get("description", "")) > config.longest("description", config.description_length):
        del texts["description"]
    suggested = split_keywords(texts.get("keywords", "")) if config.keyword_method == "ranked" else []
    texts["keywords"] = allowed_list([*authored.tags, *suggested], lang, config) if suggested else ""
    title, description, listed = (
        Value(texts[field], Source.SUGGESTION) if texts.get(field) and value.source not in _BY_PEOPLE else value
        for field, value in zip(FIELDS, metadata.fields.values(), strict=True)
    )
    return Metadata(title, description, listed)


def _of_the_page(document: Document, question: Question) -> str:
    """A new link to a page does not change it. Nor does it change a scan that a build has no Tesseract to read it."""
    if document.recognised or document.unread_pages:
        return f"p{checksum(document.content_id)}"
    told = question if len(question.text) < LITTLE_TEXT else question._replace(links=[])
    return f"p{checksum(json.dumps(told))}"  # The letter keeps a spreadsheet from reading a number.


def _of_a_value(text: str) -> str:
    return checksum(text) if text else _NOTHING
