"""The comment that opens our update to a PDF. It has the original's length, and a checksum of the update."""

import re
import zlib

UPDATE_MARK = b"\n%metagen-update "
UPDATE = re.compile(re.escape(UPDATE_MARK) + rb"(\d{1,12}) ([0-9a-f]{8})\n")


def original_length(data: bytes) -> int:
    """Where our update begins, if it is whole and still the last thing in the file. Otherwise the file's length."""
    found = UPDATE.match(data, max(data.rfind(UPDATE_MARK), 0))
    if found and int(found[1]) == found.start() and int(found[2], 16) == zlib.crc32(data[found.end() :]):
        return found.start()
    return len(data)
