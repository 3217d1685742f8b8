"""Works out which of a page's tags change, and splices them into its bytes."""

import html
from collections.abc import Sequence

from ...config.options import Config
from ...language.markup import writable
from ...model import CANONICAL, TITLE, Change, Document, Head, Metadata, PageFacts, Tag, Value
from ..format import Edit
from .head import PRESCAN
from .marker import ORIGIN, Splice, marker_for, origin_of, restore, spliced
from .source import bytes_of, view_of
from .tokens import ATTRIBUTE, attributes_of

_PROPERTY_PREFIXES = (
    "og:",
    "article:",
    "book:",
    "fb:",
    "music:",
    "payment:",
    "product:",
    "profile:",
    "video:",
    "website:",
)
_SAFE_IN_A_SCRIPT = {ord(character): f"\\u{ord(character):04x}" for character in "<>&"}


def changes_for(page: Document, metadata: Metadata, facts: PageFacts) -> list[Change]:
    """Returns the tags to add, fill or drop. Where a theme wrote the head, its mistakes are mended too."""
    changes: list[Change] = []
    for name, value in metadata.by_tag.items():
        present = page.head.named(name.lower())
        if not value.text or any(tag.fixed for tag in present):
            continue
        taken_spans = {change.replaces for change in changes if change.replaces}
        for change in _changes_for_name(name, value, present, facts):
            if change.replaces not in taken_spans:  # A tag of two names is filled once.
                changes.append(change)
    if facts.rendered:
        for name in metadata.omitted:
            changes += [_removal(name, tag) for tag in page.head.named(name) if not tag.fixed]
    return changes


def tagged(data: bytes, head: Head, changes: Sequence[Change], config: Config) -> Edit:
    """Takes what an earlier run wrote out of a page, and makes these changes.

    A tag is filled where it stands. It moves to the place for new tags if it would push the charset declaration out
    of a browser's sight, or if it stands too far down for `limits.head_bytes`.
    """
    saved, codec = view_of(data)
    view, _ = restore(saved, data)
    splices = [_in_place(view, head, change) for change in changes]
    crowds_charset = _crowds_charset(head, splices)
    latest_end = config.limits.head_bytes // 2
    for index, change in enumerate(changes):
        if not change.replaces or not change.text:
            continue
        start, end = change.replaces
        too_early = crowds_charset and start < head.charset_end
        too_late = head.insert_at < latest_end < end
        if too_early or too_late:
            splices[index] = _insertion(head, _marked_up(view, head, change, moved=True))
            splices.append((start, end, ""))
    return Edit(keep=0, tail=bytes_of(spliced(view, splices), codec))


def untagged(data: bytes) -> Edit:
    """Takes our tags out of a page. One that someone has edited stays, without its marker."""
    saved, codec = view_of(data)
    view, _ = restore(saved, data, drop_stale_markers=True)
    return Edit(keep=0, tail=bytes_of(view, codec))


def markup(name: str, text: str, attributes: Sequence[str] = (), xhtml: bool = False) -> str:
    """Writes a meta tag, title, canonical link or script of JSON-LD in ASCII, with any further attributes."""
    further = "".join(f" {attribute}" for attribute in attributes)
    if name == TITLE:
        return f"<title{further}>{escaped(text)}</title>"
    end = " />" if xhtml else ">"
    if name == CANONICAL:
        return f'<link rel="canonical" href="{escaped(text)}"{further}{end}'
    if name.startswith("<"):
        return f'<script type="application/ld+json"{further}>{text.translate(_SAFE_IN_A_SCRIPT)}</script>'
    return f'<meta {_naming_attribute(name)}="{name}" content="{escaped(text)}"{further}{end}'


def escaped(text: str) -> str:
    """Returns a text as ASCII that is safe in an attribute, and reads the same in any encoding."""
    safe = html.escape(text, quote=False).replace('"', "&quot;").replace("\n", "&#10;").replace("\r", "&#13;")
    return safe.encode("ascii", "xmlcharrefreplace").decode()


