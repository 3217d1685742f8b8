"""Works out which of a page's tags change, and splices them into its bytes."""

from __future__ import annotations

import html
from collections.abc import Iterable
from pathlib import Path

from ...model import TITLE, Change, Head, Metadata, Tag, Value
from ...system.files import replace_document
from ...tags.netinsert import READ_LIMIT
from .head import elements
from .marker import ATTRIBUTE, marker_for, restore, spliced
from .source import bytes_of, view_of

MOVED = "metagen-moved"
"""The tag that keeps the place, and the original, of one that was moved up."""
_UNSAFE = dict.fromkeys((*range(9), 11, 12, *range(14, 32), *range(127, 160), 65534, 65535), " ")


def changes_for(head: Head, metadata: Metadata, from_host: bool, early: bool) -> list[Change]:
    """`from_host`: a theme wrote the head, so its mistakes are mended and its duplicates dropped.

    `early`: a value that would replace a tag far down the head goes near the top, where NetInsert reads it.
    """
    changes = []
    for name, value in metadata.by_tag.items():
        present = head.named(name.lower())
        if value.text and all(tag.start >= 0 for tag in present):
            for change in _changes(name, value, present, from_host):
                if early and change.text and change.replaces and change.replaces[1] > READ_LIMIT // 2 > head.insert_at:
                    changes += [change._replace(replaces=None), Change(MOVED, name.strip("<>"), True, change.replaces)]
                else:
                    changes.append(change)
    return _with_second_names(changes, head)


def _with_second_names(changes: list[Change], head: Head) -> list[Change]:
    """A tag of two names is replaced once. Its other name gets a tag of its own, with the same text."""
    by_span = {change.replaces: change for change in reversed(changes) if change.replaces}
    if not by_span:
        return changes
    kept = [change for change in changes if not change.replaces or by_span[change.replaces] is change]
    others = ((tag.name, by_span[_span(tag)]) for tag in head.tags if _span(tag) in by_span)
    return kept + [Change(name, c.text) for name, c in others if c.text and c.name.lower() not in (name, MOVED)]


def tagged(data: bytes, head: Head, changes: Iterable[Change]) -> bytes:
    """The page with what an earlier run wrote taken out, and these changes made."""
    saved, codec = view_of(data)
    view = restore(saved, data)[0] if head.generated else saved
    edits = []
    for change in changes:
        start, end = change.replaces or (head.insert_at, head.insert_at)
        marker = marker_for(change.text, view[start:end], head.encoding) if change.marked else ""
        tag = markup(change.name, change.text, marker, head.xhtml) if change.text else ""
        edits.append((start, end, tag if change.replaces else tag + head.line_end))
    return bytes_of(spliced(view, edits), codec)


def untagged(data: bytes) -> bytes:
    saved, codec = view_of(data)
    return bytes_of(restore(saved, data, drop_stale_markers=True)[0], codec)


def markup(name: str, text: str, marker: str = "", xhtml: bool = False) -> str:
    attribute = f' {ATTRIBUTE}="{marker}"' if marker else ""
    if name == TITLE:
        return f"<title{attribute}>{_escaped(text)}</title>"
    key = "property" if name.lower().startswith(("og:", "article:", "fb:")) else "name"
    return f'<meta {key}="{name}" content="{_escaped(text)}"{attribute}{" /" if xhtml else ""}>'


def writable(text: str) -> str:
    """The text without the control characters that a page cannot hold."""
    return text if text.isprintable() else text.translate(_UNSAFE).encode("utf-8", "replace").decode()


def with_values_escaped(page: str, printed: Iterable[str]) -> str:
    """Mends the meta tags that a theme filled without escaping, before a minifier can make them worse."""
    printed = [raw for raw in printed if raw != html.escape(raw, quote=False) or '"' in raw]
    end = page.find("</head>") if not any("</head>" in raw for raw in printed) else -1
    head, rest = (page[: end + 7], page[end + 7 :]) if end >= 0 else (page, "")
    for raw in printed:
        head = head.replace(f'content="{raw}"', f'content="{_escaped(raw)}"')
    broken = (element.unescaped for element in elements(head) if element.unescaped)
    return spliced(head, [(*raw.span("value"), _escaped(html.unescape(raw["value"]))) for raw in broken]) + rest


def escape_values_in(file: Path, printed: Iterable[str]) -> None:
    """The same, for a host that has already written the page."""
    before, page = file.stat(), file.read_bytes().decode("utf-8", "surrogateescape")
    if (mended := with_values_escaped(page, printed)) != page:
        replace_document(file, [mended.encode("utf-8", "surrogateescape")], before, only_copy=False)


def _changes(name: str, value: Value, present: list[Tag], from_host: bool) -> list[Change]:
    if name == TITLE:
        return (
            [] if value.authored else [Change(name, writable(value.text), True, _span(present[0]) if present else None)]
        )
    if value.authored and not from_host:
        return []
    text = writable(value.text)
    surplus = [Change(name, "", False, _span(tag)) for tag in present[:-1]] if from_host else []
    if present and value.authored and present[-1].value == text and not present[-1].broken:
        return surplus
    return [*surplus, Change(name, text, not value.authored, _span(present[-1]) if present else None)]


def _span(tag: Tag) -> tuple[int, int]:
    return tag.start, tag.end


def _escaped(text: str) -> str:
    escaped = html.escape(text, quote=False).replace('"', "&quot;").replace("\n", "&#10;").replace("\r", "&#13;")
    return escaped.encode("ascii", "xmlcharrefreplace").decode()
