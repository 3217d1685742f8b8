"""The comment that opens our update to a PDF. It has the original's length, and a checksum of the update."""

import re
import zlib

UPDATE_MARK = b"\n%metagen-update "
UPDATE = re.compile(re.escape(UPDATE_MARK) + rb"(\d{1,12}) ([0-9a-f]{8})\n")


def original_length(data: bytes) -> int:
    """Returns the file's length without our update, if that is whole and still comes last. Otherwise all its length."""
    comment = UPDATE.match(data, max(data.rfind(UPDATE_MARK), 0))
    if not comment:
        return len(data)
    stated_length = int(comment[1])
    stated_checksum = int(comment[2], 16)
    if stated_length == comment.start() and stated_checksum == zlib.crc32(data[comment.end() :]):
        return stated_length
    return len(data)
