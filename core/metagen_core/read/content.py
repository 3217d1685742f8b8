"""Cuts a parsed page into blocks of its own content, and collects its links."""

import re
import sys
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ..language.link_text import LANGUAGE_CODE
from ..language.notices import NOTICE
from ..language.words import HAN
from ..model import Body, Kind, Link
from .dom import Element, Node, Text, Tree
from .roles import BLOCKS, LIKELY_MAIN, MAIN, UNSEEN, Role, role_of

_LINKS = ("a", "area", "frame", "iframe")
_KINDS = {
    "h1": Kind.MAIN_HEADING,
    **dict.fromkeys(("h2", "h3", "h4", "h5", "h6"), Kind.HEADING),
    **dict.fromkeys(("pre", "xmp", "listing", "plaintext"), Kind.CODE),
    **dict.fromkeys(("li", "dt"), Kind.ITEM),
    **dict.fromkeys(("td", "th"), Kind.CELL),
}
_WRAPPERS = {"table", "tbody", "tr", "thead", "tfoot", "ul", "ol"}
_PARAGRAPH_BREAK = "\u2029"
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u2060\ufeff\ue000-\uf8ff¶]")
_WRAPPED_CJK = re.compile(f"(?<=[{HAN}\u3001-\u30ff\uff01-\uff60])[ \t]*+\n\\s*+(?=[{HAN}\u3001-\u30ff\uff01-\uff60])")
_PERMALINK = re.compile(r"[\W_]{0,3}|\[?\d{1,3}\]|(?i:permalink|\[?edit\]?)")
_SOURCE_LISTING = re.compile(r"\s*(Source code in|(Expand|View|Show) source)", re.IGNORECASE)
_UNRENDERED = (":::", "!!! ", "{%", "--8<--", "import ")
"""Source markup that a generator did not know, and passed through."""
_LAYOUT_CELL = 200
"""A table cell with this much text is a column of the layout, not a datum."""


class Content(NamedTuple):
    body: Body
    links: tuple[Link, ...]
    selected: bool


def read_content(tree: Tree, selector: str, ignored: Sequence[str]) -> Content:
    anchors = list(tree.iter_elements(_LINKS))
    chosen = _outermost(tree.select(selector)) if selector else []
    roots = chosen or _main(tree)
    walk = _Walk(keep_places=not roots)
    for ignore in ignored:
        tree.remove(ignore)
    for root in roots or _likely_main(tree):
        walk.read(root)
    links = (_link(anchor, walk.block_of.get(anchor, -1)) for anchor in anchors)
    return Content(Body.of(walk.blocks), tuple(dict.fromkeys(filter(None, links))), bool(chosen))


def clean(text: str) -> str:
    line = " ".join(text.split())
    if line.isascii() and line.isprintable():
        return line
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", _WRAPPED_CJK.sub("", text)).split()))


def _main(tree: Tree) -> list[Element]:
    for selector in MAIN:
        found = _outermost([element for element in tree.select(selector) if element.attr("hidden") is None])
        if len(found) == 1:
            return found
    return []


def _likely_main(tree: Tree) -> list[Element]:
    body = tree.select_one("body, noframes")
    if body is None:
        return []
    if body.tag == "noframes":  # It is for browsers that cannot show the frames, and usually says just that.
        return []
    for selector in LIKELY_MAIN:
        found = body.select(selector)
        if len(found) == 1:
            share = len(found[0].text) / (len(body.remove("script, style").text) or 1)
            if share > 0.6 or found[0].select_one("h1"):
                return found
    return [body]


def _outermost(elements: list[Element]) -> list[Element]:
    found = set(elements)
    return [element for element in elements if found.isdisjoint(element.ancestors)]


def _link(anchor: Element, block: int) -> Link | None:
    href = anchor.attr("href") or anchor.attr("src")
    if not href or href[0] == "#":
        return None
    text = clean(anchor.text)
    if len(text) < 12 or " " not in text:  # Such text may well say nothing, so the title and alt text stand by.
        image = None if text else anchor.find("img")
        others = (image and image.attr("alt"), anchor.attr("alt"), anchor.attr("title"), anchor.attr("aria-label"))
        text = "\n".join(filter(None, [text, *(clean(other) for other in others if other)]))
    elif title := anchor.attr("title"):
        text += "\n" + clean(title)
    if anchor.attr("hreflang") or anchor.attr("accesskey") or anchor.attr("rel") in ("next", "prev", "alternate"):
        text = ""
    return _shared(href, text[:400]) if block < 0 else Link(href, text[:400], block)


_shared = lru_cache(maxsize=8192)(Link)
"""A menu stands on every page; each of its links is kept in memory once."""


