"""Cuts a parsed page into blocks of its own content, and collects its links."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from ...language.languages import ANY, pattern
from ...language.notices import is_notice
from ...language.text import SOFT_HYPHEN, clean, hyphenated_words
from ...model import (
    IN_NO_BLOCK,
    IN_THE_THEME,
    MAIN_TEXT,
    PARAGRAPHS,
    RUNNING_TEXT,
    Body,
    GrowingBody,
    Kind,
    Link,
    Picture,
)
from .anchors import anchors_in
from .dom import HEADING_TAGS, Element, Node, Text, Tree, classes_in, narrowed
from .layout import PARAGRAPH_BREAK, dom_path_of, is_layout
from .links import is_language_switcher, is_mark, is_menu, link_of, scripted_link
from .pictures import pictures_in
from .rendering import run_built_in_scripts, section_of, tidy
from .roles import BLOCKS, MEMBERS, NOT_FOR_QUOTING, SIGNS_OF_NO_QUOTING, SUMMARIES, BlockRole, role_of
from .roots import likely_roots, marked_roots, outermost
from .scripted_links import scripted_addresses
from .withheld import withheld_elements

_MOST_PICTURES = 12
_LINKS = ("a", "area", "frame", "iframe")
_KINDS = {
    "h1": Kind.MAIN_HEADING,
    **dict.fromkeys(HEADING_TAGS[1:], Kind.HEADING),
    **dict.fromkeys(("pre", "xmp", "listing", "plaintext"), Kind.CODE),
    **dict.fromkeys(("li", "dt"), Kind.ITEM),
    **dict.fromkeys(("td", "th"), Kind.CELL),
}
# Looking a member up on its enum is slow, and the walk does it for every block of the site.
_PROSE, _SUMMARY, _CELL, _ASIDE, _CODE, _MENU = Kind.PROSE, Kind.SUMMARY, Kind.CELL, Kind.ASIDE, Kind.CODE, Kind.MENU
_MEMBER = Kind.MEMBER
_UNQUOTED = Kind.UNQUOTED
_KEPT_THROUGHOUT = frozenset((Kind.ASIDE, Kind.UNQUOTED))
"""All that is inside a block of these kinds is of that kind too."""
_PLAIN = frozenset(("p", "li", "td", "th", "pre", "dd", "dt", "div", "table", "tbody", "tr", "ul", "ol", *HEADING_TAGS))

_SOURCE_LISTING = re.compile(r"\s*(Source code in|(Expand|View|Show) source)", re.IGNORECASE)
_PLAIN_TEXT = re.compile(r"[A-Z][^=;{}<>$|_#\\]{50,}[a-z]\.")
_UNRENDERED = re.compile(r":::|!!! |\{%|--8<--|import .* from '|#include [<\"]")
"""Code, and source markup that a generator did not know and passed through."""
_HELP_LINE = re.compile(r"\s?[A-Z][a-z]+ [^\n:]{5,200}(\n[^\s:][^\n:]*)?\s*")
_SIGNS_OF_CHROME = "form, input, [class*=comment-author], [class*=comment-body], [class*=comment-meta], [id^=comment-]"


class Content(NamedTuple):
    """A page's own text, and all its links."""

    body: Body
    links: tuple[Link, ...]
    guessed: frozenset[str]
    selected: bool
    hyphenated: tuple[str, ...]
    pictures: tuple[Picture, ...]


def read_content(
    tree: Tree, source: str, selector: str, ignored: Sequence[str], with_pictures: bool = False
) -> Content:
    """Reads the tree, and takes it apart in doing so. `source` is the markup, in which a quick search saves work."""
    run_built_in_scripts(tree, source)
    anchors = list(tree.iter_elements(_LINKS))
    scripted = scripted_addresses(tree, anchors, source)
    chosen = outermost(tree.select(selector)) if selector else []
    roots = chosen or marked_roots(tree)
    walk = _Walk(is_marked_out=bool(roots))
    withheld = withheld_elements(tree, source, roots or list(tree.iter_elements("body")), ignored)
    linking = (*_LINKS, *{element.tag for element, _ in scripted})
    silent = {link for element in outermost(withheld) for link in (element, *element.iter_elements(linking))}
    for ignore in ignored:
        tree.remove(ignore)
    pictures: list[Picture] = []
    for root in roots or likely_roots(tree):
        walk.read(root, source)
        pictures += islice(pictures_in(root), _MOST_PICTURES if with_pictures else 0)
    for element in withheld:  # One may be a part of a link's text.
        element.extract()
    outside = IN_THE_THEME if roots else IN_NO_BLOCK
    links = (link_of(anchor, walk.block_of.get(anchor, outside), anchor in silent) for anchor in anchors)
    distinct = dict.fromkeys(filter(None, links))
    guessed = frozenset(href for _, href in scripted).difference(link.href for link in distinct if scripted)
    for element, href in scripted:
        distinct[scripted_link(element, href, walk.block_of.get(element, outside), element in silent)] = None
    return Content(
        walk.body.finished(), tuple(distinct), guessed, bool(chosen), tuple(walk.hyphenated), tuple(pictures)
    )


