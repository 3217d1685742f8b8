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
_FEWEST_COLUMNS = 20


class FieldState(NamedTuple):
    """One field of one document."""

    text: str = ""
    generated: bool = False
    tags: int = 0
    broken: bool = False


class Fault(NamedTuple):
    """What is wrong with one field of one document."""

    field: str
    kind: str
    problem: str
    remedy: str
    unusable: bool = True


States = dict[str, dict[str, FieldState]]
"""By path, then by field."""


def states_now(site: Site) -> States:
    """Each document's fields as they stand."""
    return {path: _states(document, document.head) for path, document in site.documents.items()}


def states_after(site: Site, plan: Plan) -> States:
    """Each document's fields once a plan is carried out."""
    return {path: _states(document, plan.head_after(document)) for path, document in site.documents.items()}


def _states(document: Document, head: Head) -> dict[str, FieldState]:
    states = {}
    for field, name in FIELDS.items():
        tags = head.named(name)
        count = len(tags) if document.is_page else 0
        if name in head.generated:
            states[field] = FieldState(head.generated[name], True, max(count, 1))
        else:
            states[field] = FieldState(head.value(name).strip(), False, count, any(tag.broken for tag in tags))
    return states


def faults_in(site: Site, states: States) -> dict[str, list[Fault]]:
    """What is wrong with each document's fields."""
    # Copies of one page may share derived values, and translations their title.
    sharers: dict[tuple[str, str, str], set[str]] = defaultdict(set)

    def key(field: str, path: str) -> tuple[str, str, str]:
        return field, states[path][field].text, site.documents[path].lang if field == "title" else ""

    for path, document in site.documents.items():
        for field in FIELDS:
            may_be_copy = field != "title" and states[path][field].generated
            sharers[key(field, path)].add((may_be_copy and document.body.text) or path)
    fields = [field for field in FIELDS if field != "keywords" or site.config.max_keywords]
    return {
        path: [
            fault
            for field in (fields if writer_of(path) else ())
            for fault in _faults(field, states[path][field], document, len(sharers[key(field, path)]), site)
        ]
        for path, document in site.documents.items()
    }


def is_usable(faults: list[Fault], field: str = "") -> bool:
    """Whether one field, or else all three, can be used in spite of these faults."""
    return not any(fault.unusable and field in ("", fault.field) for fault in faults)


def _faults(field: str, state: FieldState, document: Document, sharers: int, site: Site) -> Iterator[Fault]:
    text = state.text
    if state.tags > 1:
        which = "first" if field == "title" else "last"
        yield Fault(field, "duplicate", f"{state.tags} {field} tags, of which the {which} counts", "Keep one", False)
    if state.broken:
        yield Fault(field, "broken", f"A quotation mark ends the {field} tag early", "Write it as &quot;")
    if not text and state.tags:
        yield Fault(field, "empty", f"The {field} tag is empty", "Write your own")
    elif not text:
        yield Fault(field, "missing", f"No {field}", "Write your own")
    elif _is_placeholder(field, state, document):
        yield Fault(field, "placeholder", f'"{text[:60]}" is a placeholder', "Write your own")
    else:
        if not state.generated and MARKUP.search(text[:2000]):
            yield Fault(field, "markup", f"HTML in the {field} shows as it is typed", "Take it out", field != "title")
        if sharers > 1:
            is_unusable = field == "description" or (field == "keywords" and not state.generated)
            yield Fault(
                field, "repeated", f"{sharers:,} documents have the same {field}", "Give each its own", is_unusable
            )
        yield from _length_faults(field, state, document, site)


def _is_placeholder(field: str, state: FieldState, document: Document) -> bool:
    """A derived description is one too if its page is: "Kilns: Lorem ipsum dolor…"."""
    if field == "title":
        return not state.generated and is_placeholder_title(state.text, document)
    if field == "description" and state.generated:
        return is_placeholder(state.text) or is_placeholder(state.text.split(": ", 1)[-1])
    return not state.generated and is_placeholder(state.text)


def _length_faults(field: str, state: FieldState, document: Document, site: Site) -> Iterator[Fault]:
    length = len(state.text) if field == "keywords" else width(state.text)
    limits = {"title": LONGEST_TITLE, "description": site.config.description_length, "keywords": LONGEST_KEYWORD_LIST}
    longest = limits[field]
    if length > longest and not (state.generated and field == "keywords"):
        is_unusable = field == "description" and length > 2 * longest
        yield Fault(
            field, "too-long", f"{length:,} characters of {field}, where {longest} are shown", "Shorten it", is_unusable
        )
    elif field == "description" and length < min(SHORTEST, longest // 2) and not _is_own_line(state.text, document):
        if length < _FEWEST_COLUMNS or not state.generated:
            problem, remedy = f"The description has only {length} characters", "Say in a sentence what it is about"
            yield Fault(field, "too-short", problem, remedy, length < _FEWEST_COLUMNS)
    elif field != "description" and width(state.text) < 2:
        yield Fault(field, "too-short", f"One character is too little for the {field}", "Say more", False)


def _is_own_line(text: str, document: Document) -> bool:
    """Whether it is a summary line or a sentence that the document itself has."""
    wanted = text.rstrip(".。").lower()
    lines = (line.rstrip(".。").lower() for _, line in document.body.select((Kind.SUMMARY, Kind.PROSE, Kind.CELL)))
    return width(wanted) >= 8 and any(
        line.endswith(wanted) or f"{wanted}." in line or f"{wanted}。" in line for line in lines
    )
