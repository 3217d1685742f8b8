"""Reads a page's meta tags and title, and finds the place for new ones."""

import html
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from ...model import CANONICAL, TITLE, Head, Tag, json_ld_name
from . import dom
from .server_code import Span
from .tokens import ATTRIBUTE, FLAGS, SOUND_META, Element, attributes_of, start_of

PRESCAN = 1024
"""Bytes. Only a charset declaration that ends this early is sure to be seen."""
CHARSET = re.compile(r"""\scharset\s*=|http-equiv\s*=\s*["']?content-type""", FLAGS)
_EARLY = 8192
"""New tags follow a declaration in the head only if it stands this early, since some crawlers stop at 16 KB."""
_LINE_END = re.compile(r"[ \t]*(\r\n|\n|\r)")
_BINDING = re.compile(
    r"""(?:data-)?(?:ng-(?:bind|attr).*|v-(?:bind|text|html).*|x-(?:bind|text|html).*|th[:-].*)
      | data-(?:bind|i18n|l10n-id) | [:\[].* | .*\.bind | runat | .*<.*""",
    FLAGS | re.VERBOSE,
)
"""Attributes by which a framework fills a tag. A `<` in a name shows that the tag lacks its `>`."""
_LIVE_PAGE = re.compile(r"<(?:html|head)\s[^>]*\b(?:ng-app|ng-controller|v-scope)\b", FLAGS)


def read_head(
    view: str, found: Sequence[Element], code: Sequence[Span], encoding: str, xhtml: bool, generated: Mapping[str, str]
) -> Head:
    """The head of a page whose elements have been found. `generated` has what an earlier run wrote."""
    tags = []
    for element in found:
        for tag in read_tags(view, element, encoding):
            tags.append(tag._replace(fixed=True) if _is_filled_later(view, tag, code) else tag)
    declaration = _declaration(view, found)
    head = Head(
        tags=tuple(tags),
        generated=generated,
        charset_end=declaration.end if declaration and declaration.end <= PRESCAN else 0,
        xhtml=xhtml,
        encoding=encoding,
    )
    return inserting_after(head, view, declaration.end if declaration else _opening_end(view, found, code))


def inserting_after(head: Head, view: str, position: int) -> Head:
    """The same head, with new tags going after a position, and on lines of their own if a line ends there."""
    line_end = _LINE_END.match(view, position)
    insert_at, ending = (line_end.end(), line_end[1]) if line_end else (position, "")
    return Head(head.tags, head.generated, insert_at, head.charset_end, ending, head.xhtml, head.encoding)


def read_tags(view: str, element: Element, encoding: str) -> list[Tag]:
    """A tag for each name that the element has. Some themes give a tag both a `name` and a `property`."""
    if element.name not in ("meta", "title"):
        return list(_read_ours(view, element, encoding)) if element.name in ("link", "script") else []
    if element.unescaped:
        value = html.unescape(text_of(element.unescaped["value"], encoding))
        return [Tag(element.unescaped["name"].lower(), value, element.start, element.end, broken=True)]
    source = text_of(view[element.start : element.end], encoding)
    if element.name == "title":
        # The element holds plain text, in which `<b>` is three characters.
        inner = source[source.find(">") + 1 : max(source.rfind("<"), 0)]
        return [Tag(TITLE, " ".join(html.unescape(inner).split()), element.start, element.end)]
    names, value = _read_meta(source)
    return [Tag(name, value, element.start, element.end) for name in names]


def _read_ours(view: str, element: Element, encoding: str) -> Iterator[Tag]:
    """A canonical link or a script of JSON-LD that has our marker. JSON is read without its layout."""
    source = view[element.start : element.end]
    if ATTRIBUTE not in source.lower():
        return
    attributes = {name: value for name, value, _ in attributes_of(source)}
    if ATTRIBUTE not in attributes:
        return
    if element.name == "link":
        yield Tag(CANONICAL, html.unescape(text_of(attributes.get("href", ""), encoding)), element.start, element.end)
        return
    text = text_of(source[source.find(">") + 1 : max(source.rfind("<"), 0)], encoding)
    try:
        data = json.loads(text)
        yield Tag(json_ld_name(data["@type"]).lower(), json.dumps(data), element.start, element.end)
    except (ValueError, LookupError, TypeError):
        yield Tag(json_ld_name(""), text, element.start, element.end)


def text_of(piece: str, encoding: str) -> str:
    """The text that a piece of the view stands for."""
    if encoding.startswith("UTF-16") or reads_alike(piece):
        return piece
    return dom.decode(piece.encode("latin-1"), encoding)


def reads_alike(piece: str) -> bool:
    """Whether a piece of the view stands for the same text in every encoding."""
    return piece.isascii() and "\x1b" not in piece


def is_xhtml(path: str, view: str) -> bool:
    """Whether the page may be read as XML, so that new tags must be closed."""
    start = view[:1024].lower()
    return path.lower().endswith(".xhtml") or any(sign in start for sign in ("<?xml ", "//dtd xhtml", "/1999/xhtml"))


@lru_cache(maxsize=512)
def _read_meta(source: str) -> tuple[tuple[str, ...], str]:
    meta = _attributes_of_meta(source)
    name, also, header = (str(meta.get(key) or "").strip().lower() for key in ("name", "property", "http-equiv"))
    names = dict.fromkeys(filter(None, (name, also, header and f"http-equiv:{header}")))
    return tuple(names), str(meta.get("content") or "").replace("\r\n", "\n")


def _attributes_of_meta(source: str) -> Mapping[str, object]:
    """Of several attributes of one name the first counts, as in a browser."""
    if SOUND_META.fullmatch(source):
        return {name: html.unescape(value) for name, value, _ in reversed(attributes_of(source))}
    from bs4 import BeautifulSoup  # Only for a tag that needs a forgiving parser, since it is slow to load.

    meta = BeautifulSoup(source, "html.parser", on_duplicate_attribute="ignore").meta
    return meta.attrs if meta else {}


def _is_filled_later(view: str, tag: Tag, code: Sequence[Span]) -> bool:
    """Whether the server or a script gives the tag its value."""
    if tag.broken:
        return False
    if any(tag.start <= start < tag.end for start, _ in code[:100]):
        return True
    if "{{" in tag.value and _LIVE_PAGE.search(view, 0, tag.start):
        return True
    return _has_binding(view[tag.start : min(tag.end, tag.start + 5000)])


@lru_cache(maxsize=512)
def _has_binding(source: str) -> bool:
    return any(_BINDING.fullmatch(name) for name, _, _ in attributes_of(source))


def _declaration(view: str, found: Sequence[Element]) -> Element | None:
    """The charset declaration that new tags must not push down. Early in the page it counts even in the body."""
    for element in found:
        counts = element.end < _EARLY if element.in_head else element.start < PRESCAN
        if element.name == "meta" and counts and not element.unescaped:
            source = view[element.start : element.end]
            names = {name: value.lower() for name, value, _ in attributes_of(source)}
            if "<" not in source[1:] and ("charset" in names or names.get("http-equiv") == "content-type"):
                return element
    return None


def _opening_end(view: str, found: Sequence[Element], code: Sequence[Span]) -> int:
    """The end of the last whole thing that opens the document."""
    for name in ("head", "html", "<!do", "<?xm"):
        for element in found[:100]:
            is_cut = name in ("head", "html") and "<" in view[element.start + 1 : element.end]
            if element.name == name and not is_cut and (element.in_head or name != "<?xm"):
                return element.end
    position = start_of(view)
    for start, end in code:  # Code that comes first, such as a line that sends headers, has to stay first.
        if not view[position:start].strip():
            position = end
    return position
