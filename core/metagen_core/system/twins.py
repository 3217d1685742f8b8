"""Keeps the compressed copies of a file in step with it. A server sends `a.html.gz` or `a.html.br` for `a.html`."""

import os
import struct
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

import brotli

from .files import WriteMode, is_link, replace_file

SUFFIXES = (".gz", ".br")
_PIECE_BYTES = 256
"""How much is unpacked at a time, so that a file which inflates without end is dropped early."""
_SLACK_BYTES = 20_000_000
"""How far a copy's content may exceed twice the expected length."""
_GZIP_WBITS = 16 + zlib.MAX_WBITS
_GZIP_HEADER_BYTES = 10
_GZIP_FLAGS_OFFSET = 3
_GZIP_SPEED_OFFSET = 8
_GZIP_HAS_NAME = 8
"""The flag which says that a file name, ended by a zero byte, follows the header."""
_LEVEL_BY_SPEED = {2: 9, 4: 1}
"""The level of compression, by the header's value for "smallest" and for "fastest"."""
_DEFAULT_LEVEL = 6


def twins_of(file: Path) -> Iterator[Path]:
    """The regular files that are named as compressed copies of this one."""
    for suffix in SUFFIXES:
        twin = file.with_name(file.name + suffix)
        if os.path.isfile(twin) and not is_link(twin.lstat()):
            yield twin


def unpacked(twin: Path, expected: int) -> bytes | None:
    """Returns a compressed copy's content, or None if it is damaged or far longer than `expected` bytes."""
    packed = twin.read_bytes()
    if twin.suffix == ".gz":
        unpack = zlib.decompressobj(_GZIP_WBITS).decompress
    else:
        unpack = brotli.Decompressor().process
    pieces = []
    length = 0
    try:
        for start in range(0, len(packed), _PIECE_BYTES):
            piece = unpack(packed[start : start + _PIECE_BYTES])
            pieces.append(piece)
            length += len(piece)
            if length > 2 * expected + _SLACK_BYTES:
                return None
    except (zlib.error, brotli.error):
        return None
    return b"".join(pieces)


def refresh(twin: Path, content: bytes, is_same_file: Callable[[bytes], bool], write_mode: WriteMode) -> bool | None:
    """Gives a compressed copy this content, and returns whether it differed.

    Returns None, and leaves the copy alone, if it is damaged or holds some other file.
    """
    before = twin.stat()
    old = unpacked(twin, len(content))
    if old == content:
        return False
    if old is None or not is_same_file(old):
        return None
    if twin.suffix == ".gz":
        packed = _gzipped(content, twin.read_bytes())
    else:
        packed = brotli.compress(content)
    replace_file(twin, [packed], before, write_mode)
    return True


def _gzipped(content: bytes, old: bytes) -> bytes:
    """Compresses with the old file's header and level, so that the old content mostly gives the old bytes again."""
    level = _LEVEL_BY_SPEED.get(old[_GZIP_SPEED_OFFSET], _DEFAULT_LEVEL)
    header = _gzip_header_like(old)
    deflated = zlib.compress(content, level, -zlib.MAX_WBITS)
    trailer = struct.pack("<II", zlib.crc32(content), len(content) & 0xFFFFFFFF)
    return header + deflated + trailer


def _gzip_header_like(old: bytes) -> bytes:
    """Returns a gzip file's header. Its optional parts are dropped, unless the only one is the file's name."""
    if old[_GZIP_FLAGS_OFFSET] == _GZIP_HAS_NAME:
        end_of_name = old.index(0, _GZIP_HEADER_BYTES)
        return old[: end_of_name + 1]
    header = bytearray(old[:_GZIP_HEADER_BYTES])
    header[_GZIP_FLAGS_OFFSET] = 0
    return bytes(header)
