"""Finds where a Word 97 file keeps its text, and which formatting each part has.

Names such as Clx and Prm are those of the specification, [MS-DOC].
"""

from bisect import bisect_right
from collections.abc import Iterator
from struct import unpack_from
from typing import NamedTuple

# The modifiers that matter here. A modifier (Sprm) sets one property of some text.
DELETED = 0x0800  # sprmCFRMarkDel
HIDDEN = 0x083C  # sprmCFVanish
CHARACTER_STYLE = 0x4A30  # sprmCIstd
Modifiers = dict[int, int]
"""Some text's formatting: the operand of each of those modifiers that it has."""

_SHORT_MODIFIERS = {0x41: DELETED, 0x5C: HIDDEN}
"""The modifiers by their short numbers, which a Prm0 uses."""
_OPERAND_SIZES = (1, 1, 2, 4, 2, 2, None, 3)
"""An operand's bytes, by its modifier's top three bits. None where the operand begins with its size."""

# Where the file's header points at structures in the table stream.
_STYLES = 0xA2  # Stshf
_CHARACTER_PAGES = 0xFA  # PlcBteChpx
_PARAGRAPH_PAGES = 0x102  # PlcBtePapx
_PIECES = 0x1A2  # Clx

POSITION_BYTES = 4
_PIECE_ENTRY_BYTES = 8
_PAGE_BYTES = 512
_PAGE_NUMBER_BYTES = 4
_PAGE_NUMBER_MASK = 0x3FFFFF
_CHARACTER_ENTRY_BYTES = 1
_PARAGRAPH_ENTRY_BYTES = 13
_SHARED_FORMATTING = 1
"""The byte that opens a Prc, which is formatting that pieces refer to by its number."""
_ONE_BYTE_TEXT = 1 << 30
"""The flag in a piece's offset which says that each of its characters has one byte, and not two."""
_PARAGRAPH_STYLE_KIND = 1
_CHARACTER_STYLE_KIND = 2


class Piece(NamedTuple):
    """A stretch of the text."""

    offsets: range
    """Where its characters are in the main stream. The step is the width of one."""
    position: int
    """The number of its first character in the text."""
    modifiers: Modifiers


class StyleRecord(NamedTuple):
    """A style's definition (STD)."""

    offset: int
    """Where it is in the table stream. It begins with the number of the built-in style that it is."""
    parent: int
    modifiers: Modifiers


class Streams(NamedTuple):
    """The two streams that hold the text and its formatting."""

    main: bytearray
    table: bytearray

    def span(self, pointer: int) -> tuple[int, int]:
        """The offset and length of a structure in the table stream."""
        offset, length = unpack_from("<II", self.main, pointer)
        return offset, length


class Runs:
    """The formatting of stretches of the main stream."""

    def __init__(self, runs: Iterator[tuple[int, Modifiers]]) -> None:
        ordered = sorted(runs, key=lambda run: run[0])
        self._starts = [start for start, _ in ordered]
        self.modifiers = [modifiers for _, modifiers in ordered]

    def at(self, offset: int) -> Modifiers:
        """Returns the formatting of the character at an offset."""
        number = bisect_right(self._starts, offset)
        if not number:
            return {}
        return self.modifiers[number - 1]


def pieces(streams: Streams) -> Iterator[Piece]:
    """Yields the text's pieces in reading order. A file that was saved quickly has many, and formatting on them."""
    table = streams.table
    offset, _ = streams.span(_PIECES)
    shared_formatting = []
    while table[offset] == _SHARED_FORMATTING:
        size = _uint16(table, offset + 1)
        offset += 3
        shared_formatting.append(_modifiers(table[offset : offset + size]))
        offset += size

    # After a byte of type and four of size come a position for each piece, one more, and an entry for each piece.
    (size,) = unpack_from("<I", table, offset + 1)
    start_of_positions = offset + 5
    count = entry_count(size, _PIECE_ENTRY_BYTES)
    positions = unpack_from(f"<{count + 1}I", table, start_of_positions)
    start_of_entries = start_of_positions + POSITION_BYTES * len(positions)
    for number in range(count):
        start, prm = unpack_from("<2xIH", table, start_of_entries + _PIECE_ENTRY_BYTES * number)
        width = 2
        if start & _ONE_BYTE_TEXT:
            start = (start - _ONE_BYTE_TEXT) // 2
            width = 1
        end = start + width * (positions[number + 1] - positions[number])
        offsets = range(start, min(end, len(streams.main)), width)
        yield Piece(offsets, positions[number], _modifiers_of_piece(prm, shared_formatting))


