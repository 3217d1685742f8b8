"""The checksum by which a generated value is known to be unedited."""

import zlib


def checksum(value: str) -> str:
    """Of the value's words, so that a formatter or minifier does not make a tag look edited."""
    return f"{zlib.crc32(' '.join(value.split()).encode('utf-8', 'replace')):08x}"
