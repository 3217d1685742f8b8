"""Where a Word 97 file keeps its text, and which formatting each part has, by [MS-DOC], whose names the notes give."""

from bisect import bisect_right
from collections.abc import Iterator
from struct import unpack_from
from typing import NamedTuple

DELETED, HIDDEN, CHARACTER_STYLE = 0x0800, 0x083C, 0x4A30
"""The modifiers sprmCFRMarkDel, sprmCFVanish and sprmCIstd."""
Modifiers = dict[int, int]
"""The operand of each of those three that some formatting has."""

_SHORT_MODIFIERS = {0x41: DELETED, 0x5C: HIDDEN}
"""By their numbers in a Prm0."""
_OPERAND_SIZES = (1, 1, 2, 4, 2, 2, None, 3)
"""By a modifier's top three bits. None where the operand begins with its size."""
_STYLES, _CHARACTER_PAGES, _PARAGRAPH_PAGES, _PIECES = 0xA2, 0xFA, 0x102, 0x1A2
"""Where the file's header points at Stshf, PlcBteChpx, PlcBtePapx and Clx."""
_PAGE = 512
_ONE_BYTE_TEXT = 1 << 30


class Piece(NamedTuple):
    """A stretch of the text."""

    offsets: range
    """Of its characters in the main stream. The step is the width of one."""
    position: int
    """The number of its first character in the text."""
    modifiers: Modifiers


class StyleRecord(NamedTuple):
    """An STD."""

    offset: int
    """In the table stream, where it begins with the number of the built-in style that it is."""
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
        """That of the character at an offset."""
        number = bisect_right(self._starts, offset)
        return self.modifiers[number - 1] if number else {}


def pieces(streams: Streams) -> Iterator[Piece]:
    """The text's pieces in reading order. A file that was saved quickly has many, and formatting on them."""
    table = streams.table
    at, _ = streams.span(_PIECES)
    shared = []
    while table[at] == 1:  # A Prc.
        end = at + 3 + _short(table, at + 1)
        shared.append(_modifiers(table[at + 3 : end]))
        at = end
    count = (unpack_from("<I", table, at + 1)[0] - 4) // 12
    positions = unpack_from(f"<{count + 1}I", table, at + 5)
    for number in range(count):
        start, prm = unpack_from("<2xIH", table, at + 5 + 4 * len(positions) + 8 * number)
        start, width = ((start - _ONE_BYTE_TEXT) // 2, 1) if start & _ONE_BYTE_TEXT else (start, 2)
        end = start + width * (positions[number + 1] - positions[number])
        if prm & 1:
            modifiers = shared[prm >> 1]
        else:
            short = _SHORT_MODIFIERS.get(prm >> 1 & 0x7F)
            modifiers = {} if short is None else {short: prm >> 8}
        yield Piece(range(start, min(end, len(streams.main)), width), positions[number], modifiers)


def character_runs(streams: Streams) -> Iterator[tuple[int, Modifiers]]:
    """Where each run of characters starts, and its formatting."""
    for start, properties in _runs(streams, _CHARACTER_PAGES, entry_size=1):
        yield start, _modifiers(properties[1 : 1 + properties[0]]) if properties else {}


def paragraph_runs(streams: Streams) -> Iterator[tuple[int, Modifiers]]:
    """Where each paragraph starts, and its style as if that were a character's."""
    for start, properties in _runs(streams, _PARAGRAPH_PAGES, entry_size=13):
        yield start, {CHARACTER_STYLE: _short(properties, 1 if properties[0] else 2)} if properties else {}


def styles(streams: Streams) -> dict[int, StyleRecord]:
    """The paragraph and character styles, by number."""
    table = streams.table
    at, _ = streams.span(_STYLES)
    header_size, count, base_size = unpack_from("<3H", table, at)
    at += 2 + header_size
    found = {}
    for number in range(count):
        size = _short(table, at)
        record = table[at + 2 : at + 2 + size]
        if record and (kind := record[2] & 0xF) in (1, 2):
            start = base_size + 4 + 2 * _short(record, base_size)  # After its name.
            if kind == 1:  # A paragraph style has the paragraph's formatting first.
                start += 2 + _short(record, start)
                start += start % 2
            modifiers = _modifiers(record[start + 2 : start + 2 + _short(record, start)])
            found[number] = StyleRecord(at + 2, _short(record, 2) >> 4, modifiers)
        at += 2 + size
    return found


def _runs(streams: Streams, pointer: int, entry_size: int) -> Iterator[tuple[int, bytearray]]:
    """From pages of formatting (FKP): each run's start, and the page from that run's properties on."""
    at, length = streams.span(pointer)
    count = max(length - 4, 0) // 8
    for number in unpack_from(f"<{count}I", streams.table, at + 4 * (count + 1)):
        page_start = (number & 0x3FFFFF) * _PAGE
        page = streams.main[page_start : page_start + _PAGE]
        run_count = page[-1]
        for run, start in enumerate(unpack_from(f"<{run_count}I", page)):
            place = 2 * page[4 * (run_count + 1) + entry_size * run]
            yield start, page[place:] if place else bytearray()


def _modifiers(group: bytearray) -> Modifiers:
    found = {}
    at = 0
    while at + 2 < len(group):
        modifier = _short(group, at)
        size = _OPERAND_SIZES[modifier >> 13] or 1 + group[at + 2]
        if modifier in (DELETED, HIDDEN, CHARACTER_STYLE):
            found[modifier] = int.from_bytes(group[at + 2 : at + 2 + size], "little")
        at += 2 + size
    return found


def _short(data: bytearray, at: int) -> int:
    return int.from_bytes(data[at : at + 2], "little")