def _changes_for_name(name: str, value: Value, present: list[Tag], facts: PageFacts) -> list[Change]:
    """Returns the changes that give a page one value. `present` are the tags of that name which it has already."""
    by_theme = facts.rendered
    if value.authored and (name == TITLE or not by_theme):
        return []
    text = writable(value.text)
    marked = not value.authored or facts.is_tagged_in_place
    if not present:
        return [Change(name, text, marked)]
    if name == TITLE:
        return [Change(name, text, marked=True, replaces=_span(present[0]))]

    *earlier, last = present
    removals = []
    if by_theme:
        removals = [_removal(name, tag) for tag in earlier]
    if value.authored and last.value == text and not last.broken:
        return removals
    is_from_front_matter = bool(last.value) and last.value in (facts.description, facts.keywords)
    is_fallback = by_theme and not is_from_front_matter
    keeps_original = not is_fallback or facts.is_tagged_in_place  # The next build prints a theme's fallback again.
    return [*removals, Change(name, text, marked, _span(last), keeps_original=keeps_original)]


def _removal(name: str, tag: Tag) -> Change:
    return Change(name, "", marked=False, replaces=_span(tag))


def _crowds_charset(head: Head, splices: Sequence[Splice]) -> bool:
    """Whether the splices would push the charset declaration past the bytes in which browsers look for it."""
    if not head.charset_end:
        return False
    growth = 0
    for start, end, text in splices:
        if start < head.charset_end:
            growth += len(text) - (end - start)
    return head.charset_end + growth > PRESCAN


def _in_place(view: str, head: Head, change: Change) -> Splice:
    """Returns the splice that makes a change without moving any tag."""
    if not change.replaces:
        return _insertion(head, _marked_up(view, head, change))
    start, end = change.replaces
    if not change.text:
        return start, end, ""
    return start, end, _marked_up(view, head, change)


def _insertion(head: Head, source: str) -> Splice:
    """Returns the splice that puts a tag at the place for new ones."""
    return head.insert_at, head.insert_at, source + head.line_end


def _marked_up(view: str, head: Head, change: Change, moved: bool = False) -> str:
    """Writes the tag for a change, with our marker and the other attributes of the tag that it replaces."""
    start, end = change.replaces or (0, 0)
    is_broken = any(tag.broken and tag.start == start for tag in head.tags)
    attributes = []
    if not is_broken:
        attributes = _other_attributes(view[start:end], change.name)
    if change.marked:
        original = view[start:end] if change.keeps_original else ""
        if moved and original:
            attributes.append(f'{ORIGIN}="{origin_of(view, start)}"')
        attributes.append(f'{ATTRIBUTE}="{marker_for(change.text, original, head.encoding)}"')
    return markup(change.name, change.text, attributes, head.xhtml)


def _other_attributes(original: str, name: str) -> list[str]:
    """Returns the attributes that a tag keeps when we fill it, such as an `id` for a script, or a second name."""
    our_key = _naming_attribute(name)
    spare_key = "name" if our_key == "property" else "property"
    kept = []
    for key, value, source in attributes_of(original):
        gives_our_name = key in ("name", "property") and value.strip().lower() == name.lower()
        if gives_our_name or key in ("content", ATTRIBUTE, ORIGIN):
            continue
        # A second name may have the attribute that we need for ours, as in `name="og:x" property="twitter:x"`.
        if key == our_key:
            source = spare_key + source[len(key) :]
        kept.append(source)
    return kept


def _naming_attribute(name: str) -> str:
    """Returns the attribute that holds a meta tag's name: `property` for Open Graph, and `name` for all else."""
    return "property" if name.lower().startswith(_PROPERTY_PREFIXES) else "name"


def _span(tag: Tag) -> tuple[int, int]:
    return tag.start, tag.end