class _Walk:
    """One pass over the content, in reading order."""

    def __init__(self, is_marked_out: bool) -> None:
        self.body = GrowingBody()
        self.block_of: dict[Element, int] = {}
        self.hyphenated: dict[str, None] = {}
        self._is_marked_out = is_marked_out
        self._anchors: dict[Node, tuple[str, str]] = {}
        self._anchor = ""
        """The last one that the walk has passed, until a block takes it."""
        self._containers: set[Node | None] = set()
        self._links_in: dict[Node, list[Element]] = {}
        self._headed: dict[Element | None, bool] = {}
        self._members: set[Element] = set()
        self._subject: Element | None = None
        self._described_by: Element | None = None
        self._unquoted: set[Node | None] = set()
        self._singled_out: set[Node | None] = set()
        """The unquoted blocks, the members, the subject and its description."""
        self._dropped: set[Node] = set()
        self._summary_due = False
        self._whole_page = False

    def read(self, root: Element, source: str) -> None:
        """Adds the blocks of one element."""
        self._whole_page = root.tag == "body"
        classes = classes_in(root)
        tidy(root, source, classes)
        self._note_containers(root)
        for anchor in list(root.iter_elements("a")):
            self._note_link(anchor)
        self._anchors = anchors_in(root, self._containers)
        self._anchor = self._anchors.get(root, ("", ""))[0]
        if any(sign in source for sign in SIGNS_OF_NO_QUOTING):
            self._unquoted.update(map(_block_around, root.select(NOT_FOR_QUOTING)))
        self._note_members(root, classes)
        if "javadoc" in source[:500]:
            self._described_by = root.select_one(SUMMARIES)
        self._singled_out = self._unquoted | self._members | {self._subject, self._described_by}
        self._children(root, _UNQUOTED if root in self._unquoted else _PROSE, "" if self._is_marked_out else "/")

    def _note_containers(self, root: Element) -> None:
        """Notes every element that holds a block, a generation at a time."""
        generation: Iterable[Node | None] = root.iter_elements(BLOCKS)
        while generation := set(map(attrgetter("parent"), generation)) - self._containers - {None}:
            self._containers |= generation

    def _note_link(self, anchor: Element) -> None:
        """Files a link under the largest element around it that holds no blocks; drops permalinks and note marks."""
        href, parent = anchor.attr("href"), anchor.parent
        if href is None:
            return
        if href[:1] == "#" and is_mark(anchor):
            anchor.clear()
            return
        self.block_of[anchor] = IN_NO_BLOCK
        holder: Node = anchor
        while parent is not None and parent not in self._containers and holder not in self._containers:
            holder, parent = parent, parent.parent
        self._links_in.setdefault(holder, []).append(anchor)

    def _note_members(self, root: Element, classes: set[str]) -> None:
        """An entry that holds all the others, or is alone, is the page's subject. Tables of entries never are."""
        selector = ", ".join(narrowed(MEMBERS, classes))
        members = root.select(selector) if selector else []
        tops = outermost(members)
        if len(tops) == 1 and (tops[0].tag == "dl" or tops[0].has_class("doc-object")):
            self._subject = tops[0]
        self._members = set(members) - {self._subject}

    def _block(self, element: Element, tag: str, kind: Kind, dom_path: str) -> None:
        """Applies an element's role, if it has one, to all that is in it."""
        role = None
        classes = ""
        if element.attrs or tag not in _PLAIN:  # Most blocks have nothing that could give them a role.
            classes = element.attr("class") or ""
            role = role_of(tag, classes, element.attr("id") or "", element.attr("role") or "")
        if dom_path:
            dom_path = dom_path_of(element, tag, classes, dom_path)
        if element in self._singled_out:
            if element in self._unquoted:
                kind = _UNQUOTED
            elif element in self._members and kind not in _KEPT_THROUGHOUT:
                kind = _MEMBER
            elif element == self._subject:
                role = BlockRole.SUMMARY
            elif element == self._described_by and kind is not _MEMBER:
                kind = _PROSE
                self._summary_due = True

        if role is None:
            self._text(element, tag, kind, dom_path)
        elif role is BlockRole.CHROME or (role is BlockRole.SUSPECT and _is_chrome(element)):
            if self._holds_the_page(element):
                self._text(element, tag, kind, dom_path)
        elif tag == "details":
            self._folded(element, kind, dom_path)
        elif role is BlockRole.ASIDE or (role is BlockRole.SUSPECT and "sidebar" in f"{classes} {element.attr('id')}"):
            is_content = kind is _UNQUOTED or self._is_indentation(element) or self._holds_the_page(element)
            self._text(element, tag, kind if is_content else _ASIDE, dom_path)
        elif role is BlockRole.SUMMARY:
            self._summary_due = kind is _PROSE and PARAGRAPHS.isdisjoint(self.body.kinds)
            self._text(element, tag, kind, dom_path)
            self._summary_due = False
        elif role is BlockRole.CODE and _is_listing_line(element):
            self._add(_CODE, element.text, None, dom_path)
        elif role is BlockRole.TITLE:
            self._add(Kind.MAIN_HEADING, element.text, None, dom_path)
        elif role is BlockRole.BANNER and self._whole_page and tag not in HEADING_TAGS and len(element.text) < 1000:
            for title in element.select("h1, h2, .headertitle"):
                self._anchor = self._anchors.get(title, (self._anchor, ""))[0]
                self._block(title, title.tag, kind, dom_path)
        else:
            self._text(element, tag, kind, dom_path)

    def _folded(self, details: Element, kind: Kind, dom_path: str) -> None:
        """What is folded away is an aside, unless its label says that it is a listing, comments or a spoiler."""
        summary = details.find("summary")
        label = clean(summary.text) if summary is not None else ""
        if _SOURCE_LISTING.match(label) or pattern(ANY, "comments_label").fullmatch(label):
            return
        if pattern(ANY, "spoiler").search(label):
            kind = _UNQUOTED
        elif kind is not _UNQUOTED and not self._holds_the_page(details):
            kind = _ASIDE
        self._text(details, "details", kind, dom_path)

    def _text(self, element: Element, tag: str, kind: Kind, dom_path: str) -> None:
        own, is_leaf = _KINDS.get(tag), element not in self._containers
        if own is _CODE:
            self._add_code(element.text, dom_path, may_be_prose=kind is not _UNQUOTED)
            return
        if (
            own is not None
            and kind not in _KEPT_THROUGHOUT
            and (kind is not _MEMBER or tag in HEADING_TAGS or tag == "dt")
        ):
            kind = _PROSE if own is _CELL and is_layout(element, is_leaf, self._headed) else own
        if tag in HEADING_TAGS and (is_leaf or len(element.text) < 200):
            self._heading(element, kind, dom_path)
        elif is_leaf:
            self._add(kind, element.text, self._links_in.get(element), dom_path)
        else:  # A heading that was never closed holds the paragraphs after it.
            self._children(element, _PROSE if tag in HEADING_TAGS else kind, dom_path)

    def _heading(self, heading: Element, kind: Kind, dom_path: str) -> None:
        text = heading.text.replace(PARAGRAPH_BREAK, " ")
        if heading.tag != "h1" and self.body.kinds and pattern(ANY, "not_content_heading").fullmatch(text.strip()):
            self._dropped.update(section_of(heading))  # Readers' comments, or a list of other stories.
        else:
            self._add(kind, text, self._links_in.get(heading), dom_path, int(heading.tag[1]))

    def _children(self, element: Element, kind: Kind, dom_path: str) -> None:
        run: list[str] = []
        links: list[Element] = []
        dropped = self._dropped
        for child in element:
            if dropped and child in dropped:
                continue
            if type(child) is Text:
                text = child.data
                if run or not text.isspace():
                    run.append(text)
            elif type(child) is Element:
                tag = child.tag
                anchors = self._anchors.get(child)
                is_inline = tag not in BLOCKS and child not in self._containers
                if (run or links) and not is_inline:
                    self._add(kind, "".join(run), links, dom_path)
                    run = []
                    links = []
                if anchors and not run:
                    self._anchor = anchors[0] or self._anchor
                if is_inline:
                    text = child.text
                    if run or text.strip():
                        run.append(text)
                    links += self._links_in.get(child, ())
                    continue
                if tag == "a" and child.attr("href"):  # A card: one link around several blocks.
                    self.block_of[child] = len(self.body.kinds)
                    self._children(child, _MENU, dom_path)
                else:
                    self._block(child, tag, kind, dom_path)
                if anchors:
                    self._anchor = anchors[1] or self._anchor
        if run:
            self._add(kind, "".join(run), links, dom_path)

    def _add(self, kind: Kind, raw: str, links: list[Element] | None, dom_path: str, level: int = 0) -> None:
        if raw.isspace():
            return
        if PARAGRAPH_BREAK in raw:
            for part in raw.split(PARAGRAPH_BREAK):
                self._add(kind, part, [link for link in (links or ())[:200] if link.text in part], dom_path)
            return
        text = clean(raw)
        if links:
            if kind in RUNNING_TEXT and is_language_switcher(text, links):
                kind, text = _MENU, ""
            elif kind in MAIN_TEXT and is_menu(text, links):
                # A list of the page's own sections only repeats its headings.
                is_contents = kind is not _MEMBER and all((link.attr("href") or "")[:1] == "#" for link in links)
                kind, text = _MENU, "" if is_contents else text
            block = len(self.body.kinds) if text else IN_NO_BLOCK
            for link in links:
                self.block_of[link] = block
        if not text or (len(text) < 20 and kind is _PROSE and pattern(ANY, "advertisement").fullmatch(text)):
            return
        if _UNRENDERED.match(text):
            kind = _CODE
        elif kind in MAIN_TEXT and 7 < len(text) < 300 and is_notice(text):
            kind = _ASIDE
        elif self._summary_due and kind is _PROSE:
            kind, self._summary_due = _SUMMARY, False
        if SOFT_HYPHEN in raw:
            self.hyphenated |= dict.fromkeys(hyphenated_words(raw))
        self.body.add(kind, text, self._anchor, dom_path, level)
        self._anchor = ""

    def _add_code(self, raw: str, dom_path: str, may_be_prose: bool) -> None:
        raw = raw.replace(PARAGRAPH_BREAK, " ")
        # A command's help text has its purpose as the paragraph after the usage line.
        parts = raw.split("\n\n", 2) if may_be_prose and raw.lstrip()[:6].lower() == "usage:" else []
        if len(parts) > 1 and _HELP_LINE.fullmatch(parts[1]):
            for kind, part in zip((_CODE, _SUMMARY, _CODE), parts, strict=False):
                self._add(kind, part, None, dom_path)
        elif may_be_prose and dom_path and ". " in raw.replace("\n", " ") + " ":  # An old page may be one `pre`.
            for part in raw.split("\n\n"):
                self._add(_ASIDE if _PLAIN_TEXT.fullmatch(part.strip()) else _CODE, part, None, dom_path)
        else:
            self._add(_CODE, raw, None, dom_path)

    def _holds_the_page(self, element: Element) -> bool:
        """An unclosed menu, or a wrapper named after the sidebar that it makes room for, is no menu."""
        return (
            element.tag != "nav" and not self.body.kinds and bool(element.select_one("h1") and element.select_one("p"))
        )

    def _is_indentation(self, element: Element) -> bool:
        """Old pages indent whole sections with `blockquote`."""
        return not self._is_marked_out and element.tag == "blockquote" and len(element.text) > 600


def _is_chrome(element: Element) -> bool:
    """Whether a suspect holds a form, readers' comments, a diagram's source, mostly links, or only a chain of names."""
    text = "".join(element.text.split())
    linked = sum(len("".join(link.text.split())) for link in element.iter_elements("a"))
    if 2 * linked >= len(text) or element.select_one(_SIGNS_OF_CHROME) is not None:
        return True
    if element.has_class("mermaid") or element.has_class("inheritance"):
        return element.find("p") is None
    if element.has_class("comment") or "comments" in (element.attr("id"), *(element.attr("class") or "").split()):
        return element.select_one("time, cite, article, .comment, .author, .date") is not None
    return False


def _is_listing_line(element: Element) -> bool:
    parent = element.parent
    return type(parent) is Element and parent.has_class("fragment")


def _block_around(element: Element) -> Node | None:
    return element if element.tag in BLOCKS else element.closest(", ".join(sorted(BLOCKS)))
