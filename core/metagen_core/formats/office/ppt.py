"""Blanks the speakers' notes and the hidden slides and shapes of a PowerPoint 97 file, by [MS-PPT]."""

from collections.abc import Iterator
from struct import iter_unpack, unpack_from
from typing import NamedTuple

from olefile import OleFileIO

from ...errors import DocumentError
from .visible import EncryptedError

STREAM = "PowerPoint Document"
_ENCRYPTED_TOKEN = 0xF3D1C4DF

# Types of record.
_DOCUMENT = 0x03E8
_SLIDE = 0x03EE
_SLIDE_REFERENCE = 0x03F3
_SHOW_SETTINGS = 0x03F9
_LIST = 0x0FF0
_EDIT = 0x0FF5
_DIRECTORY = 0x1772
_GROUP = 0xF003
_SHAPE = 0xF004
_SHAPE_OPTIONS = 0xF00B

# What a list holds, by its instance.
_LIST_OF_SLIDES = 0
_LIST_OF_NOTES = 2

_HEADER_BYTES = 8
_TYPE_BYTES = 4
"""The part of a record's header that has its version, instance and type. Its length follows."""
_CONTAINER_VERSION = 0xF
_DOCUMENT_ID_OFFSET = 16
"""Where the record of an edit has the document's id."""
_ID_BITS = 20
"""A directory's entry has an object's id in so many low bits, and a count of objects in the others."""
_SLIDE_FLAGS_OFFSET = 10
_SLIDE_IS_HIDDEN = 4
_OPTION_BYTES = 6
_SHAPE_FLAGS = 0x03BF
_SHAPE_IS_HIDDEN = 0x20002
"""Two bits of a shape's flags: that it is hidden, and that the first bit is to be used."""


class StreamRecord(NamedTuple):
    """A record of the stream, which may hold others."""

    type: int
    instance: int
    is_container: bool
    start: int
    """Where its content starts, after the header."""
    end: int


def strip(file: OleFileIO) -> None:
    """Blanks what is hidden in the file's stream.

    A file whose slides cannot be found is an error, since anydoc would take all its text, that of earlier saves too.
    """
    token, last_edit = unpack_from("<12xII", file.openstream("Current User").read())
    if token == _ENCRYPTED_TOKEN:
        raise EncryptedError
    data = bytearray(file.openstream(STREAM).read())
    offsets = _directory(data, last_edit)
    document_id = _uint32(data, _record(data, last_edit, _EDIT).start + _DOCUMENT_ID_OFFSET)
    document = _record(data, offsets[document_id], _DOCUMENT)
    lists = {record.instance: record for record in _children(data, document) if record.type == _LIST}
    unseen = list(_hidden_in_slides(data, lists[_LIST_OF_SLIDES], offsets))
    if _LIST_OF_NOTES in lists:
        unseen.append(lists[_LIST_OF_NOTES])
    for record in unseen:
        header = record.start - _HEADER_BYTES
        data[header : header + _TYPE_BYTES] = bytes(_TYPE_BYTES)  # It keeps its length, and has no known type.
    file.write_stream(STREAM, bytes(data))


def _directory(data: bytearray, edit_offset: int) -> dict[int, int]:
    """Returns each object's offset, by its id.

    Every save adds a directory of the objects that changed, and points at the save before. The latest offset counts.
    """
    offsets: dict[int, int] = {}
    seen = {0}  # The first save points at 0.
    while edit_offset not in seen:
        seen.add(edit_offset)
        edit = _record(data, edit_offset, _EDIT)
        edit_offset, directory_offset = unpack_from("<8xII", data, edit.start)
        directory = _record(data, directory_offset, _DIRECTORY)
        entry = directory.start
        while entry < directory.end:
            count, first_id = divmod(_uint32(data, entry), 1 << _ID_BITS)
            for object_id, offset in enumerate(unpack_from(f"<{count}I", data, entry + 4), first_id):
                offsets.setdefault(object_id, offset)
            entry += 4 + 4 * count
    return offsets


def _hidden_in_slides(data: bytearray, slides: StreamRecord, offsets: dict[int, int]) -> Iterator[StreamRecord]:
    """Yields the hidden shapes, and the records of the list of slides that belong to a hidden slide.

    The list has a reference to each slide, followed by the text of that slide's outline.
    """
    is_hidden = False
    for record in _children(data, slides):
        if record.type == _SLIDE_REFERENCE:
            slide = _record(data, offsets[_uint32(data, record.start)], _SLIDE)
            is_hidden = _is_hidden_slide(data, slide)
            yield from _hidden_shapes(data, slide)
        if is_hidden:
            yield record


def _is_hidden_slide(data: bytearray, slide: StreamRecord) -> bool:
    for child in _children(data, slide):
        if child.type == _SHOW_SETTINGS and data[child.start + _SLIDE_FLAGS_OFFSET] & _SLIDE_IS_HIDDEN:
            return True
    return False


def _hidden_shapes(data: bytearray, container: StreamRecord) -> Iterator[StreamRecord]:
    """Yields the hidden shapes and groups of shapes in a container, at any depth."""
    for number, child in enumerate(_children(data, container)):
        if child.type == _SHAPE and _is_hidden_shape(data, child):
            stands_for_its_group = container.type == _GROUP and number == 0
            if stands_for_its_group:
                yield container
            else:
                yield child
        elif child.is_container:
            yield from _hidden_shapes(data, child)


def _is_hidden_shape(data: bytearray, shape: StreamRecord) -> bool:
    for child in _children(data, shape):
        if child.type != _SHAPE_OPTIONS:
            continue
        option_count = child.instance
        options = data[child.start : child.start + _OPTION_BYTES * option_count]
        for option, value in iter_unpack("<HI", options):
            if option == _SHAPE_FLAGS and value & _SHAPE_IS_HIDDEN == _SHAPE_IS_HIDDEN:
                return True
    return False


def _children(data: bytearray, container: StreamRecord) -> Iterator[StreamRecord]:
    offset = container.start
    while offset + _HEADER_BYTES <= container.end:
        child = _record(data, offset)
        yield child
        offset = child.end


def _record(data: bytearray, offset: int, expected_type: int | None = None) -> StreamRecord:
    """Reads a record's header. It is an error if the record has an unexpected type, or runs past the stream's end."""
    version_and_instance, type, length = unpack_from("<HHI", data, offset)
    start = offset + _HEADER_BYTES
    end = start + length
    if expected_type not in (None, type) or end > len(data):
        raise DocumentError("its records are out of order")
    version = version_and_instance & 0xF
    instance = version_and_instance >> 4
    return StreamRecord(type, instance, version == _CONTAINER_VERSION, start, end)


def _uint32(data: bytearray, offset: int) -> int:
    return int.from_bytes(data[offset : offset + 4], "little")
