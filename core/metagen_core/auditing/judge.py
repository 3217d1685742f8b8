"""Judges titles, descriptions and keywords, as they stand or as `apply` would leave them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from ..derive.description.passages import SHORTEST
from ..derive.metadata import Derived
from ..derive.placeholders import is_placeholder, is_placeholder_title
from ..language.sentences import width
from ..model import TITLE, Document, Kind
from ..site.survey import Site
from ..tags.netinsert import LIMITS, MARKUP

FIELDS = {"title": TITLE, "description": "description", "keywords": "keywords"}
"""Each field's name in a report, and among a document's tags."""
_LONGEST_TITLE, _FEWEST_COLUMNS = 70, 20


class Held(NamedTuple):
    """One field of one document."""

    text: str = ""
    generated: bool = False
    tags: int = 0
    broken: bool = False


class Fault(NamedTuple):
    field: str
    kind: str
    message: str
    unusable: bool = True


Holdings = dict[str, dict[str, Held]]
"""By path, then by field."""


def held_now(site: Site) -> Holdings:
    def held(document: Document, name: str) -> Held:
        head, tags = document.head, document.head.named(name)
        count = len(tags) if document.type == "html" else 0
        if name in head.generated:
            return Held(head.generated[name], True, max(count, 1))
        return Held(head.value(name).strip(), False, count, any(tag.broken for tag in tags))

    return {path: {field: held(doc, name) for field, name in FIELDS.items()} for path, doc in site.documents.items()}


def held_after(site: Site, derived: Derived, unwritten: Collection[str] = ()) -> Holdings:
    holdings = held_now(site)
    for path, document in site.documents.items():
        if path not in unwritten and (site.is_writable(document) or site.config.sidecar):
            for field, name in FIELDS.items():
                value, before = derived.metadata[path].fields[name], holdings[path][field]
                if not value.authored and (value.text or before.generated):
                    holdings[path][field] = Held(value.text, True, max(before.tags, 1))
                elif value.authored and name != TITLE and (site.host or before.generated):
                    holdings[path][field] = Held(value.text, False, 1)
    return holdings


def faults_in(site: Site, holdings: Holdings) -> dict[str, list[Fault]]:
    # Copies of one page may share derived values, and translations their title.
    sharers: dict[tuple[str, str, str], set[str]] = defaultdict(set)

    def key(field: str, path: str) -> tuple[str, str, str]:
        return field, holdings[path][field].text, site.documents[path].lang if field == "title" else ""

    for path, document in site.documents.items():
        for field in FIELDS:
            may_be_copy = field != "title" and holdings[path][field].generated
            sharers[key(field, path)].add((may_be_copy and document.body.text) or path)
    fields = [field for field in FIELDS if field != "keywords" or site.config.max_keywords]
    return {
        path: [
            fault
            for field in fields
            for fault in _faults(field, holdings[path][field], document, len(sharers[key(field, path)]), site)
        ]
        for path, document in site.documents.items()
    }


def is_usable(faults: list[Fault], field: str = "") -> bool:
    return not any(fault.unusable and field in ("", fault.field) for fault in faults)


def score_of(site: Site, faults: Mapping[str, list[Fault]]) -> float:
    """A document that could not be read counts, and is not usable."""
    total = len(faults) + len(site.skipped)
    return 100 * sum(map(is_usable, faults.values())) / total if total else 0.0


def shortfall(score: float, least: float) -> str:
    shown = f"{score:.1f}" if round(score, 1) < least else f"{score:.3f}"
    return f"The score is {shown}, below the {least:g} that fail_under asks for." if score < least else ""


def _faults(field: str, held: Held, document: Document, sharers: int, site: Site) -> Iterator[Fault]:
    text = held.text
    if held.tags > 1:
        which = "first" if field == "title" else "last"
        yield Fault(field, "duplicate", f"{held.tags} {field} tags, of which the {which} counts. Keep one.", False)
    if held.broken:
        yield Fault(field, "broken", f"A quotation mark ends the {field} tag early. Write it as &quot;.")
    if not text:
        kind, state = ("empty", f"The {field} tag is empty") if held.tags else ("missing", f"No {field}")
        yield Fault(field, kind, f"{state}. Write your own, or run metagen apply.")
        return
    if not held.generated and (is_placeholder_title(text, document) if field == "title" else is_placeholder(text)):
        yield Fault(field, "placeholder", f'"{text[:60]}" is a placeholder. Write your own, or run metagen apply.')
        return
    if not held.generated and MARKUP.search(text[:2000]):
        yield Fault(field, "markup", f"HTML in the {field} shows as it is typed. Take it out.", field != "title")
    if sharers > 1:
        grave = field == "description" or (field == "keywords" and not held.generated)
        yield Fault(field, "repeated", f"{sharers:,} documents have the same {field}. Give each its own.", grave)
    yield from _length_faults(field, held, document, site)


def _length_faults(field: str, held: Held, document: Document, site: Site) -> Iterator[Fault]:
    columns = width(held.text)
    longest = {"title": _LONGEST_TITLE, "description": site.config.description_length, "keywords": LIMITS["keywords"]}[
        field
    ]
    if (len(held.text) if field == "keywords" else columns) > longest and not (held.generated and field == "keywords"):
        grave = field == "description" and columns > 2 * longest
        yield Fault(field, "too-long", f"{columns:,} columns of {field}, where {longest} are shown. Shorten it.", grave)
    elif field == "description" and columns < min(SHORTEST, longest // 2) and not _is_own_line(held.text, document):
        if columns < _FEWEST_COLUMNS or not held.generated:
            message = f"The description has only {columns} columns. Say in a sentence what the document is about."
            yield Fault(field, "too-short", message, columns < _FEWEST_COLUMNS)
    elif field != "description" and columns < 2:
        yield Fault(field, "too-short", f"One character is too little for the {field}. Say more.", False)


def _is_own_line(text: str, document: Document) -> bool:
    """Whether it is a summary line or a sentence that the document itself has."""
    wanted = text.rstrip(".。").lower()
    lines = (line.rstrip(".。").lower() for _, line in document.body.select((Kind.SUMMARY, Kind.PROSE, Kind.CELL)))
    return width(wanted) >= 8 and any(
        line.endswith(wanted) or f"{wanted}." in line or f"{wanted}。" in line for line in lines
    )
