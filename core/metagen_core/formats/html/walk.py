"""Walks through a page's content in reading order, and cuts it into blocks.

Three methods call each other for each level of nesting. `_read_children` goes through an element's children,
`_read_block` applies a child's role, and `_read_text` adds its text or goes down to its own children. They run for
every element of a site, so their common paths call as little else as they can.

Two values are handed down. `kind` is the kind that text gets unless something further in says otherwise. `dom_path`
names the elements around it, and is empty where the page marks out its own content.
"""

import re

from ...language.languages import ANY, pattern
from ...language.text import clean
from ...model import PARAGRAPHS, Kind
from .anchors import AT_START, LATER, NO_ANCHORS
from .blocks import BlockCollector
from .dom import HEADING_TAGS, Element, Node, Text, classes_in
from .layout import PARAGRAPH_BREAK, dom_path_of, is_layout
from .rendering import section_of, tidy
from .roles import BLOCKS, BlockRole, role_of
from .structure import Structure

# Looking a member up on its enum is slow, and these are used for every block of the site.
_ASIDE = Kind.ASIDE
_CELL = Kind.CELL
_CODE = Kind.CODE
_MEMBER = Kind.MEMBER
_MENU = Kind.MENU
_PROSE = Kind.PROSE
_UNQUOTED = Kind.UNQUOTED

_KIND_BY_TAG = {
    "h1": Kind.MAIN_HEADING,
    **dict.fromkeys(HEADING_TAGS[1:], Kind.HEADING),
    **dict.fromkeys(("pre", "xmp", "listing", "plaintext"), Kind.CODE),
    **dict.fromkeys(("li", "dt"), Kind.ITEM),
    **dict.fromkeys(("td", "th"), Kind.CELL),
}
_INHERITED_KINDS = frozenset((Kind.ASIDE, Kind.UNQUOTED))
"""All that is inside a block of these kinds is of that kind too."""
_TAGS_WITHOUT_A_ROLE = frozenset(
    ("p", "li", "td", "th", "pre", "dd", "dt", "div", "table", "tbody", "tr", "ul", "ol", *HEADING_TAGS)
)
"""Only an attribute can give one of these a role."""

_BANNER_CHARACTERS = 1000
"""A banner with this much text is read as content."""
_HEADING_CHARACTERS = 200
"""A heading that holds blocks and has this much text is taken to lack its end tag."""
_LONGEST_QUOTATION_CHARACTERS = 600

_SOURCE_LISTING_LABEL = re.compile(r"\s*(Source code in|(Expand|View|Show) source)", re.IGNORECASE)
_SIGNS_OF_CHROME = "form, input, [class*=comment-author], [class*=comment-body], [class*=comment-meta], [id^=comment-]"
_SIGNS_OF_COMMENTS = "time, cite, article, .comment, .author, .date"


