"""Decodes and parses pages as a browser does, with turbohtml."""

import re
from functools import cache, lru_cache
from typing import cast

import turbohtml
import turbohtml.detect  # It registers the codecs that are named as browsers name them.
from turbohtml import Comment, Element, Node, Text
from turbohtml import Document as Tree

__all__ = ["Comment", "Element", "Node", "Text", "Tree"]

HEADING_TAGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_XML_ENCODING = re.compile(rb"""<\?xml[^>]{0,100}encoding=["']([\w.:-]+)""")
_SELF_CLOSED = re.compile(r"<(script|style|title|textarea|iframe)\b([^<>]*)/>")


def parse(data: bytes, xhtml: bool = False) -> tuple[Tree, str]:
    """Parses a page, and returns its tree and the name of its encoding."""
    tree = turbohtml.parse(data, detect_encoding=True, positions=False, allow_declarative_shadow_roots=False)
    encoding = tree.encoding or "UTF-8"
    if not xhtml:
        return tree, encoding

    # XML has its own way to declare an encoding, and to write an empty element.
    declaration = _XML_ENCODING.match(data)
    if declaration and tree.encoding_confidence != "certain":
        encoding = _encoding_named(declaration[1]) or encoding
    text, mended_count = _SELF_CLOSED.subn(r"<\1\2></\1>", decode(data, encoding))
    if mended_count or encoding != tree.encoding:
        tree = turbohtml.parse(text.removeprefix("\ufeff"), positions=False, allow_declarative_shadow_roots=False)
    return tree, encoding


def encoding_of(data: bytes) -> str:
    """Returns the encoding that a browser would read the page in."""
    return parse(data, xhtml=data.startswith(b"<?xml"))[1]


def declares_encoding(data: bytes) -> bool:
    """Whether the page has a byte order mark or a declaration, so that nothing is guessed."""
    return turbohtml.parse(data, positions=False).encoding_confidence == "certain"


def decode(data: bytes, encoding: str) -> str:
    """Decodes bytes. `encoding` is the name that browsers use."""
    return data.decode(f"whatwg-{encoding}")


def classes_in(root: Element) -> set[str]:
    """Returns the class names of an element and of all that is in it, in lower case."""
    attributes = cast(list[str], root.xpath(".//@class"))
    return set(" ".join(set(attributes)).lower().split())


def narrowed(selectors: str, classes: set[str]) -> list[str]:
    """Returns the selectors of a list that can match where only these classes are used. Each must end in a class.

    The parser tries every selector on every element, so a shorter list makes a faster search.
    """
    return [selector for name, selector in _by_class(selectors) if name in classes]


@cache
def _by_class(selectors: str) -> list[tuple[str, str]]:
    """Pairs each selector of a list with the class in which it ends."""
    return [(selector.rpartition(".")[2].lower(), selector) for selector in selectors.split(", ")]


@lru_cache(maxsize=32)
def _encoding_named(label: bytes) -> str | None:
    """Returns a browser's name for an encoding, or None if browsers do not know the label."""
    tree = turbohtml.parse(b"<meta charset=" + label + b">")
    return tree.encoding if tree.encoding_confidence == "certain" else None
