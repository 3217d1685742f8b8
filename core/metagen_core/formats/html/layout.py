"""Reads structure from an element's surroundings, where the markup does not state it."""

from functools import lru_cache

from .dom import Element, Node, Text
from .roles import BLOCKS

PARAGRAPH_BREAK = "\u2029"
_LINE_OPENERS = BLOCKS | {"br", "img"}
_EMPHASIS_TAGS = ("b", "strong", "big", "font", "a", "span")
_LONGEST_DATA_CELL_CHARACTERS = 200
"""A table cell with more text than this is a column of the layout. Half as much is enough if it holds blocks."""


def is_layout(cell: Element, is_leaf: bool, has_column_heads: dict[Element | None, bool]) -> bool:
    """Whether a table cell is a column of the page's layout. `is_leaf` says that it holds no blocks.

    `has_column_heads` remembers the answer for each table, since a row may have thousands of cells.
    """
    if is_leaf:
        is_data = len(cell.text) <= _LONGEST_DATA_CELL_CHARACTERS
    else:
        is_data = len(cell.text) <= _LONGEST_DATA_CELL_CHARACTERS // 2 and not cell.select_one("h1, h2")
    if is_data:
        return False
    table = cell.closest("table")
    if table not in has_column_heads:
        row = table.select_one("tr") if table else None
        has_column_heads[table] = row is not None and any(type(child) is Element and child.tag == "th" for child in row)
    return not has_column_heads[table]


def mark_line_breaks(root: Element) -> None:
    """Turns each `br` into a space or a paragraph's end. Old pages end a paragraph with two of them."""
    for line_break in list(root.iter_elements("br")):
        before = _neighbour(line_break, "previous_sibling")
        after = _neighbour(line_break, "next_sibling")
        ends_paragraph = type(after) is Element and after.tag == "br"
        if not ends_paragraph and type(before) is Element and before.tag in _EMPHASIS_TAGS:
            ends_paragraph = _is_set_as_a_heading(before, after)
        if ends_paragraph:
            line_break.append(Text(PARAGRAPH_BREAK))
        else:
            line_break.append(Text(" "))


def _is_set_as_a_heading(emphasis: Element, next_line: Node | None) -> bool:
    """Whether bold type or the like is alone on its line and its sentence ends there, as an old page's heading is."""
    earlier = _neighbour(emphasis, "previous_sibling")
    opens_its_line = earlier is None or (type(earlier) is Element and earlier.tag in _LINE_OPENERS)
    if not opens_its_line:
        return False
    sentence_goes_on = next_line and next_line.text.lstrip()[:1].islower()
    return not sentence_goes_on


def _neighbour(node: Node, side: str) -> Node | None:
    """Returns the nearest sibling on one side that is an element, or text other than white space."""
    sibling: Node | None = getattr(node, side)
    while sibling is not None:
        if type(sibling) is Element or (type(sibling) is Text and not sibling.data.isspace()):
            break
        sibling = getattr(sibling, side)
    return sibling


def dom_path_of(element: Element, tag: str, classes: str, parent: str) -> str:
    """Returns the parent's path with a step for this element.

    A cell's step says whether it is in the first column, which tells a layout's menu from its content.
    """
    if tag in ("td", "th"):
        column = "later" if _neighbour(element, "previous_sibling") else "first"
        return _dom_path(parent, f"{tag}:{column}", "")
    return _dom_path(parent, tag, classes)


@lru_cache(maxsize=8192)
def _dom_path(parent: str, step: str, classes: str) -> str:
    """Adds a step and its first class to a path, as in `/div.page/p/`."""
    names = classes.split()
    if names:
        return f"{parent}{step}.{names[0]}/"
    return f"{parent}{step}/"
