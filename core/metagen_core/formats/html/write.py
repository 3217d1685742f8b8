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

_OPEN_GRAPH = ("og:", "article:", "book:", "fb:", "music:", "payment:", "product:", "profile:", "video:", "website:")
_SAFE_IN_A_SCRIPT = {ord(character): f"\\u{ord(character):04x}" for character in "<>&"}


def changes_for(page: Document, metadata: Metadata, facts: PageFacts) -> list[Change]:
    """The tags to add, fill or drop. Where a theme wrote the head, its mistakes are mended too."""
    changes: list[Change] = []
    for name, value in metadata.by_tag.items():
        present = page.head.named(name.lower())
        if value.text and not any(tag.fixed for tag in present):
            taken = {change.replaces for change in changes if change.replaces}  # A tag of two names is filled once.
            changes += [new for new in _changes(name, value, present, facts) if new.replaces not in taken]
    for name in metadata.omitted if facts.rendered else ():
        changes += [Change(name, "", False, _span(tag)) for tag in page.head.named(name) if not tag.fixed]
    return changes


def tagged(data: bytes, head: Head, changes: Sequence[Change], config: Config) -> Edit:
    """The page with what an earlier run wrote taken out, and these changes made."""
    saved, codec = view_of(data)
    view = restore(saved, data)[0]
    splices = [_in_place(view, head, change) for change in changes]
    growth = sum(len(text) - (end - start) for start, end, text in splices if start < head.charset_end)
    crowds_charset = bool(head.charset_end) and head.charset_end + growth > PRESCAN
    for number, change in enumerate(changes):
        if change.replaces and change.text:
            too_early = crowds_charset and change.replaces[0] < head.charset_end
            too_late = change.replaces[1] > config.limits.head_bytes // 2 > head.insert_at
            if too_early or too_late:
                splices[number] = head.insert_at, head.insert_at, _tag(view, head, change, moved=True) + head.line_end
                splices.append((*change.replaces, ""))
    return Edit(0, bytes_of(spliced(view, splices), codec))


def untagged(data: bytes) -> Edit:
    """The page without our tags. One that someone has edited stays, without its marker."""
    saved, codec = view_of(data)
    return Edit(0, bytes_of(restore(saved, data, drop_stale_markers=True)[0], codec))


def markup(name: str, text: str, attributes: Sequence[str] = (), xhtml: bool = False) -> str:
    """A meta tag, title, canonical link or script of JSON-LD in ASCII, with any further attributes."""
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
    """The text as ASCII that is safe in an attribute, and reads the same in any encoding."""
    safe = html.escape(text, quote=False).replace('"', "&quot;").replace("\n", "&#10;").replace("\r", "&#13;")
    return safe.encode("ascii", "xmlcharrefreplace").decode()


def _changes(name: str, value: Value, present: list[Tag], facts: PageFacts) -> list[Change]:
    text, by_theme = writable(value.text), facts.rendered
    if value.authored and (name == TITLE or not by_theme):
        return []
    marked = not value.authored or facts.is_tagged_in_place
    if not present:
        return [Change(name, text, marked)]
    if name == TITLE:
        return [Change(name, text, True, _span(present[0]))]
    *earlier, last = present
    surplus = [Change(name, "", False, _span(tag)) for tag in earlier if by_theme]
    if value.authored and last.value == text and not last.broken:
        return surplus
    is_fallback = by_theme and (not last.value or last.value not in (facts.description, facts.keywords))
    keeps_original = not is_fallback or facts.is_tagged_in_place
    return [*surplus, Change(name, text, marked, _span(last), keeps_original=keeps_original)]


def _in_place(view: str, head: Head, change: Change) -> Splice:
    if change.replaces:
        return *change.replaces, _tag(view, head, change) if change.text else ""
    return head.insert_at, head.insert_at, _tag(view, head, change) + head.line_end


def _tag(view: str, head: Head, change: Change, moved: bool = False) -> str:
    start, end = change.replaces or (0, 0)
    is_broken = any(tag.broken and tag.start == start for tag in head.tags)
    attributes = [] if is_broken else _other_attributes(view[start:end], change.name)
    original = view[start:end] if change.keeps_original else ""  # The next build prints a theme's fallback again.
    if change.marked and moved and original:
        attributes.append(f'{ORIGIN}="{origin_of(view, start)}"')
    if change.marked:
        attributes.append(f'{ATTRIBUTE}="{marker_for(change.text, original, head.encoding)}"')
    return markup(change.name, change.text, attributes, head.xhtml)


def _other_attributes(original: str, name: str) -> list[str]:
    """What a tag that we fill keeps, such as an `id` that a script looks for, or a second name."""
    found = attributes_of(original)
    own = {"content", ATTRIBUTE, ORIGIN}
    kept = [(key, source) for key, value, source in found if key not in own and not _names(key, value, name)]
    # The other name may need the attribute that we would use for ours, as in `name="og:x" property="twitter:x"`.
    other = "name" if _naming_attribute(name) == "property" else "property"
    return [other + source[len(key) :] if key == _naming_attribute(name) else source for key, source in kept]


def _names(key: str, value: str, name: str) -> bool:
    return key in ("name", "property") and value.strip().lower() == name.lower()


def _naming_attribute(name: str) -> str:
    return "property" if name.lower().startswith(_OPEN_GRAPH) else "name"


def _span(tag: Tag) -> tuple[int, int]:
    return tag.start, tag.end
