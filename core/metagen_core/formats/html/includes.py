"""What a server-side include adds to a page: tags that it must not get twice, a head, and the links of a menu."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ...errors import DocumentError
from ...model import Document, Link, ReadOnlyReason, Tag
from ...system.reading import PAGE_LIMIT, decode_file, read_bytes
from . import dom
from .content import read_content
from .head import CHARSET, inserting_after, read_tags
from .marker import restore
from .server_code import blanked, code_spans
from .tokens import FLAGS, Element, elements

_DIRECTIVE = re.compile("#(?:include|INCLUDE)")
_INCLUDE = re.compile(r"""<!--\s*#include\s+(?:virtual|file)\s*=\s*(?:["']([^"'<>?]+)|([^\s"'<>?]+))""", FLAGS)
_ENDS_HEAD = re.compile(r"</head|<body", FLAGS)
_MOST_FILES = 200


class _Piece(NamedTuple):
    text: str
    tags: tuple[Tag, ...]
    links: tuple[Link, ...]
    guessed: frozenset[str]


def includes_in(view: str) -> list[str]:
    """The names of the files that a server pastes into this text."""
    if not _DIRECTIVE.search(view):
        return []
    return [quoted or bare for quoted, bare in _INCLUDE.findall(view)]


def with_includes(
    page: Document, root: Path, view: str, found: Sequence[Element], names: Iterable[str], ignored: tuple[str, ...]
) -> Document:
    """The page with the tags and links of the named files, and of those that they include in turn."""
    pieces = dict(_pieces(root, page.path, names, ignored))
    head = replace(page.head, tags=(*(tag for piece in pieces.values() for tag in piece.tags), *page.head.tags))
    read_only, has_own_head = page.read_only, False
    for element in found:
        if not element.in_head:
            break
        has_own_head |= element.name in ("head", "title", "meta")
        inner = includes_in(view[element.start : element.end]) if element.name == "<!--" else []
        text = "".join(piece.text for _, piece in _pieces(root, page.path, inner, ignored))
        if inner and not has_own_head and not any(later.name == "head" for later in found):
            read_only = ReadOnlyReason.INCLUDED_HEAD
        elif CHARSET.search(text) and element.end > head.insert_at:  # New tags must not push the declaration down.
            head = inserting_after(head, view, element.end)
            read_only = ReadOnlyReason.INCLUDED_HEAD if _ENDS_HEAD.search(text) else read_only
    links = (*page.links, *(link for piece in pieces.values() for link in piece.links))
    guessed = page.guessed.union(*(piece.guessed for piece in pieces.values()))
    return replace(page, head=head, links=links, guessed=guessed, includes=tuple(pieces), read_only=read_only)


def _pieces(root: Path, page: str, names: Iterable[str], ignored: tuple[str, ...]) -> Iterator[tuple[str, _Piece]]:
    waiting, seen = [(page, name) for name in names], {page}
    while waiting and len(seen) < _MOST_FILES:
        outer, name = waiting.pop(0)
        path = posixpath.normpath(posixpath.join("/", posixpath.dirname(outer), name.replace("\\", "/"))).lstrip("/")
        if path not in seen:
            seen.add(path)
            piece = _piece_of(bytes_within(root, path), ignored)
            waiting += [(path, inner) for inner in includes_in(piece.text)]
            yield path, piece


def bytes_within(root: Path, path: str) -> bytes:
    try:
        file = (root / path).resolve()
        return read_bytes(file, PAGE_LIMIT) if file.is_relative_to(root.resolve()) and file.is_file() else b""
    except (OSError, RuntimeError, ValueError, DocumentError):  # The server cannot paste it in either.
        return b""


@lru_cache(maxsize=16)
def _piece_of(data: bytes, ignored: tuple[str, ...]) -> _Piece:
    text = decode_file(data)
    text = restore(text, text.encode("utf-16"))[0]
    code = code_spans(text)
    text = blanked(text, code)
    tags = (Tag(tag.name, tag.value, fixed=True) for one in elements(text) for tag in read_tags(text, one, "UTF-16"))
    content = read_content(dom.parse(text.encode("utf-8-sig"))[0], text, "", ignored)
    links = tuple(Link(link.href, "" if code else link.text) for link in content.links)
    return _Piece(text, tuple(tags), links, content.guessed)
