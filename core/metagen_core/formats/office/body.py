"""Turns anydoc's tree of blocks into a Body, in reading order."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

import anydoc

from ...language.text import clean
from ...model import Block, Body, Kind

MOST_BLOCKS = 50_000
MOST_CHARACTERS = 5_000_000
_OPENING_BLOCKS = 3
"""A heading that comes later names a part of the document, not the whole."""
_MOST_HEADING_CHARACTERS = 200
"""A longer heading is a paragraph, since authors also use a heading's style to make a paragraph bold."""
_MOST_CELL_CHARACTERS = 100
"""A longer paragraph in a table is prose, since authors also use tables to lay out a page."""


def body_of(content: anydoc.Document, text_boxes: Iterable[str], is_spreadsheet: bool) -> Body:
    """Returns a document's text and then that of its text boxes, as far as the limits allow."""
    boxed = (Block(Kind.PROSE, clean(text)) for text in text_boxes)
    blocks = list(_within_limits(chain(_Walk(content).all_blocks(), boxed)))
    if not is_spreadsheet:  # A spreadsheet's headings are the names of its sheets, so none is the main one.
        _mark_main_heading(blocks)
    return Body.of(blocks)


def _mark_main_heading(blocks: list[Block]) -> None:
    """Makes the first heading of the highest level the main one, if it is among the opening blocks."""
    levels = [block.level for block in blocks if block.kind is Kind.HEADING]
    if not levels:
        return
    highest_level = min(levels)
    for number, block in enumerate(blocks[:_OPENING_BLOCKS]):
        if block.level == highest_level:
            blocks[number] = block._replace(kind=Kind.MAIN_HEADING)
            return


def _within_limits(blocks: Iterable[Block]) -> Iterator[Block]:
    """Yields the blocks that have text, up to the limits on their number and their total length."""
    room = MOST_CHARACTERS
    with_text = (block for block in blocks if block.text)
    for block in islice(with_text, MOST_BLOCKS):
        yield block._replace(text=block.text[:room].rstrip())
        room -= len(block.text)
        if room <= 0:
            return


class _Walk:
    """One pass over a document, which notes the footnotes that its text refers to."""

    def __init__(self, content: anydoc.Document) -> None:
        self._content = content
        self._cited: set[str | None] = set()

    def all_blocks(self) -> Iterator[Block]:
        """Yields the text, and then its footnotes. A footnote whose mark was hidden is left out too."""
        yield from self._blocks(self._content.blocks, Kind.PROSE)
        for note in self._content.notes:
            if note.id in self._cited:
                yield from self._blocks(note.blocks, Kind.ASIDE)

    def _blocks(self, blocks: Iterable[anydoc.Block], kind: Kind) -> Iterator[Block]:
        """Yields our blocks for anydoc's. `kind` is what a plain paragraph counts as in this place."""
        for block in blocks:
            match block.kind:
                case "heading" | "paragraph":
                    text = clean(self._text(block.content))
                    if block.level and len(text) <= _MOST_HEADING_CHARACTERS:
                        yield Block(Kind.HEADING, text, level=block.level)
                    elif kind is Kind.CELL and len(text) > _MOST_CELL_CHARACTERS:
                        yield Block(Kind.PROSE, text)
                    else:
                        yield Block(kind, text)
                case "code_block":
                    yield Block(Kind.CODE, clean(block.text or ""))
                case "block_quote":
                    yield from self._blocks(block.blocks or (), kind)
                case "list" if items := block.list:
                    for item in items.items:
                        yield from self._blocks(item.blocks, Kind.ITEM)
                case "table" if table := block.table:
                    cell_kind = Kind.CELL if table.kind == "data" else kind
                    yield from self._cells(table, cell_kind)

    def _cells(self, table: anydoc.Table, kind: Kind) -> Iterator[Block]:
        for row in table.grid:
            for slot in row:
                if cell := slot.cell:
                    yield from self._blocks(cell.blocks, kind)

    def _text(self, inlines: Iterable[anydoc.Inline] | None) -> str:
        """Returns a paragraph's text, and notes the footnotes that it refers to."""
        pieces = []
        for inline in inlines or ():
            match inline.kind:
                case "text":
                    pieces.append(inline.text or "")
                case "link":
                    pieces.append(self._text(inline.content))
                case "note_ref":
                    self._cited.add(inline.note_id)
                case "line_break" | "image" | "math" | "checkbox":
                    pieces.append(" ")
        return "".join(pieces)
