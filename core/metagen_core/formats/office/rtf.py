"""The visible part of an RTF file, by its specification 1.9.1. anydoc itself leaves out comments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import anydoc

from .body import body_of
from .visible import OfficeProperties, Style, Visible, hiding_styles

_TOKEN = re.compile(rb"\\(?P<word>[a-zA-Z]+)(?P<number>-?\d+)? ?|\\'..|\\.|[{}]|[^\\{}]+", re.DOTALL)
_STYLE = re.compile(rb"\{(?:\\\*)?\\c?s(\d+)((?:[^{};]|\{[^{}]*\})*);\s*\}")
_PARENT = re.compile(rb"\\sbasedon(\d+)")
_HIDDEN = re.compile(rb"\\v(0?)(?![a-zA-Z])")
_CODE_PAGE = re.compile(rb"\\ansicpg\d+")
_CHARACTER_WORDS = {b"u", b"tab", b"bullet", b"emdash", b"endash", b"lquote", b"rquote", b"ldblquote", b"rdblquote"}
"""The control words that stand for a character, and so are text."""
_ANCHORED_TEXTS = {b"footnote", b"shptxt"}
"""Footnotes and text boxes begin their formatting afresh, but show only if the place of their anchor does."""


@dataclass
class _Group:
    """The formatting in force between two braces."""

    is_hidden: bool = False
    is_deleted: bool = False
    has_unseen_anchor: bool = False

    @property
    def is_unseen(self) -> bool:
        return self.is_hidden or self.is_deleted or self.has_unseen_anchor


def visible_part(data: bytes) -> Visible:
    """Returns the file without the characters of its hidden and deleted text. The structure stays."""
    definitions = {style[1].decode(): style[2] for style in _STYLE.finditer(data)}
    hiding = hiding_styles({number: _style(definition) for number, definition in definitions.items()})
    titles = {number for number, definition in definitions.items() if definition.endswith(b" Title")}
    properties = OfficeProperties(
        title=_property(data, b"title"),
        subject=_property(data, b"subject"),
        keywords=_property(data, b"keywords"),
    )
    return Visible(b"".join(_visible_tokens(data, hiding, titles)), properties)


def _style(definition: bytes) -> Style:
    """Returns what a style's definition says about hiding."""
    hides = None
    if hidden := _HIDDEN.search(definition):
        hides = hidden[1] != b"0"
    parent = ""
    if based_on := _PARENT.search(definition):
        parent = based_on[1].decode()
    return Style(hides, parent)


def _visible_tokens(data: bytes, hiding: set[str], titles: set[str]) -> Iterator[bytes]:
    """Yields the file's tokens, except the text that is unseen. A style in `titles` makes a top heading."""
    groups = [_Group()]
    for token in _tokens(data):
        word = token["word"]
        number = (token["number"] or b"").decode()
        group = groups[-1]
        if token[0] == b"{":
            groups.append(replace(group))
        elif token[0] == b"}":
            if len(groups) > 1:
                groups.pop()
        elif word and word not in _CHARACTER_WORDS:
            _apply(group, word, number, hiding)
        elif group.is_unseen and token[0] != b"\\*":
            continue
        yield token[0]
        if word == b"s" and number in titles:
            yield b"\\outlinelevel0 "


def _tokens(data: bytes) -> Iterator[re.Match[bytes]]:
    """Yields the file's tokens. Binary data, which only pictures and objects have, is left out."""
    offset = 0
    while token := _TOKEN.match(data, offset):
        offset = token.end()
        if token["word"] == b"bin":
            offset += max(int(token["number"] or 0), 0)
        else:
            yield token


def _apply(group: _Group, word: bytes, number: str, hiding: set[str]) -> None:
    """Changes a group's formatting as a control word says."""
    if word == b"v":
        group.is_hidden = number != "0"
    elif word == b"deleted":
        group.is_deleted = number != "0"
    elif word == b"plain":
        group.is_hidden = group.is_deleted = False
    elif word in (b"s", b"cs") and number in hiding:
        group.is_hidden = True
    elif word in _ANCHORED_TEXTS:
        group.has_unseen_anchor = group.is_unseen


def _property(data: bytes, name: bytes) -> str:
    """Returns the text of a property, such as the title. Where a file has it twice, the second is in Unicode."""
    values = re.findall(rb"\{\\" + name + rb"\b ?((?:[^\\{}]|\\.)*+)\}", data)
    if not values:
        return ""
    code_page = b""
    if declaration := _CODE_PAGE.search(data):
        code_page = declaration[0]
    document = b"{\\rtf1\\ansi%b %b}" % (code_page, values[-1])  # As a document of its own, anydoc can decode it.
    return body_of(anydoc.to_document(document), (), is_spreadsheet=False).text
