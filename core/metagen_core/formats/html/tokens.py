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
_END_TAGS = {
    name: re.compile(rf"</{name}(?:\s[^<>]*+)?>|\Z", FLAGS)
    for name in ("title", "script", "style", "textarea", "xmp", "noframes", "iframe", "template", "svg", "noscript")
}
"""Finds the end of each element whose content is passed over."""
_HEAD_TAGS = {"html", "head", "meta", "title", "link", "base", "basefont", "bgsound"}
_HEAD_TAGS |= {"script", "style", "noscript", "noframes", "template"}
_META_OR_TITLE = re.compile(r"<[mMtT](?i:eta|itle)[\s>]", re.ASCII)
SOUND_META = re.compile(
    r"""<meta(?>(?:\s*+[\w:.-]++\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s"'>]++)|\s++data-[\w-]++)*)\s*+/?>""", FLAGS
)
"""A well-formed meta tag, which needs no forgiving parser."""
# A theme that prints a value unescaped: the tag ends at the quote that the next line or head element follows.
_UNESCAPED = re.compile(
    r"""<meta\s+(?:name|property)="(?P<name>[\w:.-]+)"\s+content="(?P<value>(?:(?!<meta\s|</head|<body).){0,4000}?)"
        \s*/?>(?=[ \t]*[\r\n]|\s*<(?:meta|link|title|script|style|/head|body|!--))""",
    FLAGS | re.VERBOSE,
)
_FURTHER_ATTRIBUTE = re.compile(r"""\"\s+[\w:.@\[\]-]+="|"\s+[\w-]+\s*/?>""")
_MOST_BROKEN_TAGS = 50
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
    """The name and value of a meta tag whose value a theme printed without escaping it."""


def elements(view: str) -> Iterator[Element]:
    """Yields the elements of the head, and the first one after it.

    It yields all the page's elements if a meta tag, a title or a tag of ours has strayed into the body.
    """
    view = without_jis(view)
    position = start_of(view)
    in_head = True
    is_last = False
    broken_count = 0
    while not is_last and (token := _TOKEN.search(view, position)):
        name = (token["name"] or "").lower()  # A comment or a declaration has none.
        start = token.start()
        if in_head:
            text_before = view[position:start].strip(" \t\r\n\f")
            if text_before or (name and name not in _HEAD_TAGS):
                in_head = False
                is_last = not _META_OR_TITLE.search(view, start) and view.find(ATTRIBUTE, start) < 0
        position = token.end()
        if token["closing"]:
            continue

        unescaped = None
        if name == "meta" and broken_count < _MOST_BROKEN_TAGS and not SOUND_META.fullmatch(token[0]):
            broken_count += 1
            unescaped = _unescaped_meta(view, start)
        if unescaped:
            position = unescaped.end()
        elif (name and not token["ended"]) or not token[0].endswith(">"):
            return  # The file ends inside this tag, so a browser drops it too.
        elif name in _END_TAGS and not token[0].endswith("/>"):
            end_tag = _END_TAGS[name].search(view, position)
            assert end_tag  # The pattern matches the end of the file too.
            if name == "title" and not end_tag[0]:
                return
            position = end_tag.end()
        yield Element(name or token[0][:4].lower(), start, position, in_head, unescaped)


def _unescaped_meta(view: str, start: int) -> re.Match[str] | None:
    """Matches a malformed meta tag, if its fault is that a theme printed its value without escaping it."""
    tag = _UNESCAPED.match(view, start)
    if tag and _FURTHER_ATTRIBUTE.search(view, tag.start("value"), tag.end()):
        return None
    return tag


def attributes_of(source: str) -> list[tuple[str, str, str]]:
    """Returns the attributes of the tag that opens `source`: each one's name in lower case, value and source."""
    token = _TOKEN.match(without_jis(source))
    if not token or not token["name"]:
        return []
    attributes = []
    for attribute in _ATTRIBUTE.finditer(token.string, token.end("name"), token.end()):
        name = attribute[1].lower()
        value = _unquoted(attribute[2] or "")
        attributes.append((name, value, source[attribute.start() : attribute.end()]))
    return attributes


def _unquoted(value: str) -> str:
    if value.startswith(("'", '"')):
        return value[1:].removesuffix(value[0])
    return value


def start_of(view: str) -> int:
    """Returns the position at which the page begins, after any byte order mark."""
    bom = _BOM.match(view)
    return bom.end() if bom else 0


def without_jis(view: str) -> str:
    """Masks ISO-2022-JP text in a view, since that encoding writes Japanese with the bytes of `<`, `>` and quotes."""
    if "\x1b" not in view:
        return view
    return _JIS_TEXT.sub(lambda text: "x" * len(text[0]), view)
