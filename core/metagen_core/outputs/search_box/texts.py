"""Gathers all that is searched of a document: its fields, and its body in parts."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from ...derive.metadata import Derived
from ...derive.title import name_and_folders
from ...language.link_text import without_numbering
from ...language.text import SOFT_HYPHEN
from ...language.words import LINE, WHOLE, WordTable
from ...model import HEADINGS, Body, Kind
from ...site.site import Site
from ...system.arrays import Array
from ..records import Record, indexed_tags
from .terms import HAS_PAIRED, Role, fold, terms_in

PART_SIZE = 12_000
"""Characters. A document's text is cut into parts, so that an excerpt does not cost a whole manual."""
PARTS = 1024
"""The most that a document has. Part 0 is its fields."""
KEYWORDS, DESCRIPTION, ENTRY = range(len(Kind), len(Kind) + 3)
"""More kinds of line. An entry is an item or a cell with an anchor, such as an option in a list of them."""
_MOST_KEYWORDS = 30
_SHORTEST_PIECE = 4
"""Soft hyphens also part mere syllables."""


class Text(NamedTuple):
    """One document's lines: a line for each field, then the body."""

    words: Sequence[Array]
    """In pieces, so that the body's are not copied."""
    kinds: bytes
    parts: Array
    """Each line's."""
    length: int
    """In words."""
    title_terms: int


def texts_of(site: Site, derived: Derived, records: Mapping[str, Record], table: WordTable) -> list[Text]:
    """The text of each record. Keywords and paths bring words of their own, which are added to `table`."""
    is_paired = np.array([not form.isascii() and bool(HAS_PAIRED.search(form)) for form in table.forms], bool)
    texts = []
    for path, record in records.items():
        fields, document = _fields(site, derived, path, record), site.documents[path]
        lines = "".join(text.replace("\x00", " ").replace("\n", " ") + "\n" for text in fields.values())
        body, body_words = (document.body, document.words) if "text" in record else (Body(), document.words[:0])
        words = [table.encode_lines(lines), body_words]
        length = sum(map(len, words))
        if is_paired[body_words].any() or (not lines.isascii() and HAS_PAIRED.search(lines)):
            words = [_unbroken(lines.split("\n")[:-1] + body.lines, table)]
        parts = 1 + np.searchsorted(part_starts(body.text), np.arange(-len(fields), len(body.kinds)), "right")
        parts[: len(fields)] = 0
        titled = {fold(term) for term, role in terms_in(without_numbering(record["title"])) if role is Role.WORD}
        texts.append(Text(words, bytes(fields.keys()) + _kinds_of(body), parts.astype(np.int16), length, len(titled)))
    return texts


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


def _kinds_of(body: Body) -> bytes:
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
