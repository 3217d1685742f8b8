"""JSON for the files that grow with the site. msgspec writes it ten times as fast as the standard library."""

import json

import msgspec


def as_json(value: object) -> bytes:
    """Returns a value as JSON in UTF-8, which is safe to paste into a script element."""
    try:
        content = msgspec.json.encode(value)
    except UnicodeEncodeError:  # A file name that is not valid in the system's encoding.
        content = json.dumps(value, ensure_ascii=False).encode("utf-8", "replace")
    return content.replace(b"<", b"\\u003c")
