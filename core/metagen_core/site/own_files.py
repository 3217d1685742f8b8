"""The one test of whether a file is metagen's own output, even after a formatter or a minifier has been over it."""

import json
import os
import re
from pathlib import Path
from urllib.parse import quote, unquote

from ..system.files import is_link

SEARCH_FOLDER = "metagen/"
SEARCH_MANIFEST = "manifest.json"
COMMENT = "<!-- Written by metagen. -->"
KEEPS_WORDS_OUT = "exclusions"
"""The field by which a run says that its settings kept something out, without saying what."""
_EDGE_BYTES = 2048
"""How much is read at each end. Our fields stand before or after the long lists, however the keys are sorted."""
_OPENING = re.compile(r"\s*(?:var\s+\w+\s*=\s*)?\{([^\[{]*)")
_FIELD = re.compile(r"""["']?(\w+)["']?\s*:\s*["']([^"']*)["']""")
_COMMENTED = re.compile(rf"\s*(?:# .*\n(?:(?!## |```).*\n)*?)?{re.escape(COMMENT)}\s*(?:<!-- path: (\S+) -->)?")
"""In `llms.txt`, the comment follows the name and the summary, and what someone may have added there."""
_MEDIA = re.compile(
    r"\.(?:png|jpe?g|gif|webp|avif|svg|ico|woff2?|ttf|css|map|mp[34]|webm|zip|gz|br|docx?|xlsx?)$", re.I
)


def signature(path: str) -> dict[str, str]:
    """The fields by which a JSON file says that it is ours, and where we put it."""
    return {"generator": "metagen", "path": quote(path, errors="surrogateescape")}


def json_opening(path: str, **more: str) -> bytes:
    """The start of a JSON object of ours, ready for further fields: the signature, and the non-empty `more`."""
    fields = signature(path) | {name: text for name, text in more.items() if text}
    return json.dumps(fields).removesuffix("}").encode() + b","


def comment_opening(path: str) -> bytes:
    """The start of a file of ours that holds HTML or Markdown."""
    return f"{COMMENT}\n<!-- path: {signature(path)['path']} -->\n".encode()


def could_be_output(path: str) -> bool:
    """Whether a file is worth opening. The index may have nearly any name."""
    return not _MEDIA.search(path)


def recorded_path(file: Path) -> str | None:
    """The path at which metagen wrote a file. It is empty for one of 0.1.0, and None for one that is not ours."""
    fields = recorded_fields(file)
    if not fields:
        return None
    return unquote(fields.get("path", "").replace("\\/", "/"), errors="surrogateescape")


def recorded_fields(file: Path) -> dict[str, str]:
    """What a file of ours says of itself, or nothing for any other."""
    try:
        if is_link(file.lstat()) or not file.is_file():
            return {}
        with open(file, "rb") as stream:
            start = stream.read(_EDGE_BYTES)
            size = stream.seek(0, os.SEEK_END)
            stream.seek(max(size - _EDGE_BYTES, 0))
            return _recorded_in(start, stream.read())
    except OSError:
        return {}


def is_our_content(content: bytes) -> bool:
    """Whether some bytes, such as those unpacked from a compressed copy, are a file that metagen wrote."""
    return bool(_recorded_in(content[:_EDGE_BYTES], content[-_EDGE_BYTES:]))


def _recorded_in(first_bytes: bytes, last_bytes: bytes) -> dict[str, str]:
    """The fields of our signature in a file's two ends, or nothing if it has none."""
    start = _ascii_of(first_bytes)
    end = _ascii_of(last_bytes)
    if commented := _COMMENTED.match(start):
        return {"path": commented[1] or ""}
    opening = _OPENING.match(start)
    if not opening or "]" not in end:
        return {}
    top_level_text = opening[1]
    after_last_list = end.rpartition("]")[2]
    if "{" not in after_last_list:
        top_level_text += after_last_list
    fields = dict(_FIELD.findall(top_level_text))
    if fields.get("generator") != "metagen":
        return {}
    return fields


def _ascii_of(data: bytes) -> str:
    """The ASCII characters, which are all that matters, of UTF-8 or UTF-16, with or without a byte order mark."""
    return data.replace(b"\x00", b"").decode("ascii", "ignore")
