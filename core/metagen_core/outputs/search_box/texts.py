"""Gathers all that is searched of a document: its fields, and its body in parts."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ...derive.metadata import Derived
from ...derive.paths import name_and_folders
from ...language.link_text import without_numbering
from ...language.text import SOFT_HYPHEN
from ...language.word_table import WordTable
from ...language.words import LINE, WHOLE
from ...model import HEADINGS, Body, Document, Kind
from ...site.site import Site
from ...system.arrays import Array
from ..records import Record, indexed_tags
from .terms import HAS_PAIRED, TermRole, fold, terms_in

PART_SIZE = 12_000
"""In characters. A document's text is cut into parts, so that showing an excerpt does not fetch a whole manual."""
PARTS = 1024
"""The most parts that a document can have. Part 0 is its fields."""
# More kinds of line, beside those of `Kind`.
KEYWORDS = len(Kind)
DESCRIPTION = KEYWORDS + 1
ENTRY = KEYWORDS + 2
"""An item or a cell with an anchor, such as an option in a list of them."""
NAMES = KEYWORDS + 3
"""The names of places in a document, from its anchors and from the links to them."""
_MOST_KEYWORDS = 30
_NOT_PAIRED_LEAD_BYTES = bytes([*range(0xE0), 0xE2])
"""The bytes that cannot start a character of a paired script in UTF-8."""
_SHORTEST_PIECE = 4
"""In letters. Soft hyphens also separate mere syllables, which are not worth searching for."""


class Lines(NamedTuple):
    """The lines of some documents' bodies, or of their fields, end to end."""

    forms: list[str]
    """The distinct words."""
    words: Array
    """For each word of the text and each line end, in order: an index into `forms`."""
    is_line_end: Array
    """For each entry of `words`: whether it is a line end."""
    kinds: bytes
    """For each line: its kind."""
    places: Array
    """For each line: its document's number in the batch times PARTS, plus the number of its part."""
    lengths: Sequence[int] = ()
    """Only for fields: how many words each document has in them."""
    title_terms: Sequence[int] = ()
    """Only for fields: how many distinct terms each document has in its title."""


class Fields(NamedTuple):
    """What is searched of a document apart from its body: a line for each field, of which the first is the title."""

    lines: str
    kinds: bytes


def lines_of_bodies(documents: Sequence[Document], table: WordTable) -> Lines:
    """Joins the bodies of some documents. `table` is the one that numbers the documents' words."""
    words = []
    kinds = []
    places = []
    for number, document in enumerate(documents):
        body = document.body
        if _has_paired(body.text):
            words.append(_split_at_spaces(body.lines, table))
        else:
            words.append(document.words)
        kinds.append(kinds_of(body))
        part_by_line = 1 + np.searchsorted(part_starts(body.text), np.arange(len(body.kinds)), "right")
        places.append(number * PARTS + part_by_line)
    return _lines(table, words, kinds, np.concatenate(places))


def lines_of_fields(documents: Sequence[Fields]) -> Lines:
    """Joins the fields of some documents."""
    table = WordTable()
    words = []
    lengths = []
    title_terms = []
    for fields in documents:
        lines = fields.lines.split("\n")[:-1]
        as_words = table.encode_lines(fields.lines)
        if _has_paired(fields.lines):
            words.append(_split_at_spaces(lines, table))
        else:
            words.append(as_words)
        lengths.append(len(as_words))
        title_terms.append(_count_title_terms(lines[0]))
    kinds = [fields.kinds for fields in documents]
    places = np.repeat(np.arange(len(documents)) * PARTS, list(map(len, kinds)))
    return _lines(table, words, kinds, places)._replace(lengths=lengths, title_terms=title_terms)


def _count_title_terms(title: str) -> int:
    """Counts the distinct words of a title, without any numbering."""
    terms = terms_in(without_numbering(title))
    return len({fold(term) for term, role in terms if role is TermRole.WORD})


