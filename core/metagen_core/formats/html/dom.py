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
    """The tree and the name of the encoding."""
    tree = turbohtml.parse(data, detect_encoding=True, positions=False, allow_declarative_shadow_roots=False)
    encoding = tree.encoding or "UTF-8"
    if xhtml:
        # XML has its own way to declare an encoding, and to write an empty element.
        if tree.encoding_confidence != "certain" and (declared := _XML_ENCODING.match(data)):
            encoding = _encoding_named(declared[1]) or encoding
        text, mended = _SELF_CLOSED.subn(r"<\1\2></\1>", decode(data, encoding))
        if mended or encoding != tree.encoding:
            tree = turbohtml.parse(text.removeprefix("\ufeff"), positions=False, allow_declarative_shadow_roots=False)
    return tree, encoding


def encoding_of(data: bytes) -> str:
    """The encoding that a browser would read the page in."""
    return parse(data, xhtml=data.startswith(b"<?xml"))[1]


def declares_encoding(data: bytes) -> bool:
    """Whether the page has a byte order mark or a declaration, so that nothing is guessed."""
    return turbohtml.parse(data, positions=False).encoding_confidence == "certain"


def decode(data: bytes, encoding: str) -> str:
    """Bytes as text, in an encoding of the name that browsers use."""
    return data.decode(f"whatwg-{encoding}")


def classes_in(root: Element) -> set[str]:
    """The names of the classes that an element and all in it have, in lower case."""
    attributes = cast(list[str], root.xpath(".//@class"))
    return set(" ".join(set(attributes)).lower().split())


def narrowed(selectors: str, classes: set[str]) -> list[str]:
    """Those of some selectors that can match where only these classes are used. Each must end in a class.

    The parser tries every selector on every element, so a search takes as long as its list.
    """
    return [selector for name, selector in _by_class(selectors) if name in classes]


@cache
def _by_class(selectors: str) -> list[tuple[str, str]]:
    return [(selector.rpartition(".")[2].lower(), selector) for selector in selectors.split(", ")]


@lru_cache(maxsize=32)
def _encoding_named(label: bytes) -> str | None:
    tree = turbohtml.parse(b"<meta charset=" + label + b">")
    return tree.encoding if tree.encoding_confidence == "certain" else None
