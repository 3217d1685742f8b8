"""The `data-metagen` attribute, which tells our tags from the author's and lets us undo them.

Its value is `CHECKSUM`, or `CHECKSUM:ORIGINAL` where the tag took the place of another, or
`CHECKSUM:ORIGINAL:ENCODING` where that other tag was not ASCII. Where the other tag stood elsewhere,
`data-metagen-at` says where. See docs/internals.md.
"""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...system.checksum import checksum
from . import dom
from .head import read_tags, reads_alike, text_of
from .source import bytes_of
from .tokens import ATTRIBUTE, Element, elements

Splice = tuple[int, int, str]
"""The start and end of a span, and the text that takes its place."""
_Marked = tuple[Element, re.Match[str]]
"""An element and its marker."""


class _Moved(NamedTuple):
    """A tag of ours that took the place of a tag which stood elsewhere."""

    origin: str
    """Where the other tag stood, as `origin_of` gives it."""
    start: int
    end: int
    original: str
    """The other tag's source."""


ORIGIN = "data-metagen-at"
# A formatter may change the case and break the line after `=`, and a minifier may drop the space and the quotes.
_MARKER = re.compile(
    rf"""(?:\s|(?<=["']))(?i:{ATTRIBUTE})\s*=\s*(["']?)(?P<checksum>[0-9a-f]{{8}})
        (?::(?P<original>(?>(?:[\w-]{{4}})*)(?:[\w-]{{2,3}})?)(?::(?P<encoding>[\w-]+))?)?\1""",
    re.ASCII | re.VERBOSE,
)
_ORIGIN = re.compile(rf"""(?:\s|(?<=["'])){ORIGIN}\s*=\s*(["']?)(\d{{1,9}}:[0-9a-f]{{8}})\1""", re.ASCII | re.I)
_MENTION = re.compile("-(?i:metagen)", re.ASCII)
"""The attribute's name from its hyphen on. A pattern that opens with a letter of either case is slow to search for."""
_LINE_END = re.compile(r"\r\n|\n|\r|")


def may_hold_markers(data: bytes) -> bool:
    """Whether the attribute's name stands anywhere in a file, in any encoding."""
    return ATTRIBUTE.encode() in data.replace(b"\x00", b"").lower()


def origin_of(view: str, position: int) -> str:
    """Returns a position with a checksum of all before it, by which a later run knows that it is still that place."""
    return f"{position}:{zlib.crc32(view[:position].encode('utf-8', 'surrogatepass')):08x}"


def marker_for(value: str, original: str, encoding: str) -> str:
    """Returns the marker for a tag with this value. `original` is the source of the tag that it replaces, if any."""
    if not original:
        return checksum(value)
    codec = "utf-8" if encoding.startswith("UTF-16") else "latin-1"
    packed = urlsafe_b64encode(bytes_of(original, codec)).decode().rstrip("=")
    if original.isascii():
        return f"{checksum(value)}:{packed}"
    return f"{checksum(value)}:{packed}:{encoding}"


def restore(view: str, data: bytes, drop_stale_markers: bool = False) -> tuple[str, dict[str, str]]:
    """Returns the page as it was before metagen touched it, and the values that were taken out, by tag name.

    A tag that someone has edited since stays. With `drop_stale_markers` it loses its marker.
    """
    mentions = [mention.start() for mention in _MENTION.finditer(view)]
    if not mentions or (ATTRIBUTE not in view and ATTRIBUTE.upper() not in view):
        return view, {}
    marked = list(_marked_elements(view, mentions[-1]))
    encoding = _encoding_for(marked, view, data)
    splices: list[Splice] = []
    moved: list[_Moved] = []
    generated: dict[str, str] = {}
    for element, marker in marked:
        tags = read_tags(view, element, encoding)
        if not tags:
            continue
        origin = _ORIGIN.search(view, element.start, element.end)
        is_edited = marker["checksum"] != checksum(tags[0].value)
        if is_edited:
            if drop_stale_markers:
                splices += [(*attribute.span(), "") for attribute in (marker, origin) if attribute]
            continue

        for tag in tags:
            generated[tag.name] = tag.value
        original = _original(marker["original"] or "", marker["encoding"], encoding, data)
        line_end = _LINE_END.match(view, element.end)
        end_with_line_end = line_end.end() if line_end else element.end
        if origin:
            moved.append(_Moved(origin[2], element.start, end_with_line_end, original))
        elif original:
            splices.append((element.start, element.end, original))
        else:
            splices.append((element.start, end_with_line_end, ""))
    return _moved_back(view, splices, moved), generated


def _marked_elements(view: str, last_mention: int) -> Iterator[_Marked]:
    """Yields each element that has a marker, with that marker. The page is read no further than the last of them."""
    for element in elements(view):
        if mention := _MENTION.search(view, element.start, element.end):
            earliest = max(element.start, mention.start() - len(" data"))  # The marker's pattern is slow to search for.
            if marker := _MARKER.search(view, earliest, element.end):
                yield element, marker
        if element.end > last_mention:
            return


def _encoding_for(marked: Iterable[_Marked], view: str, data: bytes) -> str:
    """Returns an encoding to read these elements in. Ours are ASCII, so the page is seldom parsed to learn its own."""
    for element, marker in marked:
        if marker["encoding"] or not reads_alike(view[element.start : element.end]):
            return dom.encoding_of(data)
    return "UTF-8"


def _moved_back(view: str, splices: Sequence[Splice], moved: Sequence[_Moved]) -> str:
    """Makes the splices, and puts each moved original back where it stood.

    If the page above any of those places has changed since, each original takes the place of our tag instead.
    """
    removals = [(tag.start, tag.end, "") for tag in moved]
    restored = spliced(view, [*splices, *removals])
    places = []
    for tag in moved:
        position = int(tag.origin.partition(":")[0])
        places.append((position, tag.origin, tag.original))
    for position, origin, original in sorted(places):
        if origin_of(restored, position) != origin:
            replacements = [(tag.start, tag.end, tag.original) for tag in moved]
            return spliced(view, [*splices, *replacements])
        restored = restored[:position] + original + restored[position:]
    return restored


def spliced(view: str, edits: Iterable[Splice]) -> str:
    """Returns the view with each span replaced. Insertions at one place keep their order."""
    pieces = []
    position = 0
    for start, end, text in sorted(edits, key=lambda edit: edit[:2]):
        pieces += [view[position:start], text]
        position = max(position, end)
    return "".join(pieces) + view[position:]


def _original(packed: str, earlier_encoding: str | None, encoding: str, data: bytes) -> str:
    """Unpacks the source of the tag that ours replaced. The marker names an encoding only if that was not ASCII."""
    raw = urlsafe_b64decode(packed + "==")
    if not earlier_encoding:
        return raw.decode("latin-1")
    was_utf16 = earlier_encoding.startswith("UTF-16")
    if was_utf16:
        original = raw.decode("utf-8", "surrogatepass")
    else:
        original = raw.decode("latin-1")
    # Without a declaration, a legacy encoding is only a guess, which our own edit may have swayed.
    is_guessed = not was_utf16 and not encoding.startswith("UTF") and not dom.declares_encoding(data)
    if earlier_encoding == encoding or is_guessed:
        return original
    # The page was saved in another encoding after it was tagged.
    return text_of(original, earlier_encoding).encode("ascii", "xmlcharrefreplace").decode()
