"""The `data-metagen` attribute, which tells our tags from the author's and lets us undo them.

Its value is `CHECKSUM`, or `CHECKSUM:ORIGINAL` where the tag took the place of another, or
`CHECKSUM:ORIGINAL:ENCODING` where that other tag was not ASCII. See docs/formats.md.
"""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable

from ..checksum import checksum
from . import dom
from .head import elements, read_tags, text_of
from .source import bytes_of

ATTRIBUTE = "data-metagen"
_MARKER = re.compile(
    rf"""\s{ATTRIBUTE}=(["']?)(?P<checksum>[0-9a-f]{{8}})
        (?::(?P<original>(?:[\w-]{{4}})*+(?:[\w-]{{2,3}})?)(?::(?P<encoding>[\w-]+))?)?\1""",
    re.ASCII | re.VERBOSE,
)
_LINE_END = re.compile(r"\r\n|\n|\r|")


def marker_for(value: str, original: str, encoding: str) -> str:
    if not original:
        return checksum(value)
    wide = encoding.startswith("UTF-16")
    packed = urlsafe_b64encode(bytes_of(original, "utf-8" if wide else "latin-1")).decode().rstrip("=")
    return f"{checksum(value)}:{packed}" + ("" if original.isascii() else f":{encoding}")


def restore(view: str, data: bytes, drop_stale_markers: bool = False) -> tuple[str, dict[str, str]]:
    """The page as it was before metagen touched it, and the values that were taken out, by tag name."""
    if ATTRIBUTE not in view:
        return view, {}
    encoding = dom.encoding_of(data)
    edits, generated = [], {}
    for element in elements(view):
        marker = _MARKER.search(view, element.start, element.end)
        if not marker or not (tags := read_tags(view, element, encoding)):
            continue
        tag = tags[0]
        if marker["checksum"] != checksum(tag.value):
            if drop_stale_markers:
                edits.append((marker.start(), marker.end(), ""))
            continue
        generated[tag.name] = tag.value
        if marker["original"]:
            edits.append((tag.start, tag.end, _original(marker["original"], marker["encoding"], encoding, data)))
        else:
            line_end = _LINE_END.match(view, tag.end)
            edits.append((tag.start, line_end.end() if line_end else tag.end, ""))
    return spliced(view, edits), generated


def spliced(view: str, edits: Iterable[tuple[int, int, str]]) -> str:
    """The view with each span replaced. Insertions at one place keep their order."""
    pieces, position = [], 0
    for start, end, text in sorted(edits, key=lambda edit: edit[:2]):
        pieces += [view[position:start], text]
        position = max(position, end)
    return "".join(pieces) + view[position:]


def _original(packed: str, then: str | None, now: str, data: bytes) -> str:
    raw = urlsafe_b64decode(packed + "==")
    if not then:
        return raw.decode("latin-1")
    wide = then.startswith("UTF-16")
    original = raw.decode("utf-8", "surrogatepass") if wide else raw.decode("latin-1")
    # Without a declaration, a legacy encoding is only a guess, which our own edit may have swayed.
    guessed = not wide and not now.startswith("UTF") and not dom.declares_encoding(data)
    if then == now or guessed:
        return original
    # The page was saved in another encoding after it was tagged.
    return text_of(original, then).encode("ascii", "xmlcharrefreplace").decode()
