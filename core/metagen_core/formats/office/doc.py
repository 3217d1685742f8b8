"""Blanks the hidden and deleted text of a Word 97 file, and reads its text boxes, which anydoc does not."""

import re
from collections.abc import Iterator
from struct import pack_into, unpack_from

from olefile import OleFileIO

from ...errors import DocumentError
from . import doc_formatting as formatting
from .doc_formatting import CHARACTER_STYLE, DELETED, HIDDEN, Modifiers, Runs, Streams, StyleRecord
from .visible import EncryptedError, Style, hiding_styles

STREAM = "WordDocument"
_WORD_97 = 0xA5EC
_IS_ENCRYPTED, _USES_SECOND_TABLE = 0x100, 0x200
_ENDS_OF_PARAGRAPHS = b"\r\x07\x0c"
_OPTIONAL_HYPHEN = 0x1F
"""It shows nothing. The characters below it mark paragraphs, cells and fields, and so must stay."""
_AS_THE_STYLE, _UNLIKE_THE_STYLE = 0x80, 0x81
_MARKS_OF_NOTES = (0xAA, 0x20A)
"""Where the file's header points at the positions of the marks of footnotes and of endnotes."""
_LENGTHS_OF_STORIES = 0x4C
"""Where the header has `ccpText` and the six counts after it, by [MS-DOC]."""
_ANCHOR = 0x08
_FIELD_CODE = re.compile("\x13[^\x14\x15]*")
_NOWHERE = 0xFFFFFFFF
_TITLE, _HEADING_1 = 62, 1


def strip(file: OleFileIO) -> list[str]:
    """Changes the file's streams. Gives the paragraphs of its text boxes, unless the anchor of any shape is hidden."""
    main = bytearray(file.openstream(STREAM).read())
    version, flags = unpack_from("<H8xH", main)
    if flags & _IS_ENCRYPTED:
        raise EncryptedError
    if version != _WORD_97:
        raise DocumentError("it is older than Word 97")
    table_name = "1Table" if flags & _USES_SECOND_TABLE else "0Table"
    streams = Streams(main, bytearray(file.openstream(table_name).read()))
    styles = formatting.styles(streams)
    hidden = set()
    hides_a_shape = False
    for position, offset, width in _hidden_characters(streams, styles):
        hidden.add(position)
        character = int.from_bytes(main[offset : offset + width], "little")
        hides_a_shape |= character == _ANCHOR
        if character > _OPTIONAL_HYPHEN:
            main[offset : offset + width] = _OPTIONAL_HYPHEN.to_bytes(width, "little")
    _drop_marks_of_notes(streams, hidden)
    _promote_title(streams, styles)
    file.write_stream(STREAM, bytes(main))
    file.write_stream(table_name, bytes(streams.table))
    return [] if hides_a_shape else _text_boxes(streams)


def _text_boxes(streams: Streams) -> list[str]:
    """Their text follows the main text, the footnotes, headers, macros, comments and endnotes."""
    *before, length = unpack_from("<7I", streams.main, _LENGTHS_OF_STORIES)
    start = sum(before)
    text = ""
    for piece in formatting.pieces(streams):
        offsets = piece.offsets[max(start - piece.position, 0) : max(start + length - piece.position, 0)]
        text += streams.main[offsets.start : offsets.stop].decode(
            "utf-16-le" if offsets.step == 2 else "cp1252", "replace"
        )
    return re.split("[\r\x07]", _FIELD_CODE.sub("", text).replace(chr(_OPTIONAL_HYPHEN), ""))


def _hidden_characters(streams: Streams, styles: dict[int, StyleRecord]) -> Iterator[tuple[int, int, int]]:
    """The position, offset and width of each. It goes backwards, since a paragraph's last character has its style."""
    hiding = hiding_styles({str(number): _style(record) for number, record in styles.items()})
    pieces = list(formatting.pieces(streams))
    characters, paragraphs = Runs(formatting.character_runs(streams)), Runs(formatting.paragraph_runs(streams))
    in_use = [
        *characters.modifiers,
        *paragraphs.modifiers,
        *(piece.modifiers for piece in pieces),
        {CHARACTER_STYLE: 0},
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
    said = record.modifiers.get(HIDDEN, _AS_THE_STYLE)
    return Style(None if said == _AS_THE_STYLE else bool(said), str(record.parent))


def _is_hidden(modifiers: Modifiers, hiding: set[str], in_hidden_paragraph: bool) -> bool:
    if modifiers.get(DELETED, 0) not in (0, _AS_THE_STYLE):
        return True
    by_style = in_hidden_paragraph or str(modifiers.get(CHARACTER_STYLE)) in hiding
    own = modifiers.get(HIDDEN, _AS_THE_STYLE)
    return {_AS_THE_STYLE: by_style, _UNLIKE_THE_STYLE: not by_style}.get(own, bool(own))


def _drop_marks_of_notes(streams: Streams, hidden: set[int]) -> None:
    for pointer in _MARKS_OF_NOTES:
        start, length = streams.span(pointer)
        count = (length - 4) // 6
        for at in range(start, start + 4 * count, 4):
            if unpack_from("<I", streams.table, at)[0] in hidden:
                pack_into("<I", streams.table, at, _NOWHERE)


def _promote_title(streams: Streams, styles: dict[int, StyleRecord]) -> None:
    for record in styles.values():
        if unpack_from("<H", streams.table, record.offset)[0] & 0xFFF == _TITLE:
            pack_into("<H", streams.table, record.offset, _HEADING_1)
