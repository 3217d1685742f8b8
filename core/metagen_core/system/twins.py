"""Keeps the compressed copies of a file in step with it. A server sends `a.html.gz` or `a.html.br` for `a.html`."""

import os
import struct
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

import brotli

from .files import WriteMode, is_link, replace_file

SUFFIXES = (".gz", ".br")
_PIECE = 256
"""Bytes unpacked at a time, so that a file which inflates without end is dropped early."""
_SLACK = 20_000_000
_GZIP, _HAS_NAME = 16 + zlib.MAX_WBITS, 8


def twins_of(file: Path) -> Iterator[Path]:
    """The regular files that are named as compressed copies of this one."""
    for suffix in SUFFIXES:
        twin = file.with_name(file.name + suffix)
        if os.path.isfile(twin) and not is_link(twin.lstat()):
            yield twin


def unpacked(twin: Path, expected: int) -> bytes | None:
    """A twin's content, or None if it is damaged or far longer than the `expected` number of bytes."""
    packed, pieces, length = twin.read_bytes(), [], 0
    unpack = zlib.decompressobj(_GZIP).decompress if twin.suffix == ".gz" else brotli.Decompressor().process
    try:
        for start in range(0, len(packed), _PIECE):
            pieces.append(unpack(packed[start : start + _PIECE]))
            length += len(pieces[-1])
            if length > 2 * expected + _SLACK:
                return None
    except (zlib.error, brotli.error):
        return None
    return b"".join(pieces)


def refresh(twin: Path, content: bytes, is_same_file: Callable[[bytes], bool], write_mode: WriteMode) -> bool | None:
    """Gives a twin this content. Returns whether it differed, or None if it holds some other file and was left."""
    before, old = twin.stat(), unpacked(twin, len(content))
    if old == content:
        return False
    if old is None or not is_same_file(old):
        return None
    packed = _gzipped(content, twin.read_bytes()) if twin.suffix == ".gz" else brotli.compress(content)
    replace_file(twin, [packed], before, write_mode)
    return True


def _gzipped(content: bytes, old: bytes) -> bytes:
    """With the old file's header and level, so that the old content mostly gives the old bytes again."""
    flags, speed = old[3], old[8]
    name = old[10 : old.index(0, 10) + 1] if flags == _HAS_NAME else b""
    header = old[:3] + bytes([_HAS_NAME if name else 0]) + old[4:10] + name
    deflated = zlib.compress(content, {2: 9, 4: 1}.get(speed, 6), -zlib.MAX_WBITS)
    return header + deflated + struct.pack("<II", zlib.crc32(content), len(content) & 0xFFFFFFFF)
