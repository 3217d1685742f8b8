"""Blanks the hidden and deleted text of a Word 97 file, and reads its text boxes, which anydoc does not."""

import re
from collections.abc import Iterator
from struct import pack_into, unpack_from

from olefile import OleFileIO

from ...errors import DocumentError
from . import doc_formatting as formatting
from .doc_formatting import CHARACTER_STYLE, DELETED, HIDDEN, POSITION_BYTES, Modifiers, Runs, Streams, StyleRecord
from .visible import EncryptedError, Style, hiding_styles

STREAM = "WordDocument"
_WORD_97 = 0xA5EC
_IS_ENCRYPTED = 0x100
_USES_SECOND_TABLE = 0x200
_ENDS_OF_PARAGRAPHS = b"\r\x07\x0c"
_OPTIONAL_HYPHEN = 0x1F
"""Replaces hidden characters, since it shows nothing. Those below it mark paragraphs, cells and fields, and stay."""

# Besides 0 and 1, a modifier that turns something on or off may have these values.
_AS_THE_STYLE = 0x80
_UNLIKE_THE_STYLE = 0x81

_MARKS_OF_NOTES = (0xAA, 0x20A)
"""Where the file's header points at the positions of the marks of footnotes and of endnotes."""
_LENGTHS_OF_STORIES = 0x4C
"""Where the header has `ccpText` and the six counts after it, by [MS-DOC]."""
_SHAPE_ANCHOR = 0x08
_FIELD_CODE = re.compile("\x13[^\x14\x15]*")
_NOTE_ENTRY_BYTES = 2
_NOWHERE = 0xFFFFFFFF

# The numbers of built-in styles.
_TITLE = 62
_HEADING_1 = 1
_STYLE_NUMBER_MASK = 0xFFF


def strip(file: OleFileIO) -> list[str]:
    """Blanks the hidden and deleted text in the file's streams, and returns the paragraphs of its text boxes.

    If the anchor of any shape is hidden, it returns no text box at all.
    """
    main = bytearray(file.openstream(STREAM).read())
    version, flags = unpack_from("<H8xH", main)
    if flags & _IS_ENCRYPTED:
        raise EncryptedError
    if version != _WORD_97:
        raise DocumentError("it is older than Word 97")
    table_name = "1Table" if flags & _USES_SECOND_TABLE else "0Table"
    streams = Streams(main, bytearray(file.openstream(table_name).read()))
    styles = formatting.styles(streams)
    hidden_positions = set()
    hides_a_shape = False
    for position, offset, width in _hidden_characters(streams, styles):
        hidden_positions.add(position)
        character = int.from_bytes(main[offset : offset + width], "little")
        if character == _SHAPE_ANCHOR:
            hides_a_shape = True
        if character > _OPTIONAL_HYPHEN:
            main[offset : offset + width] = _OPTIONAL_HYPHEN.to_bytes(width, "little")
    _drop_marks_of_notes(streams, hidden_positions)
    _promote_title(streams, styles)
    file.write_stream(STREAM, bytes(main))
    file.write_stream(table_name, bytes(streams.table))
    if hides_a_shape:
        return []
    return _text_boxes(streams)


def _text_boxes(streams: Streams) -> list[str]:
    """Returns the paragraphs of the text boxes.

    Their text follows the main text, the footnotes, headers, macros, comments and endnotes.
    """
    *lengths_before, length = unpack_from("<7I", streams.main, _LENGTHS_OF_STORIES)
    start = sum(lengths_before)
    end = start + length
    text = ""
    for piece in formatting.pieces(streams):
        start_in_piece = max(start - piece.position, 0)
        end_in_piece = max(end - piece.position, 0)
        offsets = piece.offsets[start_in_piece:end_in_piece]
        encoding = "utf-16-le" if offsets.step == 2 else "cp1252"
        text += streams.main[offsets.start : offsets.stop].decode(encoding, "replace")
    text = _FIELD_CODE.sub("", text).replace(chr(_OPTIONAL_HYPHEN), "")
    return re.split("[\r\x07]", text)


def _hidden_characters(streams: Streams, styles: dict[int, StyleRecord]) -> Iterator[tuple[int, int, int]]:
    """Yields each hidden or deleted character's position in the text, offset in the stream, and width in bytes.

    It goes backwards, since it is a paragraph's last character that has the paragraph's style.
    """
    hiding = hiding_styles({str(number): _style(record) for number, record in styles.items()})
    pieces = list(formatting.pieces(streams))
    characters = Runs(formatting.character_runs(streams))
    paragraphs = Runs(formatting.paragraph_runs(streams))
    in_use = [
        *characters.modifiers,
        *paragraphs.modifiers,
        *(piece.modifiers for piece in pieces),
        {CHARACTER_STYLE: 0},  # The style of a paragraph that names none.
    ]
    if not any(_is_hidden(modifiers, hiding, in_hidden_paragraph=False) for modifiers in in_use):
        return
    in_hidden_paragraph = False
    for piece in reversed(pieces):
        width = piece.offsets.step
        for number in reversed(range(len(piece.offsets))):
            offset = piece.offsets[number]
            character = int.from_bytes(streams.main[offset : offset + width], "little")
            if character < _OPTIONAL_HYPHEN and character in _ENDS_OF_PARAGRAPHS:
                in_hidden_paragraph = str(paragraphs.at(offset).get(CHARACTER_STYLE, 0)) in hiding
            if _is_hidden(characters.at(offset) | piece.modifiers, hiding, in_hidden_paragraph):
                yield piece.position + number, offset, width


def _style(record: StyleRecord) -> Style:
    """Returns what a style says about hiding."""
    setting = record.modifiers.get(HIDDEN, _AS_THE_STYLE)
    if setting == _AS_THE_STYLE:
        return Style(None, str(record.parent))
    return Style(bool(setting), str(record.parent))


def _is_hidden(modifiers: Modifiers, hiding: set[str], in_hidden_paragraph: bool) -> bool:
    """Whether text with these modifiers is deleted or hidden. `hiding` has the numbers of the styles that hide."""
    if modifiers.get(DELETED, 0) not in (0, _AS_THE_STYLE):
        return True
    by_style = in_hidden_paragraph or str(modifiers.get(CHARACTER_STYLE)) in hiding
    setting = modifiers.get(HIDDEN, _AS_THE_STYLE)
    if setting == _AS_THE_STYLE:
        return by_style
    if setting == _UNLIKE_THE_STYLE:
        return not by_style
    return bool(setting)


def _drop_marks_of_notes(streams: Streams, hidden_positions: set[int]) -> None:
    """Moves each hidden mark of a footnote or endnote out of the text, so that its note is not read."""
    for pointer in _MARKS_OF_NOTES:
        start, length = streams.span(pointer)
        count = formatting.entry_count(length, _NOTE_ENTRY_BYTES)
        for offset in range(start, start + POSITION_BYTES * count, POSITION_BYTES):
            (position,) = unpack_from("<I", streams.table, offset)
            if position in hidden_positions:
                pack_into("<I", streams.table, offset, _NOWHERE)


def _promote_title(streams: Streams, styles: dict[int, StyleRecord]) -> None:
    """Turns the style Title into Heading 1."""
    for record in styles.values():
        (first_field,) = unpack_from("<H", streams.table, record.offset)
        if first_field & _STYLE_NUMBER_MASK == _TITLE:
            pack_into("<H", streams.table, record.offset, _HEADING_1)
