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
_CHARACTERS = {b"u", b"tab", b"bullet", b"emdash", b"endash", b"lquote", b"rquote", b"ldblquote", b"rdblquote"}
_OWN_TEXTS = {b"footnote", b"shptxt"}
"""These begin their formatting afresh, but show only if the place that they hang from does."""


@dataclass
class _Group:
    """The formatting in force between two braces."""

    is_hidden: bool = False
    is_deleted: bool = False
    hangs_from_unseen: bool = False

    @property
    def is_unseen(self) -> bool:
        return self.is_hidden or self.is_deleted or self.hangs_from_unseen


def visible_part(data: bytes) -> Visible:
    """Hidden and deleted text loses its characters, and keeps its structure."""
    definitions = {found[1].decode(): found[2] for found in _STYLE.finditer(data)}
    hiding = hiding_styles({number: _style(definition) for number, definition in definitions.items()})
    titles = {number for number, definition in definitions.items() if definition.endswith(b" Title")}
    properties = OfficeProperties(*(_property(data, name) for name in (b"title", b"subject", b"keywords")))
    return Visible(b"".join(_visible_tokens(data, hiding, titles)), properties)


def _style(definition: bytes) -> Style:
    hidden, parent = _HIDDEN.search(definition), _PARENT.search(definition)
    return Style(not hidden[1] if hidden else None, parent[1].decode() if parent else "")


def _visible_tokens(data: bytes, hiding: set[str], titles: set[str]) -> Iterator[bytes]:
    groups = [_Group()]
    for token in _tokens(data):
        word, number, group = token["word"], (token["number"] or b"").decode(), groups[-1]
        if token[0] == b"{":
            groups.append(replace(group))
        elif token[0] == b"}":
            groups = groups[:-1] or groups
        elif word and word not in _CHARACTERS:
            _apply(group, word, number, hiding)
        elif group.is_unseen and token[0] != b"\\*":
            continue
        yield token[0]
        if word == b"s" and number in titles:
            yield b"\\outlinelevel0 "


def _tokens(data: bytes) -> Iterator[re.Match[bytes]]:
    """Binary data, which only pictures and objects have, is left out."""
    at = 0
    while token := _TOKEN.match(data, at):
        at = token.end()
        if token["word"] == b"bin":
            at += max(int(token["number"] or 0), 0)
        else:
            yield token


def _apply(group: _Group, word: bytes, number: str, hiding: set[str]) -> None:
    if word == b"v":
        group.is_hidden = number != "0"
    elif word == b"deleted":
        group.is_deleted = number != "0"
    elif word == b"plain":
        group.is_hidden = group.is_deleted = False
    elif word in (b"s", b"cs") and number in hiding:
        group.is_hidden = True
    elif word in _OWN_TEXTS:
        group.hangs_from_unseen = group.is_unseen


def _property(data: bytes, name: bytes) -> str:
    """anydoc decodes it, as a document of its own. Where a file has it twice, the second is in Unicode."""
    values = re.findall(rb"\{\\" + name + rb"\b ?((?:[^\\{}]|\\.)*+)\}", data)
    if not values:
        return ""
    code_page = _CODE_PAGE.search(data)
    document = b"{\\rtf1\\ansi%b %b}" % (code_page[0] if code_page else b"", values[-1])
    return body_of(anydoc.to_document(document), (), is_spreadsheet=False).text
