"""The `data-metagen` attribute, which tells our tags from the author's and lets us undo them.

Its value is `CHECKSUM`, or `CHECKSUM:ORIGINAL` where the tag took the place of another, or
`CHECKSUM:ORIGINAL:ENCODING` where that other tag was not ASCII. Where the other tag stood elsewhere,
`data-metagen-at` says where. See docs/formats.md.
"""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable, Iterator, Sequence

from ...system.checksum import checksum
from . import dom
from .head import read_tags, reads_alike, text_of
from .source import bytes_of
from .tokens import ATTRIBUTE, Element, elements

Splice = tuple[int, int, str]
"""The start and end of a span, and the text that takes its place."""
_Marked = tuple[Element, re.Match[str]]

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
    """A place in the page, with a checksum of all before it by which a later run knows that it is still that place."""
    return f"{position}:{zlib.crc32(view[:position].encode('utf-8', 'surrogatepass')):08x}"


def marker_for(value: str, original: str, encoding: str) -> str:
    """The marker of a tag with this value that takes the place of `original`."""
    if not original:
        return checksum(value)
    wide = encoding.startswith("UTF-16")
    packed = urlsafe_b64encode(bytes_of(original, "utf-8" if wide else "latin-1")).decode().rstrip("=")
    return f"{checksum(value)}:{packed}" + ("" if original.isascii() else f":{encoding}")


def restore(view: str, data: bytes, drop_stale_markers: bool = False) -> tuple[str, dict[str, str]]:
    """The page as it was before metagen touched it, and the values that were taken out, by tag name."""
    mentions = [mention.start() for mention in _MENTION.finditer(view)]
    if not mentions or (ATTRIBUTE not in view and ATTRIBUTE.upper() not in view):
        return view, {}
    marked = list(_marked_elements(view, mentions[-1]))
    encoding = _encoding_for(marked, view, data)
    splices: list[Splice] = []
    moved: list[tuple[str, Splice]] = []
    generated: dict[str, str] = {}
    for element, marker in marked:
        tags = read_tags(view, element, encoding)
        if not tags:
            continue
        origin = _ORIGIN.search(view, element.start, element.end)
        if marker["checksum"] != checksum(tags[0].value):
            if drop_stale_markers:
                splices += [(*found.span(), "") for found in (marker, origin) if found]
            continue
        generated |= {tag.name: tag.value for tag in tags}
        original = _original(marker["original"] or "", marker["encoding"], encoding, data)
        line_end = _LINE_END.match(view, element.end)
        with_line_end = line_end.end() if line_end else element.end
        if origin:
            moved.append((origin[2], (element.start, with_line_end, original)))
        else:
            splices.append((element.start, element.end if original else with_line_end, original))
    return _moved_back(view, splices, moved), generated


def _marked_elements(view: str, last_mention: int) -> Iterator[_Marked]:
    """Each element that has a marker, with that marker. The page is read no further than the last of them."""
    for element in elements(view):
        if mention := _MENTION.search(view, element.start, element.end):
            earliest = max(element.start, mention.start() - len(" data"))  # The marker's pattern is slow to search for.
            if marker := _MARKER.search(view, earliest, element.end):
                yield element, marker
        if element.end > last_mention:
            return


def _encoding_for(marked: Iterable[_Marked], view: str, data: bytes) -> str:
    """An encoding in which to read these elements. Ours are ASCII, so the page is seldom parsed to learn its own."""
    for element, marker in marked:
        if marker["encoding"] or not reads_alike(view[element.start : element.end]):
            return dom.encoding_of(data)
    return "UTF-8"


def _moved_back(view: str, splices: Sequence[Splice], moved: Sequence[tuple[str, Splice]]) -> str:
    """Each moved original goes back to its place, or to that of our tag if the page above it has changed since."""
    restored = spliced(view, [*splices, *((start, end, "") for _, (start, end, _) in moved)])
    places = sorted((int(origin.partition(":")[0]), origin, original) for origin, (_, _, original) in moved)
    for position, origin, original in places:
        if origin_of(restored, position) != origin:
            return spliced(view, [*splices, *(splice for _, splice in moved)])
        restored = restored[:position] + original + restored[position:]
    return restored


def spliced(view: str, edits: Iterable[Splice]) -> str:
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
