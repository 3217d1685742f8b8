"""What a server-side include adds to a page: tags that it must not get twice, a head, and the links of a menu."""

import posixpath
import re
from collections.abc import Iterable, Sequence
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


class _IncludedFile(NamedTuple):
    """What one included file adds to a page."""

    text: str
    tags: tuple[Tag, ...]
    links: tuple[Link, ...]
    guessed: frozenset[str]


def includes_in(view: str) -> list[str]:
    """Returns the names of the files that a server pastes into this text."""
    if not _DIRECTIVE.search(view):
        return []
    return [quoted or bare for quoted, bare in _INCLUDE.findall(view)]


def with_includes(
    page: Document,
    root: Path,
    view: str,
    page_elements: Sequence[Element],
    names: Iterable[str],
    ignored: tuple[str, ...],
) -> Document:
    """Returns the page with the tags and links of the named files, and of those that they include in turn."""
    files = _included_files(root, page.path, names, ignored)
    tags: list[Tag] = []
    links = list(page.links)
    guessed = page.guessed
    for file in files.values():
        tags += file.tags
        links += file.links
        guessed |= file.guessed
    head = replace(page.head, tags=(*tags, *page.head.tags))
    page = replace(page, head=head, links=tuple(links), guessed=guessed, includes=tuple(files))
    return _with_included_head(page, root, view, page_elements, ignored)


def _with_included_head(
    page: Document, root: Path, view: str, page_elements: Sequence[Element], ignored: tuple[str, ...]
) -> Document:
    """Makes new tags follow an included charset declaration, or the page read-only if its head is included."""
    has_own_head = any(element.name == "head" for element in page_elements)
    for element in page_elements:
        if not element.in_head:
            break
        if element.name in ("title", "meta"):
            has_own_head = True
        if element.name != "<!--":
            continue
        names = includes_in(view[element.start : element.end])
        files = _included_files(root, page.path, names, ignored)
        text = "".join(file.text for file in files.values())
        if names and not has_own_head:
            page = replace(page, read_only=ReadOnlyReason.INCLUDED_HEAD)
        elif CHARSET.search(text) and element.end > page.head.insert_at:  # New tags must not push it down.
            page = replace(page, head=inserting_after(page.head, view, element.end))
            if _ENDS_HEAD.search(text):
                page = replace(page, read_only=ReadOnlyReason.INCLUDED_HEAD)
    return page


def _included_files(
    root: Path, page_path: str, names: Iterable[str], ignored: tuple[str, ...]
) -> dict[str, _IncludedFile]:
    """Reads the named files and those that they include in turn, each once, and returns them by path."""
    files = {}
    waiting = [(page_path, name) for name in names]
    seen = {page_path}
    while waiting and len(seen) < _MOST_FILES:
        including_path, name = waiting.pop(0)
        absolute = posixpath.join("/", posixpath.dirname(including_path), name.replace("\\", "/"))
        path = posixpath.normpath(absolute).lstrip("/")
        if path in seen:
            continue
        seen.add(path)
        files[path] = _read_included(bytes_within(root, path), ignored)
        waiting += [(path, inner_name) for inner_name in includes_in(files[path].text)]
    return files


def bytes_within(root: Path, path: str) -> bytes:
    """Returns the bytes of an included file, or no bytes if it lies outside the site or cannot be read."""
    try:
        file = (root / path).resolve()
        if file.is_relative_to(root.resolve()) and file.is_file():
            return read_bytes(file, PAGE_LIMIT)
        return b""
    except (OSError, RuntimeError, ValueError, DocumentError):  # The server cannot paste it in either.
        return b""


@lru_cache(maxsize=16)
def _read_included(data: bytes, ignored: tuple[str, ...]) -> _IncludedFile:
    """Reads the tags and links of an included file. Where it has server code, its links lose their text."""
    # The text is decoded already. Naming UTF-16 as its encoding keeps it from being decoded again.
    text = decode_file(data)
    text, _ = restore(text, text.encode("utf-16"))
    code = code_spans(text)
    text = blanked(text, code)
    tags = []
    for element in elements(text):
        for tag in read_tags(text, element, "UTF-16"):
            tags.append(Tag(tag.name, tag.value, fixed=True))
    tree, _ = dom.parse(text.encode("utf-8-sig"))
    content = read_content(tree, text, "", ignored)
    if code:
        links = tuple(Link(link.href, "") for link in content.links)
    else:
        links = tuple(Link(link.href, link.text) for link in content.links)
    return _IncludedFile(text, tuple(tags), links, content.guessed)
