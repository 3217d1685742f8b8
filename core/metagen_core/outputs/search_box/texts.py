"""Gathers all that is searched of a document: its fields, and its body in parts."""

from collections.abc import Iterable, Sequence
from itertools import chain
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
"""Characters. A document's text is cut into parts, so that an excerpt does not cost a whole manual."""
PARTS = 1024
"""The most that a document has. Part 0 is its fields."""
# More kinds of line, beside those of `Kind`.
KEYWORDS = len(Kind)
DESCRIPTION = KEYWORDS + 1
ENTRY = KEYWORDS + 2
"""An item or a cell with an anchor, such as an option in a list of them."""
NAMES = KEYWORDS + 3
"""The names of places in a document, from its anchors and from the links to them."""
_MOST_KEYWORDS = 30
_NOT_OF_PAIRED = bytes([*range(0xE0), 0xE2])
_SHORTEST_PIECE = 4
"""Soft hyphens also part mere syllables."""


class Lines(NamedTuple):
    """Some documents' bodies, or their fields, end to end."""

    forms: list[str]
    words: Array
    """Numbers into `forms`."""
    is_line_end: Array
    kinds: bytes
    places: Array
    """For each line, its document's number among these times PARTS, plus its part."""
    lengths: Sequence[int] = ()
    """Of fields only: how many words each document has in them, and how many terms in its title."""
    title_terms: Sequence[int] = ()


class Fields(NamedTuple):
    """What is searched of a document apart from its body: a line for each field, of which the first is the title."""

    lines: str
    kinds: bytes


def lines_of_bodies(documents: Sequence[Document], table: WordTable) -> Lines:
    """`table` is the one that numbers the documents' words."""
    words, kinds, places = [], [], []
    for number, document in enumerate(documents):
        body = document.body
        words.append(_unbroken(body.lines, table) if _has_paired(body.text) else document.words)
        kinds.append(kinds_of(body))
        parts = 1 + np.searchsorted(part_starts(body.text), np.arange(len(body.kinds)), "right")
        places.append(number * PARTS + parts)
    return _lines(table, words, kinds, np.concatenate(places))


def lines_of_fields(documents: Sequence[Fields]) -> Lines:
    """The same for the documents' fields."""
    table = WordTable()
    words, lengths, title_terms = [], [], []
    for fields in documents:
        lines = fields.lines.split("\n")[:-1]
        as_words = table.encode_lines(fields.lines)
        words.append(_unbroken(lines, table) if _has_paired(fields.lines) else as_words)
        lengths.append(len(as_words))
        title_terms.append(
            len({fold(term) for term, role in terms_in(without_numbering(lines[0])) if role is TermRole.WORD})
        )
    kinds = [fields.kinds for fields in documents]
    places = np.repeat(np.arange(len(documents)) * PARTS, list(map(len, kinds)))
    return _lines(table, words, kinds, places)._replace(lengths=lengths, title_terms=title_terms)


def _lines(table: WordTable, pieces: Sequence[Array], kinds: Sequence[bytes], places: Array) -> Lines:
    words = np.concatenate(pieces)
    return Lines(*table.extract(words), words == LINE, b"".join(kinds), places)


def fields_of(site: Site, derived: Derived, path: str, record: Record, names: Sequence[str]) -> Fields:
    """One document's fields."""
    texts = _fields(site, derived, path, record)
    texts[NAMES] = ", ".join(names)
    lines = "".join(text.replace("\x00", " ").replace("\n", " ") + "\n" for text in texts.values())
    return Fields(lines, bytes(texts.keys()))


def _has_paired(text: str) -> bool:
    """The pattern is slow on a long text, so the bytes that open such characters in UTF-8 are looked for first."""
    if text.isascii():
        return False
    rest = text.encode(errors="replace").translate(None, _NOT_OF_PAIRED)
    return bool(rest) and HAS_PAIRED.search(text) is not None


def compounds_in(site: Site, paths: Iterable[str]) -> dict[str, list[str]]:
    """The pieces of each word that these documents write with soft hyphens."""
    spellings = sorted({word for path in paths for word in site.documents[path].hyphenated})
    pieces = (word.split(SOFT_HYPHEN) for word in spellings)
    return {"".join(word): [piece for piece in word if len(piece) >= _SHORTEST_PIECE] for word in pieces}


def part_starts(text: str) -> list[int]:
    """The number of the line with which each part of a body after the first begins."""
    starts: list[int] = []
    position = line = 0
    while len(starts) < PARTS - 2 and (cut := text.find("\n", position + PART_SIZE)) >= 0:
        line += text.count("\n", position, cut + 1)
        position = cut + 1
        starts.append(line)
    return starts


def _unbroken(lines: Iterable[str], table: WordTable) -> Array:
    """Numbers for all that stands between spaces, since pairs of characters straddle a dictionary's words."""
    numbers = ([*(table.number(WHOLE + chunk) for chunk in line.split()), LINE] for line in lines)
    return np.fromiter(chain.from_iterable(numbers), np.int32)


def kinds_of(body: Body) -> bytes:
    """Each line's kind, for the search."""
    kinds = bytearray(body.kinds)
    for number in body.anchors:
        if kinds[number] in (Kind.ITEM, Kind.CELL):
            kinds[number] = ENTRY
    return bytes(kinds)


def _fields(site: Site, derived: Derived, path: str, record: Record) -> dict[int, str]:
    """By kind of line. The title comes first."""
    document, evidence = site.documents[path], derived.evidence[path]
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
