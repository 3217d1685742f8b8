"""Judges titles, descriptions and keywords, as they stand or as `apply` would leave them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..derive.description.passages import SHORTEST
from ..derive.placeholders import is_placeholder, is_placeholder_title
from ..formats.table import writer_of
from ..language.markup import LONGEST_KEYWORD_LIST, MARKUP
from ..language.sentences import width
from ..model import FIELDS, Document, Head, Kind
from ..site.site import Site
from ..write.plan import Plan

LONGEST_TITLE = 70
_SHORTEST_USABLE_DESCRIPTION = 20
"""In columns, where a wide character counts two."""
_SHORTEST_QUOTED_DESCRIPTION = 8
"""In columns, for a description that is one of the document's own sentences."""
_SHORTEST_TITLE_OR_KEYWORDS = 2
_PLACEHOLDER_CHARACTERS_SHOWN = 60
_CHARACTERS_SEARCHED_FOR_MARKUP = 2000
_FULL_STOPS = ".。"


class FieldState(NamedTuple):
    """One field of one document."""

    text: str = ""
    generated: bool = False
    tags: int = 0
    """How many tags the page has for the field."""
    broken: bool = False
    """Whether a quotation mark ends one of those tags early."""


class Fault(NamedTuple):
    """What is wrong with one field of one document."""

    field: str
    kind: str
    problem: str
    remedy: str
    unusable: bool = True
    """Whether the fault costs the document its place in the score."""


States = dict[str, dict[str, FieldState]]
"""The state of each field of each document, by path and then by field."""


def states_now(site: Site) -> States:
    """Returns each document's fields as they stand."""
    return {path: _states(document, document.head) for path, document in site.documents.items()}


def states_after(site: Site, plan: Plan) -> States:
    """Returns each document's fields as they will be once a plan is carried out."""
    return {path: _states(document, plan.head_after(document)) for path, document in site.documents.items()}


def _states(document: Document, head: Head) -> dict[str, FieldState]:
    states = {}
    for field, name in FIELDS.items():
        tags = head.named(name)
        count = len(tags) if document.is_page else 0
        if name in head.generated:
            states[field] = FieldState(head.generated[name], generated=True, tags=max(count, 1))
        else:
            is_broken = any(tag.broken for tag in tags)
            states[field] = FieldState(head.value(name).strip(), tags=count, broken=is_broken)
    return states


def faults_in(site: Site, states: States) -> dict[str, list[Fault]]:
    """Finds what is wrong with each document's fields. A file of a format that is never changed has no faults."""
    sharers = _sharers_of_values(site, states)
    fields = list(FIELDS)
    if not site.config.max_keywords:
        fields.remove("keywords")
    faults: dict[str, list[Fault]] = {}
    for path, document in site.documents.items():
        faults[path] = []
        if not writer_of(path):
            continue
        for field in fields:
            state = states[path][field]
            sharer_count = len(sharers[_value_key(field, state, document)])
            faults[path] += _faults(field, state, document, sharer_count, site)
    return faults


def is_usable(faults: list[Fault], field: str = "") -> bool:
    """Whether one field, or else all three, can be used in spite of these faults."""
    return not any(fault.unusable and field in ("", fault.field) for fault in faults)


def _sharers_of_values(site: Site, states: States) -> dict[tuple[str, str, str], set[str]]:
    """Returns the documents that have each value, by its `_value_key`.

    Copies of one page may share a derived description or keywords. There a document is known by its text and not by
    its path, so that copies count as one.
    """
    sharers = defaultdict(set)
    for path, document in site.documents.items():
        for field in FIELDS:
            state = states[path][field]
            sharer = path
            if field != "title" and state.generated:
                sharer = document.body.text or path
            sharers[_value_key(field, state, document)].add(sharer)
    return sharers


def _value_key(field: str, state: FieldState, document: Document) -> tuple[str, str, str]:
    """Returns a key that is equal for values that repeat each other. Translations may share their title."""
    language = document.lang if field == "title" else ""
    return field, state.text, language


