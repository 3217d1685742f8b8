"""Finds the spans of the elements in a page's head, in a view of its bytes.

Repeated groups are atomic, not possessive, since Python before 3.11.5 runs possessive groups wrongly.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

ATTRIBUTE = "data-metagen"
FLAGS = re.ASCII | re.IGNORECASE | re.DOTALL
# A doctype's internal subset holds `>` of its own. One with our tags in it is read in pieces, so that they are found.
DTD = re.compile(r"<!doctype[^>\[]*+\[\s*+(?=<!|%)(?:(?!data-metagen|<html).){0,50000}?\]\s*+>", FLAGS)
_TOKEN = re.compile(
    rf"""<!--(?:-?>|.*?(?:--!?>|\Z)) | <\?(?:php|=).*?(?:\?>|\Z) | <%.*?(?:%>|\Z) | {DTD.pattern} | <[!?][^>]*+>?
      | <(?P<closing>/?)(?P<name>[a-z][^\s/>]*+)(?>(?:[^>=]++|=\s*+(?:"[^"]*+"?|'[^']*+'?)?)*)(?P<ended>>)?""",
    FLAGS | re.VERBOSE,
)
_ATTRIBUTE = re.compile(r"""([^\s/>=]++)(?:\s*+=\s*+("[^"]*+"|'[^']*+'|[^\s>]*+))?""", FLAGS)
_OPAQUE = {
    name: re.compile(rf"</{name}(?:\s[^<>]*+)?>|\Z", FLAGS)
    for name in ("title", "script", "style", "textarea", "xmp", "noframes", "iframe", "template", "svg", "noscript")
}
_IN_HEAD = {"html", "head", "meta", "title", "link", "base", "basefont", "bgsound"}
_IN_HEAD |= {"script", "style", "noscript", "noframes", "template"}
_ANY_TAG = re.compile(r"<[mMtT](?i:eta|itle)[\s>]", re.ASCII)
SOUND_META = re.compile(
    r"""<meta(?>(?:\s*+[\w:.-]++\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s"'>]++)|\s++data-[\w-]++)*)\s*+/?>""", FLAGS
)
# A theme that prints a value unescaped: the tag ends at the quote that the next line or head element follows.
_UNESCAPED = re.compile(
    r"""<meta\s+(?:name|property)="(?P<name>[\w:.-]+)"\s+content="(?P<value>(?:(?!<meta\s|</head|<body).){0,4000}?)"
        \s*/?>(?=[ \t]*[\r\n]|\s*<(?:meta|link|title|script|style|/head|body|!--))""",
    FLAGS | re.VERBOSE,
)
_FURTHER_ATTRIBUTE = re.compile(r"""\"\s+[\w:.@\[\]-]+="|"\s+[\w-]+\s*/?>""")
_MOST_BROKEN = 50
_JIS_TEXT = re.compile(r"\x1b(?:\$[@B]|\(I)[^\x1b]*")
_BOM = re.compile("\ufeff|\xef\xbb\xbf|")


class Element(NamedTuple):
    """A start tag, comment or declaration. For a title or script, the span runs to the end tag."""

    name: str
    """The tag's name, or the first four characters of anything else, such as `<!do` and `<!--`."""
    start: int
    end: int
    in_head: bool
    unescaped: re.Match[str] | None = None


def elements(view: str) -> Iterator[Element]:
    """The elements of the head and the first one after it, or all of them if a tag or one of ours strayed further."""
    view = without_jis(view)
    position, in_head, broken, is_last = start_of(view), True, 0, False
    while not is_last and (token := _TOKEN.search(view, position)):
        name, start = (token["name"] or "").lower(), token.start()
        if in_head and (view[position:start].strip(" \t\r\n\f") or (name and name not in _IN_HEAD)):
            in_head, is_last = False, not _ANY_TAG.search(view, start) and view.find(ATTRIBUTE, start) < 0
        position, unescaped = token.end(), None
        if token["closing"]:
            continue
        if name == "meta" and broken < _MOST_BROKEN and not SOUND_META.fullmatch(token[0]):
            broken += 1
            unescaped = _UNESCAPED.match(view, start)
            if unescaped and _FURTHER_ATTRIBUTE.search(view, unescaped.start("value"), unescaped.end()):
                unescaped = None
        if unescaped:
            position = unescaped.end()
        elif (name and not token["ended"]) or not token[0].endswith(">"):
            return  # The file ends inside this tag, so a browser drops it too.
        elif name in _OPAQUE and not token[0].endswith("/>") and (closing := _OPAQUE[name].search(view, position)):
            if name == "title" and not closing[0]:
                return
            position = closing.end()
        yield Element(name or token[0][:4].lower(), start, position, in_head, unescaped)


def attributes_of(source: str) -> list[tuple[str, str, str]]:
    """Each attribute of the start tag with which `source` opens: its name in lower case, its value and its source."""
    token = _TOKEN.match(without_jis(source))
    if not token or not token["name"]:
        return []
    found = _ATTRIBUTE.finditer(token.string, token.end("name"), token.end())
    return [(one[1].lower(), _unquoted(one[2] or ""), source[one.start() : one.end()]) for one in found]


def _unquoted(value: str) -> str:
    return value[1:].removesuffix(value[0]) if value.startswith(("'", '"')) else value


def start_of(view: str) -> int:
    """Where the page begins, after any byte order mark."""
    bom = _BOM.match(view)
    return bom.end() if bom else 0


def without_jis(view: str) -> str:
    """The view with ISO-2022-JP text masked, since that writes Japanese with the bytes of `<`, `>` and quotes."""
    return _JIS_TEXT.sub(lambda text: "x" * len(text[0]), view) if "\x1b" in view else view
