"""Finds a page's meta tags and title, and the place for new ones, in a view of its bytes.

No HTML parser gives byte spans, so a small tokenizer finds the tags and BeautifulSoup reads them.
"""

import html
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import bs4

from ...model import TITLE, Head, Tag
from . import dom

_FLAGS = re.ASCII | re.IGNORECASE | re.DOTALL
_TOKEN = re.compile(
    r"""<!--(?:-?>|.*?(?:--!?>|\Z)) | <\?(?:php|=).*?(?:\?>|\Z) | <%.*?(?:%>|\Z) | <[!?][^>]*+>?
      | <(?P<closing>/?)(?P<name>[a-z][^\s/>]*+)(?:[^>=]++|=\s*+(?:"[^"]*+"?|'[^']*+'?)?)*+>?""",
    _FLAGS | re.VERBOSE,
)
_OPAQUE = {
    name: re.compile(rf"</{name}(?:\s[^<>]*+)?>|\Z", _FLAGS)
    for name in ("title", "script", "style", "textarea", "xmp", "noframes", "iframe", "template", "svg", "noscript")
}
_IN_HEAD = {"html", "head", "meta", "title", "link", "base", "basefont", "script", "style", "noscript", "template"}
_ANY_TAG = re.compile(r"<[mMtT](?i:eta|itle)[\s>]", re.ASCII)
_CHARSET = re.compile(r"""\scharset\s*=|http-equiv\s*=\s*["']?content-type""", _FLAGS)
_SOUND = re.compile(
    r"""<meta(?:\s*+[\w:.-]++\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s"'>]++)|\s++data-[\w-]++)*+\s*+/?>""", _FLAGS
)
# A theme that prints a value unescaped: the tag ends at the quote that the next line or head element follows.
_UNESCAPED = re.compile(
    r"""<meta\s+(?:name|property)="(?P<name>[\w:.-]+)"\s+content="(?P<value>(?:(?!<meta\s|</head|<body).){0,4000}?)"
        \s*/?>(?=[ \t]*[\r\n]|\s*<(?:meta|link|title|script|style|/head|body|!--))""",
    _FLAGS | re.VERBOSE,
)
_MOST_BROKEN = 50
_JIS_TEXT = re.compile(r"\x1b(?:\$[@B]|\(I)[^\x1b]*")
_LINE_END = re.compile(r"[ \t]*(\r\n|\n|\r)")
_INCLUDE = re.compile(r"""<!--\s*#include\s+(?:virtual|file)\s*=\s*["']([^"'<>]+)["']""", _FLAGS)
_BOM = re.compile("\ufeff|\xef\xbb\xbf|")
_EARLY = 8192
"""New tags follow the charset declaration only if it stands this early, since some crawlers stop at 16 KB."""


class Element(NamedTuple):
    name: str
    start: int
    end: int
    in_head: bool
    unescaped: re.Match[str] | None = None


def elements(view: str) -> Iterator[Element]:
    """The start tags, comments and declarations of the head, and of the body too if a tag strayed there."""
    if "\x1b" in view:  # ISO-2022-JP writes Japanese with the bytes of `<`, `>` and quotes.
        view = _JIS_TEXT.sub(lambda text: "x" * len(text[0]), view)
    position, in_head, broken = _start_of(view), True, 0
    while token := _TOKEN.search(view, position):
        name, start, end = (token["name"] or "").lower(), token.start(), token.end()
        if in_head and (view[position:start].strip(" \t\r\n\f") or (name and name not in _IN_HEAD)):
            in_head = False
            if not _ANY_TAG.search(view, start):
                return
        position, unescaped = end, None
        if token["closing"]:
            continue
        if name in _OPAQUE and not token[0].endswith("/>") and (closing := _OPAQUE[name].search(view, end)):
            position = closing.end()
            if name == "title" and not closing[0]:
                return
        elif name == "meta" and end == len(view) and not _SOUND.fullmatch(token[0]) and end - start > 4000:
            return  # It never closes, so a browser drops it too.
        elif name == "meta" and broken < _MOST_BROKEN and not _SOUND.fullmatch(token[0]):
            broken += 1
            unescaped = _UNESCAPED.match(view, start)
            if unescaped and not re.search(
                r'"\s+[\w-]+="|"\s+\w+\s*/?>', unescaped[0][unescaped.start("value") - start :]
            ):
                position = unescaped.end()
            else:
                unescaped = None
        yield Element(name or token[0][:4].lower(), start, position, in_head, unescaped)