class _Walk:
    """One pass over the content, in reading order."""

    def __init__(self, keep_places: bool) -> None:
        self.blocks: list[tuple[Kind, str, str, str]] = []
        self.block_of: dict[Element, int] = {}
        self._keep_places = keep_places
        self._containers: set[Node | None] = set()
        self._links_in: dict[Node, list[Element]] = {}
        self._summary_due = False
        self._whole_page = False

    def read(self, root: Element) -> None:
        self._whole_page = root.tag == "body"
        root.remove(UNSEEN)
        _mark_line_breaks(root)
        containers = self._containers
        for element in root.iter_elements(BLOCKS):
            parent = element.parent
            while parent is not None and parent not in containers:
                containers.add(parent)
                parent = parent.parent
        for anchor in list(root.iter_elements("a")):
            self._note_link(anchor)
        # The parser allows 512 levels, and each takes two calls here.
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 2000))
        self._children(root, Kind.PROSE, "/" if self._keep_places else "")

    def _note_link(self, anchor: Element) -> None:
        """Files a link under the largest element around it that holds no blocks; drops permalinks and note marks."""
        href, parent = anchor.attr("href"), anchor.parent
        if href is None:
            return
        if href[:1] == "#" and (_PERMALINK.fullmatch(anchor.text.strip()) or _is_note_mark(anchor)):
            anchor.clear()
            return
        holder: Node = anchor
        while parent is not None and parent not in self._containers and holder not in self._containers:
            holder, parent = parent, parent.parent
        self._links_in.setdefault(holder, []).append(anchor)

    def _block(self, element: Element, tag: str, kind: Kind, place: str) -> None:
        classes, identifier = element.attr("class") or "", element.attr("id") or ""
        own = _KINDS.get(tag)
        heading = own is Kind.HEADING or own is Kind.MAIN_HEADING
        role = role_of(tag, classes, "" if heading else identifier, element.attr("role") or "")
        if role is not Role.NONE:
            if role is Role.CHROME and not self._holds_the_page(element):
                return
            if role is Role.ASIDE and not self._is_indentation(element):
                if tag == "details" and _SOURCE_LISTING.match(element.text):
                    return
                kind = Kind.ASIDE
            elif role in (Role.SUMMARY, Role.DOCSTRING) and kind is Kind.PROSE:
                self._summary_due = not any(block[0] <= Kind.SUMMARY for block in self.blocks[:50])
        if place:
            place = sys.intern(f"{place}{_step(element, tag, classes)}/")
        leaf = element not in self._containers
        if own is not None and (kind is not Kind.ASIDE or own is Kind.CODE):
            kind = Kind.PROSE if own is Kind.CELL and _is_layout(element, leaf) else own
        if role is Role.BANNER and self._whole_page and not heading and len(element.text) < 1000:
            for title in element.select("h1, h2"):
                self._block(title, title.tag, kind, place)
        elif own is Kind.CODE:
            self._add_code(element.text, place)
        elif heading and (leaf or len(element.text) < 200):
            text = element.text.replace(_PARAGRAPH_BREAK, " ")
            self._add(kind, text, self._links_in.get(element), place, identifier or _anchor_of(element))
        elif leaf:
            self._add(kind, element.text, self._links_in.get(element), place)
        else:
            self._children(element, Kind.PROSE if heading else kind, place)
        if role is Role.SUMMARY or role is Role.DOCSTRING:
            self._summary_due = False

    def _children(self, element: Element, kind: Kind, place: str) -> None:
        run: list[str] = []
        links: list[Element] = []
        for child in element:
            if type(child) is Text:
                run.append(child.data)
            elif type(child) is Element:
                tag = child.tag
                if tag in BLOCKS or child in self._containers:
                    if run:
                        self._add(kind, "".join(run), links, place)
                        run, links = [], []
                    if tag in _WRAPPERS and not place and not child.attr("class"):
                        self._children(child, kind, place)
                    elif tag == "a" and child.attr("href"):  # A card: one link around several blocks.
                        self.block_of[child] = len(self.blocks)
                        self._children(child, Kind.MENU, place)
                    else:
                        self._block(child, tag, kind, place)
                else:
                    run.append(child.text)
                    links += self._links_in.get(child, ())
        if run:
            self._add(kind, "".join(run), links, place)

    def _add(self, kind: Kind, raw: str, links: list[Element] | None, place: str, anchor: str = "") -> None:
        if raw.isspace():
            return
        if _PARAGRAPH_BREAK in raw:
            for part in raw.split(_PARAGRAPH_BREAK):
                self._add(kind, part, [link for link in (links or ())[:200] if link.text in part], place)
            return
        text = clean(raw)
        if links:
            if kind <= Kind.ASIDE and _is_language_switcher(text, links):
                kind, text = Kind.MENU, ""
            elif kind < Kind.ASIDE and _is_menu(text, links):
                # A list of the page's own sections only repeats its headings.
                kind, text = Kind.MENU, "" if all((link.attr("href") or "")[:1] == "#" for link in links) else text
            self.block_of.update(dict.fromkeys(links, len(self.blocks) if text else -1))
        if text:
            if text.startswith(_UNRENDERED) and (text[0] != "i" or " from '" in text):
                kind = Kind.CODE
            elif kind <= Kind.CELL and len(text) < 300 and NOTICE.match(text):
                kind = Kind.ASIDE
            elif self._summary_due and kind is Kind.PROSE:
                kind, self._summary_due = Kind.SUMMARY, False
            self.blocks.append((kind, text, anchor, place))

    def _add_code(self, raw: str, place: str) -> None:
        # A command's help text has its purpose as the paragraph after the usage line.
        parts = raw.split("\n\n", 2) if raw.lstrip()[:6].lower() == "usage:" else []
        if len(parts) > 1 and re.fullmatch(r"\s?[A-Z][a-z]+ [^\n:]{5,200}(\n[^\s:][^\n:]*)?\s*", parts[1]):
            for kind, part in zip((Kind.CODE, Kind.SUMMARY, Kind.CODE), parts, strict=False):
                self._add(kind, part.replace(_PARAGRAPH_BREAK, " "), None, place)
        else:
            self._add(Kind.CODE, raw.replace(_PARAGRAPH_BREAK, " "), None, place)

    def _holds_the_page(self, element: Element) -> bool:
        """An unclosed menu, or a wrapper named after the sidebar that it makes room for, is no menu."""
        return element.tag != "nav" and not self.blocks and bool(element.select_one("h1") and element.select_one("p"))

    def _is_indentation(self, element: Element) -> bool:
        """Old pages indent whole sections with `blockquote`."""
        return self._keep_places and element.tag == "blockquote" and len(element.text) > 600