def _faults(field: str, state: FieldState, document: Document, sharer_count: int, site: Site) -> Iterator[Fault]:
    """Yields the faults of one field. `sharer_count` documents have its value."""
    yield from _tag_faults(field, state)
    text = state.text
    if not text and state.tags:
        yield Fault(field, "empty", f"The {field} tag is empty", "Write your own")
    elif not text:
        yield Fault(field, "missing", f"No {field}", "Write your own")
    elif _is_placeholder(field, state, document):
        problem = f'"{text[:_PLACEHOLDER_CHARACTERS_SHOWN]}" is a placeholder'
        yield Fault(field, "placeholder", problem, "Write your own")
    else:
        yield from _text_faults(field, state, sharer_count)
        if field == "description":
            yield from _description_length_faults(state, document, site.config.description_length)
        else:
            yield from _title_or_keywords_length_faults(field, state)


def _tag_faults(field: str, state: FieldState) -> Iterator[Fault]:
    """Yields faults for several tags where there should be one, and for a malformed tag."""
    if state.tags > 1:
        which = "first" if field == "title" else "last"
        problem = f"{state.tags} {field} tags, of which the {which} counts"
        yield Fault(field, "duplicate", problem, "Keep one", unusable=False)
    if state.broken:
        yield Fault(field, "broken", f"A quotation mark ends the {field} tag early", "Write it as &quot;")


def _text_faults(field: str, state: FieldState, sharer_count: int) -> Iterator[Fault]:
    """Yields faults for HTML in an authored value, and for a value that other documents have too."""
    if not state.generated and MARKUP.search(state.text[:_CHARACTERS_SEARCHED_FOR_MARKUP]):
        problem = f"HTML in the {field} shows as it is typed"
        yield Fault(field, "markup", problem, "Take it out", unusable=field != "title")
    if sharer_count > 1:
        problem = f"{sharer_count:,} documents have the same {field}"
        is_authored_keywords = field == "keywords" and not state.generated
        is_unusable = field == "description" or is_authored_keywords
        yield Fault(field, "repeated", problem, "Give each its own", unusable=is_unusable)


def _is_placeholder(field: str, state: FieldState, document: Document) -> bool:
    """Whether a value only stands in for a real one.

    Of the derived values, only a description can be one, when its page is: "Kilns: Lorem ipsum dolor…".
    """
    if not state.generated:
        if field == "title":
            return is_placeholder_title(state.text, document)
        return is_placeholder(state.text)
    if field == "description":
        without_subject = state.text.split(": ", 1)[-1]
        return is_placeholder(state.text) or is_placeholder(without_subject)
    return False


def _description_length_faults(state: FieldState, document: Document, longest: int) -> Iterator[Fault]:
    length = width(state.text)
    if length > longest:
        yield _too_long("description", length, longest, unusable=length > 2 * longest)
        return
    shortest = min(SHORTEST, longest // 2)
    if length >= shortest or _is_quoted_from(state.text, document):
        return
    is_unusable = length < _SHORTEST_USABLE_DESCRIPTION
    if is_unusable or not state.generated:
        problem = f"The description has only {length} characters"
        yield Fault("description", "too-short", problem, "Say in a sentence what it is about", unusable=is_unusable)


def _title_or_keywords_length_faults(field: str, state: FieldState) -> Iterator[Fault]:
    columns = width(state.text)
    if field == "title" and columns > LONGEST_TITLE:
        yield _too_long(field, columns, LONGEST_TITLE, unusable=False)
    elif field == "keywords" and not state.generated and len(state.text) > LONGEST_KEYWORD_LIST:
        yield _too_long(field, len(state.text), LONGEST_KEYWORD_LIST, unusable=False)
    elif columns < _SHORTEST_TITLE_OR_KEYWORDS:
        yield Fault(field, "too-short", f"One character is too little for the {field}", "Say more", unusable=False)


def _too_long(field: str, length: int, longest: int, unusable: bool) -> Fault:
    problem = f"{length:,} characters of {field}, where {longest} are shown"
    return Fault(field, "too-long", problem, "Shorten it", unusable)


def _is_quoted_from(text: str, document: Document) -> bool:
    """Whether a text is a summary line or a sentence that the document itself has."""
    sentence = text.rstrip(_FULL_STOPS).lower()
    if width(sentence) < _SHORTEST_QUOTED_DESCRIPTION:
        return False
    for _, line in document.body.select((Kind.SUMMARY, Kind.PROSE, Kind.CELL)):
        line = line.rstrip(_FULL_STOPS).lower()
        if line.endswith(sentence) or f"{sentence}." in line or f"{sentence}。" in line:
            return True
    return False
