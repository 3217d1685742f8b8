"""Reads structure from an element's surroundings, where the markup does not state it."""

from functools import lru_cache

from .dom import Element, Node, Text
from .roles import BLOCKS

PARAGRAPH_BREAK = "\u2029"
_LINE_OPENERS = BLOCKS | {"br", "img"}
_LAYOUT_CELL = 200
"""A table cell with this much text is a column of the layout, not a datum."""


def is_layout(cell: Element, leaf: bool, headed: dict[Element | None, bool]) -> bool:
    """Whether a cell is a column of the page's layout. `leaf`: it holds no blocks.

    `headed` remembers which tables have column heads, since a row may have thousands of cells.
    """
    if len(cell.text) <= (_LAYOUT_CELL if leaf else _LAYOUT_CELL // 2) and (leaf or not cell.select_one("h1, h2")):
        return False
    table = cell.closest("table")
    if table not in headed:
        row = table.select_one("tr") if table else None
        headed[table] = row is not None and any(type(child) is Element and child.tag == "th" for child in row)
    return not headed[table]


def mark_line_breaks(root: Element) -> None:
    """Turns each `br` into a space or a paragraph's end. Old pages end a paragraph with two of them."""
    for line_break in list(root.iter_elements("br")):
        before = _neighbour(line_break, "previous_sibling")
        after = _neighbour(line_break, "next_sibling")
        ends = type(after) is Element and after.tag == "br"
        # They set a heading in bold type, alone on its line.
        if type(before) is Element and before.tag in ("b", "strong", "big", "font", "a", "span"):
            earlier = _neighbour(before, "previous_sibling")
            alone = earlier is None or (type(earlier) is Element and earlier.tag in _LINE_OPENERS)
            ends = ends or (alone and not (after and after.text.lstrip()[:1].islower()))
        line_break.append(Text(PARAGRAPH_BREAK if ends else " "))


def _neighbour(node: Node, side: str) -> Node | None:
    other: Node | None = getattr(node, side)
    while other is not None and type(other) is not Element and (type(other) is not Text or other.data.isspace()):
        other = getattr(other, side)
    return other


def dom_path_of(element: Element, tag: str, classes: str, parent: str) -> str:
    """The path of elements that leads here. A cell's column tells a layout's menu from its content."""
    if tag in ("td", "th"):
        return _dom_path(parent, f"{tag}:{'later' if _neighbour(element, 'previous_sibling') else 'first'}", "")
    return _dom_path(parent, tag, classes)


@lru_cache(maxsize=8192)
def _dom_path(parent: str, step: str, classes: str) -> str:
    return f"{parent}{'.'.join([step, *classes.split()[:1]])}/"
