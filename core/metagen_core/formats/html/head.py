"""Reads a page's meta tags and title, and finds the place for new ones."""

import html
import json
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from ...model import CANONICAL, TITLE, Head, Tag, json_ld_name
from . import dom
from .server_code import Span
from .tokens import ATTRIBUTE, FLAGS, SOUND_META, Element, attributes_of, start_of

PRESCAN = 1024
"""Bytes. Only a charset declaration that ends this early is sure to be seen."""
CHARSET = re.compile(r"""\scharset\s*=|http-equiv\s*=\s*["']?content-type""", FLAGS)
_EARLY_BYTES = 8192
"""New tags follow a declaration in the head only if it stands this early, since some crawlers stop at 16 KB."""
_XHTML_SIGNS = ("<?xml ", "//dtd xhtml", "/1999/xhtml")
_XHTML_SEARCH_BYTES = 1024
_BINDING_SEARCH_BYTES = 5000
_MOST_CODE_SPANS = 100
_MOST_OPENING_ELEMENTS = 100
_LINE_END = re.compile(r"[ \t]*(\r\n|\n|\r)")
_BINDING = re.compile(
    r"""(?:data-)?(?:ng-(?:bind|attr).*|v-(?:bind|text|html).*|x-(?:bind|text|html).*|th[:-].*)
      | data-(?:bind|i18n|l10n-id) | [:\[].* | .*\.bind | runat | .*<.*""",
    FLAGS | re.VERBOSE,
)
"""Attributes by which a framework fills a tag. A `<` in a name shows that the tag lacks its `>`."""
_LIVE_PAGE = re.compile(r"<(?:html|head)\s[^>]*\b(?:ng-app|ng-controller|v-scope)\b", FLAGS)


def read_head(
    view: str,
    elements: Sequence[Element],
    code: Sequence[Span],
    encoding: str,
    xhtml: bool,
    generated: Mapping[str, str],
) -> Head:
    """Reads a page's tags from its elements, and finds the place for new ones.

    `code` has the spans of the page's server code, and `generated` has what an earlier run wrote.
    """
    tags = []
    for element in elements:
        for tag in read_tags(view, element, encoding):
            if _is_filled_later(view, tag, code):
                tag = tag._replace(fixed=True)
            tags.append(tag)

    charset_end = 0
    declaration = _charset_declaration(view, elements)
    if declaration:
        position = declaration.end
        if declaration.end <= PRESCAN:
            charset_end = declaration.end
    else:
        position = _opening_end(view, elements, code)
    head = Head(tags=tuple(tags), generated=generated, charset_end=charset_end, xhtml=xhtml, encoding=encoding)
    return inserting_after(head, view, position)


def inserting_after(head: Head, view: str, position: int) -> Head:
    """Returns the head with new tags set to go after a position, on lines of their own if a line ends there."""
    ending = ""
    if line_end := _LINE_END.match(view, position):
        position = line_end.end()
        ending = line_end[1]
    return Head(head.tags, head.generated, position, head.charset_end, ending, head.xhtml, head.encoding)


def read_tags(view: str, element: Element, encoding: str) -> list[Tag]:
    """Returns a tag for each name that an element has. Some themes give a tag both a `name` and a `property`."""
    if element.name in ("link", "script"):
        return _read_our_link_or_script(view, element, encoding)
    if element.name not in ("meta", "title"):
        return []
    if element.unescaped:
        value = html.unescape(text_of(element.unescaped["value"], encoding))
        return [Tag(element.unescaped["name"].lower(), value, element.start, element.end, broken=True)]
    source = text_of(view[element.start : element.end], encoding)
    if element.name == "title":
        # The element holds plain text, in which `<b>` is three characters.
        title = " ".join(html.unescape(_between_tags(source)).split())
        return [Tag(TITLE, title, element.start, element.end)]
    names, value = _read_meta(source)
    return [Tag(name, value, element.start, element.end) for name in names]


def _read_our_link_or_script(view: str, element: Element, encoding: str) -> list[Tag]:
    """Reads a canonical link or a script of JSON-LD, if it has our marker. JSON is read without its layout."""
    source = view[element.start : element.end]
    if ATTRIBUTE not in source.lower():
        return []
    attributes = {name: value for name, value, _ in attributes_of(source)}
    if ATTRIBUTE not in attributes:
        return []
    if element.name == "link":
        address = html.unescape(text_of(attributes.get("href", ""), encoding))
        return [Tag(CANONICAL, address, element.start, element.end)]
    text = text_of(_between_tags(source), encoding)
    try:
        data = json.loads(text)
        return [Tag(json_ld_name(data["@type"]).lower(), json.dumps(data), element.start, element.end)]
    except (ValueError, LookupError, TypeError):
        return [Tag(json_ld_name(""), text, element.start, element.end)]


