"""The checksum by which a generated value is known to be unedited."""

import zlib


def checksum(value: str) -> str:
    """Returns a checksum of a value. It ignores spacing, so a formatter or minifier does not make a tag look edited."""
    words = " ".join(value.split()).encode("utf-8", "replace")
    return f"{zlib.crc32(words):08x}"
