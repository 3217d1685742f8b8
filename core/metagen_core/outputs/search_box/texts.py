"""Gathers all that is searched of a document: its fields, and its body in parts."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...derive.metadata import Derived
from ...derive.title import name_and_folders
from ...language.words import WordTable
from ...model import HEADINGS, Kind
from ...site.site import Site
from ...system.arrays import Array
from ..records import Record, indexed_tags
from .terms import HAS_PAIRED, terms_of

PART_SIZE = 12_000
"""Characters. A document's text is cut into parts, so that an excerpt does not cost a whole manual."""
MOST_PARTS = 1023
KEYWORDS, DESCRIPTION = len(Kind), len(Kind) + 1
"""Two more kinds of line."""
_MOST_KEYWORDS = 30


class Text(NamedTuple):
    """One document's lines: a line for each field, then the body."""

    words: Array
    kinds: bytes
    paired: str
    """The same lines as text, if any of them is in a script that is searched by pairs."""
    title_terms: int
    first_body_line: int
    part_starts: Sequence[int]


def texts_of(site: Site, derived: Derived, records: Mapping[str, Record], table: WordTable) -> list[Text]:
    """The text of each record. Keywords and paths bring words of their own, which are added to `table`."""
    is_paired = np.array([not form.isascii() and bool(HAS_PAIRED.search(form)) for form in table.forms], bool)
    texts = []
    for path, record in records.items():
        fields, document = _fields(site, derived, path, record), site.documents[path]
        lines = "".join(text.replace("\x00", " ").replace("\n", " ") + "\n" for text in fields.values())
        words, kinds, body = table.encode_lines(lines), bytes(fields.keys()), ""
        has_pairs = not lines.isascii() and bool(HAS_PAIRED.search(lines))
        if site.config.index_text and document.body.kinds:
            words, kinds, body = (
                np.concatenate([words, document.words]),
                kinds + document.body.kinds,
                document.body.text,
            )
            has_pairs = has_pairs or bool(is_paired[document.words].any())
        title_terms = len(set(terms_of(record["title"])))
        texts.append(Text(words, kinds, lines + body if has_pairs else "", title_terms, len(fields), part_starts(body)))
    return texts


def part_starts(text: str) -> list[int]:
    """The number of the line with which each part after the first begins."""
    starts: list[int] = []
    position = line = 0
    while len(starts) < MOST_PARTS - 1 and (cut := text.find("\n", position + PART_SIZE)) >= 0:
        line += text.count("\n", position, cut + 1)
        position = cut + 1
        starts.append(line)
    return starts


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
    if not site.config.index_text:
        fields[Kind.HEADING] = ", ".join(text for _, text in document.body.select(HEADINGS))
    return fields
