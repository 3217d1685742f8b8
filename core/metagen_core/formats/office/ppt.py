"""Blanks the speakers' notes and the hidden slides and shapes of a PowerPoint 97 file, by [MS-PPT]."""

from collections.abc import Iterator
from struct import iter_unpack, unpack_from
from typing import NamedTuple

from olefile import OleFileIO

from ...errors import DocumentError
from .visible import EncryptedError

STREAM = "PowerPoint Document"
_ENCRYPTED = 0xF3D1C4DF
_DOCUMENT, _SLIDE, _SLIDE_REFERENCE, _SHOW_SETTINGS = 0x03E8, 0x03EE, 0x03F3, 0x03F9
_LIST, _EDIT, _DIRECTORY = 0x0FF0, 0x0FF5, 0x1772
_GROUP, _SHAPE, _SHAPE_OPTIONS = 0xF003, 0xF004, 0xF00B
"""Types of record."""
_OF_SLIDES, _OF_NOTES = 0, 2
_SLIDE_IS_HIDDEN = 4
_SHAPE_FLAGS, _SHAPE_IS_HIDDEN = 0x03BF, 0x20002
_HEADER = 8


class StreamRecord(NamedTuple):
    """A record of the stream, which may hold others."""

    type: int
    instance: int
    is_container: bool
    start: int
    """Of its content."""
    end: int


def strip(file: OleFileIO) -> None:
    """Refuses a file whose slides cannot be found, in which anydoc would take all text, that of earlier saves too."""
    token, last_edit = unpack_from("<12xII", file.openstream("Current User").read())
    if token == _ENCRYPTED:
        raise EncryptedError
    data = bytearray(file.openstream(STREAM).read())
    offsets = _directory(data, last_edit)
    document_id = _number(data, _record(data, last_edit, _EDIT).start + 16)
    document = _record(data, offsets[document_id], _DOCUMENT)
    lists = {record.instance: record for record in _children(data, document) if record.type == _LIST}
    unseen = list(_unseen_of_slides(data, lists[_OF_SLIDES], offsets))
    if _OF_NOTES in lists:
        unseen.append(lists[_OF_NOTES])
    for record in unseen:
        data[record.start - _HEADER : record.start - 4] = bytes(4)  # It keeps its length, and has no known type.
    file.write_stream(STREAM, bytes(data))


def _directory(data: bytearray, edit_at: int) -> dict[int, int]:
    """Where each object is. Every save adds a directory of those that changed, and points at the save before."""
    offsets: dict[int, int] = {}
    seen = {0}
    while edit_at not in seen:
        seen.add(edit_at)
        edit_at, directory_at = unpack_from("<8xII", data, _record(data, edit_at, _EDIT).start)
        directory = _record(data, directory_at, _DIRECTORY)
        at = directory.start
        while at < directory.end:
            count, first = divmod(_number(data, at), 1 << 20)
            for number, offset in enumerate(unpack_from(f"<{count}I", data, at + 4), first):
                offsets.setdefault(number, offset)
            at += 4 + 4 * count
    return offsets


def _unseen_of_slides(data: bytearray, slides: StreamRecord, offsets: dict[int, int]) -> Iterator[StreamRecord]:
    """The list has a reference to each slide, followed by the text of that slide's outline."""
    is_hidden = False
    for record in _children(data, slides):
        if record.type == _SLIDE_REFERENCE:
            slide = _record(data, offsets[_number(data, record.start)], _SLIDE)
            settings = (child for child in _children(data, slide) if child.type == _SHOW_SETTINGS)
            is_hidden = any(data[one.start + 10] & _SLIDE_IS_HIDDEN for one in settings)
            yield from _hidden_shapes(data, slide)
        if is_hidden:
            yield record


def _hidden_shapes(data: bytearray, container: StreamRecord) -> Iterator[StreamRecord]:
    for number, child in enumerate(_children(data, container)):
        if child.type == _SHAPE and _is_hidden_shape(data, child):
            stands_for_its_group = container.type == _GROUP and number == 0
            yield container if stands_for_its_group else child
        elif child.is_container:
            yield from _hidden_shapes(data, child)


def _is_hidden_shape(data: bytearray, shape: StreamRecord) -> bool:
    return any(
        option == _SHAPE_FLAGS and value & _SHAPE_IS_HIDDEN == _SHAPE_IS_HIDDEN
        for options in _children(data, shape)
        if options.type == _SHAPE_OPTIONS
        for option, value in iter_unpack("<HI", data[options.start : options.start + 6 * options.instance])
    )


def _children(data: bytearray, container: StreamRecord) -> Iterator[StreamRecord]:
    at = container.start
    while at + _HEADER <= container.end:
        child = _record(data, at)
        yield child
        at = child.end


def _record(data: bytearray, at: int, expected: int | None = None) -> StreamRecord:
    version, type, length = unpack_from("<HHI", data, at)
    end = at + _HEADER + length
    if expected not in (None, type) or end > len(data):
        raise DocumentError("its records are out of order")
    return StreamRecord(type, version >> 4, version & 0xF == 0xF, at + _HEADER, end)


def _number(data: bytearray, at: int) -> int:
    return int.from_bytes(data[at : at + 4], "little")