def _modifiers_of_piece(prm: int, shared_formatting: list[Modifiers]) -> Modifiers:
    """Decodes a Prm. If its lowest bit is set, the others number some shared formatting.

    Otherwise the next seven bits are a modifier's short number, and the high byte is its operand.
    """
    if prm & 1:
        return shared_formatting[prm >> 1]
    modifier = _SHORT_MODIFIERS.get((prm >> 1) & 0x7F)
    if modifier is None:
        return {}
    return {modifier: prm >> 8}


def character_runs(streams: Streams) -> Iterator[tuple[int, Modifiers]]:
    """Yields where each run of characters starts, and its formatting."""
    for start, properties in _runs(streams, _CHARACTER_PAGES, _CHARACTER_ENTRY_BYTES):
        if not properties:
            yield start, {}
            continue
        size = properties[0]
        yield start, _modifiers(properties[1 : 1 + size])


def paragraph_runs(streams: Streams) -> Iterator[tuple[int, Modifiers]]:
    """Yields where each paragraph starts, and its style as if that were a character's."""
    for start, properties in _runs(streams, _PARAGRAPH_PAGES, _PARAGRAPH_ENTRY_BYTES):
        if not properties:
            yield start, {}
            continue
        # The style follows the size, which is in the first byte or, if that is zero, in the second.
        style_offset = 1 if properties[0] else 2
        yield start, {CHARACTER_STYLE: _uint16(properties, style_offset)}


def styles(streams: Streams) -> dict[int, StyleRecord]:
    """Returns the paragraph and character styles, by number."""
    table = streams.table
    offset, _ = streams.span(_STYLES)
    header_size, count, base_size = unpack_from("<3H", table, offset)
    offset += 2 + header_size
    records = {}
    for number in range(count):
        size = _uint16(table, offset)
        offset += 2
        record = _style_record(table[offset : offset + size], offset, base_size)
        if record is not None:
            records[number] = record
        offset += size
    return records


def _style_record(data: bytearray, offset: int, base_size: int) -> StyleRecord | None:
    """Parses a style's definition. Returns None for an empty one, or one that is for tables or lists."""
    if not data:
        return None
    kind = data[2] & 0xF
    if kind not in (_PARAGRAPH_STYLE_KIND, _CHARACTER_STYLE_KIND):
        return None
    parent = _uint16(data, 2) >> 4
    name_length = _uint16(data, base_size)
    start = base_size + 2 * (name_length + 2)  # The name's length and its closing zero are as wide as a character.
    if kind == _PARAGRAPH_STYLE_KIND:  # The paragraph's formatting comes first, padded to an even length.
        start += 2 + _uint16(data, start)
        start += start % 2
    size = _uint16(data, start)
    return StyleRecord(offset, parent, _modifiers(data[start + 2 : start + 2 + size]))


def _runs(streams: Streams, pointer: int, entry_size: int) -> Iterator[tuple[int, bytearray]]:
    """Reads pages of formatting (FKP). Yields each run's start, and the page from that run's properties on."""
    offset, length = streams.span(pointer)
    page_count = max(entry_count(length, _PAGE_NUMBER_BYTES), 0)
    start_of_numbers = offset + POSITION_BYTES * (page_count + 1)
    for page_number in unpack_from(f"<{page_count}I", streams.table, start_of_numbers):
        page_start = (page_number & _PAGE_NUMBER_MASK) * _PAGE_BYTES
        page = streams.main[page_start : page_start + _PAGE_BYTES]
        run_count = page[-1]
        start_of_entries = POSITION_BYTES * (run_count + 1)
        for run, start in enumerate(unpack_from(f"<{run_count}I", page)):
            start_of_properties = 2 * page[start_of_entries + entry_size * run]
            if start_of_properties:
                yield start, page[start_of_properties:]
            else:
                yield start, bytearray()


def _modifiers(group: bytearray) -> Modifiers:
    """Parses a list of modifiers, each of two bytes and an operand, and returns those that matter here."""
    modifiers = {}
    offset = 0
    while offset + 2 < len(group):
        modifier = _uint16(group, offset)
        offset += 2
        size = _OPERAND_SIZES[modifier >> 13]
        if size is None:
            size = 1 + group[offset]
        if modifier in (DELETED, HIDDEN, CHARACTER_STYLE):
            modifiers[modifier] = int.from_bytes(group[offset : offset + size], "little")
        offset += size
    return modifiers


def _uint16(data: bytearray, offset: int) -> int:
    return int.from_bytes(data[offset : offset + 2], "little")


def entry_count(size: int, entry_bytes: int) -> int:
    """Counts the entries in a table of this size, which has a position for each, one more, and then the entries."""
    return (size - POSITION_BYTES) // (POSITION_BYTES + entry_bytes)