def _between_tags(source: str) -> str:
    """Returns what stands between an element's start tag and its end tag."""
    start = source.find(">") + 1
    end = max(source.rfind("<"), 0)
    return source[start:end]


def text_of(piece: str, encoding: str) -> str:
    """Decodes a piece of the view, which has a character for each byte, into the text that it stands for."""
    if encoding.startswith("UTF-16") or reads_alike(piece):
        return piece
    return dom.decode(piece.encode("latin-1"), encoding)


def reads_alike(piece: str) -> bool:
    """Whether a piece of the view stands for the same text in every encoding."""
    return piece.isascii() and "\x1b" not in piece


def is_xhtml(path: str, view: str) -> bool:
    """Whether the page may be read as XML, so that new tags must be closed."""
    start = view[:_XHTML_SEARCH_BYTES].lower()
    return path.lower().endswith(".xhtml") or any(sign in start for sign in _XHTML_SIGNS)


@lru_cache(maxsize=512)
def _read_meta(source: str) -> tuple[tuple[str, ...], str]:
    """Returns the distinct names of a meta tag, and its value."""
    attributes = _attributes_of_meta(source)
    names = []
    for key, prefix in (("name", ""), ("property", ""), ("http-equiv", "http-equiv:")):
        name = str(attributes.get(key) or "").strip().lower()
        if name and prefix + name not in names:
            names.append(prefix + name)
    value = str(attributes.get("content") or "")
    return tuple(names), value.replace("\r\n", "\n")


def _attributes_of_meta(source: str) -> Mapping[str, object]:
    """Returns a meta tag's attributes. Where several have one name the first counts, as in a browser."""
    if SOUND_META.fullmatch(source):
        return {name: html.unescape(value) for name, value, _ in reversed(attributes_of(source))}
    from bs4 import BeautifulSoup  # Only for a tag that needs a forgiving parser, since it is slow to load.

    meta = BeautifulSoup(source, "html.parser", on_duplicate_attribute="ignore").meta
    return meta.attrs if meta else {}


def _is_filled_later(view: str, tag: Tag, code: Sequence[Span]) -> bool:
    """Whether the server or a script gives the tag its value."""
    if tag.broken:
        return False
    if any(tag.start <= start < tag.end for start, _ in code[:_MOST_CODE_SPANS]):
        return True
    if "{{" in tag.value and _LIVE_PAGE.search(view, 0, tag.start):
        return True
    return _has_binding(view[tag.start : min(tag.end, tag.start + _BINDING_SEARCH_BYTES)])


@lru_cache(maxsize=512)
def _has_binding(source: str) -> bool:
    """Whether a tag has an attribute by which a framework fills it."""
    return any(_BINDING.fullmatch(name) for name, _, _ in attributes_of(source))


def _charset_declaration(view: str, elements: Sequence[Element]) -> Element | None:
    """Finds the declaration that new tags must not push down. Early in the page it counts even in the body."""
    for element in elements:
        if element.name != "meta" or element.unescaped:
            continue
        if element.in_head:
            is_early = element.end < _EARLY_BYTES
        else:
            is_early = element.start < PRESCAN
        if not is_early:
            continue
        source = view[element.start : element.end]
        attributes = {name: value.lower() for name, value, _ in attributes_of(source)}
        declares_charset = "charset" in attributes or attributes.get("http-equiv") == "content-type"
        if declares_charset and not _is_cut_short(view, element):
            return element
    return None


def _opening_end(view: str, elements: Sequence[Element], code: Sequence[Span]) -> int:
    """Returns the position after the page's `<head>`, else its `<html>`, its doctype or its XML declaration."""
    for name in ("head", "html", "<!do", "<?xm"):
        for element in elements[:_MOST_OPENING_ELEMENTS]:
            if element.name != name:
                continue
            if name in ("head", "html") and _is_cut_short(view, element):
                continue
            if name == "<?xm" and not element.in_head:
                continue
            return element.end
    position = start_of(view)
    for start, end in code:  # Code that comes first, such as a line that sends headers, has to stay first.
        if not view[position:start].strip():
            position = end
    return position


def _is_cut_short(view: str, element: Element) -> bool:
    """Whether a tag lacks its `>`, so that it runs on into the next tag."""
    return "<" in view[element.start + 1 : element.end]