def _lines(table: WordTable, words_by_document: Sequence[Array], kinds: Sequence[bytes], places: Array) -> Lines:
    """Joins the documents' words, which are numbers in `table`, and renumbers them so that the table is not needed."""
    words = np.concatenate(words_by_document)
    forms, renumbered = table.extract(words)
    return Lines(forms, renumbered, is_line_end=words == LINE, kinds=b"".join(kinds), places=places)


def fields_of(site: Site, derived: Derived, path: str, record: Record, names: Sequence[str]) -> Fields:
    """Returns one document's fields. `names` are the names of places in it, from `pointers_among`."""
    texts = _fields(site, derived, path, record)
    texts[NAMES] = ", ".join(names)
    lines = "".join(text.replace("\x00", " ").replace("\n", " ") + "\n" for text in texts.values())
    return Fields(lines, bytes(texts.keys()))


def _has_paired(text: str) -> bool:
    """Returns whether a text has a script that is searched by pairs of characters.

    The pattern is slow on a long text, so the bytes that start such characters in UTF-8 are looked for first.
    """
    if text.isascii():
        return False
    lead_bytes = text.encode(errors="replace").translate(None, _NOT_PAIRED_LEAD_BYTES)
    return bool(lead_bytes) and HAS_PAIRED.search(text) is not None


def compounds_in(site: Site, paths: Iterable[str]) -> dict[str, list[str]]:
    """Maps each word that these documents write with soft hyphens to its pieces."""
    spellings: set[str] = set()
    for path in paths:
        spellings.update(site.documents[path].hyphenated)
    compounds = {}
    for spelling in sorted(spellings):
        pieces = spelling.split(SOFT_HYPHEN)
        compounds["".join(pieces)] = [piece for piece in pieces if len(piece) >= _SHORTEST_PIECE]
    return compounds


def part_starts(text: str) -> list[int]:
    """Returns the number of the first line of each part of a body, except the first part."""
    starts: list[int] = []
    position = 0
    line = 0
    while len(starts) < PARTS - 2:  # The fields and the first part take the other two.
        cut = text.find("\n", position + PART_SIZE)
        if cut < 0:
            break
        line += text.count("\n", position, cut + 1)
        position = cut + 1
        starts.append(line)
    return starts


def _split_at_spaces(lines: Iterable[str], table: WordTable) -> Array:
    """Returns a number from `table` for each run of text between spaces, and `LINE` after each line.

    The usual split into dictionary words will not do for a paired script, since a pair may straddle two words.
    """
    numbers = []
    for line in lines:
        numbers += [table.number(WHOLE + chunk) for chunk in line.split()]
        numbers.append(LINE)
    return np.array(numbers, np.int32)


def kinds_of(body: Body) -> bytes:
    """Returns the kind of each line for the search, in which an item or a cell with an anchor is an `ENTRY`."""
    kinds = bytearray(body.kinds)
    for number in body.anchors:
        if kinds[number] in (Kind.ITEM, Kind.CELL):
            kinds[number] = ENTRY
    return bytes(kinds)


def _fields(site: Site, derived: Derived, path: str, record: Record) -> dict[int, str]:
    """Returns the text of each of a document's fields, by kind of line. The title comes first."""
    document = site.documents[path]
    evidence = derived.evidence[path]
    name, folders = name_and_folders(path)
    lines = zip(evidence.kinds, evidence.text.split("\n"), strict=False)
    tags = [*record.get("tags", ()), *indexed_tags(site, document, derived.metadata[path]).values()]
    fields = {
        Kind.TITLE: record["title"],
        Kind.FILE_NAME: name,
        Kind.FOLDER: " ".join(folders),
        Kind.LINK_TEXT: ", ".join(text for kind, text in lines if kind == Kind.LINK_TEXT),
        KEYWORDS: ", ".join([*record["keywords"][:_MOST_KEYWORDS], *tags]),
        DESCRIPTION: record["description"],
    }
    if "text" not in record:
        fields[Kind.HEADING] = ", ".join(text for _, text in document.body.select(HEADINGS))
    return fields
