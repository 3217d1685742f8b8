"""Cuts a parsed page into blocks of its own content, and collects its links."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...language.notices import is_notice
from ...language.text import clean
from ...model import Body, Kind, Link
from .dom import Element, Node, Text, Tree
from .layout import PARAGRAPH_BREAK, anchor_of, is_layout, mark_line_breaks, place_of
from .links import is_language_switcher, is_mark, is_menu, link_of
from .roles import BLOCKS, FORMULAS, LIKELY_MAIN, MAIN, UNSEEN, Role, role_of

_LINKS = ("a", "area", "frame", "iframe")
_KINDS = {
    "h1": Kind.MAIN_HEADING,
    **dict.fromkeys(("h2", "h3", "h4", "h5", "h6"), Kind.HEADING),
    **dict.fromkeys(("pre", "xmp", "listing", "plaintext"), Kind.CODE),
    **dict.fromkeys(("li", "dt"), Kind.ITEM),
    **dict.fromkeys(("td", "th"), Kind.CELL),
}
# Looking a member up on its enum is slow, and the walk does it for every block of the site.
_PROSE, _SUMMARY, _CELL, _ASIDE, _CODE, _MENU = Kind.PROSE, Kind.SUMMARY, Kind.CELL, Kind.ASIDE, Kind.CODE, Kind.MENU
_HEADINGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6"))
_PLAIN = frozenset(("p", "li", "td", "th", "pre", "dd", "dt", "div", "table", "tbody", "tr", "ul", "ol", *_HEADINGS))

_SOURCE_LISTING = re.compile(r"\s*(Source code in|(Expand|View|Show) source)", re.IGNORECASE)
_PLAIN_TEXT = re.compile(r"[A-Z][^=;{}<>$|_#\\]{50,}[a-z]\.")
_UNRENDERED = (":::", "!!! ", "{%", "--8<--", "import ")
"""Source markup that a generator did not know, and passed through."""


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
    links = (link_of(anchor, walk.block_of.get(anchor, -1)) for anchor in anchors)
    return Content(Body.of(walk.blocks), tuple(dict.fromkeys(filter(None, links))), bool(chosen))


def _main(tree: Tree) -> list[Element]:
    marked = [element for element in tree.select(", ".join(MAIN)) if element.attr("hidden") is None]
    for selector in MAIN if len(marked) > 1 else ():
        found = _outermost([element for element in marked if element.matches(selector)])
        if len(found) == 1:
            return found
    return marked if len(marked) == 1 else []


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
        for formula in root.select(FORMULAS):
            formula.text = "[…]"  # Left out without a trace, it would change what its sentence says.
        mark_line_breaks(root)
        containers = self._containers
        for element in root.iter_elements(BLOCKS):
            parent = element.parent
            while parent is not None and parent not in containers:
                containers.add(parent)
                parent = parent.parent
        for anchor in list(root.iter_elements("a")):
            self._note_link(anchor)
        self._children(root, _PROSE, "/" if self._keep_places else "")

    def _note_link(self, anchor: Element) -> None:
        """Files a link under the largest element around it that holds no blocks; drops permalinks and note marks."""
        href, parent = anchor.attr("href"), anchor.parent
        if href is None:
            return
        if href[:1] == "#" and is_mark(anchor):
            anchor.clear()
            return
        holder: Node = anchor
        while parent is not None and parent not in self._containers and holder not in self._containers:
            holder, parent = parent, parent.parent
        self._links_in.setdefault(holder, []).append(anchor)

    def _block(self, element: Element, tag: str, kind: Kind, place: str) -> None:
        """Applies an element's role, if it has one, to all that is in it."""
        attribute, heading = element.attr, tag in _HEADINGS
        classes = attribute("class") or ""
        role = role_of(tag, classes, "" if heading else attribute("id") or "", attribute("role") or "")
        if place:
            place = place_of(element, tag, classes, place)
        if role is None:
            self._text(element, tag, kind, place)
        elif role is Role.CHROME:
            if self._holds_the_page(element):
                self._text(element, tag, kind, place)
        elif role is Role.ASIDE:
            if not (tag == "details" and _SOURCE_LISTING.match(element.text)):
                self._text(element, tag, kind if self._is_indentation(element) else _ASIDE, place)
        elif role is Role.SUMMARY:
            self._summary_due = kind is _PROSE and all(block[0] > _SUMMARY for block in self.blocks[:50])
            self._text(element, tag, kind, place)
            self._summary_due = False
        elif self._whole_page and not heading and len(element.text) < 1000:
            for title in element.select("h1, h2"):
                self._block(title, title.tag, kind, place)
        else:
            self._text(element, tag, kind, place)

    def _text(self, element: Element, tag: str, kind: Kind, place: str) -> None:
        own, leaf = _KINDS.get(tag), element not in self._containers
        if own is _CODE:
            self._add_code(element.text, place)
            return
        if own is not None and kind is not _ASIDE:
            kind = _PROSE if own is _CELL and is_layout(element, leaf) else own
        if tag in _HEADINGS and (leaf or len(element.text) < 200):
            text = element.text.replace(PARAGRAPH_BREAK, " ")
            self._add(kind, text, self._links_in.get(element), place, element.attr("id") or anchor_of(element))
        elif leaf:
            self._add(kind, element.text, self._links_in.get(element), place)
        else:  # A heading that was never closed holds the paragraphs after it.
            self._children(element, _PROSE if tag in _HEADINGS else kind, place)

    def _children(self, element: Element, kind: Kind, place: str) -> None:
        run: list[str] = []
        links: list[Element] = []
        for child in element:
            if type(child) is Text:
                text = child.data
                if run or not text.isspace():
                    run.append(text)
            elif type(child) is Element:
                tag = child.tag
                if tag in BLOCKS or child in self._containers:
                    if run:
                        self._add(kind, "".join(run), links, place)
                        run, links = [], []
                    if not (place or child.attrs) and tag in _PLAIN:  # Most blocks, and they can have no role.
                        self._text(child, tag, kind, place)
                    elif tag == "a" and child.attr("href"):  # A card: one link around several blocks.
                        self.block_of[child] = len(self.blocks)
                        self._children(child, _MENU, place)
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
        if PARAGRAPH_BREAK in raw:
            for part in raw.split(PARAGRAPH_BREAK):
                self._add(kind, part, [link for link in (links or ())[:200] if link.text in part], place)
            return
        text = clean(raw)
        if links:
            if kind <= _ASIDE and is_language_switcher(text, links):
                kind, text = _MENU, ""
            elif kind < _ASIDE and is_menu(text, links):
                # A list of the page's own sections only repeats its headings.
                kind, text = _MENU, "" if all((link.attr("href") or "")[:1] == "#" for link in links) else text
            self.block_of.update(dict.fromkeys(links, len(self.blocks) if text else -1))
        if text:
            if text.startswith(_UNRENDERED) and (text[0] != "i" or " from '" in text):
                kind = _CODE
            elif kind <= _CELL and 7 < len(text) < 300 and is_notice(text):
                kind = _ASIDE
            elif self._summary_due and kind is _PROSE:
                kind, self._summary_due = _SUMMARY, False
            self.blocks.append((kind, text, anchor, place))

    def _add_code(self, raw: str, place: str) -> None:
        # A command's help text has its purpose as the paragraph after the usage line.
        parts = raw.split("\n\n", 2) if raw.lstrip()[:6].lower() == "usage:" else []
        if len(parts) > 1 and re.fullmatch(r"\s?[A-Z][a-z]+ [^\n:]{5,200}(\n[^\s:][^\n:]*)?\s*", parts[1]):
            for kind, part in zip((_CODE, _SUMMARY, _CODE), parts, strict=False):
                self._add(kind, part.replace(PARAGRAPH_BREAK, " "), None, place)
        elif place and ". " in raw.replace("\n", " ") + " ":  # An old page may be a text file in one `pre`.
            for part in raw.replace(PARAGRAPH_BREAK, " ").split("\n\n"):
                self._add(_ASIDE if _PLAIN_TEXT.fullmatch(part.strip()) else _CODE, part, None, place)
        else:
            self._add(_CODE, raw.replace(PARAGRAPH_BREAK, " "), None, place)

    def _holds_the_page(self, element: Element) -> bool:
        """An unclosed menu, or a wrapper named after the sidebar that it makes room for, is no menu."""
        return element.tag != "nav" and not self.blocks and bool(element.select_one("h1") and element.select_one("p"))

    def _is_indentation(self, element: Element) -> bool:
        """Old pages indent whole sections with `blockquote`."""
        return self._keep_places and element.tag == "blockquote" and len(element.text) > 600