def read_head(view: str, encoding: str, xhtml: bool) -> Head:
    found = list(elements(view))
    tags = tuple(tag for element in found for tag in read_tags(view, element, encoding))
    anchor = _anchor(view, [element for element in found if element.in_head])
    line_end = _LINE_END.match(view, anchor)
    return Head(
        tags=tags,
        insert_at=line_end.end() if line_end else anchor,
        line_end=line_end[1] if line_end else "",
        xhtml=xhtml,
        encoding=encoding,
    )


def read_tags(view: str, element: Element, encoding: str) -> list[Tag]:
    """One for each name that the element has. Some themes give a tag both a `name` and a `property`."""
    if element.name not in ("meta", "title"):
        return []
    if raw := element.unescaped:
        value = html.unescape(text_of(raw["value"], encoding))
        return [Tag(raw["name"].lower(), value, element.start, element.end, broken=True)]
    source = text_of(view[element.start : element.end], encoding)
    if element.name == "title":
        # The element holds plain text, in which `<b>` is three characters.
        inner = source[source.find(">") + 1 : max(source.rfind("<"), 0)]
        return [Tag(TITLE, " ".join(html.unescape(inner).split()), element.start, element.end)]
    names, value = _read_meta(source)
    return [Tag(name, value, element.start, element.end) for name in names]


def text_of(piece: str, encoding: str) -> str:
    if encoding.startswith("UTF-16") or (piece.isascii() and "\x1b" not in piece):
        return piece
    return dom.decode(piece.encode("latin-1"), encoding)


def is_xhtml(path: str, view: str) -> bool:
    start = view[:1024].lower()
    return path.lower().endswith(".xhtml") or any(sign in start for sign in ("<?xml ", "//dtd xhtml", "/1999/xhtml"))


def includes_in(view: str) -> list[str]:
    """The files that a server pastes into this page."""
    return _INCLUDE.findall(view) if "<!--" in view else []


def head_includes(view: str) -> tuple[list[str], bool]:
    """The files that a server pastes into the head, and whether the page has any head of its own."""
    found = [element for element in elements(view) if element.in_head]
    names = [name for element in found for name in includes_in(view[element.start : element.end])]
    return names, any(element.name in ("head", "title", "meta") for element in found)


@lru_cache(maxsize=512)
def _read_meta(source: str) -> tuple[tuple[str, ...], str]:
    meta = bs4.BeautifulSoup(source, "html.parser", on_duplicate_attribute="ignore").meta
    if meta is None:
        return (), ""
    name, also, header = (str(meta.get(key) or "").strip().lower() for key in ("name", "property", "http-equiv"))
    names = dict.fromkeys(filter(None, (name, also, header and f"http-equiv:{header}")))
    return tuple(names), str(meta.get("content") or "").replace("\r\n", "\n")


def _anchor(view: str, head: list[Element]) -> int:
    """The end of the charset declaration, else of the last thing that opens the document."""
    for element in head:
        if element.name == "meta" and element.end < _EARLY and _CHARSET.search(view, element.start, element.end):
            return element.end
    for name in ("head", "html", "<!do", "<?xm"):
        for element in head:
            if element.name == name:
                return element.end
    # Code that runs on the server, such as a line that sends headers, has to stay first.
    anchor = _start_of(view)
    for element in head:
        if not element.name.startswith(("<?", "<%")):
            break
        anchor = element.end
    return anchor


def _start_of(view: str) -> int:
    bom = _BOM.match(view)
    return bom.end() if bom else 0