def _is_menu(text: str, links: list[Element]) -> bool:
    linked = sum(len(link.text.strip()) for link in links)
    rest = len(text) - linked - 3 * (len(links) - 1)
    return rest < 4 or (
        rest < 25 and linked > rest * 0.25 and text[-1] not in ".!?。！？" and bool(re.search("[:|»>]", text))
    )


def _is_language_switcher(text: str, links: list[Element]) -> bool:
    if len(text) > 30 + 12 * len(links) or not (len(links) > 1 or ":" in text):
        return False
    return all(link.attr("hreflang") or LANGUAGE_CODE.fullmatch(link.text.strip()) for link in links)


def _is_note_mark(anchor: Element) -> bool:
    parent = anchor.parent
    return (type(parent) is Element and parent.tag == "sup") or anchor.find("sup") is not None


def _is_layout(cell: Element, leaf: bool) -> bool:
    if leaf:
        return len(cell.text) > _LAYOUT_CELL and not _under_column_heads(cell)
    return (len(cell.text) > _LAYOUT_CELL // 2 or bool(cell.select_one("h1, h2"))) and not _under_column_heads(cell)


def _under_column_heads(cell: Element) -> bool:
    table = cell.closest("table")
    row = table.select_one("tr") if table else None
    return row is not None and any(type(child) is Element and child.tag == "th" for child in row)


def _mark_line_breaks(root: Element) -> None:
    """Old pages end a paragraph with two line breaks, and a heading with bold type and one."""
    for line_break in list(root.iter_elements("br")):
        before, after = _neighbour(line_break, "previous_sibling"), _neighbour(line_break, "next_sibling")
        ends = type(after) is Element and after.tag == "br"
        if type(before) is Element and before.tag in ("b", "strong", "big", "font", "a", "span"):
            earlier = _neighbour(before, "previous_sibling")
            alone = earlier is None or (type(earlier) is Element and earlier.tag in ("br", "img", *BLOCKS))
            ends = ends or (alone and not (after and after.text.lstrip()[:1].islower()))
        line_break.append(Text(_PARAGRAPH_BREAK if ends else " "))


def _neighbour(node: Node, side: str) -> Node | None:
    other: Node | None = getattr(node, side)
    while other is not None and type(other) is not Element and (type(other) is not Text or other.data.isspace()):
        other = getattr(other, side)
    return other


def _anchor_of(heading: Element) -> str:
    """For a heading with no id: an anchor in or just before it, or the id of the section that it opens."""
    if inner := heading.select_one("a[name], [id]"):
        return inner.attr("name") or inner.attr("id") or ""
    node = heading
    for _ in range(6):
        before, parent = _neighbour(node, "previous_sibling"), node.parent
        if before is not None and before.text.strip():
            break
        named = before if type(before) is Element and before.tag == "p" else None
        before = named.select_one("a") if named else before
        if (
            type(before) is Element
            and before.tag in ("a", "span")
            and (name := before.attr("name") or before.attr("id"))
        ):
            return name
        if type(parent) is not Element or parent.tag in ("body", "main"):
            break
        if name := parent.attr("id") or (parent.tag == "a" and parent.attr("name")):
            return name
        node = parent
    return ""


def _step(element: Element, tag: str, classes: str) -> str:
    if tag in ("td", "th"):  # The column tells a layout's menu from its content.
        before = _neighbour(element, "previous_sibling")
        return f"{tag}:{'first' if before is None else 'later'}"
    return f"{tag}.{classes.split()[0]}" if classes.strip() else tag