class Walk:
    """One pass over a page's content, which hands each block to a collector."""

    def __init__(self, blocks: BlockCollector, is_marked_out: bool) -> None:
        """`is_marked_out` says whether the page, or `content_selector`, names the element that holds the content."""
        self._blocks = blocks
        self._is_marked_out = is_marked_out
        self._is_whole_page = False
        self._structure = Structure(blocks.block_of)
        self._has_column_heads: dict[Element | None, bool] = {}
        """What `is_layout` has learnt about each table."""
        self._dropped: set[Node] = set()
        """The nodes under a heading that opens something other than content."""

    def read(self, root: Element, source: str) -> None:
        """Adds the blocks of one element that holds content."""
        self._is_whole_page = root.tag == "body"
        classes = classes_in(root)
        tidy(root, source, classes)
        self._structure.note(root, source, classes)
        self._blocks.next_anchor = self._structure.anchors.get(root, NO_ANCHORS)[AT_START]
        kind = _UNQUOTED if root in self._structure.unquoted else _PROSE
        dom_path = "" if self._is_marked_out else "/"
        self._read_children(root, kind, dom_path)

    def _read_children(self, element: Element, kind: Kind, dom_path: str) -> None:
        """Reads the blocks in an element. Each stretch of inline text between them becomes a block too."""
        blocks = self._blocks
        structure = self._structure
        dropped = self._dropped
        inline_texts: list[str] = []
        inline_links: list[Element] = []
        for child in element:
            if dropped and child in dropped:
                continue
            if type(child) is Text:
                text = child.data
                if inline_texts or not text.isspace():
                    inline_texts.append(text)
                continue
            if type(child) is not Element:
                continue

            tag = child.tag
            anchors = structure.anchors.get(child)
            if tag not in BLOCKS and child not in structure.containers:  # It is inline.
                if anchors and not inline_texts:
                    blocks.next_anchor = anchors[AT_START] or blocks.next_anchor
                text = child.text
                if inline_texts or text.strip():
                    inline_texts.append(text)
                inline_links += structure.links_in.get(child, ())
                continue

            # It is a block, so it ends the inline text before it.
            if inline_texts or inline_links:
                blocks.add(kind, "".join(inline_texts), inline_links, dom_path)
                inline_texts = []
                inline_links = []
            if anchors:
                blocks.next_anchor = anchors[AT_START] or blocks.next_anchor
            if tag == "a" and child.attr("href"):  # A card: one link around several blocks.
                blocks.block_of[child] = len(blocks.body.kinds)
                self._read_children(child, _MENU, dom_path)
            else:
                self._read_block(child, tag, kind, dom_path)
            if anchors:
                blocks.next_anchor = anchors[LATER] or blocks.next_anchor
        if inline_texts:
            blocks.add(kind, "".join(inline_texts), inline_links, dom_path)

    def _read_block(self, element: Element, tag: str, kind: Kind, dom_path: str) -> None:
        """Reads a block as its role requires. The role applies to all that is in it."""
        role = None
        classes = ""
        if element.attrs or tag not in _TAGS_WITHOUT_A_ROLE:  # Most blocks have nothing that could give them a role.
            classes = element.attr("class") or ""
            role = role_of(tag, classes, element.attr("id") or "", element.attr("role") or "")
        if dom_path:
            dom_path = dom_path_of(element, tag, classes, dom_path)
        if element in self._structure.special:
            kind, role = self._enter_special(element, kind, role)

        if role is None:
            self._read_text(element, tag, kind, dom_path)
        elif role is BlockRole.CHROME or (role is BlockRole.SUSPECT and _is_chrome(element)):
            if self._holds_the_page(element):
                self._read_text(element, tag, kind, dom_path)
        elif tag == "details":
            self._read_details(element, kind, dom_path)
        elif role is BlockRole.ASIDE or (role is BlockRole.SUSPECT and _is_sidebar(element, classes)):
            keeps_its_kind = kind is _UNQUOTED or self._is_indentation(element) or self._holds_the_page(element)
            if not keeps_its_kind:
                kind = _ASIDE
            self._read_text(element, tag, kind, dom_path)
        elif role is BlockRole.SUMMARY:
            self._blocks.summary_due = kind is _PROSE and PARAGRAPHS.isdisjoint(self._blocks.body.kinds)
            self._read_text(element, tag, kind, dom_path)
            self._blocks.summary_due = False
        elif role is BlockRole.CODE and _is_listing_line(element):
            self._blocks.add(_CODE, element.text, None, dom_path)
        elif role is BlockRole.TITLE:
            self._blocks.add(Kind.MAIN_HEADING, element.text, None, dom_path)
        elif role is BlockRole.BANNER and self._is_site_banner(element):
            self._read_banner_titles(element, kind, dom_path)
        else:
            self._read_text(element, tag, kind, dom_path)

    def _read_text(self, element: Element, tag: str, kind: Kind, dom_path: str) -> None:
        """Adds a block's text with the kind that its tag gives it, or goes down into the blocks that it holds."""
        tag_kind = _KIND_BY_TAG.get(tag)
        if tag_kind is _CODE:
            self._blocks.add_preformatted(element.text, dom_path, may_be_prose=kind is not _UNQUOTED)
            return

        is_leaf = element not in self._structure.containers
        is_heading = tag in HEADING_TAGS
        if tag_kind is not None and kind not in _INHERITED_KINDS:
            if kind is _MEMBER:
                if is_heading or tag == "dt":  # In an API entry, only the name has a kind of its own.
                    kind = tag_kind
            elif tag_kind is _CELL and is_layout(element, is_leaf, self._has_column_heads):
                kind = _PROSE
            else:
                kind = tag_kind

        if is_heading and (is_leaf or len(element.text) < _HEADING_CHARACTERS):
            self._read_heading(element, kind, dom_path)
        elif is_heading:  # A heading that was never closed holds the paragraphs after it.
            self._read_children(element, _PROSE, dom_path)
        elif is_leaf:
            self._blocks.add(kind, element.text, self._structure.links_in.get(element), dom_path)
        else:
            self._read_children(element, kind, dom_path)

    def _read_heading(self, heading: Element, kind: Kind, dom_path: str) -> None:
        """Adds a heading. One that opens readers' comments or a list of other stories is dropped, with its section."""
        text = heading.text.replace(PARAGRAPH_BREAK, " ")
        level = int(heading.tag[1])
        is_later_subheading = level > 1 and self._blocks.body.kinds
        if is_later_subheading and pattern(ANY, "not_content_heading").fullmatch(text.strip()):
            self._dropped.update(section_of(heading))
        else:
            self._blocks.add(kind, text, self._structure.links_in.get(heading), dom_path, level)

    def _read_details(self, details: Element, kind: Kind, dom_path: str) -> None:
        """Reads what is folded away as an aside, unless its label says that it is a listing, comments or a spoiler."""
        summary = details.find("summary")
        label = clean(summary.text) if summary is not None else ""
        if _SOURCE_LISTING_LABEL.match(label) or pattern(ANY, "comments_label").fullmatch(label):
            return
        if pattern(ANY, "spoiler").search(label):
            kind = _UNQUOTED
        elif kind is not _UNQUOTED and not self._holds_the_page(details):
            kind = _ASIDE
        self._read_text(details, "details", kind, dom_path)

    def _read_banner_titles(self, banner: Element, kind: Kind, dom_path: str) -> None:
        """Reads only the headings of a banner, since nothing else there can be the page's own."""
        for title in banner.select("h1, h2, .headertitle"):
            anchors = self._structure.anchors.get(title)
            if anchors:
                self._blocks.next_anchor = anchors[AT_START]
            self._read_block(title, title.tag, kind, dom_path)

    def _enter_special(self, element: Element, kind: Kind, role: BlockRole | None) -> tuple[Kind, BlockRole | None]:
        """Returns the kind and role of an element in `Structure.special`. Javadoc's description makes a summary due."""
        structure = self._structure
        if element in structure.unquoted:
            return _UNQUOTED, role
        if element in structure.members and kind not in _INHERITED_KINDS:
            return _MEMBER, role
        if element == structure.subject:
            return kind, BlockRole.SUMMARY
        if element == structure.javadoc_description and kind is not _MEMBER:
            self._blocks.summary_due = True
            return _PROSE, role
        return kind, role

    def _holds_the_page(self, element: Element) -> bool:
        """Whether an element that is named as a menu or an aside holds the page's content.

        An unclosed menu does, and so does a wrapper that is named after the sidebar which it makes room for.
        """
        if element.tag == "nav" or self._blocks.body.kinds:
            return False
        return bool(element.select_one("h1") and element.select_one("p"))

    def _is_indentation(self, element: Element) -> bool:
        """Whether an element is a `blockquote` with which an old page indents a whole section."""
        if self._is_marked_out or element.tag != "blockquote":
            return False
        return len(element.text) > _LONGEST_QUOTATION_CHARACTERS

    def _is_site_banner(self, element: Element) -> bool:
        """Whether an element that is named as a header is the short top of a whole page."""
        return self._is_whole_page and element.tag not in HEADING_TAGS and len(element.text) < _BANNER_CHARACTERS


def _is_chrome(element: Element) -> bool:
    """Whether a suspect holds a form, readers' comments, a diagram's source, mostly links, or only a chain of names."""
    characters = _visible_length(element)
    linked_characters = sum(map(_visible_length, element.iter_elements("a")))
    if 2 * linked_characters >= characters or element.select_one(_SIGNS_OF_CHROME) is not None:
        return True
    if element.has_class("mermaid") or element.has_class("inheritance"):
        return element.find("p") is None
    classes = (element.attr("class") or "").split()
    if element.has_class("comment") or "comments" in classes or element.attr("id") == "comments":
        return element.select_one(_SIGNS_OF_COMMENTS) is not None
    return False


def _visible_length(element: Element) -> int:
    """Counts the characters of an element's text, apart from white space."""
    return len("".join(element.text.split()))


def _is_sidebar(element: Element, classes: str) -> bool:
    return "sidebar" in classes or "sidebar" in (element.attr("id") or "")


def _is_listing_line(element: Element) -> bool:
    """Whether an element stands in one of Doxygen's source listings."""
    parent = element.parent
    return type(parent) is Element and parent.has_class("fragment")
